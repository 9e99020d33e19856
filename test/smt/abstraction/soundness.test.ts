import { describe, expect, test } from "vitest";
import { assumeConjuncts } from "../../../src/smt/abstraction/assume";
import { refuteOverIntegers } from "../../../src/smt/abstraction/integers";
import { multiplyOut, shiftForPowers } from "../../../src/smt/abstraction/normalize";
import { atFewPlaces } from "../../../src/smt/abstraction/places";
import { abstractions, isCostly } from "../../../src/smt/abstraction/opaque";
import { solve } from "../../../src/smt/solve";
import type { BitOp, Term } from "../../../src/smt/term";
import { WordReasoning } from "../../../src/smt/abstraction";
import { Terms } from "../../../src/smt/terms";
import { binaryOps, predicateOps, RandomTerms } from "../../support/random-terms";
import { assertEqual, show, showModel } from "../../support/variations";

const clock = { deadline: Infinity };
const runs = Number(process.env.FUZZ_RUNS ?? 100);
const shifts: BitOp[] = ["shl", "lshr", "ashr", "shl", "lshr", "and", "or", "xor", "sub"];
const products: BitOp[] = [...binaryOps, "mul", "mul", "udiv", "urem", "sdiv", "srem", "add", "sub"];

/** A formula that a known model satisfies, and often only just: it pins terms to the values that they have there. */
function satisfiable(seed: number, widths: number[], binary = products) {
  const t = new Terms(seed % 4 !== 0);
  const terms = new RandomTerms(t, seed, { widths, binary });
  const { random } = terms;
  const model = terms.model();
  const agreeing = (condition: Term) => (model.holds(condition) ? condition : t.not(condition));
  const literal = () => {
    const width = random.pick(widths);
    const term = terms.term(width, 1 + random.below(2));
    const near = t.constant(model.value(term) + BigInt(random.below(3) - 1), width);
    return t.make(random.pick([...predicateOps, "eq", "eq", "ult", "slt"]), 1, [
      term,
      random.below(2) ? near : terms.term(width, 1),
    ]);
  };
  const conjunct = () =>
    agreeing(random.below(4) ? literal() : t.make(random.pick(["and", "or", "xor"]), 1, [literal(), literal()]));
  return { t, terms, model, formula: t.all(Array.from({ length: 2 + random.below(5) }, conjunct)) };
}

describe.each([[[1, 2]], [[3]], [[4, 6]], [[32]], [[16, 64]]])("at widths %j", (widths) => {
  test("integer reasoning never refutes a formula that has a solution", () => {
    for (let seed = 0; seed < runs; seed++) {
      const { t, formula, model } = satisfiable(seed, widths);
      if (refuteOverIntegers(t, formula, 20_000, clock))
        expect.fail(`${seed}: ${show(formula)} holds at ${showModel(model)}`);
    }
  }, 600_000);

  test("normal forms keep the value", () => {
    for (let seed = 0; seed < runs; seed++) {
      const { t, terms, formula, model } = satisfiable(seed, widths);
      assertEqual(formula, multiplyOut(t, shiftForPowers(t, formula)), [model, terms.model(), terms.model()]);
    }
  }, 600_000);
});

async function expectSolution(t: Terms, weaker: Iterable<Term>, formula: Term) {
  for (const each of weaker) {
    const answer = await solve({ t, formula: each }, { ...clock, engines: ["testing", "diagrams", "sat"] });
    expect(answer.status, show(formula)).toBe("sat");
  }
}

test("assuming conjuncts and hiding operations keep a formula satisfiable", async () => {
  for (let seed = 0; seed < 3 * runs; seed++) {
    const { t, formula } = satisfiable(seed, [1, 4]);
    await expectSolution(t, [assumeConjuncts(t, formula), ...abstractions(t, formula, isCostly)], formula);
  }
}, 600_000);

test.each([[[2, 3]], [[4]], [[1, 5, 8]]])(
  "reading few places of words of widths %j keeps a formula satisfiable",
  async (widths) => {
    for (let seed = 0; seed < 2 * runs; seed++) {
      const { t, formula } = satisfiable(seed, widths, shifts);
      await expectSolution(t, atFewPlaces(t, formula), formula);
    }
  },
  600_000,
);

test("all the methods together never refute a formula that has a solution", async () => {
  for (let seed = 0; seed < runs; seed++) {
    const { t, formula } = satisfiable(seed, [1, 4, 8], seed % 2 ? shifts : products);
    const words = new WordReasoning(t, formula, clock);
    expect((await words.refute(0)) || (await words.refute(1)), show(formula)).toBe(false);
  }
}, 600_000);
