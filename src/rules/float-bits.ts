import { floatFormats, type FloatType } from "../ir/types";
import { allOnes, topBit } from "../smt/bits";
import { classify, decode, encode } from "../smt/float/exact";
import { infinityBits, widthOf, type FloatFormat } from "../smt/float/format";

// How both languages spell a float by its bits.

/** The same number or NaN in another format, if that format holds it exactly. */
export function convertExactly(bits: bigint, from: FloatFormat, to: FloatFormat): bigint | undefined {
  const convert = (encoding: bigint, source: FloatFormat, target: FloatFormat): bigint => {
    if (!/inf|nan/.test(classify(source, encoding))) return encode(target, decode(source, encoding));
    const sign = encoding >= topBit(widthOf(source)) ? topBit(widthOf(target)) : 0n;
    const fraction = (encoding & allOnes(source.fraction)) << BigInt(target.fraction - source.fraction);
    return sign | infinityBits(target) | fraction;
  };
  const converted = convert(bits, from, to);
  return convert(converted, to, from) === bits ? converted : undefined;
}

/** The letter after `0x` in a literal that gives a type's own bits. */
export const hexLetters: Readonly<Record<string, string>> = { half: "H", bfloat: "R", x86_fp80: "K", fp128: "L" };

/** An `0xL` literal puts the low 64 bits first. */
export const swapHalves = (bits: bigint): bigint => (bits >> 64n) | ((bits & allOnes(64)) << 64n);

/** The 80 bits of an x86_fp80, whose integer bit is set unless its exponent is zero. */
function withIntegerBit(encoding: bigint): bigint {
  const integerBit = encoding & infinityBits(floatFormats.x86_fp80) ? topBit(64) : 0n;
  return ((encoding >> 63n) << 64n) | integerBit | (encoding & allOnes(63));
}

/** The encoding of the 80 bits of an x86_fp80, if they are canonical. */
export function withoutIntegerBit(bits: bigint): bigint | undefined {
  const encoding = ((bits >> 64n) << 63n) | (bits & allOnes(63));
  return withIntegerBit(encoding) === bits ? encoding : undefined;
}

/** The literal that gives a type's own bits, such as `0xH3C00`. */
export function hexText(bits: bigint, { name, format }: Pick<FloatType, "name" | "format">): string {
  const raw = name === "fp128" ? swapHalves(bits) : name === "x86_fp80" ? withIntegerBit(bits) : bits;
  const digits = raw.toString(16).toUpperCase();
  return `0x${hexLetters[name] ?? ""}${digits.padStart(Math.ceil(widthOf(format) / 4), "0")}`;
}
