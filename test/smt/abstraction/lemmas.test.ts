import { describe, expect, test } from "vitest";
import { lemmas, type Lemma } from "../../../src/smt/abstraction/lemmas";
import { writtenScope } from "../../support/examples";
import { assertEqual, instance, variations, z3FindsEqual, type Variation } from "../../support/variations";

function stated({ fact }: Lemma, { t, term }: Variation) {
  const [a, b = a, c = a] = term.args;
  return fact(t, term, a, b, c) || undefined;
}

describe.each(lemmas)("$name", (lemma) => {
  test("speaks of an example of each of its operations", () => {
    const written = lemma.examples.map((example) => instance(example, writtenScope)!);
    expect(new Set(written.map(({ term }) => term.op))).toEqual(new Set(lemma.on));
    for (const each of written) expect(stated(lemma, each)).toBeDefined();
  });

  test("holds at small widths", () => {
    for (const variation of lemma.examples.flatMap((example) => [...variations(example)])) {
      assertEqual(stated(lemma, variation) ?? variation.t.true, variation.t.true);
    }
  });

  test("holds according to Z3", async () => {
    expect(await z3FindsEqual(lemma.examples, (each) => [stated(lemma, each) ?? each.t.true, each.t.true])).toBe(true);
  }, 120_000);
});
