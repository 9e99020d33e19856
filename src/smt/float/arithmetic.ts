import { allOnes, bitLength, topBit } from "../bits";
import { decode, encode, type Finite } from "./exact";
import { defaultNaNBits, infinityBits, widthOf, type FloatFormat, type Rounding } from "./format";

// IEEE arithmetic on encodings, in any format: compute exactly, then round once.

export const signBit = (format: FloatFormat): bigint => topBit(widthOf(format));
export const magnitudeOf = (format: FloatFormat, a: bigint): bigint => a & allOnes(widthOf(format) - 1);
export const isNaNBits = (format: FloatFormat, a: bigint): boolean => magnitudeOf(format, a) > infinityBits(format);
export const isFiniteBits = (format: FloatFormat, a: bigint): boolean => magnitudeOf(format, a) < infinityBits(format);
const isZero = (format: FloatFormat, a: bigint): boolean => magnitudeOf(format, a) === 0n;

/** An infinity as it is, and any NaN as the default one. */
const special = (format: FloatFormat, a: bigint): bigint => (isNaNBits(format, a) ? defaultNaNBits(format) : a);

/** An integer that orders the numbers as IEEE does, so both zeros give 0. */
export function rankOf(format: FloatFormat, a: bigint): bigint {
  const magnitude = magnitudeOf(format, a);
  return magnitude === a ? a : -magnitude;
}

function sum(a: Finite, b: Finite): Finite {
  const exponent = Math.min(a.exponent, b.exponent);
  const scaled = (x: Finite): bigint => (x.negative ? -x.significand : x.significand) << BigInt(x.exponent - exponent);
  const total = scaled(a) + scaled(b);
  const negative = total === 0n ? a.negative && b.negative : total < 0n;
  return { negative, significand: negative ? -total : total, exponent };
}

function product(a: Finite, b: Finite): Finite {
  return {
    negative: a.negative !== b.negative,
    significand: a.significand * b.significand,
    exponent: a.exponent + b.exponent,
  };
}

export function add(format: FloatFormat, a: bigint, b: bigint): bigint {
  if (isFiniteBits(format, a)) {
    return isFiniteBits(format, b) ? encode(format, sum(decode(format, a), decode(format, b))) : special(format, b);
  }
  return isFiniteBits(format, b) || a === b ? special(format, a) : defaultNaNBits(format);
}

export function multiply(format: FloatFormat, a: bigint, b: bigint): bigint {
  if (isFiniteBits(format, a) && isFiniteBits(format, b)) {
    return encode(format, product(decode(format, a), decode(format, b)));
  }
  if ([a, b].some((x) => isNaNBits(format, x) || isZero(format, x))) return defaultNaNBits(format);
  return ((a ^ b) & signBit(format)) | infinityBits(format);
}

export function divide(format: FloatFormat, a: bigint, b: bigint): bigint {
  const sign = (a ^ b) & signBit(format);
  if (isNaNBits(format, a) || isNaNBits(format, b)) return defaultNaNBits(format);
  if (!isFiniteBits(format, b)) return isFiniteBits(format, a) ? sign : defaultNaNBits(format);
  if (isZero(format, a) && isZero(format, b)) return defaultNaNBits(format);
  if (!isFiniteBits(format, a) || isZero(format, b)) return sign | infinityBits(format);
  const [x, y] = [decode(format, a), decode(format, b)];
  return encode(format, { ...x, negative: sign !== 0n, exponent: x.exponent - y.exponent }, y.significand);
}

export function remainder(format: FloatFormat, a: bigint, b: bigint): bigint {
  if (!isFiniteBits(format, a) || isNaNBits(format, b) || isZero(format, b)) return defaultNaNBits(format);
  if (magnitudeOf(format, a) < magnitudeOf(format, b)) return a;
  const [x, y] = [decode(format, a), decode(format, b)];
  const significand = (x.significand << BigInt(x.exponent - y.exponent)) % y.significand;
  return encode(format, { negative: x.negative, significand, exponent: y.exponent });
}

export function fusedMultiplyAdd(format: FloatFormat, a: bigint, b: bigint, c: bigint): bigint {
  if (!isFiniteBits(format, a) || !isFiniteBits(format, b)) return add(format, multiply(format, a, b), c);
  if (!isFiniteBits(format, c)) return special(format, c);
  return encode(format, sum(product(decode(format, a), decode(format, b)), decode(format, c)));
}

/** Newton's method, from above. */
function integerRoot(value: bigint): bigint {
  let root = 1n << BigInt((bitLength(value) + 1) >> 1);
  for (let next = (root + value / root) >> 1n; next < root; next = (root + value / root) >> 1n) root = next;
  return root;
}

export function squareRoot(format: FloatFormat, a: bigint): bigint {
  if (isZero(format, a) || a === infinityBits(format)) return a;
  if (a > infinityBits(format)) return defaultNaNBits(format);
  const { significand, exponent } = decode(format, a);
  const extra = 2 * (format.fraction + 3) + (exponent & 1);
  const scaled = significand << BigInt(extra);
  const root = integerRoot(scaled);
  const inexact = root * root === scaled ? 0n : 1n;
  return encode(format, { negative: false, significand: (root << 1n) | inexact, exponent: (exponent - extra) / 2 - 1 });
}

/** The magnitude of a finite number, rounded to an integer. */
function wholePart({ negative, significand, exponent }: Finite, rounding: Rounding): bigint {
  const whole = significand << BigInt(exponent);
  if (exponent >= 0) return whole;
  const rest = significand - (whole << BigInt(-exponent));
  const half = 1n << BigInt(-exponent - 1);
  const away = {
    nearestEven: rest > half || (rest === half && (whole & 1n) === 1n),
    nearestAway: rest >= half,
    up: rest > 0n && !negative,
    down: rest > 0n && negative,
    towardZero: false,
  };
  return away[rounding] ? whole + 1n : whole;
}

export function roundToIntegral(format: FloatFormat, a: bigint, rounding: Rounding): bigint {
  if (!isFiniteBits(format, a)) return special(format, a);
  const x = decode(format, a);
  return x.exponent >= 0 ? a : encode(format, { ...x, significand: wholePart(x, rounding), exponent: 0 });
}

/** A scaling by this power of two, or its negation, takes every nonzero number out of the format's range. */
export const scaleLimit = (format: FloatFormat): number => 2 ** format.exponent + format.fraction + 2;

export function scale(format: FloatFormat, a: bigint, power: bigint): bigint {
  if (!isFiniteBits(format, a)) return special(format, a);
  const x = decode(format, a);
  const limit = scaleLimit(format);
  return encode(format, { ...x, exponent: x.exponent + Math.max(-limit, Math.min(limit, Number(power))) });
}

export function convert(from: FloatFormat, to: FloatFormat, a: bigint): bigint {
  if (isFiniteBits(from, a)) return encode(to, decode(from, a));
  return isNaNBits(from, a) ? defaultNaNBits(to) : (a & signBit(from) ? signBit(to) : 0n) | infinityBits(to);
}

/** The number truncated toward zero, if it fits. */
export function toInteger(format: FloatFormat, a: bigint, width: number, signed: boolean): bigint | undefined {
  if (!isFiniteBits(format, a)) return undefined;
  const x = decode(format, a);
  const whole = wholePart(x, "towardZero");
  const value = x.negative ? -whole : whole;
  return value === (signed ? BigInt.asIntN(width, value) : BigInt.asUintN(width, value)) ? value : undefined;
}
