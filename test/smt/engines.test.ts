import { describe, expect, it } from "vitest";
import { Model } from "../../src/smt/model";
import { Problem } from "../../src/smt/problem";
import { solve } from "../../src/smt/solve";
import { variablesOf } from "../../src/smt/term";
import { Terms } from "../../src/smt/terms";
import { allModels, binaryOps, linearOps, predicateOps, RandomTerms, unaryOps } from "../support/random-terms";

const using = (...engines) => ({ deadline: Infinity, engines: engines.length > 0 ? engines : undefined });
const seeds = (count) => Array.from({ length: count }, (_, seed) => seed);

/** A conjunction, so that about half have no solution. */
function randomFormula(seed, options, rewriting = seed % 2 === 0) {
  const t = new Terms(rewriting);
  const source = new RandomTerms(t, seed, options);
  const either = t.or(source.term(1, 3), t.and(source.term(1, 2), source.term(1, 2)));
  return { t, source, formula: t.all([source.term(1, 3), source.term(1, 3), either]) };
}

const tiny = { widths: [1, 2, 3], variables: 1 };
const bruteForce = (formula) =>
  [...allModels(variablesOf([formula]))].some((model) => model.holds(formula)) ? "sat" : "unsat";

describe("against trying every value", () => {
  it.each([
    ["diagrams", 400],
    ["sat", 400],
    ["enumeration", 400],
    ["z3", 60],
  ])("%s decides random formulas", async (engine, count) => {
    const seen = new Set();
    for (const seed of seeds(count)) {
      const query = randomFormula(seed, tiny);
      const { status } = await solve(query, using(engine));
      expect(status, `seed ${seed}`).toBe(bruteForce(query.formula));
      seen.add(status);
    }
    expect(seen.size).toBe(2);
  });

  it("testing finds solutions and proves nothing", async () => {
    for (const seed of seeds(60)) {
      const query = randomFormula(seed, tiny, false);
      const { status } = await solve(query, using("testing"));
      expect(status, `seed ${seed}`).toBe(bruteForce(query.formula) === "sat" ? "sat" : "unknown");
    }
  });

  it.each([
    ["diagrams", 300],
    ["z3", 30],
  ])("%s decides quantified formulas", async (engine, count) => {
    for (const seed of seeds(count)) {
      const t = new Terms(seed % 2 === 0);
      const source = new RandomTerms(t, seed, { widths: [2, 3], variables: 1 });
      const formula = t.ne(source.term(3, 3), source.term(3, 2));
      const [free, bound] = source.variables;
      const always = (model) => [...allModels([bound])].every((each) => model.with(each.variables).holds(formula));
      const answer = await solve({ t, formula, forall: [bound] }, using(engine));
      expect(answer.status, `seed ${seed}`).toBe([...allModels([free])].some(always) ? "sat" : "unsat");
      if (answer.status === "sat") expect(always(answer.model)).toBe(true);
    }
  });
});

describe("against Z3", () => {
  it.each([
    ["products", { widths: [1, 5, 7], variables: 1 }, ["diagrams", "sat", "enumeration"]],
    ["wide words", { widths: [1, 16, 33], binary: linearOps }, ["sat"]],
    ["functions", { widths: [2, 1, 3], functions: true }, ["diagrams", "sat"]],
  ])("each engine and the whole ladder agree on %s", async (_, options, engines) => {
    for (const seed of seeds(40)) {
      const { status } = await solve(randomFormula(seed, options, false), using("z3"));
      expect(status).not.toBe("unknown");
      for (const allowed of [...engines.map((engine) => using(engine)), using()]) {
        expect((await solve(randomFormula(seed, options), allowed)).status, `seed ${seed}`).toBe(status);
      }
    }
  });
});

describe("cases of shift amounts", () => {
  it("agree with diagrams on random formulas", async () => {
    const decided = [];
    for (const seed of seeds(400)) {
      const { t, formula } = randomFormula(seed, { widths: [1, 3, 6], binary: linearOps });
      const problem = new Problem(t, formula, [], using());
      const outcome = await problem.cases(1e6);
      if (!outcome) continue;
      decided.push(seed);
      if (outcome === "unsat") expect(problem.diagrams(1e7), `seed ${seed}`).toBe("unsat");
      else expect(new Model(outcome).holds(formula), `seed ${seed}`).toBe(true);
    }
    expect(decided.length).toBeGreaterThan(100);
  });

  it.each([
    [64n, "unsat"],
    [63n, "sat"],
  ])("line up shifted words, and reach the last amount (below %s it holds)", async (bound, status) => {
    const t = new Terms(false);
    const [x, y, n] = ["x", "y", "n"].map((name) => t.variable(name, 64));
    const before = t.shl(t.add(t.lshr(x, n), y), n);
    const after = t.and(t.add(t.shl(y, n), x), t.shl(t.ones(64), n));
    const formula = t.and(t.ult(n, t.constant(64n, 64)), t.or(t.ne(before, after), t.eq(n, t.constant(bound, 64))));
    const outcome = await new Problem(t, formula, [], using()).cases(1e7);
    expect(outcome === "unsat" ? outcome : outcome && "sat").toBe(status);
  });
});

it.each([...unaryOps, ...binaryOps, ...predicateOps])("Z3 reads %s as terms mean it, at widths 1 to 3", async (op) => {
  const t = new Terms(false);
  const differences = [1, 2, 3].flatMap((width) => {
    const args = (unaryOps.includes(op) ? ["x"] : ["x", "y"]).map((name) => t.variable(name, width));
    const term = t.make(op, predicateOps.includes(op) ? 1 : width, args);
    const hasValue = (model) => (each) => t.eq(each, t.constant(model.value(each), each.width));
    return [...allModels(args)].map((model) => t.and(t.all(args.map(hasValue(model))), t.not(hasValue(model)(term))));
  });
  expect((await solve({ t, formula: t.any(differences) }, using("z3"))).status).toBe("unsat");
});
