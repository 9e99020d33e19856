import { bitLength } from "../bits";
import { operandsOf } from "../parts";
import { beside, hasConstant, isConstant, isOnes, isZero } from "../rewrite/rewrite";
import { mapTerms, postOrder, type Term } from "../term";
import type { Terms } from "../terms";

const mostRounds = 12;

export type Definition = readonly [variable: Term, value: Term];

/** The `x` of `x & (x - 1)`. */
function lowestBitCleared(term: Term): Term | undefined {
  if (term.op !== "and") return undefined;
  const lessOne = term.args.find(
    (arg) => hasConstant(arg, "add") && isOnes(arg.args[1]) && beside(term, arg) === arg.args[0],
  );
  return lessOne?.args[0];
}

const deepestInverse = 4;

/** Solves `term = value` for a variable that the value does not mention, by undoing what is done to it. */
function isolate(t: Terms, term: Term, value: () => Term, depth = 0): Definition | undefined {
  if (term.op === "var") {
    const solved = value();
    return postOrder([solved], (each) => each.id < term.id).includes(term) ? undefined : [term, solved];
  }
  const [a, b] = term.args;
  const solve = (side: Term, undone: () => Term): Definition | undefined => isolate(t, side, undone, depth + 1);
  switch (depth < deepestInverse && term.op) {
    case "not":
      return solve(a, () => t.not(value()));
    case "add":
      return solve(b, () => t.sub(value(), a)) ?? solve(a, () => t.sub(value(), b));
    case "sub":
      return solve(a, () => t.add(value(), b)) ?? solve(b, () => t.sub(a, value()));
    case "xor":
      return solve(b, () => t.xor(value(), a)) ?? solve(a, () => t.xor(value(), b));
    default:
      return undefined;
  }
}

/** A variable that the conjunct determines, and a term that takes just the values that it leaves for it. */
function solvedVariable(t: Terms, conjunct: Term): Definition | undefined {
  if (conjunct.op !== "eq") return undefined;
  const [a, b] = conjunct.args;
  const power = isZero(b) && lowestBitCleared(a);
  if (!power) return isolate(t, b, () => a) ?? isolate(t, a, () => b);
  const exponent = t.variable("exponent", bitLength(BigInt(a.width)));
  return isolate(t, power, () => t.shl(t.one(a.width), t.resize(exponent, a.width)));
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

/** Gives each variable that is below a small constant only the bits that it needs. */
function narrowVariables(t: Terms, conjuncts: readonly Term[], definitions: Definition[]): Term | undefined {
  const narrowed = new Map<Term, Term>();
  for (const conjunct of conjuncts) {
    const [variable, limit] = conjunct.args;
    if (!hasConstant(conjunct, "ult") || variable.op !== "var") continue;
    const bits = Math.max(bitLength(limit.value - 1n), 1);
    if (2 * bits <= variable.width) narrowed.set(variable, t.resize(t.variable(variable.name, bits), variable.width));
  }
  definitions.push(...narrowed);
  return narrowed.size > 0 ? t.all(t.substitute(conjuncts, narrowed)) : undefined;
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
  const kept: Term[] = [];
  mapTerms(postOrder([...fixed.keys()]), (term, args) => {
    const [rebuilt, value] = [t.rebuild(term, args), fixed.get(term)];
    if (value && term.op === "var") definitions.push([term, value]);
    else if (value) kept.push(t.eq(rebuilt, value));
    return value ?? rebuilt;
  });
  return t.all(kept);
}

/**
 * Simplifies a formula by what its conjuncts say. The result has a solution just when the formula has one: the
 * variables that it loses are added to `definitions`, each in terms of those that were left then.
 */
export function assumeConjuncts(t: Terms, formula: Term, definitions: Definition[] = []): Term {
  for (let round = 0; round < mostRounds && !isConstant(formula); round++) {
    const conjuncts = operandsOf(t, formula, "and");
    const next =
      eliminateVariable(t, conjuncts, definitions) ??
      narrowVariables(t, conjuncts, definitions) ??
      spreadConstants(t, conjuncts, definitions);
    const after = new Set(operandsOf(t, next, "and"));
    if (after.size === conjuncts.length && conjuncts.every((each) => after.has(each))) break;
    formula = next;
  }
  return formula;
}
