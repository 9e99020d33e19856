import type { Type } from "./program";

// A float of up to 16 bits is held as the double of the same value. One operation on doubles is then exact, or
// has so many spare bits that rounding twice does no harm.

export const fractionWidth = (type: Type): number => type.width - 1 - type.exponent!;
export const signBit = (type: Type): bigint => 1n << BigInt(type.width - 1);
export const quietBit = (type: Type): bigint => 1n << BigInt(fractionWidth(type) - 1);
export const infinity = (type: Type): bigint => signBit(type) - 2n * quietBit(type);
export const magnitude = (type: Type, bits: bigint): bigint => bits % signBit(type);
export const isNan = (type: Type, bits: bigint): boolean => magnitude(type, bits) > infinity(type);
export const isSignaling = (type: Type, bits: bigint): boolean => isNan(type, bits) && !(bits & quietBit(type));
export const isSubnormal = (type: Type, bits: bigint): boolean =>
  magnitude(type, bits) > 0n && magnitude(type, bits) < 2n * quietBit(type);

/** As if the largest exponent were like the others. */
function sizeOf(type: Type, pattern: number): number {
  const unit = 2 ** fractionWidth(type);
  const [field, fraction] = [Math.floor(pattern / unit), (pattern % unit) / unit];
  const bias = 2 ** (type.exponent! - 1) - 1;
  return field === 0 ? fraction * 2 ** (1 - bias) : (1 + fraction) * 2 ** (field - bias);
}

export function toNumber(type: Type, bits: bigint): number {
  if (isNan(type, bits)) return NaN;
  const size = magnitude(type, bits) === infinity(type) ? Infinity : sizeOf(type, Number(magnitude(type, bits)));
  return bits >= signBit(type) ? -size : size;
}

/** The nearest float, ties to even. Patterns are in the order of their values, so it is found by bisection. */
export function fromNumber(type: Type, value: number): bigint {
  const size = Math.abs(value);
  let [low, high] = [0, Number(infinity(type))];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (sizeOf(type, middle) <= size) low = middle;
    else high = middle;
  }
  const halfway = (sizeOf(type, low) + sizeOf(type, high)) / 2;
  const pattern = size < halfway || (size === halfway && low % 2 === 0) ? low : high;
  return BigInt(pattern) + (value < 0 || Object.is(value, -0) ? signBit(type) : 0n);
}

/** The bit of `llvm.is.fpclass`'s mask. */
export function classOf(type: Type, bits: bigint): number {
  if (isNan(type, bits)) return isSignaling(type, bits) ? 0 : 1;
  const size = magnitude(type, bits);
  const rank = size === 0n ? 0 : isSubnormal(type, bits) ? 1 : size < infinity(type) ? 2 : 3;
  return bits >= signBit(type) ? 5 - rank : 6 + rank;
}
