import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium, type Browser, type Page } from "playwright-core";

/** From CHROMIUM, or else from PATH. */
export const chromiumPath =
  process.env.CHROMIUM ??
  (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => join(folder, "chromium"))
    .find(existsSync);

export function launchBrowser(): Promise<Browser> {
  if (!chromiumPath) throw new Error("chromium is not on PATH; install it, or set CHROMIUM");
  const offline = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"];
  return chromium.launch({ executablePath: chromiumPath, args: [...offline, "--disable-gpu", "--no-first-run"] });
}

/** Runs `verify-rule playground`. */
export async function servePlayground(command = "dist/cli.cjs"): Promise<{ url: string; stop: () => void }> {
  const child = spawn(process.execPath, [command, "playground"], { stdio: ["ignore", "pipe", "inherit"] });
  const [line] = await once(child.stdout, "data");
  return { url: /http\S+/.exec(String(line))![0], stop: () => child.kill() };
}

/** Replaces the playground's text as typing would, and waits for the verdicts. */
export async function enter(page: Page, text: string): Promise<void> {
  await page.locator(".cm-content").focus();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.insertText(text);
  await settled(page);
}

export const settled = (page: Page): Promise<void> =>
  page.locator('#results[aria-busy="false"]').waitFor({ state: "attached", timeout: 100_000 });
