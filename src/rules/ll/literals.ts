import { floatFormats, type FloatType } from "../../ir/types";
import { bitLength, topBit } from "../../smt/bits";
import { encode } from "../../smt/float/exact";
import { infinityBits, quietBit, widthOf } from "../../smt/float/format";
import { convertExactly, hexLetters, swapHalves, withoutIntegerBit } from "../float-bits";
import type { Source, Spelling } from "./source";

/** Past this a decimal exponent overflows or underflows every format. */
const largestExponent = 20_000;

export function readInteger(source: Source, at: Spelling, width: number): bigint {
  const { image } = at;
  let value: bigint;
  if (/^-?\d+$/.test(image)) value = BigInt(image);
  else if (/^[us]0x[\da-fA-F]+$/.test(image)) {
    value = BigInt(image.slice(1));
    // LLVM takes the highest set bit of an `s0x` literal for its sign.
    if (image[0] === "s") value = BigInt.asIntN(bitLength(value), value);
  } else {
    const hint = /^0x[\da-fA-F]+$/.test(image) ? `; write u${image}` : "";
    return source.illFormed(`'${image}' is not an integer${hint}`, at);
  }
  // LLVM truncates a literal that does not fit.
  return value >= 0n && value === BigInt.asUintN(width, value) ? value : BigInt.asIntN(width, value);
}

/** The encoding of a float literal, in LLVM 22's spellings or the later ones. */
export function readFloat(source: Source, at: Spelling, payload: Spelling | undefined, type: FloatType): bigint {
  const { image } = at;
  const { format } = type;
  const refuse = (why: string): never => source.illFormed(`'${image}' ${why}`, at);
  const negative = image[0] === "-";
  const sign = negative ? topBit(widthOf(format)) : 0n;

  const decimal = /^[-+]?(\d+)\.(\d*)(?:[eE]([-+]?\d+))?$/.exec(image);
  const hexadecimal = /^[-+]?0x([\da-fA-F]+)\.([\da-fA-F]*)[pP]([-+]?\d+)$/.exec(image);
  const written = decimal ?? hexadecimal;
  if (written !== null) {
    const [, whole, fraction, exponent = "0"] = written;
    const bound = (decimal ? 1 : 4) * (largestExponent + image.length);
    const scale = Math.max(-bound, Math.min(bound, Number(exponent))) - (decimal ? 1 : 4) * fraction.length;
    const digits = BigInt((decimal ? "" : "0x") + whole + fraction);
    const power = decimal ? 10n ** BigInt(Math.abs(scale)) : 1n;
    const value = { negative, significand: scale > 0 ? digits * power : digits, exponent: decimal ? 0 : scale };
    const bits = encode(format, value, scale > 0 ? 1n : power);
    return bits === (sign | infinityBits(format)) && type.name !== "double" ? refuse(`overflows ${type.name}`) : bits;
  }

  if (/^[-+](?:inf|qnan)$/.test(image) && payload === undefined) {
    return sign | infinityBits(format) | (image.endsWith("nan") ? quietBit(format) : 0n);
  }
  if (/^[-+]s?nan$/.test(image)) {
    const signalling = image[1] === "s";
    const bits = /^0x[\da-fA-F]+$/.test(payload?.image ?? "") ? BigInt(payload!.image) : -1n;
    if (bits < (signalling ? 1n : 0n) || bits >= quietBit(format)) refuse("needs a payload that fits, such as (0x1)");
    return sign | infinityBits(format) | (signalling ? 0n : quietBit(format)) | bits;
  }

  const [, prefix, digits] = /^(f0x|0x[HRKLM]?)([\da-fA-F]+)$/.exec(image) ?? [];
  if (prefix === undefined) return refuse(/^-?\d+$/.test(image) ? `is an integer; write ${image}.0` : "is not a float");
  const bits = BigInt(`0x${digits}`);
  if (prefix === "0x") {
    const fits = bits < 2n ** 64n && widthOf(format) <= 64;
    const converted = fits ? convertExactly(bits, floatFormats.double, format) : undefined;
    return converted ?? refuse(`has the layout of a double, and is not exactly a ${type.name}`);
  }
  if (prefix !== "f0x" && prefix[2] !== hexLetters[type.name]) refuse(`is not a ${type.name}`);
  const digitCount = Math.ceil(widthOf(format) / 4);
  if (digits.length > digitCount || (digits.length < digitCount && !/[HR]/.test(prefix))) {
    refuse(`needs ${digitCount} hexadecimal digits`);
  }
  if (prefix === "0xL") return swapHalves(bits);
  if (type.name !== "x86_fp80") return bits;
  return withoutIntegerBit(bits) ?? source.unsupported("a non-canonical x86_fp80", at);
}
