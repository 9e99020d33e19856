import { expect, it, vi } from "vitest";
import { postOrder } from "../../src/smt/term";
import { solve } from "../../src/smt/solve";
import { Terms } from "../../src/smt/terms";
import { allModels, RandomTerms } from "../support/random-terms";

// Small formulas would never get past the first rungs to the splitting, simplifying and sweeping behind them.
vi.mock("../../src/smt/ladder", async (original) => {
  const ladder = await original();
  return { ...ladder, firstRungs: [], stages: [[], ...ladder.stages.slice(1)] };
});

const count = 120;

/** A context with guarded equalities, and a disjunction. */
function randomQuery(seed, rewriting) {
  const t = new Terms(rewriting);
  const source = new RandomTerms(t, seed, { widths: [2, 1, 4], functions: seed % 3 === 0 });
  const [a, b, p, q, x, y] = source.variables;
  const guarded = [t.or(p, t.eq(x, y)), t.or(t.eq(a, b), q), t.eq(x, source.term(4, 2))];
  const failure = () => t.and(source.term(1, 3), t.eq(source.term(4, 3), source.term(4, 3)));
  const context = [...guarded.filter((_, i) => (seed >> i) & 1), source.term(1, 2), source.term(1, 3)];
  return { t, formula: t.all([...context, t.or(failure(), failure())]) };
}

it("the later steps of the ladder agree with Z3 alone", async () => {
  const seen = { sat: 0, unsat: 0 };
  for (let seed = 0; seed < count; seed++) {
    const { status } = await solve(randomQuery(seed, false), { deadline: Infinity, engines: ["z3"] });
    const query = randomQuery(seed, true);
    const engines = ["testing", "abstraction", "diagrams", "sat", "enumeration"];
    expect((await solve(query, { deadline: Infinity, engines })).status, `seed ${seed}`).toBe(status);
    if (postOrder([query.formula]).length > 1) seen[status]++;
  }
  expect(Math.min(seen.sat, seen.unsat)).toBeGreaterThan(count / 10);
});

it("quantified queries with guarded equalities agree with trying every value", async () => {
  const seen = new Set();
  for (let seed = 0; seed < 160; seed++) {
    const t = new Terms();
    const source = new RandomTerms(t, seed, { widths: [2], variables: 4 });
    const [x, y, u, v] = source.variables;
    const p = t.variable("p", 1);
    const pick = (...conditions) => source.random.pick([t.true, ...conditions]);
    const domain = t.and(pick(t.or(p, t.eq(u, x)), t.eq(u, v)), pick(t.or(p, t.eq(y, v)), t.eq(x, y)));
    const unmet = t.not(t.and(domain, t.ule(source.term(2, 2), source.term(2, 2))));
    const formula = t.all([pick(t.or(p, t.eq(x, y)), t.eq(x, y), t.eq(x, u)), pick(p, t.not(p)), unmet]);
    const always = (model) => [...allModels([u, v])].every((each) => model.with(each.variables).holds(formula));
    const answer = await solve({ t, formula, forall: [u, v] }, { deadline: Infinity, engines: ["diagrams"] });
    expect(answer.status, `seed ${seed}`).toBe([...allModels([p, x, y])].some(always) ? "sat" : "unsat");
    if (answer.status === "sat") expect(always(answer.model), `seed ${seed}`).toBe(true);
    seen.add(answer.status);
  }
  expect(seen.size).toBe(2);
});
