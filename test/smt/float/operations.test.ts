import { describe, expect, test } from "vitest";
import * as ieee from "../../../src/smt/float/arithmetic";
import { operations } from "../../../src/smt/operations";
import { Terms } from "../../../src/smt/terms";
import { assignments, everyOperation, format, realFormats, samples, tinyFormats } from "../../support/floats";

const exact = {
  fadd: ieee.add,
  fmul: ieee.multiply,
  fdiv: ieee.divide,
  frem: ieee.remainder,
  fsqrt: ieee.squareRoot,
};

describe("the hardware's arithmetic agrees with exact arithmetic", { timeout: 60_000 }, () => {
  test.each([...tinyFormats, ...realFormats.slice(0, 4), format(7, 23)])("in %j", (of) => {
    const wrong = [];
    for (const term of everyOperation(new Terms(false), of, [], [])) {
      if (!exact[term.op]) continue;
      const inputs = tinyFormats.includes(of) ? assignments(term.args, 4096) : samples(term, of, 500);
      for (const input of inputs) {
        const value = operations[term.op](term, ...input);
        if (exact[term.op](of, ...input) !== value) wrong.push(`${term.op} ${input}`);
      }
    }
    expect(wrong.slice(0, 5)).toEqual([]);
  });
});

test("known values in half", () => {
  const t = new Terms();
  const f = t.float(format(5, 10));
  const n = (value) => f.integer(BigInt(value));
  const fiveHalves = f.div(n(5), n(2));
  expect(f.rem(n(5), n(3))).toBe(n(2));
  expect(f.rem(n(-6), n(3))).toBe(f.zero(true));
  expect(f.add(n(2048), n(1))).toBe(n(2048));
  expect(f.add(n(65504), n(16))).toBe(f.infinity());
  expect(f.fma(n(47), n(47), n(-2208))).toBe(n(1));
  expect(f.sqrt(n(-1))).toBe(f.defaultNaN());
  expect(f.round(fiveHalves, "nearestEven")).toBe(n(2));
  expect(f.round(fiveHalves, "nearestAway")).toBe(n(3));
  expect(f.round(f.neg(fiveHalves), "up")).toBe(n(-2));
  expect(f.scale(n(3), t.constant(-25n, 32))).toBe(f.bits(2n));
  expect(f.toInteger(f.neg(fiveHalves), 2, true).value).toBe(2n);
  expect(f.fitsInteger(fiveHalves, 2, true)).toBe(t.false);
});
