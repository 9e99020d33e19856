import { expect } from "vitest";
import { printInstruction } from "../../../src/rules/ll/print";
import { readRules } from "../../../src/rules/read";

/** ` // ` stands for a line break. */
export const file = (text, path = "test.ll") => ({ path, text: text.replaceAll(" // ", "\n") });
export const read = (text, options?) => readRules(file(text), options);

/** Each entry as its name, and for a problem also its verdict and message. */
export const outline = (entries) =>
  entries.map((entry) =>
    entry.kind === "rule" ? entry.rule.name : `${entry.name}: ${entry.verdict}: ${entry.message}`,
  );

export function ruleOf(text) {
  const entries = read(text);
  expect(entries.map((entry) => entry.message ?? "rule")).toEqual(["rule"]);
  return entries[0].rule;
}

export const linesOf = (side) =>
  side.blocks.flatMap((block) => block.instructions.map((each) => printInstruction(each)));
