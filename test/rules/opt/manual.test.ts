import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { flagTests, infixOperators } from "../../../src/rules/opt/vocabulary";
import { instructions } from "../../../src/semantics/instructions";
import { ruleOf } from "./support";

const manual = readFileSync(new URL("../../../docs/opt-language.md", import.meta.url), "utf8");

test("the manual's rules and instructions can be read", () => {
  const rules = [...manual.matchAll(/```opt\n([^`]*)```/g)].map(([, text]) => text);
  const lines = [...manual.matchAll(/`((?:%r =|store %|assume %|call void)[^`]*)`/g)].map(
    ([, line]) => `${line}\n=>\n${line}`,
  );
  expect(Math.min(rules.length, lines.length)).toBeGreaterThan(1);
  [...rules, ...lines].forEach(ruleOf);
});

test("the manual lists every function and operator", () => {
  const functions = Object.keys(instructions).filter((key) => instructions[key].syntax === "function");
  const spellings = [
    ...[...functions, ...flagTests.keys()].map((name) => `\`${name.replace(/(Sub|Mul|Shl)$/, "Add")}(`),
    ...Object.keys(infixOperators).map((operator) => `\`${operator.replace("|", "\\|")}\``),
  ];
  expect(spellings.filter((spelling) => !manual.includes(spelling))).toEqual([]);
});
