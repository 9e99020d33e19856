import { operandsOf } from "../parts";
import { postOrder, type Term } from "../term";
import { isCommutative, type Terms } from "../terms";
import { isCostly } from "./opaque";

type Pair = readonly [Term, Term];

const mostConjuncts = 64;
const mostClashes = 4;

/** The only operands in which two applications of one operation differ. If the results differ, so do these. */
function differingOperands([a, b]: Pair): Pair | undefined {
  const alike = a.op === b.op && a.width === b.width && a.param === b.param && a.mode === b.mode && a.name === b.name;
  if (!alike || a.args.length !== b.args.length) return undefined;
  for (const others of isCommutative(a.op) ? [b.args, b.args.toReversed()] : [b.args]) {
    const [first, ...rest] = a.args.flatMap((arg, i): Pair[] => (arg === others[i] ? [] : [[arg, others[i]]]));
    if (first && first[0].width === first[1].width && rest.every(([x, y]) => x === first[0] && y === first[1]))
      return first;
  }
  return undefined;
}

/** Pairs of terms that the conjuncts force to differ. */
function clashes(conjuncts: readonly Term[]): Pair[] {
  const denied = conjuncts.filter(({ op }) => op === "not").map(({ args }) => args[0]);
  return [
    ...[...denied.filter(({ op }) => op === "eq"), ...conjuncts.filter(({ op }) => op === "xor")].map(
      ({ args }): Pair => [args[0], args[1]],
    ),
    ...conjuncts.flatMap((a) => denied.filter(({ op }) => op === a.op).map((b): Pair => [a, b])),
  ];
}

/**
 * Where two sides differ though they do the same costly things last, the difference comes from beneath those. Gives
 * weaker formulas that say so, and that leave out whatever lies above.
 */
export function* deeperDifferences(t: Terms, formula: Term): Generator<Term> {
  const conjuncts = operandsOf(t, formula, "and");
  if (conjuncts.length > mostConjuncts) return;
  const chains = clashes(conjuncts).map((clash) => {
    const chain = [clash];
    for (let next; (next = differingOperands(chain[chain.length - 1]));) chain.push(next);
    return { chain, lastCostly: chain.slice(0, -1).findLastIndex(([a]) => isCostly(a)) };
  });
  for (const { chain, lastCostly } of chains.filter((each) => each.lastCostly >= 0).slice(0, mostClashes)) {
    const above = new Set(chain[lastCostly]);
    for (const term of postOrder(conjuncts)) if (term.args.some((arg) => above.has(arg))) above.add(term);
    const context = t.all(conjuncts.filter((conjunct) => !above.has(conjunct)));
    for (const [a, b] of new Set([chain[chain.length - 1], chain[lastCostly + 1]])) yield t.and(context, t.ne(a, b));
  }
}
