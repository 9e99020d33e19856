import { expect, test } from "vitest";
import { WordReasoning } from "../../src/smt/abstraction";
import { deeperDifferences } from "../../src/smt/abstraction/differences";
import { refuteOverIntegers } from "../../src/smt/abstraction/integers";
import { System } from "../../src/smt/abstraction/integers/system";
import { casesOfDisjunction } from "../../src/smt/abstraction/splits";
import { splitDisjunction } from "../../src/smt/parts";
import { offset, plus, single, times } from "../../src/smt/rewrite/polynomial";
import { variablesOf } from "../../src/smt/term";
import { Terms } from "../../src/smt/terms";
import { takeTurns } from "../../src/smt/turns";
import { allModels, RandomTerms } from "../support/random-terms";

// Each test is about one place where too little care would call a satisfiable formula unsatisfiable.

const clock = { deadline: Infinity };
const variables = (t, names, width) => [...names].map((name) => t.variable(name, width));

test("a deeper difference holds wherever the formula does", () => {
  const t = new Terms(false);
  const [x, y, z] = variables(t, "xyz", 2);
  const operands = [x, y, z].flatMap((a) => [x, y, z].map((b) => [a, b]));
  const sides = operands.flatMap(([a, b]) => [t.udiv(a, b), t.mul(a, b), t.mul(t.sub(a, b), z)]);
  const models = [...allModels([x, y, z])];
  let count = 0;
  for (const formula of sides.flatMap((a) => sides.map((b) => t.ne(a, b)))) {
    for (const weaker of deeperDifferences(t, formula)) {
      count++;
      expect(models.filter((model) => model.holds(formula) && !model.holds(weaker))).toEqual([]);
    }
  }
  expect(count).toBeGreaterThan(100);
});

test("the cases and the parts of a disjunction have just the formula's solutions", () => {
  let count = 0;
  for (let seed = 0; seed < 60; seed++) {
    const t = new Terms(false);
    const source = new RandomTerms(t, seed, { widths: [1, 2] });
    const some = () => source.term(1, 2);
    const formula = t.all([some(), t.or(some(), t.not(t.and(some(), some()))), t.not(t.or(some(), some()))]);
    const parts = splitDisjunction(t, formula, clock).map(({ core, rest }) => t.and(core, rest()));
    for (const cases of [casesOfDisjunction(t, formula), parts].filter(({ length }) => length > 0)) {
      count++;
      const differs = (model) => model.holds(formula) !== cases.some((each) => model.holds(each));
      expect([...allModels(variablesOf([formula]))].filter(differs), `seed ${seed}`).toEqual([]);
    }
  }
  expect(count).toBeGreaterThan(60);
});

test.each([true, false])("a split is not refuted by its one impossible case (%s)", async (side) => {
  const t = new Terms();
  const [x, y, z] = variables(t, "xyz", 8);
  const p = t.variable("p", 1);
  const formula = t.ne(t.udiv(x, side ? t.ite(p, y, z) : t.ite(p, z, y)), t.udiv(x, y));
  expect(await new WordReasoning(t, formula, clock).refute(0)).toBe(false);
});

test("one undecided case leaves the whole undecided", async () => {
  const unknown = { status: "unknown", reason: "hard" };
  const unsat = { status: "unsat", engine: "sat" };
  async function* after(turns, answer) {
    for (let turn = 0; turn < turns; turn++) yield;
    return answer;
  }
  for (const place of [0, 4, 9]) {
    const attempts = Array.from({ length: 10 }, (_, i) => after(i % 3, i === place ? unknown : unsat));
    const work = takeTurns(attempts, clock);
    let step = await work.next();
    while (!step.done) step = await work.next();
    expect(step.value).toEqual(unknown);
  }
});

test("integer reasoning that runs out of work refutes nothing", () => {
  const t = new Terms();
  const [x, y] = variables(t, "xy", 32);
  const formula = t.and(t.not(t.isZero(y)), t.ult(x, t.udiv(x, y)));
  expect(refuteOverIntegers(t, formula, 100_000, clock)).toBe(true);
  expect(refuteOverIntegers(t, formula, 3, clock)).toBeUndefined();
});

test("a monomial too large for a JavaScript number is refused", () => {
  expect(times(single(1n, 3 ** 16), single(1n, 3 ** 17))).toEqual(single(1n, 3 ** 33));
  expect(times(single(1n, 3 ** 17), single(1n, 3 ** 17))).toBeUndefined();
});

test("rows whose hashes collide are not taken for one another", () => {
  const system = new System();
  for (const unknown of [2, 3]) system.bounds.set(unknown, { least: -9n, most: 9n, whyLeast: 0, whyMost: 0 });
  // Coefficients are hashed modulo 1000003. Both rows hold at (9, -1).
  system.add(offset(plus(single(1n, 2), single(1n, 3)), -5n), 0);
  system.add(plus(single(-1n, 2), single(-1000004n, 3)), 0);
  expect(system.conflict).toBeUndefined();
});

test("bitwise functions of more inputs than a truth table has are not called equal", () => {
  const t = new Terms();
  const common = variables(t, "abcde", 4).reduce((all, each) => t.or(all, each));
  const [f, g] = variables(t, "fg", 4);
  expect(t.eq(t.and(common, f), t.and(common, g))).not.toBe(t.true);
});
