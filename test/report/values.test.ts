import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { float, integer } from "../../src/ir/types";
import { floatText } from "../../src/report/floats";
import { poisonPath } from "../../src/report/poison-path";
import { notationFor, valueText } from "../../src/report/values";
import { counterexample, scalar, shown, step } from "../support/results";

const plain = { unsigned: false, bits: false };
const [i1, i8, i32] = [1, 8, 32].map(integer);

describe("integers", () => {
  it.each([
    [shown(i1, 1), plain, "true"],
    [shown(i8, 255), plain, "-1"],
    [shown(i8, 255), { unsigned: true, bits: false }, "-1 (unsigned 255)"],
    [shown(i8, 5), { unsigned: true, bits: true }, "5 (0b00000101)"],
    [shown(i32, 2 ** 31), plain, "-2147483648 (0x80000000)"],
    [shown(integer(4096), (1n << 4096n) - 1n), { unsigned: true, bits: true }, "-1"],
    [shown(i8), plain, "poison"],
    [shown(i8, 0, 255), plain, "undef {0, -1}"],
  ])("case %#", (value, notation, text) => expect(valueText(value, notation)).toBe(text));

  it("gives the unsigned reading only where the rule has one", () => {
    expect(notationFor(counterexample)).toEqual(plain);
    expect(notationFor({ ...counterexample, source: [step("%r = udiv i8 %x, 2")] }).unsigned).toBe(true);
  });
});

describe("floats", () => {
  it.each([
    ["float", 0x3fc00000n, "1.5 (bits 0x3fc00000)"],
    ["float", 0x80000000n, "-0.0"],
    ["half", 0x7c00n, "+inf"],
    ["half", 0x7bffn, "65504.0 (bits 0x7bff)"],
    ["half", 0x0001n, "5.9604644775390625e-8 (subnormal, bits 0x0001)"],
    ["float", 0x3dcccccdn, "0x1.99999ap-4 (about 0.100000001, bits 0x3dcccccd)"],
    ["float", 1n, "0x1p-149 (about 1.40129846e-45, subnormal, bits 0x00000001)"],
    ["float", 0x7fc00000n, "qNaN (no payload, bits 0x7fc00000)"],
    ["float", 0xff800005n, "-sNaN (payload 0x5, bits 0xff800005)"],
    ["x86_fp80", 0x3fffn << 63n, "1.0 (bits 0x3fff8000000000000000)"],
    ["fp128", 1n, "0x1p-16494 (about 6.47517512e-4966, subnormal, bits 0x00000000000000000000000000000001)"],
  ])("%s %s", (name, bits, text) => expect(valueText(shown(float(name), bits), plain)).toBe(text));

  it("reads back as the same double", () => {
    const short = fc.tuple(fc.integer(), fc.integer({ min: -20, max: 30 })).map(([n, e]) => n * 2 ** e);
    const property = fc.property(fc.oneof(short, fc.double({ noNaN: true, noDefaultInfinity: true })), (value) => {
      const { text } = floatText(float("double"), new BigUint64Array(Float64Array.of(value).buffer)[0]);
      const [, sign, fraction = "", power] = /^(-?)0x1(?:\.(\w+))?p(.+)$/.exec(text) ?? [];
      const significand = parseInt(`1${fraction}`, 16) / 16 ** fraction.length;
      expect(power ? Number(`${sign}1`) * significand * 2 ** Number(power) : Number(text)).toBe(value);
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });
});

describe("aggregates", () => {
  const vector = (length, scalable = false) => ({ kind: "vector", length, scalable, element: i8 });
  const lanes = (...values) => values.map((value) => (value === undefined ? scalar(i8) : scalar(i8, value)));

  it.each([
    [vector(3), lanes(1, undefined, 255), "<1, poison, -1>"],
    [vector(2), [0x7d00, 0x7e00].map((bits) => scalar(float("half"), bits)), "<sNaN:0x100, qNaN>"],
    [vector(1, true), lanes(1, 2), "<1, 2>"],
    [vector(9), lanes(1, 0, 0, 0, 0, 0, 0, 0, 2), "<1, 0 (7 times), 2>"],
    [{ kind: "struct", fields: [vector(2), i1] }, [...lanes(1, 2), scalar(i1, 0)], "{ <1, 2>, false }"],
  ])("case %#", (type, scalars, text) => expect(valueText({ type, scalars }, plain)).toBe(text));
});

it("follows poison back to where it arose, or to the input that brought it", () => {
  expect(poisonPath(counterexample.target, "%r")).toEqual(["%a", "%r"]);
  expect(poisonPath([step("%r = add i8 %x, 1", shown(i8), { poisonFrom: ["%x"] })])).toEqual(["%x", "%r"]);
  expect(poisonPath(counterexample.source, "%r")).toEqual([]);
});
