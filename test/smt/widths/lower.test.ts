import { expect, test } from "vitest";
import { Model } from "../../../src/smt/model";
import { Random } from "../../../src/smt/random";
import type { BitOp, Term } from "../../../src/smt/term";
import { Terms } from "../../../src/smt/terms";
import { Assignment } from "../../../src/smt/widths/assignment";
import { assume } from "../../../src/smt/widths/assume";
import { factsOf } from "../../../src/smt/widths/decide";
import { GenericTerms, NotGeneric, openWidth } from "../../../src/smt/widths/generic-terms";
import { Lowering } from "../../../src/smt/widths/lower";
import { randomCondition } from "../../support/random-generic";
import { allModels, binaryOps, predicateOps, unaryOps } from "../../support/random-terms";

const [w, v] = [openWidth(0), openWidth(1)];

function lowerWithFacts(t: GenericTerms, roots: Term[]) {
  const lowering = new Lowering(t);
  const lowered = roots.map((root) => lowering.lower(root));
  const facts = [...factsOf(lowering, roots[0]), ...lowering.definitions.values()];
  const assign = (widths: [number, number][], values: ReadonlyMap<Term, bigint>) =>
    new Assignment(t, new Map(widths), values, (variable) => lowering.meanings.get(variable));
  return { lowering, lowered, facts, assign };
}

test("lowering keeps the value of random formulas, and the facts on them are true", () => {
  const random = new Random(1);
  for (let seed = 0; seed < 120; seed++) {
    const ordered = seed % 2 === 0;
    const t = new GenericTerms(ordered ? [[w, v]] : []);
    const generic = randomCondition(t, [w, v], seed, false, 3);
    const { lowered, facts, assign } = lowerWithFacts(t, [generic.formula, ...generic.formula.args]);
    for (let round = 0; round < 6; round++) {
      const first = 1 + random.below(6);
      const second = (ordered ? first : 0) + 1 + random.below(5);
      const fixed = randomCondition(new Terms(false), [first, second], seed, false, 3);
      const values = fixed.variables.map(({ width }) => random.bits(1 + random.below(width)));
      const bind = (variables: Term[]) => new Map(variables.map((variable, i) => [variable, values[i]]));
      const widths: [number, number][] = [
        [w, first],
        [v, second],
      ];
      const assignment = assign(widths, bind(generic.variables));
      expect(assignment.value(lowered[0]), `seed ${seed}`).toBe(new Model(bind(fixed.variables)).value(fixed.formula));
      generic.formula.args.forEach((part, i) => expect(assignment.value(lowered[i + 1])).toBe(assignment.value(part)));
      expect(
        facts.findIndex((fact) => !assignment.holds(fact)),
        `seed ${seed}`,
      ).toBe(-1);
    }
  }
});

test("what is assumed while lowering changes no solution", () => {
  const random = new Random(3);
  let solutions = 0;
  for (let seed = 0; seed < 150; seed++) {
    const t = new GenericTerms();
    const { formula: rest, variables } = randomCondition(t, [w, v], seed, false);
    const [x, y, z] = variables;
    const isOneBit = t.isZero(t.and(x, t.sub(x, t.one(w))));
    const moved = t.resize(t[random.pick(["shl", "lshr"] as const)](t.and(x, random.below(2) ? y : x), y), v);
    const counted = t.resize(t[random.pick(["ctlz", "cttz"] as const)](x), v);
    const premises = [isOneBit, t.eq(z, t.add(moved, counted)), random.pick([t.true, t.not(t.isZero(x))])];
    const formula = t.all([...premises, seed % 2 === 0 ? (rest.args[0] ?? rest) : t.true]);
    const lowering = new Lowering(t);
    const conditions = assume(lowering, formula);
    const facts = [...factsOf(lowering, formula), ...lowering.definitions.values()];
    for (let round = 0; round < 20; round++) {
      const widths = new Map([w, v].map((width) => [width, 1 + random.below(6)]));
      const values = new Map(variables.map((variable) => [variable, random.bits(1 + random.below(3))]));
      let assignment = new Assignment(t, widths, values, (variable) => lowering.meanings.get(variable));
      if (round % 4 > 0) assignment = assignment.with([[x, 1n << BigInt(random.below(6))]]);
      if (round % 5 > 0) assignment = assignment.with([[z, assignment.value(t.add(moved, counted))]]);
      const holds = assignment.holds(formula);
      expect(
        conditions.every((condition) => assignment.holds(condition)),
        `seed ${seed}`,
      ).toBe(holds);
      if (holds)
        expect(
          facts.every((fact) => assignment.holds(fact)),
          `seed ${seed}`,
        ).toBe(true);
      solutions += Number(holds);
    }
  }
  expect(solutions).toBeGreaterThan(700);
});

