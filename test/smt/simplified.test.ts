import { expect, it } from "vitest";
import { liftChoices } from "../../src/smt/lifting";
import { splitOnGuards } from "../../src/smt/parts";
import { Simplified } from "../../src/smt/simplified";
import { postOrder, variablesOf } from "../../src/smt/term";
import { Terms } from "../../src/smt/terms";
import { allModels, RandomTerms } from "../support/random-terms";

const solutions = (formula) => [...allModels(variablesOf([formula]))].filter((model) => model.holds(formula));

it("lifting choices keeps a term's value", () => {
  let lifted = 0;
  for (let seed = 0; seed < 300; seed++) {
    const t = new Terms(seed % 2 === 0);
    const source = new RandomTerms(t, seed, { widths: [1, 3] });
    const choice = (depth) =>
      depth === 0 ? source.term(3, 1) : t.ite(source.term(1, 1), choice(depth - 1), choice(0));
    const term = t.slt(t.sub(choice(2), choice(seed % 3)), choice(1));
    const after = liftChoices(t, postOrder([term]));
    if (after !== term) lifted++;
    for (const model of Array.from({ length: 16 }, () => source.model())) {
      expect(model.value(after), `seed ${seed}`).toBe(model.value(term));
    }
  }
  expect(lifted).toBeGreaterThan(200);
});

it("a simplified formula has solutions just when the original has, and they complete to the original's", () => {
  for (let seed = 0; seed < 200; seed++) {
    const t = new Terms();
    const source = new RandomTerms(t, seed, { widths: [2], variables: 3 });
    const [x, y, z] = source.variables;
    const facts = [t.eq(x, source.term(2, 1)), t.eq(z, source.term(2, 0)), t.isZero(t.and(y, t.sub(y, t.one(2))))];
    const formula = t.all([...facts.filter((_, i) => (seed >> i) & 1), source.term(1, 3)]);
    const simplified = new Simplified(t, formula, false);
    const found = solutions(simplified.forBits);
    expect(found.length > 0, `seed ${seed}`).toBe(solutions(formula).length > 0);
    expect(found.filter((model) => !simplified.complete(model).holds(formula))).toEqual([]);
  }
});

it("the cases of guarded equalities cover each solution once", () => {
  const t = new Terms();
  const [p, q] = ["p", "q"].map((name) => t.variable(name, 1));
  const [x, y, z] = ["x", "y", "z"].map((name) => t.variable(name, 2));
  const formula = t.all([t.or(p, t.eq(x, y)), t.or(t.eq(y, z), q), t.ule(x, z)]);
  const cases = splitOnGuards(t, formula);
  expect(cases).toHaveLength(4);
  for (const model of allModels([p, q, x, y, z])) {
    expect(cases.filter((each) => model.holds(each))).toHaveLength(Number(model.value(formula)));
  }
});
