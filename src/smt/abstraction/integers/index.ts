import { checkClock, exhausted, withinBudget, type Clock } from "../../budget";
import { postOrder, type Term } from "../../term";
import type { Terms } from "../../terms";
import { combinesWords, isOpaque } from "../opaque";
import { Encoding } from "./encoding";
import { refute } from "./search";

/** The encoding recurses, and the search would not get far on more. */
const mostTerms = 400;

const mostBitwise = 2;

/** Whether there are products or quotients to reason about, and few bitwise operations, which become mere bounds. */
export function suitsIntegers(formula: Term): boolean {
  const terms = postOrder([formula]);
  return terms.some(isOpaque) && terms.filter(combinesWords).length <= mostBitwise;
}

/** Whether reasoning over the integers shows that the formula has no solution. Undefined if the work ran out. */
export function refuteOverIntegers(t: Terms, formula: Term, work: number, clock: Clock): boolean | undefined {
  if (postOrder([formula]).length > mostTerms) return false;
  const encoding = new Encoding(t, formula);
  const claim = encoding.claim(formula);
  const spend = (amount: number): void => {
    if (work >> 8 !== (work -= amount) >> 8) checkClock(clock);
    if (work < 0) throw exhausted;
  };
  return withinBudget(() => refute(encoding.numbers, claim, spend));
}