/** Checks terms on `x`, `y` and `z` at every value up to a width. */
function expectExact(widest: number, build: (t: GenericTerms, x: Term, y: Term, z: Term) => Term[], count = 2) {
  const t = new GenericTerms();
  const variables = ["x", "y", "z"].map((name) => t.variable(name, w));
  const roots = build(t, variables[0], variables[1], variables[2]);
  const { lowered, facts, assign } = lowerWithFacts(t, roots);
  for (let width = 1; width <= widest; width++) {
    const fixed = variables.slice(0, count).map((variable) => ({ ...variable, width }));
    for (const model of allModels(fixed)) {
      const assignment = assign([[w, width]], new Map(fixed.map((each, i) => [variables[i], model.value(each)])));
      const wrong = roots.findIndex((root, i) => assignment.value(root) !== assignment.value(lowered[i]));
      const untrue = facts.findIndex((fact) => !assignment.holds(fact));
      if (wrong >= 0 || untrue >= 0) expect.fail(`i${width}, ${[...model.variables.values()]}: ${wrong}, ${untrue}`);
    }
  }
}

const make = (t: Terms, op: BitOp, ...args: Term[]) =>
  t.make(op, (predicateOps as readonly string[]).includes(op) ? 1 : w, args);

test.each([...binaryOps, ...predicateOps])("%s is lowered exactly, with true facts", (op) => {
  expectExact(4, (t, x, y) => [make(t, op, x, y), make(t, op, y, x)]);
  for (const literal of [-5n, -2n, -1n, 0n, 1n, 2n, 3n, 4n, 6n]) {
    expectExact(4, (t, x) => [make(t, op, x, t.constant(literal, w)), make(t, op, t.constant(literal, w), x)], 1);
  }
});

test.each(unaryOps)("the facts on %s are true", (op) => expectExact(7, (t, x) => [make(t, op, x)], 1));

test.each(["shl", "lshr", "ashr", "udiv"] as const)("%s after each shift is lowered exactly", (outer) => {
  for (const inner of ["shl", "lshr", "ashr"] as const) {
    expectExact(3, (t, x, y, z) => [make(t, outer, make(t, inner, t.xor(x, z), y), z)], 3);
  }
});

test.each([...binaryOps, ...unaryOps, "umulo", "smulo"] as const)(
  "%s at two widths is lowered exactly, with true facts",
  (op) => {
    const t = new GenericTerms([[w, v]]);
    const variables = [t.variable("x", w), t.variable("y", w), t.variable("z", v)];
    const [x, y, z] = variables;
    const count = (unaryOps as readonly string[]).includes(op) ? 1 : 2;
    const at = (...args: Term[]) => t.make(op, op.endsWith("mulo") ? 1 : args[0].width, args.slice(0, count));
    for (const signed of [false, true]) {
      const roots = [at(x, y), at(t.resize(x, v, signed), t.resize(y, v)), at(z, t.resize(y, v, signed))];
      const { lowered, facts, assign } = lowerWithFacts(t, roots);
      for (const sizes of [
        [1, 1, 2],
        [2, 2, 3],
      ]) {
        const fixed = variables.map((variable, i) => ({ ...variable, width: sizes[i] }));
        for (const model of allModels(fixed)) {
          const assignment = assign(
            [
              [w, sizes[0]],
              [v, sizes[2]],
            ],
            new Map(fixed.map((each, i) => [variables[i], model.value(each)])),
          );
          if (roots.some((root, i) => assignment.value(root) !== assignment.value(lowered[i]))) expect.fail(`${sizes}`);
          expect(facts.findIndex((fact) => !assignment.holds(fact))).toBe(-1);
        }
      }
    }
  },
);

