import { expect, test } from "vitest";
import { single, times } from "../../../src/smt/rewrite/polynomial";
import { variablesOf } from "../../../src/smt/term";
import { format } from "../../support/floats";
import { assertEqual, instance, modelsOf } from "../../support/variations";

/** Builds the example again with rewriting, and compares the two on every input. */
function expectSameValue(example, scope = {}) {
  const { t, term } = instance(example, { width: 2, f: format(3, 1), g: format(3, 2), ...scope })!;
  // A term that exists is not rewritten, so the copy needs variables of its own.
  const twins = new Map(variablesOf([term]).map((each) => [each, t.variable(each.name, each.width)]));
  const [rewritten] = t.substitute([term], twins);
  const forBoth = (model) => model.with([...twins].map(([each, twin]) => [twin, model.value(each)]));
  assertEqual(term, rewritten, [...modelsOf([term], 13)].map(forBoth));
}

test.each([
  "(eq (and x (and y (and z (and u (and v (add x y)))))) 0)",
  "(or (sext 2 x) (sext 1 (concat p y)))",
  "(concat (extract 1 1 x) (ult x y))",
  "(ite p x (not x))",
  "(concat (ite p x y) (xor p q))",
  "(eq (f.fromInteger a signed) (f.sqrt a))",
  "(f.fma (f.neg a) (f.withZeroSign b p) -0.0)",
  "(f.fma (f.neg a) (f.neg b) 0.0)",
  "(f.fma (f.withZeroSign a p) (f.neg b) (f.neg a))",
  "(f.add (f.neg a) (f.withZeroSign b p))",
  "(f.add (f.withZeroSign a p) b)",
  "(f.isNaN (ite p a b))",
])("%s keeps its value", (example) => expectSameValue(example));

// The bound on an integer's size decides whether its conversion counts as exact.
const integers = ["x", "(sext 2 x)", "(zext 2 x)", "(concat p x)"].flatMap((a) =>
  [a, ...["3", "4", "5", "-4", "-5"].flatMap((n) => ["add", "or", "xor"].map((op) => `(${op} ${a} ${n})`))].flatMap(
    (integer) => ["signed", "unsigned"].map((sign) => `(f.fromInteger ${integer} ${sign})`),
  ),
);

test.each([format(2, 1), format(2, 3), format(3, 1), format(3, 2), format(4, 2)])(
  "integers near the limits of %j",
  (f) => {
    for (const conversion of integers) {
      expectSameValue(`(g.convert ${conversion} f)`, { f, g: format(5, 6) });
      for (const width of [2, 3, 4])
        for (const sign of ["signed", "unsigned"])
          expectSameValue(`(f.toInteger ${conversion} width ${sign})`, { f, width });
    }
  },
);

test("a conversion is not compared as a float of another format of its size", () => {
  const scope = { f: format(3, 2), g: format(2, 3), width: 5 };
  expectSameValue("(g.eq (f.fromInteger x signed) (f.fromInteger x unsigned))", scope);
});

test.each([format(2, 12), format(3, 7)])("rounding to %j first counts, since its range is too small", (g) => {
  for (const op of ["mul", "div"])
    expectSameValue(`(f.convert (g.${op} (g.convert a f) (g.convert b f)) g)`, { f: format(3, 2), g });
});

test("a product whose monomial a number cannot hold is given up", () => {
  expect(times(single(1n, 3 ** 20), single(1n, 5 ** 12))).toBeUndefined();
});
