import { bitLength } from "../bits";
import { operations } from "../operations";
import type { Term } from "../term";
import { isOpen } from "./generic-terms";
import type { Lowering } from "./lower";

/** The number `offset`, plus an open width if `width` is set. */
export interface Offset {
  readonly width?: number;
  readonly offset: bigint;
}

/** Reads a lowered term as an `Offset`, which wraps to the term's own width. */
export function offsetOf(lowering: Lowering, term: Term): Offset | undefined {
  const polynomial = lowering.ring.polynomialOf(term);
  const offset = polynomial.get(undefined) ?? 0n;
  const [monomial, ...others] = [...polynomial.keys()].filter((each) => each !== undefined);
  if (!monomial) return { offset };
  const width = monomial.op === "zext" ? monomial.args[0] : monomial;
  const isOffset = others.length === 0 && polynomial.get(monomial) === 1n && lowering.isWidth(width);
  return isOffset ? { width: width.width, offset } : undefined;
}

const offsetLimit = 1024n;

/** Turns a comparison such as `3 < width - 1` into a condition on the width itself. */
export function compareWithWidth(lowering: Lowering, op: "eq" | "ult" | "slt", a: Term, b: Term): Term | undefined {
  const { t } = lowering;
  const left = offsetOf(lowering, a);
  const right = left && offsetOf(lowering, b);
  if (!left || !right || !isOpen(a.width)) return undefined;
  const subject = left.width ?? right.width ?? a.width;
  if ((right.width ?? subject) !== subject) return undefined;
  const reach = [left, right].reduce((sum, { offset }) => sum + (offset < 0n ? -offset : offset), 0n);
  if (reach > offsetLimit) return undefined;
  // From here up the width outgrows both offsets and 2^(width - 1) outgrows their sums, so the answer stays.
  const settled = Number(reach) + 4;
  const ample = bitLength(2n * BigInt(settled)) + 1;
  const neverWraps = t.isNarrower(subject, a.width) && t.least(a.width) >= ample;
  if (subject !== a.width && !neverWraps) return undefined;
  const holdsAt = (value: number): boolean => {
    const width = neverWraps ? ample : value;
    const [x, y] = [left, right].map((side) => BigInt.asUintN(width, side.offset + BigInt(side.width ? value : 0)));
    return operations[op]({ width: 1, args: [{ ...a, width }], param: 0, mode: 0 }, x, y, 0n) === 1n;
  };
  let result = t.boolean(holdsAt(settled));
  for (let value = settled - 1; value >= t.least(subject); value--) {
    if (holdsAt(value) !== holdsAt(value + 1)) result = t.xor(result, t.not(t.narrower(value, subject)));
  }
  return result;
}
