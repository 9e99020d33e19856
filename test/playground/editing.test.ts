import { expect, it } from "vitest";
import { examplesIn } from "../../src/playground/examples";
import { withRepair } from "../../src/playground/repair";

const text = "; The file.\n\n; One.\nName: one\nA\n\n; A section.\n\n; Two.\nName: two\nB\n";

it("replaces only the rule that is repaired", () => {
  expect(withRepair(text, 4, [4, 10], "Name: one\nPre: P\nC\n")).toBe(text.replace("A\n\n", "Pre: P\nC\n\n"));
  expect(withRepair(text, 10, [4, 10], "Name: two\nC\n")).toBe(text.replace("B", "C"));
});

it("makes an example of each rule with its own comment", () => {
  expect(examplesIn({ path: "a.opt", text })).toEqual([
    { name: "one", text: "; One.\nName: one\nA\n" },
    { name: "two", text: "; Two.\nName: two\nB\n" },
  ]);
});
