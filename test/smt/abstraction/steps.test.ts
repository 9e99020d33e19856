import { expect, test } from "vitest";
import { assumeConjuncts } from "../../../src/smt/abstraction/assume";
import { BitReader } from "../../../src/smt/abstraction/bit-reader";
import { deeperDifferences } from "../../../src/smt/abstraction/differences";
import { refuteOverIntegers } from "../../../src/smt/abstraction/integers";
import { above, all, any, atLeast, equal } from "../../../src/smt/abstraction/integers/claims";
import { Numbers, sum } from "../../../src/smt/abstraction/integers/numbers";
import { refute } from "../../../src/smt/abstraction/integers/search";
import { casesOfDisjunction } from "../../../src/smt/abstraction/splits";
import { Model } from "../../../src/smt/model";
import { Random } from "../../../src/smt/random";
import { variablesOf } from "../../../src/smt/term";
import { Terms } from "../../../src/smt/terms";
import { format } from "../../support/floats";
import { allModels } from "../../support/random-terms";
import { assertEqual, instance, show, showModel } from "../../support/variations";

const read = (example, width = 3) => instance(example, { width, f: format(2, 1), g: format(2, 1) })!;
const solutions = (formula, variables) => [...allModels(variables)].filter((model) => model.holds(formula));

test.each([
  ...["add", "sub", "xor"].flatMap((op) => [`(eq (${op} x (mul y y)) 5)`, `(eq (${op} (mul y y) x) 5)`]),
  "(eq (and x (add x -1)) 0)",
  "(eq (and x (add x -2)) 0)",
  "(eq (and y (add x -1)) 0)",
  "(eq (or x (add x -1)) 0)",
  "(ult x 3)",
  "(and p (slt x y))",
  "(and (slt x y) (not (slt x y)))",
])("assuming %s keeps just its solutions", (example) => {
  const { t, term } = read(example, 4);
  const [definitions, variables] = [[], variablesOf([term])];
  const simpler = assumeConjuncts(t, term, definitions);
  const defined = definitions.map(([variable]) => variable);
  const free = variablesOf([simpler, ...variables, ...definitions.flat()]).filter((each) => !defined.includes(each));
  const completed = solutions(simpler, free).map((model) =>
    definitions.reduceRight((known, [variable, value]) => known.with([[variable, known.value(value)]]), model),
  );
  const listed = (models) => new Set(models.map((model) => variables.map((each) => model.value(each)).join()));
  expect(listed(completed)).toEqual(listed(solutions(term, variables)));
});

test.each([
  ["(udiv (add x 1) y)", "(udiv (add z 1) y)"],
  ["(udiv x y)", "(udiv z x)"],
  ["(udiv (zext 2 p) y)", "(udiv (zext 1 (extract 0 2 x)) y)"],
  ["(udiv (f.round a up) c)", "(udiv (f.round b down) c)"],
  ["(udiv x x)", "(udiv y z)"],
  ["(udiv (extract 0 2 x) (extract 0 2 y))", "(udiv (extract 1 2 z) (extract 0 2 y))"],
])("the deeper differences of %s and %s follow from theirs", (a, b) => {
  const { t, term } = read(`(not (eq ${a} ${b}))`);
  assertEqual(t.implies(term, t.all([...deeperDifferences(t, term)])), t.true);
});

test("two functions may differ on one argument", () => {
  const t = new Terms();
  const [x, y, z] = ["x", "y", "z"].map((name) => t.variable(name, 3));
  const differ = t.ne(t.udiv(t.apply("f", 3, [x]), z), t.udiv(t.apply("g", 3, [y]), z));
  expect([...deeperDifferences(t, differ)]).not.toContain(t.ne(x, y));
});

test("the cases of a disjunction make up the formula", () => {
  const { t, term } = read("(and (and (or (ult x y) (eq (mul x y) 2)) (slt x z)) (ult z y))");
  assertEqual(t.any(casesOfDisjunction(t, term)), term);
});

test.each(
  ["(shl x y)", "(lshr x y)", "(ashr x y)", "(reverse x)", "(concat x y)", "(sext 2 x)"]
    .map((each) => [each, 4])
    .concat([["(and x 699050)", 20]]),
)("each bit of %s is read as it is", (example, width) => {
  const { t, term } = read(example, width);
  const reader = new BitReader(t, term.width);
  const place = reader.newPlace();
  const bit = reader.bit(term, place);
  const variables = variablesOf([term]);
  for (const inputs of width > 4 ? [new Model(new Map([[variables[0], 1048575n]]))] : allModels(variables)) {
    for (let i = 0n; i < term.width; i++) {
      const model = inputs.with([[place, i]]);
      const bitOf = (word, at) => (model.value(word) >> model.value(at)) & 1n;
      const reads = reader.reads
        .filter((each) => each.bit.op === "var")
        .map((each) => [each.bit, bitOf(each.word, each.place)]);
      if (model.with(reads).value(bit) !== bitOf(term, place)) expect.fail(showModel(model));
    }
  }
});

test.each(["mul", "udiv", "urem", "sdiv", "srem"])(
  "integer reasoning allows each result of %s in narrow ranges",
  (op) => {
    const random = new Random(1);
    for (let round = 0; round < 250; round++) {
      const t = new Terms(false);
      const variables = ["x", "y", "z"].map((name) => t.variable(name, 4));
      const [x, y, z] = variables;
      const model = new Model(new Map(variables.map((each) => [each, BigInt.asUintN(4, BigInt(random.below(9) - 4))])));
      const narrow = (each) => random.pick([each, each, t.resize(t.extract(each, 0, 2), 4)]);
      const result = t.add(t[op](narrow(x), narrow(y)), random.pick([z, t.mul(z, y), t.zero(4)]));
      const compare = random.pick(["ule", "sle"]);
      // Bounds that the model meets exactly, or only just.
      const bounds = [x, y, z, result].flatMap((each) => {
        const near = (sign) => t.constant(model.value(each) + sign * BigInt(random.below(3)), 4);
        return [t[compare](near(-1n), each), t[compare](each, near(1n))].filter((bound) => model.holds(bound));
      });
      const formula = t.all(bounds);
      if (refuteOverIntegers(t, formula, 5000, { deadline: Infinity }))
        expect.fail(`${show(formula)} holds at ${showModel(model)}`);
    }
  },
);

test("two sums with one hash are not confused", () => {
  const t = new Terms(false);
  const [x, y] = ["x", "y"].map((name) => t.resize(t.variable(name, 4), 32));
  const constant = (value) => t.constant(value, 32);
  const bounds = [t.ule(constant(2000009n), t.add(x, t.mul(y, constant(1000004n)))), t.ule(t.add(x, y), constant(3n))];
  for (const formula of [t.all(bounds), t.all(bounds.toReversed())])
    expect(refuteOverIntegers(t, formula, 5000, { deadline: Infinity })).toBe(false);
});

test.each([3, 31])("integer reasoning remembers its first split after %i others", (count) => {
  const numbers = new Numbers();
  const [a, x, y, ...others] = Array.from({ length: 3 + count }, () => numbers.unknown({ least: 0n, most: 99n }));
  const splits = [a, ...others].map(({ p }) => any(equal(p, 0n), equal(p, 5n)));
  // Neither holds where a is 0.
  const gains = (u, v) => all(above(sum(u, a).p, v.p), atLeast(v.p, u.p));
  expect(refute(numbers, all(...splits, any(gains(x, y), gains(y, x))), () => {})).toBe(false);
});
