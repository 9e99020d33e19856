import type { Op } from "../term";
import { biasOf, defaultNaNBits, widthOf, type FloatFormat } from "./format";

const double = new Float64Array(1);
const doubleBits = new BigUint64Array(double.buffer);
const single = new Float32Array(1);
const singleBits = new Uint32Array(single.buffer);

/**
 * IEEE operations that JavaScript has. Computed as doubles and rounded again, they are still correctly rounded in any
 * format with at most 25 bits of precision and a float's range.
 */
const arithmetic: Partial<Record<Op, (a: number, b: number) => number>> = {
  fadd: (a, b) => a + b,
  fmul: (a, b) => a * b,
  fdiv: (a, b) => a / b,
  frem: (a, b) => a % b,
  fsqrt: (a) => Math.sqrt(a),
};

const isSingle = (format: FloatFormat): boolean => format.exponent === 8 && format.fraction === 23;
const fitsSingle = (format: FloatFormat): boolean => format.exponent <= 8 && format.fraction <= 23;

const powers: number[] = [];
/** For the exponents that a format within `float` can need. */
const powerOfTwo = (exponent: number): number => (powers[exponent + 200] ??= 2 ** exponent);

/** The value of an encoding, in a format no larger than `float`. */
function toDouble(format: FloatFormat, bits: number): number {
  if (isSingle(format)) {
    singleBits[0] = bits;
    return single[0];
  }
  const hidden = 1 << format.fraction;
  const highest = (1 << format.exponent) - 1;
  const fraction = bits & (hidden - 1);
  const biased = (bits >>> format.fraction) & highest;
  let magnitude = fraction === 0 ? Infinity : NaN;
  if (biased !== highest) {
    const lastPlace = Math.max(biased, 1) - (highest >> 1) - format.fraction;
    magnitude = (biased === 0 ? fraction : fraction + hidden) * powerOfTwo(lastPlace);
  }
  return bits >>> (widthOf(format) - 1) ? -magnitude : magnitude;
}

/** Rounds to a format no larger than `float`. */
function fromDouble(format: FloatFormat, value: number): number {
  if (value !== value) return Number(defaultNaNBits(format));
  if (isSingle(format)) {
    single[0] = value;
    return singleBits[0];
  }
  const sign = value < 0 || Object.is(value, -0) ? 1 << (widthOf(format) - 1) : 0;
  const magnitude = Math.abs(value);
  const bias = biasOf(format);
  if (magnitude >= powerOfTwo(bias + 1)) return sign + ((2 * bias + 1) << format.fraction);
  // Rounding to a single may carry into the next binade, hence the correction.
  single[0] = magnitude;
  let exponent = (singleBits[0] >>> 23) - 127;
  if (magnitude < powerOfTwo(exponent)) exponent--;
  exponent = Math.max(exponent, 1 - bias);
  // Adding 2^52 leaves no bits after the point, so the hardware rounds ties to even.
  const kept = magnitude * powerOfTwo(format.fraction - exponent) + 2 ** 52 - 2 ** 52;
  return sign + ((exponent + bias - 1) << format.fraction) + kept;
}

function doubleOf(bits: bigint): number {
  doubleBits[0] = bits;
  return double[0];
}

/** The result of an arithmetic operation, if the hardware can compute it in this format. */
export function nativeArithmetic(op: Op, format: FloatFormat, a: bigint, b = 0n): bigint | undefined {
  const compute = arithmetic[op]!;
  if (fitsSingle(format)) {
    return BigInt(fromDouble(format, compute(toDouble(format, Number(a)), toDouble(format, Number(b)))));
  }
  if (format.exponent !== 11 || format.fraction !== 52) return undefined;
  const result = compute(doubleOf(a), doubleOf(b));
  double[0] = result;
  return result === result ? doubleBits[0] : defaultNaNBits(format);
}
