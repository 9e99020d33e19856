// Types and literals as LLVM IR writes them.
import { bitSize, typeName, type FloatType, type IntegerType, type Type } from "../../src/ir/types";
import type { Random } from "../../src/smt/random";

export type Scalar = IntegerType | FloatType;

export const vector = (length: number, element: Type): Type => ({ kind: "vector", length, scalable: false, element });

export function membersOf(type: Type): readonly Type[] {
  if (type.kind === "struct") return type.fields;
  return type.kind === "vector" || type.kind === "array" ? new Array(type.length).fill(type.element) : [];
}

const isScalar = (type: Type): type is Scalar => type.kind === "integer" || type.kind === "float";
export const scalarsOf = (type: Type): Scalar[] => (isScalar(type) ? [type] : membersOf(type).flatMap(scalarsOf));

/** `bits` is the scalar as `bitcast` gives it. */
export function literal(type: Scalar, bits: bigint): string {
  if (type.kind === "integer") return `${BigInt.asIntN(type.width, bits)}`;
  const hex = bits
    .toString(16)
    .toUpperCase()
    .padStart(bitSize(type) / 4, "0");
  // Only poison leaves an x86_fp80 whose integer bit contradicts its exponent.
  if (type.name === "x86_fp80" && BigInt.asUintN(1, bits >> 63n) !== BigInt(BigInt.asUintN(15, bits >> 64n) !== 0n))
    return "poison";
  if (type.name === "float") return `bitcast (i32 ${bits} to float)`;
  if (type.name === "fp128") return `0xL${hex.slice(16)}${hex.slice(0, 16)}`;
  return `0x${{ half: "H", bfloat: "R", x86_fp80: "K" }[type.name] ?? ""}${hex}`;
}

/** A constant whose scalars, in order, come from `next`. */
export function constant(type: Type, next: (scalar: Scalar) => string): string {
  if (isScalar(type)) return next(type);
  const members = membersOf(type).map((member) => `${typeName(member)} ${constant(member, next)}`);
  const [open, close] = type.kind === "vector" ? "<>" : type.kind === "array" ? "[]" : "{}";
  return `${open}${members.join(", ")}${close}`;
}

function integerBits(random: Random, width: number): bigint {
  const near = (value: bigint) => value + BigInt(random.below(3) - 1);
  const makers = [
    () => near(0n),
    () => near(1n << BigInt(width - 1)),
    () => near(1n << BigInt(random.below(width))),
    () => near(BigInt(width)),
    () => BigInt(random.below(width)),
    () => -BigInt(random.below(width)),
    () => random.bits(width),
    () => random.bits(width),
  ];
  return BigInt.asUintN(width, random.pick(makers)());
}

function floatBits(random: Random, { name, format }: FloatType): bigint {
  const top = 2 ** format.exponent - 1;
  const bias = top >> 1;
  const nearOne = () => Math.min(top, bias - 2 + random.below(8));
  const atIntegerLimit = Math.min(top, bias + random.pick([7, 8, 15, 16, 31, 32, 63, 64, format.fraction]));
  const exponent = random.pick([0, 1, top - 1, top, nearOne(), nearOne(), atIntegerLimit, random.below(top)]);
  const few = random.bits(3) << BigInt(format.fraction - 3);
  const fraction = random.pick([0n, 0n, few, few, integerBits(random, format.fraction), random.bits(format.fraction)]);
  const high = (random.bits(1) << BigInt(format.exponent)) | BigInt(exponent);
  const withIntegerBit = name === "x86_fp80" ? (high << 1n) | BigInt(exponent !== 0) : high;
  return (withIntegerBit << BigInt(format.fraction)) | fraction;
}

/** A boundary value or a random one. */
export const randomLiteral = (random: Random, type: Scalar): string =>
  literal(type, type.kind === "integer" ? integerBits(random, type.width) : floatBits(random, type));

export function isNaNBits(type: Scalar, bits: bigint): boolean {
  if (type.kind === "integer") return false;
  const width = bitSize(type);
  const exponent = BigInt.asUintN(type.format.exponent, ~bits >> BigInt(width - 1 - type.format.exponent));
  return exponent === 0n && BigInt.asUintN(type.format.fraction, bits) !== 0n;
}
