import { operandsOf } from "../parts";
import { beside, hasConstant, isConstant, isOnes, isZero } from "../rewrite/rewrite";
import { postOrder, type Term } from "../term";
import type { Terms } from "../terms";

const mostRounds = 8;

export type Definition = readonly [variable: Term, value: Term];

/** The `x` of `x & (x - 1)`. */
function lowestBitCleared(term: Term): Term | undefined {
  if (term.op !== "and") return undefined;
  const lessOne = term.args.find(
    (arg) => hasConstant(arg, "add") && isOnes(arg.args[1]) && beside(term, arg) === arg.args[0],
  );
  return lessOne?.args[0];
}

/** A variable that the conjunct determines, and a term that covers every value it leaves for it. */
function solvedVariable(t: Terms, conjunct: Term): [Term, Term] | undefined {
  if (conjunct.op !== "eq") return undefined;
  const [a, b] = conjunct.args;
  if (b.op === "var" && !postOrder([a]).includes(b)) return [b, a];
  if (a.op === "var" && !postOrder([b]).includes(a)) return [a, b];
  const power = isZero(b) ? lowestBitCleared(a) : undefined;
  return power?.op === "var" ? [power, t.shl(t.one(power.width), t.variable("exponent", power.width))] : undefined;
}

function eliminateVariable(t: Terms, conjuncts: readonly Term[], definitions: Definition[]): Term | undefined {
  for (const conjunct of conjuncts) {
    const solved = solvedVariable(t, conjunct);
    if (!solved) continue;
    definitions.push(solved);
    return t.all(
      t.substitute(
        conjuncts.filter((other) => other !== conjunct),
        new Map([solved]),
      ),
    );
  }
  return undefined;
}

/** Uses each term that a conjunct fixes to a constant in all the other conjuncts. */
function spreadConstants(t: Terms, conjuncts: readonly Term[], definitions: Definition[]): Term {
  const fixed = new Map<Term, Term>();
  for (const conjunct of conjuncts) {
    const [term, value] =
      conjunct.op === "not"
        ? [conjunct.args[0], t.false]
        : conjunct.op === "eq" && isConstant(conjunct.args[1])
          ? conjunct.args
          : [conjunct, t.true];
    if (isConstant(term) ? term !== value : (fixed.get(term) ?? value) !== value) return t.false;
    if (!isConstant(term)) fixed.set(term, value);
  }
  const images = new Map<Term, Term>();
  const kept: Term[] = [];
  for (const term of postOrder([...fixed.keys()])) {
    const rebuilt = t.rebuild(
      term,
      term.args.map((arg) => images.get(arg)!),
    );
    const value = fixed.get(term);
    images.set(term, value ?? rebuilt);
    if (value && term.op === "var") definitions.push([term, value]);
    else if (value) kept.push(t.eq(rebuilt, value));
  }
  return t.all(kept);
}

/**
 * Simplifies a formula by what its conjuncts say. The result has a solution just when the formula has one: the
 * variables that it loses are added to `definitions`, each in terms of those that were left then.
 */
export function assumeConjuncts(t: Terms, formula: Term, definitions: Definition[] = []): Term {
  for (let round = 0; round < mostRounds && !isConstant(formula); round++) {
    const conjuncts = operandsOf(t, formula, "and");
    const next = eliminateVariable(t, conjuncts, definitions) ?? spreadConstants(t, conjuncts, definitions);
    const after = new Set(operandsOf(t, next, "and"));
    if (after.size === conjuncts.length && conjuncts.every((each) => after.has(each))) break;
    formula = next;
  }
  return formula;
}
