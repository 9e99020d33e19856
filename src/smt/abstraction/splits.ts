import { operandsOf } from "../parts";
import { postOrder, type Term } from "../term";
import type { Terms } from "../terms";
import { isCostly } from "./opaque";

/** The condition of a choice that feeds the most costly operations. Once it is settled, they may well coincide. */
export function conditionToSplit(formula: Term): Term | undefined {
  const fed = new Map<Term, number>();
  const scores = new Map<Term, number>();
  for (const term of postOrder([formula]).toReversed()) {
    const weight = (fed.get(term) ?? 0) + Number(isCostly(term));
    if (term.op === "ite" && weight > 0) scores.set(term.args[0], (scores.get(term.args[0]) ?? 0) + weight);
    for (const arg of term.args) if (arg.width > 1) fed.set(arg, Math.max(fed.get(arg) ?? 0, weight));
  }
  return [...scores].reduce<[Term, number] | undefined>(
    (best, each) => (best && best[1] > each[1] ? best : each),
    undefined,
  )?.[0];
}

const mostDisjuncts = 6;

/** The formula split at its largest conjunct that is a short disjunction, if it has one. */
export function casesOfDisjunction(t: Terms, formula: Term): Term[] {
  const conjuncts = operandsOf(t, formula, "and");
  const candidates = conjuncts
    .map((conjunct) => ({ conjunct, disjuncts: operandsOf(t, conjunct, "or") }))
    .filter(({ disjuncts }) => disjuncts.length > 1 && disjuncts.length <= mostDisjuncts)
    .slice(0, mostDisjuncts)
    .map((each) => ({ ...each, size: postOrder([each.conjunct]).length }));
  const [largest] = candidates.sort((a, b) => b.size - a.size);
  if (!largest) return [];
  const context = t.all(conjuncts.filter((conjunct) => conjunct !== largest.conjunct));
  return largest.disjuncts.map((disjunct) => t.and(context, disjunct));
}
