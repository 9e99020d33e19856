import { readFileSync } from "node:fs";
import { examplesIn } from "../src/playground/examples";
import { enter, launchBrowser, servePlayground, settled } from "../test/support/browser";

/** For each rule of a file, the milliseconds from the end of the debounce until its verdict is in the page. */
export async function playgroundLatencies(path: string): Promise<number[]> {
  const [browser, server] = await Promise.all([launchBrowser(), servePlayground()]);
  try {
    const page = await browser.newPage();
    await page.goto(server.url);
    await settled(page);
    for (const { text } of examplesIn({ path, text: readFileSync(path, "utf8") })) await enter(page, text);
    const [, ...typed] = await page.evaluate<number[]>(
      'performance.getEntriesByName("verdict").map((e) => e.duration)',
    );
    return typed;
  } finally {
    server.stop();
    await browser.close();
  }
}
