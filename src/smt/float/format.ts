import { allOnes } from "../bits";

/** An IEEE 754 binary format: a sign bit, then the exponent, then the fraction with no leading bit. */
export interface FloatFormat {
  readonly exponent: number;
  readonly fraction: number;
}

/** The classes of a float, in the order of IEEE 754's `class` operation. */
export const floatClasses = [
  "snan",
  "qnan",
  "ninf",
  "nnorm",
  "nsub",
  "nzero",
  "pzero",
  "psub",
  "pnorm",
  "pinf",
] as const;
export type FloatClass = (typeof floatClasses)[number];

export const roundings = ["nearestEven", "nearestAway", "up", "down", "towardZero"] as const;
export type Rounding = (typeof roundings)[number];

export const widthOf = (format: FloatFormat): number => 1 + format.exponent + format.fraction;
export const biasOf = (format: FloatFormat): number => 2 ** (format.exponent - 1) - 1;
export const infinityBits = (format: FloatFormat): bigint => allOnes(format.exponent) << BigInt(format.fraction);
export const quietBit = (format: FloatFormat): bigint => 1n << BigInt(format.fraction - 1);

/** Positive, quiet and with no payload: the NaN that every arithmetic term gives. */
export const defaultNaNBits = (format: FloatFormat): bigint => infinityBits(format) | quietBit(format);

/** The format of a term's bits, given the exponent width that a float operation records. */
export const formatOf = (width: number, exponent: number): FloatFormat => ({
  exponent,
  fraction: width - exponent - 1,
});

/** The smallest subnormal is two to this power. */
export const lowestExponent = (format: FloatFormat): number => 1 - biasOf(format) - format.fraction;

/** Whether every number of `narrow` is one of `wide`. */
export const includes = (wide: FloatFormat, narrow: FloatFormat): boolean =>
  wide.exponent >= narrow.exponent && wide.fraction >= narrow.fraction;
