import { describe, expect, test } from "vitest";
import { assumeConjuncts } from "../../../src/smt/abstraction/assume";
import { refuteOverIntegers } from "../../../src/smt/abstraction/integers";
import { multiplyOut, shiftForPowers } from "../../../src/smt/abstraction/normalize";
import { abstractions } from "../../../src/smt/abstraction/opaque";
import { solve } from "../../../src/smt/solve";
import type { Term } from "../../../src/smt/term";
import { Terms } from "../../../src/smt/terms";
import { binaryOps, predicateOps, RandomTerms } from "../../support/random-terms";
import { assertEqual, show, showModel } from "../../support/variations";

const clock = { deadline: Infinity };
const runs = Number(process.env.FUZZ_RUNS ?? 150);
const binary = [...binaryOps, "mul", "mul", "udiv", "urem", "sdiv", "srem", "add", "sub"] as const;

/** A formula that a known model satisfies, and often only just: it pins terms to the values that they have there. */
function satisfiable(seed: number, widths: number[]) {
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

test("assuming conjuncts and abstracting keep a formula satisfiable", async () => {
  for (let seed = 0; seed < 3 * runs; seed++) {
    const { t, formula } = satisfiable(seed, [1, 3]);
    for (const weaker of [assumeConjuncts(t, formula), ...abstractions(t, formula)]) {
      const answer = await solve({ t, formula: weaker }, { ...clock, engines: ["testing", "diagrams", "sat"] });
      expect(answer.status, show(formula)).toBe("sat");
    }
  }
}, 600_000);
