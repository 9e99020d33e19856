import { spawn, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { afterAll, beforeAll, onTestFinished } from "vitest";
import { buildForNode } from "../../scripts/build.mjs";

/** A folder with these files, which lasts for the current test. */
export function folderWith(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), "verify-rule-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return folder;
}

/** Builds the command from the sources for the tests of one file, in a place where it finds z3-solver. */
export function useCommand(build = buildForNode) {
  const cache = resolve("node_modules/.cache");
  mkdirSync(cache, { recursive: true });
  const outdir = mkdtempSync(join(cache, "command-"));
  const script = join(outdir, "cli.cjs");
  beforeAll(() => build(outdir));
  afterAll(() => rmSync(outdir, { recursive: true, force: true }));

  const run = (cwd, args, options = {}) =>
    spawnSync(process.execPath, [script, ...args], { cwd, encoding: "utf8", maxBuffer: 2 ** 28, ...options });

  function json(cwd, args, options) {
    const { status, stdout } = run(cwd, ["--format", "json", ...args], options);
    const report = JSON.parse(stdout);
    return { ...report, status, verdicts: report.results.map(({ name, verdict }) => `${name} ${verdict}`) };
  }

  /** Leaves the command running. `output()` is what it has printed so far. */
  function start(cwd, args) {
    const child = spawn(process.execPath, [script, ...args], { cwd });
    onTestFinished(() => void child.kill("SIGKILL"));
    let output = "";
    for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk) => (output += chunk));
    return { child, output: () => output, status: new Promise((done) => child.on("close", done)) };
  }

  return { outdir, run, json, start };
}
