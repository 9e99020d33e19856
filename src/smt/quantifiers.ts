import { operandsOf } from "./parts";
import type { Term } from "./term";
import type { Terms } from "./terms";

/** Both ways to read an equation between two variables. */
const variablePairs = ({ op, args }: Term): (readonly Term[])[] =>
  op === "eq" && args.every((side) => side.op === "var") ? [args.toReversed(), args] : [];

/** Replaces variables by those that the conditions equate them with, where `mayReplace` allows. */
function replacementsFrom(conditions: readonly Term[], mayReplace: (from: Term, to: Term) => boolean): Map<Term, Term> {
  const replacements = new Map<Term, Term>();
  const targets = new Set<Term>();
  for (const [from, to] of conditions.flatMap(variablePairs)) {
    if (!mayReplace(from, to) || replacements.has(from) || replacements.has(to) || targets.has(from)) continue;
    replacements.set(from, to);
    targets.add(to);
  }
  return replacements;
}

/**
 * A formula that holds for all values of `forall` just where this one does, with fewer variables in play. A conjunct
 * `not (u = x and ...)` can fail only where the quantified `u` is `x`, and a conjunct `x = y` lets `x` stand for `y`.
 */
export function resolveEqualities(t: Terms, formula: Term, forall: readonly Term[]): Term {
  const bound = new Set(forall);
  const conjuncts = operandsOf(t, formula, "and").map((conjunct) => {
    const premises = operandsOf(t, t.not(conjunct), "and");
    return t.substitute(
      [conjunct],
      replacementsFrom(premises, (from) => bound.has(from)),
    )[0];
  });
  const aliases = replacementsFrom(conjuncts, (from, to) => !bound.has(from) && !bound.has(to));
  return t.all([...t.substitute(conjuncts, aliases), ...[...aliases].map(([from, to]) => t.eq(from, to))]);
}
