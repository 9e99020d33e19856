import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { basename, extname, join } from "node:path";
import { afterAll, beforeAll, expect, it, onTestFinished } from "vitest";
import { buildAll } from "../../scripts/build.mjs";
import { enter, launchBrowser, servePlayground, settled } from "../support/browser";
import { folderWith, useCommand } from "../support/command";
import { awkwardNames, badRule, goodPair, goodRule, z3Rule } from "../support/samples";

const { outdir, run } = useCommand(buildAll);
let browser, server;
beforeAll(
  async () => ([browser, server] = await Promise.all([launchBrowser(), servePlayground(join(outdir, "cli.cjs"))])),
);
afterAll(() => Promise.all([browser.close(), server.stop()]));

async function open(url = server.url) {
  const context = await browser.newContext();
  const [requests, errors] = [[], []];
  context.on("request", (request) => requests.push(request.url()));
  context.on("weberror", (error) => errors.push(error.error().message));
  onTestFinished(async () => {
    await context.close();
    expect(errors).toEqual([]);
  });
  const page = await context.newPage();
  await page.goto(url);
  await settled(page);
  return { page, requests, verdicts: () => page.locator(".badge").allTextContents() };
}

it("refutes a rule, applies its repair, proves it, and keeps it in the link", async () => {
  const { page, verdicts, requests } = await open();
  await enter(page, `${badRule()}; Another.\n${goodRule()}`);
  expect(await verdicts()).toEqual(["refuted", "proved"]);
  expect(await page.locator(".poison-step").textContent()).toContain("nsw");

  await page.getByRole("button", { name: "Apply" }).first().click();
  await settled(page);
  expect(await verdicts()).toEqual(["proved", "proved"]);

  const again = await open(page.url());
  expect(await again.verdicts()).toEqual(["proved", "proved"]);
  expect(await again.page.locator(".cm-content").textContent()).toContain("; Another.");
  expect(requests.filter((url) => url.includes("z3") || !url.startsWith(server.url))).toEqual([]);
});

it("underlines an error in place, and reads LLVM IR", async () => {
  const { page, verdicts } = await open();
  await enter(page, "%r = addd %x, 1\n=>\n%r = %x\n");
  expect(await page.locator(".cm-lintRange-error").allTextContents()).toEqual(["addd"]);
  await enter(page, goodPair());
  expect(await verdicts()).toEqual(["proved"]);
  expect(await page.locator(".cm-lintRange").count()).toBe(0);
});

it("loads an example", async () => {
  const { page } = await open();
  const name = await page.locator("#examples optgroup option").first().textContent();
  await page.getByLabel("Examples").selectOption({ label: name });
  await settled(page);
  expect(await page.locator(".name").allTextContents()).toEqual([name]);
});

it("keeps names as text", async () => {
  const { page } = await open(`${server.url}#${new URLSearchParams({ rule: awkwardNames.map(badRule).join("") })}`);
  expect(await page.locator(".name").allTextContents()).toEqual(awkwardNames);
});

it("serves only its own files", async () => {
  const statusOf = async (path) => (await fetch(server.url + path)).status;
  expect(await Promise.all(["page.js", "cli.cjs", "..%2fcli.cjs", "constructor"].map(statusOf))).toEqual([
    200, 404, 404, 404,
  ]);
});

it("runs Z3 from a folder of a static host that sends no special headers", async () => {
  const site = folderWith();
  run(".", ["playground", "--output", site]);
  const types = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".wasm": "application/wasm" };
  const host = createServer(({ url }, response) => {
    const path = join(site, url.endsWith("/") ? "index.html" : basename(url));
    if (!url.startsWith("/sub/") || !existsSync(path)) return response.writeHead(404).end();
    response.writeHead(200, { "Content-Type": types[extname(path)] }).end(readFileSync(path));
  }).listen(0, "127.0.0.1");
  onTestFinished(() => host.close().closeAllConnections());
  await once(host, "listening");

  const { page } = await open(`http://127.0.0.1:${host.address().port}/sub/`);
  await page.waitForFunction(() => crossOriginIsolated);
  const result = await page.evaluate(
    (text) =>
      new Promise((resolve) => {
        const worker = new Worker("check-worker.js");
        worker.onmessage = ({ data }) => data.kind !== "started" && resolve(data.result ?? data);
        worker.postMessage({ id: 1, text, options: { engines: ["z3"], timeout: 100 } });
      }),
    z3Rule,
  );
  expect(result).toMatchObject({ verdict: "proved", engines: { z3: expect.any(Number) } });
});
