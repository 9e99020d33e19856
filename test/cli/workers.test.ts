import { resolve } from "node:path";
import { expect, it } from "vitest";
import { buildForNode } from "../../scripts/build.mjs";
import { folderWith, useCommand } from "../support/command";
import { goodRule } from "../support/samples";

const faultyChecker = {
  name: "faulty-checker",
  setup: ({ onResolve }) =>
    onResolve({ filter: /verify\/entry$/ }, () => ({ path: resolve("test/cli/faulty-entry.ts") })),
};
const { json, start } = useCommand((outdir) => buildForNode(outdir, [faultyChecker]));
const rules = (...names) => names.map(goodRule).join("");

it.each([
  ["throws", "the check failed: a bug", "100"],
  ["exits", "the check ended early", "100"],
  ["hoards", "the check ran out of memory", "100"],
  ["hangs", "the check ran out of time and was stopped", "3"],
])("loses only the rule that %s", (name, message, timeout) => {
  const folder = folderWith({ "a.opt": rules("first", name, "next"), "b.opt": rules("last") });
  const { verdicts, results, status } = json(folder, ["--jobs", "1", "--timeout", timeout, "."]);
  expect(verdicts).toEqual(["first proved", `${name} unknown`, "next proved", "last proved"]);
  expect([results[1].message, results[1].at.line, status]).toEqual([message, 6, 3]);
});

it("keeps a verdict whose search for suggestions is lost, and gives it to no other rule", () => {
  const { results } = json(folderWith({ "a.opt": rules("refuted, then exits", "refuted", "exits") }), ["-j1", "a.opt"]);
  expect(results[0]).toMatchObject({ verdict: "refuted", notes: ["The search for suggestions ended early."] });
  expect(results[2].verdict).toBe("unknown");
});

it("shares one file among workers, and keeps its order", () => {
  const names = Array.from({ length: 40 }, (_, index) => `waits${index}`);
  const { results } = json(folderWith({ "a.opt": rules(...names) }), ["--jobs", "3", "a.opt"]);
  expect(results.map(({ name }) => name)).toEqual(names);
  expect(new Set(results.map(({ notes }) => notes[0])).size).toBeOneOf([2, 3]);
});

it("reports what is finished on Ctrl-C", async () => {
  const { child, output, status } = start(folderWith({ "a.opt": rules("first", "hangs") }), ["--timeout=500", "a.opt"]);
  await expect.poll(output, { timeout: 60_000 }).toContain("first");
  child.kill("SIGINT");
  expect(await status).toBe(130);
  expect(output()).toContain("Interrupted: 1 proved");
});
