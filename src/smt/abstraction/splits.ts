import { postOrder, type Term } from "../term";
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
