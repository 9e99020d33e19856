import { allOnes, bitLength, countOnes } from "./bits";
import { floatOperations } from "./float/operations";
import type { BitOp, FloatOp, Term } from "./term";

/** What an operation needs to know about the term that it computes. */
export type Shape = Pick<Term, "width" | "args" | "param" | "mode">;

/** Computes on unsigned values. */
export type Operation = (shape: Shape, a: bigint, b: bigint, c: bigint) => bigint;

const truth = (condition: boolean): bigint => (condition ? 1n : 0n);
const wrap = (shape: Shape, value: bigint): bigint => value & allOnes(shape.width);
const signed = (shape: Shape, value: bigint): bigint => BigInt.asIntN(shape.args[0].width, value);
const overflowsSigned = (shape: Shape, exact: bigint): bigint => truth(signed(shape, exact) !== exact);

const bitOperations: Record<BitOp, Operation> = {
  not: (s, a) => wrap(s, ~a),
  and: (_, a, b) => a & b,
  or: (_, a, b) => a | b,
  xor: (_, a, b) => a ^ b,
  add: (s, a, b) => wrap(s, a + b),
  sub: (s, a, b) => wrap(s, a - b),
  mul: (s, a, b) => wrap(s, a * b),
  udiv: (s, a, b) => (b === 0n ? allOnes(s.width) : a / b),
  urem: (_, a, b) => (b === 0n ? a : a % b),
  sdiv: (s, a, b) => wrap(s, b !== 0n ? signed(s, a) / signed(s, b) : signed(s, a) < 0n ? 1n : -1n),
  srem: (s, a, b) => (b === 0n ? a : wrap(s, signed(s, a) % signed(s, b))),
  shl: (s, a, b) => (b >= s.width ? 0n : wrap(s, a << b)),
  lshr: (s, a, b) => (b >= s.width ? 0n : a >> b),
  ashr: (s, a, b) => wrap(s, signed(s, a) >> (b >= s.width ? BigInt(s.width) : b)),
  eq: (_, a, b) => truth(a === b),
  ult: (_, a, b) => truth(a < b),
  slt: (s, a, b) => truth(signed(s, a) < signed(s, b)),
  ite: (_, condition, a, b) => (condition === 1n ? a : b),
  concat: (s, high, low) => (high << BigInt(s.args[1].width)) | low,
  extract: (s, a) => wrap(s, a >> BigInt(s.param)),
  zext: (_, a) => a,
  sext: (s, a) => wrap(s, signed(s, a)),
  uaddo: (s, a, b) => truth(a + b > allOnes(s.args[0].width)),
  saddo: (s, a, b) => overflowsSigned(s, signed(s, a) + signed(s, b)),
  ssubo: (s, a, b) => overflowsSigned(s, signed(s, a) - signed(s, b)),
  umulo: (s, a, b) => truth(a * b > allOnes(s.args[0].width)),
  smulo: (s, a, b) => overflowsSigned(s, signed(s, a) * signed(s, b)),
  ctpop: (_, a) => BigInt(countOnes(a)),
  ctlz: (s, a) => BigInt(s.width - bitLength(a)),
  cttz: (s, a) => BigInt(a === 0n ? s.width : bitLength(a & -a) - 1),
  reverse: (s, a) => BigInt(`0b${[...a.toString(2).padStart(s.width, "0")].reverse().join("")}`),
};

/** The meaning of every interpreted operation. Constant folding and evaluation both read it. */
export const operations: Record<BitOp | FloatOp, Operation> = { ...bitOperations, ...floatOperations };