test.each([w, v])("comparisons with the width are exact", (type) => {
  const t = new GenericTerms([
    [w, v],
    [7, v],
  ]);
  const lowering = new Lowering(t);
  const sides = [-9n, -1n, 0n, 1n, 2n, 17n].flatMap((offset) => {
    return [t.constant(offset, type), t.add(t.widthValue(w, type), t.constant(offset, type))];
  });
  const comparisons = sides.flatMap((a) => sides.flatMap((b) => [t.eq(a, b), t.ult(a, b), t.slt(a, b)]));
  for (let width = 1; width < 50; width++) {
    const assignment = new Assignment(t, new Map([[w, width]]), new Map(), (each) => lowering.meanings.get(each));
    expect(comparisons.filter((each) => assignment.holds(each) !== assignment.holds(lowering.lower(each)))).toEqual([]);
  }
});

test("shifts by literals are merged exactly", () => {
  const t = new GenericTerms([[2, w]]);
  const x = t.variable("x", w);
  const shifted = (a: Term) =>
    (["shl", "lshr", "ashr"] as const).flatMap((op) => [1n, 3n, 6n].map((n) => t[op](a, t.constant(n, w))));
  const roots = [x, t.signedMax(w), t.not(x), t.add(x, t.one(w)), t.constant(5n, w), t.constant(-3n, w)]
    .flatMap(shifted)
    .flatMap(shifted);
  const { lowered, facts, assign } = lowerWithFacts(t, roots);
  const random = new Random(2);
  for (let round = 0; round < 40; round++) {
    const assignment = assign([[w, 3 + (round % 12)]], new Map([[x, random.bits(16)]]));
    expect(lowered.map((term) => assignment.value(term))).toEqual(roots.map((term) => assignment.value(term)));
    expect(facts.every((fact) => assignment.holds(fact))).toBe(true);
  }
});

test("a definition leaves its variable one value", () => {
  const t = new GenericTerms([[1, w]]);
  const x = t.variable("x", w);
  const divisions = [-3n, -1n, 0n, 2n, 3n].flatMap((n) => [t.udiv(x, t.constant(n, w)), t.sdiv(x, t.constant(n, w))]);
  const { lowering, assign } = lowerWithFacts(t, [t.lshr(x, t.one(w)), t.lshr(x, t.constant(3n, w)), ...divisions]);
  expect(lowering.definitions.size).toBe(12);
  for (const [variable, definition] of lowering.definitions) {
    for (let width = 2; width <= 4; width++) {
      const all = Array.from({ length: 2 ** width }, (_, value) => BigInt(value));
      for (const input of all) {
        const at = (value: bigint) => assign([[w, width]], new Map([[x, input]]).set(variable, value));
        expect(all.filter((value) => at(value).holds(definition))).toHaveLength(1);
      }
    }
  }
});

test("the builder refuses what it cannot represent", () => {
  const t = new GenericTerms();
  const x = t.variable("x", w);
  expect(() => t.resize(x, w + 1)).toThrow(NotGeneric);
  expect(() => t.resize(x, 2 * w)).toThrow(NotGeneric);
  expect(() => t.resize(x, v - w)).toThrow(NotGeneric);
  expect(() => t.constant(BigInt(w - 1), w)).toThrow(NotGeneric);
  expect(() => t.concat(x, x)).toThrow(NotGeneric);
  expect(() => t.extract(x, 1, 1)).toThrow(NotGeneric);
});
