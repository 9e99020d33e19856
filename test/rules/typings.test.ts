import { expect, test } from "vitest";
import { typeName } from "../../src/ir/types";
import { typeDemands } from "../../src/rules/type-demands";
import { defaultWidths, typingsOf } from "../../src/rules/typings";
import { ruleOf } from "./opt/support";

const typings = (text, widths?) => typingsOf(ruleOf(text), widths).map((typing) => typing.map(typeName).join(" "));
const withOperand = (operand) => `%r = add %x, ${operand} // => // %r = %x`;
const upTo = (last) => Array.from({ length: last }, (_, index) => index + 1);

test("integers run from 1 to 64, the readable ones first", () => {
  const all = typings(withOperand("0"));
  expect(all.slice(0, 6)).toEqual(["i4", "i8", "i1", "i2", "i3", "i5"]);
  expect(new Set(all)).toEqual(new Set(upTo(64).map((width) => `i${width}`)));
});

test("floats are the five common formats", () => {
  expect(typings("%r = fneg %x // => // %r = %x")).toEqual(["half", "float", "double", "bfloat", "fp128"]);
});

test("a rule with no open type has one typing", () => {
  expect(typings("%r = add i128 %x, 0 // => // %r = %x")).toEqual([""]);
});

test("casts order their types", () => {
  const all = typings("%r = zext %x // => // %r = sext %x");
  expect([all[0], new Set(all).size, all.length]).toEqual(["i4 i8", (64 * 63) / 2, (64 * 63) / 2]);
  expect(typings("%r = fpext %x to float // => // %r = 0")).toEqual(["half", "bfloat"]);
  expect(typings("%r = zext i64 %x // => // %r = sext %x")).toEqual(["i65", "i66"]);
});

test("a bitcast gets the width that it needs, even outside the range", () => {
  expect(typings("%a = fneg %x // %r = bitcast %a // => // %r = 0")).toContain("fp128 i128");
  expect(typings("%r = bitcast <4 x i32> %x // => // %r = 0", [8])).toEqual(["i128"]);
});

test.each([
  ["1", 1],
  ["-1", 1],
  ["2", 2],
  ["-2", 2],
  ["-3", 3],
  ["255", 8],
  ["-128", 8],
  ["-129", 9],
  ["C & 256", 9],
])("%s needs %i bits", (operand, least) => {
  expect(typeDemands(ruleOf(withOperand(operand))).leastWidths).toEqual([least]);
  expect(typings(withOperand(operand), upTo(10))).toHaveLength(11 - least);
});

test("a width() must fit its type", () => {
  expect(typings("%a = add i8 %y, 0 // %r = add %x, width(%a) // => // %r = %x", upTo(5))).toEqual(["i4", "i5"]);
  expect(typings("%a = add %y, 0 // %r = add i2 %x, width(%a) // => // %r = %x", upTo(5))).toEqual(["i1", "i2", "i3"]);
});

test("bswap takes whole pairs of bytes", () => {
  expect(typings("%r = bswap %x // => // %r = %x")).toEqual(["i16", "i32", "i48", "i64"]);
});

test.each([
  ["width(%x) > 1000", 1000n],
  ["zext(C) + zext(C) > 0", 2n * (2n ** 64n - 1n)],
  ["zext(C) * zext(C) > 0", (2n ** 64n - 1n) ** 2n],
  ["1 << width(%x) > 0", 2n ** 64n],
  ["log2(C) * width(C) > 0", 63n * 64n],
])("the type that only %s has holds its largest value as signed", (condition, largest) => {
  const rule = ruleOf(`Pre: ${condition} // ${withOperand("C")}`);
  const all = typingsOf(rule, defaultWidths);
  expect(all).toHaveLength(64);
  const [, wide] = all.find(([type]) => type.width === 64);
  expect(2n ** BigInt(wide.width - 1)).toBeGreaterThan(largest);
});

test("so does the type of a vector's lanes", () => {
  const [[wide]] = typingsOf(ruleOf("Pre: zext(C) < width(C) * 1000 // %r = add <2 x i2> %x, C // => // %r = %x"));
  expect(2 ** (wide.width - 1)).toBeGreaterThan(2000);
});

test("a precondition that no width is enough for is refused", () => {
  expect(() => typings(`Pre: 1 << zext(C) > 0 // ${withOperand("C")}`)).toThrow(/may need more than/);
});

test("a type of the precondition that must be narrower, or has a constant, is enumerated", () => {
  expect(typings(`Pre: trunc(C) == 0 // ${withOperand("C")}`, upTo(3))).toEqual(["i2 i1", "i3 i1", "i3 i2"]);
  expect(typings(`Pre: C2 == 0 // ${withOperand("C")}`, upTo(3))).toHaveLength(9);
});

test("too many typings are refused", () => {
  const free = upTo(5).map((index) => `%a${index} = add %x${index}, 0`);
  expect(() => typings(`${free.join("\n")} // ${withOperand("0")}`)).toThrow(/more than 1000000 typings/);
});
