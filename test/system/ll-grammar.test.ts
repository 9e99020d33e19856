import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { printModule } from "../../src/rules/ll/print-module";
import { beyondLlvm22, illFormed, moduleOf, notModelled, valid } from "../rules/ll/cases";
import { modules } from "../rules/ll/mutate";
import { printedOptRules } from "../rules/ll/opt-samples";
import { read } from "../rules/ll/support";

function complaintOf(input) {
  const run = spawnSync("opt-22", ["-passes=verify", "-disable-output"], { input, encoding: "utf8" });
  if (run.error) throw run.error;
  return run.status === 0 ? "" : run.stderr || "it crashed";
}

const validModules = [...Object.values(modules), ...valid.map(([body, , top]) => moduleOf(body, top))];

test("LLVM accepts what the tests take for valid, and each rule as it is printed", () => {
  const others = notModelled.map(([body, , top, header]) => moduleOf(body, top, header));
  const printed = validModules.flatMap((text) => read(text).map(({ rule }) => printModule(rule)));
  expect([...validModules, ...others, ...printed, ...printedOptRules()].map(complaintOf).filter(Boolean)).toEqual([]);
});

test("LLVM refuses what the tests take for ill-formed or for newer", () => {
  const cases = [...illFormed, ...beyondLlvm22];
  expect(cases.filter(([body, , top, header]) => !complaintOf(moduleOf(body, top, header)))).toEqual([]);
});

test.each(["ll-grammar", "check-lines"])("a short round of the campaign %s finds nothing", (name) => {
  const { status, stdout } = spawnSync(process.execPath, ["--import", "tsx", `fuzz/${name}.ts`, "400"], {
    encoding: "utf8",
  });
  expect(status, stdout).toBe(0);
});
