import { expect, test } from "vitest";
import { decideAbstractly, opaqueOf } from "../../../src/smt/float/abstraction";
import { expandListed } from "../../../src/smt/float/abstraction/listed";
import { relations } from "../../../src/smt/float/abstraction/relations";
import { Shrunk } from "../../../src/smt/float/abstraction/shrink";
import { Model } from "../../../src/smt/model";
import { solve } from "../../../src/smt/solve";
import { Terms } from "../../../src/smt/terms";
import { writtenScope } from "../../support/examples";
import { format } from "../../support/floats";
import { assertEqual, instance } from "../../support/variations";

const clock = { deadline: Infinity };

test("a true formula has a solution", async () => {
  const t = new Terms();
  expect((await decideAbstractly(t, t.true, clock))?.status).toBe("sat");
});

test.each([
  ["eq", "eq", "eq"],
  ["eq", "ne", "ne"],
  ["ne", "ne", "ne"],
])("a function's arguments may be %s and %s, and its results %s", async (first, second, third) => {
  const t = new Terms(false);
  const f = t.float(format(5, 10));
  const [a, b, c, d, x] = ["a", "b", "c", "d", "x"].map((name) => t.variable(name, f.width));
  const [p, q] = [t.apply("g", f.width, [a, b]), t.apply("g", f.width, [c, d])];
  // The square keeps the first abstract solutions from being real ones.
  const formula = t.all([t[first](a, c), t[second](b, d), t[third](p, q), f.eq(f.mul(x, x), f.integer(1849n))]);
  expect((await decideAbstractly(t, formula, clock))?.status).not.toBe("unsat");
});

test.each(["(f.eq a -0.0)", "(or (f.eq a 1.0) (f.eq a b))", "(or (f.eq (f.abs a) 1.0) (f.eq (f.abs a) 2.0))"])(
  "going through the values that %s lists keeps its meaning",
  (example) => {
    const { t, term } = instance(example, { width: 1, f: format(2, 2), g: format(2, 2) })!;
    assertEqual(expandListed(t, term), term);
  },
);

test("no relation confuses formats", () => {
  const formats = [format(2, 1), format(2, 2), format(3, 1)];
  const t = new Terms(false);
  const conversions = (name) =>
    formats.flatMap((from) => {
      const [operand, f] = [t.variable(name, t.float(from).width), t.float(from)];
      return [f.sqrt(operand), ...formats.map((to) => t.float(to).convert(operand, from))];
    });
  const [firsts, seconds] = ["a", "b"].map((name) => conversions(name).map((term) => opaqueOf(t, term, term)));
  for (const x of firsts)
    for (const y of seconds) assertEqual(t.all(relations.flatMap(({ state }) => state(x, y))), t.true);
});

test.each([1, 2, 3, 4, 7, 8])("shrinking leaves room for %i values above and between constants", async (count) => {
  const t = new Terms(false);
  const constant = (value) => t.constant(value, 16);
  const rising = (terms) => t.all(terms.slice(1).map((next, i) => t.ult(terms[i], next)));
  const values = Array.from({ length: count }, () => t.variable("a", 16));
  for (const formula of [rising([constant(0n), ...values]), rising([constant(0n), ...values, constant(999n)])]) {
    const answer = await solve(
      { t, formula: new Shrunk(t, formula).formula },
      { ...clock, engines: ["diagrams", "sat"] },
    );
    expect(answer.status).toBe("sat");
  }
});

test.each([
  "(and (eq (or x y) 4095) (and (ult x 256) (eq y 3840)))",
  "(and (eq (mul x y) 4087) (and (ult x 62) (ult y 68)))",
  "(and (eq (xor x 256) y) (and (eq x 3) (eq y 259)))",
  "(and (eq (concat p x) (concat q 300)) (ult 299 x))",
])("shrinking keeps a solution of %s", async (example) => {
  const { t, term } = instance(example, { ...writtenScope, width: 12 })!;
  const answer = await solve({ t, formula: new Shrunk(t, term).formula }, { ...clock, engines: ["sat"] });
  expect(answer.status).toBe("sat");
});

test("shrinking keeps the quiet bit", async () => {
  const t = new Terms(false);
  const f = t.float(format(5, 10));
  const [a, b] = ["a", "b"].map((name) => t.variable(name, f.width));
  const formula = t.all([f.isNaN(a), t.not(f.isNaN(b)), t.eq(f.withNaN(a, b), f.defaultNaN())]);
  const answer = await solve({ t, formula: new Shrunk(t, formula).formula }, { ...clock, engines: ["sat"] });
  expect(answer.status).toBe("sat");
});

test.each([
  [9, 0n],
  [11, 1n],
])("a product just over half the least subnormal, first rounded to %i fraction bits, is %i", (fraction, expected) => {
  const t = new Terms();
  const [narrow, wide] = [t.float(format(4, 3)), t.float(format(4, fraction))];
  const operands = ["a", "b"].map((name) => t.variable(name, narrow.width));
  const product = narrow.convert(wide.mul(...operands.map((each) => wide.convert(each, narrow.format))), wide.format);
  // 10 * 2^-9 and 13 * 2^-8.
  const model = new Model(new Map(operands.map((each, i) => [each, [0b0001010n, 0b0010101n][i]])));
  expect(model.value(product)).toBe(expected);
});
