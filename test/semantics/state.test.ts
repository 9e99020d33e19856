import { expect, test } from "vitest";
import { consequencesOf } from "../../src/semantics/state";
import { Terms } from "../../src/smt/terms";

test("a path condition implies its conjuncts, in whatever order they are asked for, and nothing else", () => {
  const t = new Terms();
  const [a, b, c, d] = ["a", "b", "c", "d"].map((name) => t.variable(name, 1));
  const [both, either] = [t.and(a, b), t.or(c, d)];
  const follows = consequencesOf(t.and(both, either));
  expect([either, both, a, b, t.true].map(follows)).toEqual([true, true, true, true, true]);
  expect([c, d, t.false].map(follows)).toEqual([false, false, false]);
});
