import { allOnes } from "../bits";
import type { Operation, Shape } from "../operations";
import type { FloatOp, Op, Term } from "../term";
import * as ieee from "./arithmetic";
import { encodeInteger } from "./exact";
import { defaultNaNBits, formatOf, roundings, type FloatFormat } from "./format";
import { nativeArithmetic } from "./native";

/** The format of a float operation's first operand. */
export const operandFormat = (shape: Shape): FloatFormat => formatOf(shape.args[0].width, shape.param);
/** The format of a float operation's result. */
export const resultFormat = (shape: Shape): FloatFormat => formatOf(shape.width, shape.param);
/** The format that an `fconvert` converts from. */
export const convertedFormat = (shape: Shape): FloatFormat => formatOf(shape.args[0].width, shape.mode);

/** The arguments that are floats. Any integer or bit comes after them. */
export function floatOperands({ op, args }: Term): readonly Term[] {
  if (op === "ffromint") return [];
  return op === "fscale" || op === "fwithsign" || op === "fwithzero" ? [args[0]] : args;
}

const withSign = (shape: Shape, a: bigint, negative: bigint): bigint =>
  ieee.magnitudeOf(resultFormat(shape), a) | (negative << BigInt(shape.width - 1));

function comparison(holds: (a: bigint, b: bigint) => boolean): Operation {
  return (shape, a, b) => {
    const format = operandFormat(shape);
    if (ieee.isNaNBits(format, a) || ieee.isNaNBits(format, b)) return 0n;
    return holds(ieee.rankOf(format, a), ieee.rankOf(format, b)) ? 1n : 0n;
  };
}

function arithmetic(op: FloatOp, exact: (format: FloatFormat, a: bigint, b: bigint) => bigint): Operation {
  return (shape, a, b) => {
    const format = resultFormat(shape);
    return nativeArithmetic(op, format, a, b) ?? exact(format, a, b);
  };
}

export const floatOperations: Record<FloatOp, Operation> = {
  fneg: (s, a) => a ^ ieee.signBit(resultFormat(s)),
  fabs: (s, a) => ieee.magnitudeOf(resultFormat(s), a),
  fwithsign: withSign,
  fwithzero: (s, a, negative) => (ieee.magnitudeOf(resultFormat(s), a) === 0n ? withSign(s, a, negative) : a),
  fisnan: (s, a) => (ieee.isNaNBits(operandFormat(s), a) ? 1n : 0n),
  fwithnan: (s, a, nan) => {
    const format = resultFormat(s);
    return !ieee.isNaNBits(format, a) ? a : ieee.isNaNBits(format, nan) ? nan : defaultNaNBits(format);
  },
  feq: comparison((a, b) => a === b),
  flt: comparison((a, b) => a < b),
  fadd: arithmetic("fadd", ieee.add),
  fmul: arithmetic("fmul", ieee.multiply),
  fdiv: arithmetic("fdiv", ieee.divide),
  frem: arithmetic("frem", ieee.remainder),
  fsqrt: arithmetic("fsqrt", ieee.squareRoot),
  fma: (s, a, b, c) => ieee.fusedMultiplyAdd(resultFormat(s), a, b, c),
  fround: (s, a) => ieee.roundToIntegral(resultFormat(s), a, roundings[s.mode]),
  fscale: (s, a, power) => ieee.scale(resultFormat(s), a, BigInt.asIntN(s.args[1].width, power)),
  fconvert: (s, a) => ieee.convert(convertedFormat(s), resultFormat(s), a),
  ffromint: (s, a) => encodeInteger(resultFormat(s), s.mode ? BigInt.asIntN(s.args[0].width, a) : a),
  ftoint: (s, a) => (ieee.toInteger(operandFormat(s), a, s.width, s.mode === 1) ?? 0n) & allOnes(s.width),
  ffitsint: (s, a) => (ieee.toInteger(operandFormat(s), a, s.mode >> 1, s.mode % 2 === 1) === undefined ? 0n : 1n),
};

export const isFloatOp = (op: Op): op is FloatOp => op in floatOperations;
