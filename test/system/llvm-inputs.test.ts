import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, it } from "vitest";
import { folderWith, useCommand } from "../support/command";
import { badPair, func } from "../support/samples";

const { run, json } = useCommand();

it("checks what opt makes of text and of bitcode", () => {
  const folder = folderWith({ "a.ll": func("f", "mul i8 %x, 4"), "pair.ll": badPair() });
  for (const name of ["a", "pair"]) execFileSync("opt-22", [`${name}.ll`, "-o", `${name}.bc`], { cwd: folder });
  expect(json(folder, ["--opt=opt-22", "-passes=instcombine", "a.ll", "a.bc"]).verdicts).toEqual([
    "f proved",
    "f proved",
  ]);
  expect(json(folder, ["--opt=opt-22", "pair.bc"]).verdicts).toEqual(["src refuted"]);
});

it("passes on opt's complaint", () => {
  const { results } = json(folderWith({ "a.ll": func("f", "mul i8 %x, 4") }), ["--passes=nonesuch", "a.ll"]);
  expect(results).toMatchObject([{ verdict: "error", message: expect.stringContaining("nonesuch") }]);
});

it("saves the counterexamples of rules/ as modules that opt accepts", () => {
  const folder = folderWith();
  run(folder, ["--emit-ll", ".", "--timeout", "1", resolve("rules")]);
  const names = readdirSync(folder);
  expect(names.length).toBeGreaterThan(10);
  for (const name of names) execFileSync("opt-22", ["-passes=verify", "-disable-output", join(folder, name)]);
});

it("writes tests for rules/ that opt accepts", () => {
  const folder = folderWith();
  run(folder, ["--emit-tests", ".", "--timeout", "1", resolve("rules")]);
  const names = readdirSync(folder);
  expect(names.length).toBeGreaterThan(10);
  for (const name of names) execFileSync("opt-22", ["-passes=verify", "-disable-output", join(folder, name)]);
});
