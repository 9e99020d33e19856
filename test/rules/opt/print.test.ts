import { expect, test } from "vitest";
import { integer } from "../../../src/ir/types";
import { printOptRule, printOptValue } from "../../../src/rules/opt/print";
import { readRules } from "../../../src/rules/read";
import { codeOf, library, linesOf, read, ruleOf, samples } from "./support";

/** Without places, and without the labels that quote the text. */
const essence = (rule) =>
  JSON.parse(
    JSON.stringify(rule, (key, value) =>
      key === "at" || key === "label" ? undefined : typeof value === "bigint" ? `${value}` : value,
    ),
  );

test.each([...library, ...samples.map((text) => ({ path: text, text }))])("$path reads back the same", ({ text }) => {
  const entries = read(text);
  expect(entries.length).toBeGreaterThan(0);
  for (const { rule, message } of entries) {
    expect(message).toBeUndefined();
    expect(essence(ruleOf(printOptRule(rule)))).toEqual(essence(rule));
  }
});

test("only the types that are needed are printed", () => {
  const rule = ruleOf(
    "Name: n // %a = add i8 %x, i8 1 // %r = zext i8 %a to i16 // => // %r = call i16 @llvm.umax.i16(i16 zext(i8 C), i16 0)",
  );
  expect(printOptRule(rule)).toBe(
    "Name: n\n  %a = add i8 %x, 1\n  %r = zext %a to i16\n=>\n  %r = umax zext(i8 C), 0\n",
  );
});

test("a typing fills in every type", () => {
  const rule = ruleOf("%a = add nsw %x, C // %w = sext %a // %r = select %c, %w, 0 // => // %r = 0");
  expect(linesOf(rule.source, [integer(4), integer(8)])).toEqual([
    "%a = add nsw i4 %x, C",
    "%w = sext i4 %a to i8",
    "%r = select i1 %c, i8 %w, i8 0",
  ]);
});

test.each([
  ["0x3f800000", "1.0"],
  ["0x80000000", "-0.0"],
  ["0xff800000", "-inf"],
  ["0x7fc00000", "nan"],
  ["0x7fc00001", "0x7FC00001"],
  ["0x3dcccccd", "0x3DCCCCCD"],
])("float %s is shown as %s", (bits, shown) => {
  expect(printOptValue(codeOf(ruleOf(`%r = float ${bits} // => // %r = 0`).source)[0].operands[0])).toBe(shown);
});

const pair = (source, target) => readRules({ path: "x.ll", text: `define ${source}\ndefine ${target}\n` })[0].rule;

test("a pair of functions becomes a rule, whose sides share only the inputs and the root", () => {
  const rule = pair(
    "i8 @src(i8 %x, i8 %y) { %a = add nsw i8 %x, 1\n %r = call i8 @llvm.umin.i8(i8 %a, i8 %y)\n ret i8 %r }",
    "i8 @tgt(i8 %y, i8 %q) { %a = sub i8 %y, -1\n %x = xor i8 %a, %q\n %z = or i8 %x, %y\n ret i8 %z }",
  );
  expect(printOptRule(rule)).toBe(
    "Name: src\n  %a = add nsw i8 %x, 1\n  %r = umin %a, %y\n=>\n  %a.2 = sub %x, -1\n  %x.2 = xor %a.2, %y\n  %r = or %x.2, %x\n",
  );
});

test("a pair keeps LLVM's minnum", () => {
  const rule = pair(
    "half @src(half %x) { %r = call half @llvm.minnum.f16(half %x, half 1.0)\n ret half %r }",
    "half @tgt(half %x) { ret half %x }",
  );
  expect(printOptRule(rule)).toBe("Name: src\nMinnum: langref\n  %r = minnum half %x, 1.0\n=>\n  %r = %x\n");
});

test.each([
  ["i8 @src(i8 noundef %x) { ret i8 %x }", /'noundef' cannot be written/],
  ["i8 @src(i8 %x) { br label %next\n next:\n ret i8 %x }", /a branch cannot be written/],
])("%s is refused, since the rule would mean something else", (source, message) => {
  expect(() => printOptRule(pair(source, "i8 @tgt(i8 %x) { ret i8 %x }"))).toThrow(message);
});
