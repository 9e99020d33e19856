import { afterAll, beforeAll, expect, it } from "vitest";
import { format, verify } from "../../src/index";
import { launchBrowser } from "../support/browser";
import { awkwardNames, badRule, goodRule } from "../support/samples";

let browser, page, results;
beforeAll(async () => {
  browser = await launchBrowser();
  page = await browser.newPage({ viewport: { width: 360, height: 700 } });
  results = await verify(goodRule() + awkwardNames.map(badRule).join(""));
});
afterAll(() => browser.close());

const visibleNames = () => page.locator(".name:visible").allTextContents();

it("filters and unfolds the HTML report by keyboard", async () => {
  await page.setContent(format(results, "html"));
  expect(await visibleNames()).toEqual(["good", ...awkwardNames]);
  for (const key of ["Tab", "Tab", "Space"]) await page.keyboard.press(key);
  expect(await visibleNames()).toEqual(["good"]);
  for (const key of ["Tab", "Tab", "Enter"]) await page.keyboard.press(key);
  expect(await page.locator(".proved .reason").isVisible()).toBe(true);
  await page.getByRole("searchbox").fill("no such rule");
  expect(await page.getByText("No results to show.").isVisible()).toBe(true);
});

it("fits a phone, in light and dark", async () => {
  await page.goto("about:blank");
  await page.setContent(format(results, "html"));
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const light = await background();
  await page.emulateMedia({ colorScheme: "dark" });
  expect(await background()).not.toBe(light);
});

it("writes JUnit from which an XML parser gets the names back", async () => {
  const namesIn = (xml) =>
    [...new DOMParser().parseFromString(xml, "text/xml").querySelectorAll("testcase")].map((test) =>
      test.getAttribute("name"),
    );
  expect(await page.evaluate(namesIn, format(results, "junit"))).toEqual(["good", ...awkwardNames]);
});
