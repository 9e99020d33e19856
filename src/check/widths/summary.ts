import { isSingleBit } from "../../smt/bits";
import { widthRanges } from "../scope";

/** Where a rule fails, among the widths that it can have. Both lists ascend. */
export interface Outcomes {
  readonly holds: readonly number[];
  readonly fails: readonly number[];
  /** Set if the last so many outcomes repeat for ever. */
  readonly period?: number;
  /** The rule has no other widths. */
  readonly complete?: boolean;
}

const isPowerOfTwo = (width: number): boolean => isSingleBit(BigInt(width));

/** Sets of widths that have a name, and their opposites' names. */
function namedSets(period: number | undefined): [has: (width: number) => boolean, is: string, isNot: string][] {
  const multiples = (period ? [period] : [2, 3, 4, 8]).map((step) => [
    (width: number) => width % step === 0,
    ...(step === 2 ? ["even", "odd"] : [`a multiple of ${step}`, `not a multiple of ${step}`]),
  ]) as ReturnType<typeof namedSets>;
  return period ? multiples : [[isPowerOfTwo, "a power of two", "not a power of two"], ...multiples];
}

function pattern({ holds, fails, period, complete }: Outcomes): string {
  if (holds.length === 0) return "at every width";
  const [lastHolding, lastFailing] = [holds.at(-1)!, fails.at(-1)!];
  if (period !== 1 && holds.length > 2 && fails.length > 2) {
    for (const [has, is, isNot] of namedSets(period)) {
      if (fails.every(has) && !holds.some(has)) return `wherever the width is ${is}`;
      if (holds.every(has) && !fails.some(has)) return `wherever the width is ${isNot}`;
    }
  }
  if (period && period > 1) {
    const failing = new Set(fails);
    const last = Math.max(lastHolding, lastFailing);
    let start = last - period + 1;
    while (start > 1 && failing.has(start - 1) === failing.has(start - 1 + period)) start--;
    const shown = widthRanges(fails.filter((width) => width < start + period));
    return `at ${shown}, and from i${start} up the pattern repeats every ${period} widths`;
  }
  if (lastFailing < lastHolding || complete) return `only at ${widthRanges(fails)}`;
  const early = fails.filter((width) => width < lastHolding);
  return `${early.length > 0 ? `at ${widthRanges(early)} and ` : ""}from i${fails[early.length]} up`;
}

/** Such as `fails only at i1`. What was only seen ends with the range in which it was. */
export function summarize(outcomes: Outcomes): string {
  const { holds, fails, period, complete } = outcomes;
  const range = period || complete ? "" : `, up to ${Math.max(holds.at(-1) ?? 0, fails.at(-1)!)}`;
  return `fails ${pattern(outcomes)}${range}`;
}
