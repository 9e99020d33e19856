import { floatRewrites } from "../float/rewrite";
import type { Op, Term } from "../term";
import type { Terms } from "../terms";
import { arithmeticRewrites } from "./arithmetic";
import { bitwiseRewrites } from "./bitwise";
import { choiceRewrites } from "./choices";
import { comparisonRewrites } from "./comparisons";
import { quotientRewrites } from "./quotients";
import type { Rewrite } from "./rewrite";
import { shiftRewrites } from "./shifts";
import { sliceRewrites } from "./slices";

/** Every rewrite, in the order in which they are tried. */
export const rewrites: readonly Rewrite[] = [
  ...bitwiseRewrites,
  ...choiceRewrites,
  ...sliceRewrites,
  ...arithmeticRewrites,
  ...comparisonRewrites,
  ...quotientRewrites,
  ...shiftRewrites,
  ...floatRewrites,
];

const byOperation = new Map<Op, Rewrite["to"][]>();
for (const { on, to } of rewrites) {
  for (const op of on) byOperation.set(op, [...(byOperation.get(op) ?? []), to]);
}

/** The result of the first rewrite that applies, or else the term itself. */
export function simplify(t: Terms, term: Term): Term {
  const candidates = byOperation.get(term.op);
  if (!candidates) return term;
  const { args } = term;
  const a = args[0];
  const b = args.length > 1 ? args[1] : a;
  const c = args.length > 2 ? args[2] : a;
  for (let i = 0; i < candidates.length; i++) {
    const result = candidates[i](t, term, a, b, c);
    if (result && result !== term) return result;
  }
  return term;
}
