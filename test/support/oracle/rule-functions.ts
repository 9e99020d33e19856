import { digits, exactly, fits, signed } from "./integers";
import { fractionWidth, isNan, signBit, toNumber } from "./numbers";
import type { Instruction, Lane, Type } from "./program";

type Formula = (type: Type, ...operands: bigint[]) => bigint | number | boolean | null;

const spelled =
  (pattern: RegExp): Formula =>
  ({ width }, a) =>
    pattern.test(digits(a, width));
const same: Formula = (type, a, b) => a === b || (isNan(type, a) && isNan(type, b));

const neverOverflows = ["Add", "Sub", "Mul", "Shl"].flatMap((op) =>
  [true, false].map((isSigned): [string, Formula] => [
    `WillNotOverflow${isSigned ? "Signed" : "Unsigned"}${op}`,
    ({ width }, a, b) => {
      if (op === "Shl" && b >= width) return false;
      const [x, y] = isSigned ? [signed(a, width), op === "Shl" ? b : signed(b, width)] : [a, b];
      return fits(exactly[op.toLowerCase()](x, y), width, isSigned);
    },
  ]),
);

/** What the functions and predicates of `.opt` rules give for constants. */
export const ruleFunctions: Record<string, Formula> = {
  log2: (_, a) => (a === 0n ? null : a.toString(2).length - 1),
  width: ({ width }) => width,
  fpMantissaWidth: (type) => fractionWidth(type) + 1,
  isPowerOf2: spelled(/^0*10*$/),
  isPowerOf2OrZero: spelled(/^0*1?0*$/),
  isSignBit: spelled(/^10*$/),
  isMask: spelled(/^0*1+$/),
  isShiftedMask: spelled(/^0*1+0*$/),
  isKnownNonNegative: spelled(/^0/),
  isKnownNegative: spelled(/^1/),
  isKnownNonZero: spelled(/1/),
  MaskedValueIsZero: (_, a, mask) => (a & mask) === 0n,
  ...Object.fromEntries(neverOverflows),
  CannotBeNegativeZero: (type, a) => a !== signBit(type),
  isKnownNeverNaN: (type, a) => !isNan(type, a),
  fpsame: same,
  fpIdentical: same,
  fpInteger: (type, a) => Number.isInteger(toNumber(type, a)),
};

/** The functions that are other names for an instruction: on integers, and on floats. */
export const synonyms: Record<string, string[]> = {
  abs: ["llvm.abs", "llvm.fabs"],
  min: ["llvm.smin", "llvm.minimumnum"],
  max: ["llvm.smax", "llvm.maximumnum"],
  countLeadingZeros: ["llvm.ctlz"],
  countTrailingZeros: ["llvm.cttz"],
  countPopulation: ["llvm.ctpop"],
};

export function ruleFunctionLane({ op, args, type }: Instruction, lanes: readonly Lane[]): Lane[] {
  const value = lanes.includes(null) ? null : ruleFunctions[op](args[0].type, ...(lanes as bigint[]));
  return [value === null ? null : BigInt.asUintN(type.width, BigInt(value))];
}
