import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { limits } from "../../../src/ir/limits";
import { ruleOf } from "./support";

const page = (name) => readFileSync(new URL(`../../../docs/${name}`, import.meta.url), "utf8");
const manual = page("llvm-ir.md");

test("the manual's modules can be read", () => {
  expect([...manual.matchAll(/```llvm\n([^`]*)```/g)].map(([, text]) => ruleOf(text).name)).toEqual(["src", "double"]);
});

test("the manual states the limits", () => {
  for (const limit of [limits.fileBytes / 2 ** 20, limits.nesting, limits.integerWidth, limits.lanes]) {
    expect(page("limits.md")).toContain(`| ${limit.toLocaleString("en")} `);
  }
});
