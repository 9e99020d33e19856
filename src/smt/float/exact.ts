import { allOnes, bitLength, topBit } from "../bits";
import { biasOf, infinityBits, lowestExponent, quietBit, widthOf, type FloatClass, type FloatFormat } from "./format";

/** The number `significand * 2^exponent`, with a sign of its own so that zeros keep theirs. */
export interface Finite {
  readonly negative: boolean;
  readonly significand: bigint;
  readonly exponent: number;
}

export function classify(format: FloatFormat, bits: bigint): FloatClass {
  const magnitude = bits & allOnes(widthOf(format) - 1);
  const infinity = infinityBits(format);
  if (magnitude > infinity) return magnitude & quietBit(format) ? "qnan" : "snan";
  const sign = magnitude === bits ? "p" : "n";
  if (magnitude === infinity) return `${sign}inf`;
  if (magnitude === 0n) return `${sign}zero`;
  return magnitude & infinity ? `${sign}norm` : `${sign}sub`;
}

/** The exact value of an encoding that is neither NaN nor infinite. */
export function decode(format: FloatFormat, bits: bigint): Finite {
  const fraction = bits & allOnes(format.fraction);
  const biased = Number((bits >> BigInt(format.fraction)) & allOnes(format.exponent));
  return {
    negative: bits >= topBit(widthOf(format)),
    significand: biased === 0 ? fraction : fraction | (1n << BigInt(format.fraction)),
    exponent: Math.max(biased, 1) - biasOf(format) - format.fraction,
  };
}

/** Rounds `value / divisor` to nearest, ties to even. */
export function encode(format: FloatFormat, value: Finite, divisor = 1n): bigint {
  const sign = value.negative ? topBit(widthOf(format)) : 0n;
  if (value.significand === 0n) return sign;
  let { significand, exponent } = value;
  if (divisor !== 1n) {
    // Enough quotient bits to round, and one more that records any remainder.
    const extra = format.fraction + 3 + bitLength(divisor);
    const scaled = significand << BigInt(extra);
    significand = ((scaled / divisor) << 1n) | (scaled % divisor === 0n ? 0n : 1n);
    exponent -= extra + 1;
  }
  const smallest = lowestExponent(format);
  const length = bitLength(significand);
  if (exponent + length < smallest) return sign;
  const lastPlace = Math.max(exponent + length - 1 - format.fraction, smallest);
  const dropped = BigInt(lastPlace - exponent);
  let kept = significand >> dropped;
  if (dropped > 0n) {
    const rest = significand - (kept << dropped);
    const half = 1n << (dropped - 1n);
    if (rest > half || (rest === half && kept & 1n)) kept++;
  }
  // The leading bit of `kept`, and any carry out of it, adds into the exponent field.
  const magnitude = (BigInt(lastPlace - smallest) << BigInt(format.fraction)) + kept;
  const infinity = infinityBits(format);
  return sign | (magnitude < infinity ? magnitude : infinity);
}

export function encodeInteger(format: FloatFormat, value: bigint): bigint {
  return encode(format, { negative: value < 0n, significand: value < 0n ? -value : value, exponent: 0 });
}
