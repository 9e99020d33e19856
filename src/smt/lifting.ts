import { mapTerms, type Op, type Term } from "./term";
import type { Terms } from "./terms";

/** Operations with few enough gates that a copy for each case costs little. */
const copyable = new Set<Op>(
  "not and or xor add sub eq ult slt uaddo saddo ssubo extract concat zext sext apply".split(" ") as Op[],
);
const MOST_CASES = 16;

const isChoice = (term: Term): boolean => term.op === "ite" && term.width > 1;

/**
 * An equal formula in which choices between words are made after the operations on them, so that `(c ? a : b) < d`
 * becomes `c ? a < d : b < d`. Otherwise each bit of the chosen word depends on every bit that `c` reads.
 * Takes the formula's terms, arguments first.
 */
export function liftChoices(t: Terms, terms: readonly Term[]): Term {
  const counts = new Map<Term, number>();
  const casesOf = (term: Term, depth = 0): number => {
    if (!isChoice(term)) return 1;
    if (depth === MOST_CASES) return Infinity;
    if (!counts.has(term)) counts.set(term, casesOf(term.args[1], depth + 1) + casesOf(term.args[2], depth + 1));
    return counts.get(term)!;
  };
  const expand = (term: Term, args: readonly Term[]): Term => {
    const condition = args.find(isChoice)?.args[0];
    if (!condition) return t.rebuild(term, args);
    const arms = (index: number): Term[] =>
      args.map((arg) => (isChoice(arg) && arg.args[0] === condition ? arg.args[index] : arg));
    return t.ite(condition, expand(term, arms(1)), expand(term, arms(2)));
  };
  return mapTerms(terms, (term, args) => {
    const lifts = copyable.has(term.op) && args.reduce((product, arg) => product * casesOf(arg), 1) <= MOST_CASES;
    return lifts ? expand(term, args) : t.rebuild(term, args);
  });
}
