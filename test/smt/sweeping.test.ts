import { expect, it } from "vitest";
import { solve } from "../../src/smt/solve";
import { sweep } from "../../src/smt/sweeping";
import { postOrder, variablesOf } from "../../src/smt/term";
import { Terms } from "../../src/smt/terms";
import { allModels, RandomTerms } from "../support/random-terms";

const clock = { deadline: Infinity };

it("keeps the value of random terms", () => {
  let changed = 0;
  for (let seed = 0; seed < 200; seed++) {
    const t = new Terms(false);
    const term = new RandomTerms(t, seed, { widths: [1, 2] }).term(2, 5);
    const swept = sweep(t, postOrder([term]), clock);
    if (swept !== term) changed++;
    const wrong = [...allModels(variablesOf([term]))].filter((model) => model.value(swept) !== model.value(term));
    expect(wrong, `seed ${seed}`).toEqual([]);
  }
  expect(changed).toBeGreaterThan(50);
});

it("does not merge terms that differ for one value only", () => {
  const t = new Terms(false);
  const x = t.variable("x", 32);
  const rare = t.eq(t.xor(x, t.constant(0x1234abcdn, 32)), t.constant(0x0f0f5555n, 32));
  const formula = t.ne(t.not(x), t.ite(rare, x, t.not(x)));
  expect(sweep(t, postOrder([formula]), clock)).toBe(formula);
});

it("lets the ladder match long computations step by step", async () => {
  const t = new Terms();
  const y = t.variable("y", 32);
  let before = t.variable("x", 32);
  let after = before;
  for (let i = 1n; i <= 200n; i++) {
    before = t.xor(t.add(t.and(before, y), t.or(before, y)), t.constant(i, 32));
    after = t.xor(t.add(after, y), t.constant(i, 32));
  }
  const answer = await solve({ t, formula: t.ne(before, after) }, { ...clock, engines: ["diagrams"] });
  expect(answer).toEqual({ status: "unsat", engine: "diagrams" });
});
