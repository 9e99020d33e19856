import { allOnes, topBit } from "../bits";
import { operations } from "../operations";
import type { Term } from "../term";
import type { Terms } from "../terms";
import { rankOf, signBit } from "./arithmetic";
import { infinityBits } from "./format";
import { operandsOf } from "./rewrite/shapes";
import { resultFormat } from "./operations";

/** The least integer from `low` to `high` that passes a test which, once passed, stays passed. Or `high + 1`. */
function firstPassing(low: bigint, high: bigint, passes: (value: bigint) => boolean): bigint {
  for (high++; low < high;) {
    const middle = (low + high) >> 1n;
    if (passes(middle)) high = middle;
    else low = middle + 1n;
  }
  return low;
}

/**
 * Whether an operation's result is below a number (or, with `above`, over it), as a comparison of its first operand
 * with a constant. The operation must never fall as that operand rises, must give NaN only for NaN, and must have
 * no other operand that is not constant.
 */
export function beyond(t: Terms, term: Term, limit: bigint, above: boolean): Term {
  const format = resultFormat(term);
  const [operand, other] = term.args;
  const bound = rankOf(format, limit) + (above ? 1n : 0n);
  const reaches = (bits: bigint): boolean =>
    rankOf(format, operations[term.op as "fadd"](term, bits, other?.value, 0n)) >= bound;

  if (term.op === "ffromint") {
    const { width } = operand;
    const low = term.mode ? -topBit(width) : 0n;
    const high = low + allOnes(width);
    const first = firstPassing(low, high, (value) => reaches(value & allOnes(width)));
    const below = first > high ? t.true : t[term.mode ? "slt" : "ult"](operand, t.constant(first, width));
    return above ? t.not(below) : below;
  }
  const f = operandsOf(t, term);
  const bitsAt = (rank: bigint): bigint => (rank < 0n ? signBit(f.format) - rank : rank);
  const end = infinityBits(f.format);
  const first = firstPassing(-end, end, (rank) => reaches(bitsAt(rank)));
  if (above ? first === -end : first > end) return t.not(f.isNaN(operand));
  return above ? f.lt(f.bits(bitsAt(first - 1n)), operand) : f.lt(operand, f.bits(bitsAt(first)));
}
