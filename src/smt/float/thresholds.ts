import { allOnes, topBit } from "../bits";
import { operations } from "../operations";
import type { FloatOp, Term } from "../term";
import type { Terms } from "../terms";
import { isFiniteBits, rankOf, signBit } from "./arithmetic";
import { infinityBits } from "./format";
import { operandsOf } from "./rewrite/shapes";
import { resultFormat } from "./operations";
import { hasClearSign } from "./views";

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
 * Whether an operation's result is below a number (or, with `above`, over it), as a comparison of its operand with a
 * constant. The operation must pass `isMonotone`.
 */
export function beyond(t: Terms, term: Term, limit: bigint, above: boolean): Term {
  const format = resultFormat(term);
  const [first, second] = term.args;
  // Only a constant over a magnitude falls as its operand rises.
  const falls = first.op === "const";
  const operand = falls ? second : first;
  const bound = rankOf(format, limit) + (above ? 1n : 0n);
  const compute = operations[term.op as FloatOp];
  const isPast = (bits: bigint): boolean => {
    const result = falls ? compute(term, first.value, bits, 0n) : compute(term, bits, second?.value, 0n);
    return rankOf(format, result) >= bound !== falls;
  };

  if (term.op === "ffromint") {
    const { width } = operand;
    const low = term.mode ? -topBit(width) : 0n;
    const high = low + allOnes(width);
    const turn = firstPassing(low, high, (value) => isPast(value & allOnes(width)));
    const below = turn > high ? t.true : t[term.mode ? "slt" : "ult"](operand, t.constant(turn, width));
    return above ? t.not(below) : below;
  }
  const f = operandsOf(t, term);
  const at = (rank: bigint): bigint => (rank < 0n ? signBit(f.format) - rank : rank);
  const high = infinityBits(f.format);
  const low = hasClearSign(operand) ? 0n : -high;
  const turn = firstPassing(low, high, (rank) => isPast(at(rank)));
  const wantsPast = above !== falls;
  if (wantsPast ? turn === low : turn > high) return t.not(f.isNaN(operand));
  return wantsPast ? f.lt(f.bits(at(turn - 1n)), operand) : f.lt(operand, f.bits(at(turn)));
}

/** Whether the term has one operand that varies, follows it in one direction, and is NaN only where that is. */
export function isMonotone(term: Term): boolean {
  const { op, args } = term;
  if (op === "fconvert" || op === "ffromint" || op === "fround") return args[0].op !== "const";
  if (op === "fsqrt") return hasClearSign(args[0]);
  const constant = args.find((arg) => arg.op === "const");
  if (!constant || constant.value === 0n || !isFiniteBits(resultFormat(term), constant.value)) return false;
  return op === "fadd"
    ? constant === args[1]
    : (op === "fdiv" || (op === "fmul" && constant === args[1])) && args.every((arg) => hasClearSign(arg));
}
