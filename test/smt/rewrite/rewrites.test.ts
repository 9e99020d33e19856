import { describe, expect, test } from "vitest";
import type { Rewrite } from "../../../src/smt/rewrite/rewrite";
import { rewrites as buildingRewrites } from "../../../src/smt/rewrite/simplify";
import { normalizingRewrites } from "../../../src/smt/abstraction/normalize";
import { writtenScope } from "../../support/examples";
import { assertEqual, hasFloats, instance, variations, z3FindsEqual, type Variation } from "../../support/variations";

const rewrites = [...buildingRewrites, ...normalizingRewrites];

function rewritten({ to }: Rewrite, { t, term }: Variation) {
  const [a, b = a, c = a] = term.args;
  const result = to(t, term, a, b, c);
  return result && result !== term ? result : undefined;
}

test("names are unique", () => {
  expect(new Set(rewrites.map(({ name }) => name)).size).toBe(rewrites.length);
});

describe.each(rewrites)("$name", (rewrite) => {
  test("fires on its examples and declines its near misses", () => {
    const fires = (example: string) => {
      const written = instance(example, writtenScope)!;
      expect(rewrite.on, example).toContain(written.term.op);
      return rewritten(rewrite, written) !== undefined;
    };
    expect(rewrite.fires).not.toEqual([]);
    expect(rewrite.declines).not.toEqual([]);
    expect(rewrite.fires.filter((example) => !fires(example))).toEqual([]);
    expect(rewrite.declines.filter(fires)).toEqual([]);
  });

  test("keeps the value at small widths, with any constants", () => {
    for (const example of [...rewrite.fires, ...rewrite.declines]) {
      for (const variation of variations(example)) {
        const result = rewritten(rewrite, variation);
        if (result) assertEqual(variation.term, result);
      }
    }
  }, 120_000);

  if (rewrite.fires.some(hasFloats)) return;
  test("keeps the value according to Z3", async () => {
    const equal = await z3FindsEqual(rewrite.fires, (example) => {
      const result = rewritten(rewrite, example);
      return result && [example.term, result];
    });
    expect(equal).toBe(true);
  }, 120_000);
});
