import { checkClock, exhausted, withinBudget, type Clock } from "../../budget";
import { postOrder, type Term } from "../../term";
import type { Terms } from "../../terms";
import { Encoding } from "./encoding";
import { refute } from "./search";

/** The encoding recurses, and the search would not get far on more. */
const mostTerms = 400;

/** Whether reasoning over the integers shows, within the work allowed, that the formula has no solution. */
export function refuteOverIntegers(t: Terms, formula: Term, work: number, clock: Clock): boolean {
  if (postOrder([formula]).length > mostTerms) return false;
  const encoding = new Encoding(t, formula);
  const claim = encoding.claim(formula);
  const spend = (amount: number): void => {
    if (work >> 8 !== (work -= amount) >> 8) checkClock(clock);
    if (work < 0) throw exhausted;
  };
  return withinBudget(() => refute(encoding.numbers, claim, spend)) ?? false;
}
