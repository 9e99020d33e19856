import type { FloatLiteral, Value } from "../../ir/code";
import { illFormed, type Position } from "../../ir/position";
import { bitSize, boolean, float, floatFormats, scalarOf, typeName } from "../../ir/types";
import type { FloatName, FloatType, Type } from "../../ir/types";
import { convertExactly, hexLetters, swapHalves, withoutIntegerBit } from "../float-bits";
import { leastWidthFor } from "../type-demands";
import { isFloat, Kind, openSlot, slotOf, type Slot } from "./slots";

/** A literal: what it says of its type, and its value once the type is known. */
export interface Literal {
  readonly slot: Slot;
  readonly at: (type: Type) => Value;
}

/** Room for any value of the widest integer, and for any `fp128`. */
const mostDigits = 20_000;
const largestExponent = 5_000;

const floatLiteral = (literal: FloatLiteral): Literal => ({
  slot: openSlot(Kind.float),
  at: (type) => ({ kind: "float", literal, type }),
});

export function wordLiteral(word: string, negative = false): Literal | undefined {
  if (word === "nan" || word === "qnan") return floatLiteral({ negative, special: "nan" });
  if (word === "snan" || word === "inf") return floatLiteral({ negative, special: word });
  if (negative) return undefined;
  switch (word) {
    case "true":
    case "false":
      return { slot: slotOf(boolean, {}), at: (type) => ({ kind: "integer", value: word === "true" ? 1n : 0n, type }) };
    case "undef":
    case "poison":
      return { slot: openSlot(), at: (type) => ({ kind: word, type }) };
    case "null":
    case "zeroinitializer":
      return { slot: openSlot(word === "null" ? Kind.pointer : Kind.value), at: (type) => ({ kind: "zero", type }) };
  }
  return undefined;
}

export function numberLiteral(text: string, negative: boolean, at: Position): Literal {
  if (text.length > mostDigits) illFormed(`a number of more than ${mostDigits} digits`, at);
  const [, letter, digits] = /^0x([HRKL])([0-9a-fA-F]+)$/.exec(text) ?? [];
  const raw = letter && Object.keys(hexLetters).find((name) => hexLetters[name] === letter);
  if (raw && !negative) return rawFloat(float(raw as FloatName), digits, at);
  if (!/^(?:\d+|0x[0-9a-fA-F]+)$/.test(text)) return floatLiteral({ negative, ...decimal(text, at) });
  const magnitude = BigInt(text);
  const slot = openSlot(Kind.number);
  slot.element.arithmetic = true;
  const valueAt = (type: Type): Value => {
    const scalar = scalarOf(type);
    if (!isFloat(slot)) {
      const value = negative ? -magnitude : magnitude;
      if (scalar.kind !== "integer" || leastWidthFor(value) <= scalar.width) return { kind: "integer", value, type };
      return illFormed(`${value} does not fit in ${typeName(scalar)}`, at);
    }
    if (!text.startsWith("0x"))
      return { kind: "float", literal: { negative, numerator: magnitude, denominator: 1n }, type };
    if (scalar.kind !== "float" || negative) illFormed("the bits of a float need a named type and no sign", at);
    // LLVM writes a float of any type as the sixteen digits of a double that equals it.
    const bits =
      text.length === 18 ? convertExactly(magnitude, floatFormats.double, scalar.format) : fromBits(magnitude, scalar);
    return bits === undefined
      ? illFormed(`${text} is no value of type ${scalar.name}`, at)
      : { kind: "encoding", bits, type };
  };
  return { slot, at: valueAt };
}

function decimal(text: string, at: Position): { numerator: bigint; denominator: bigint } {
  const [, whole, fraction = "", power = "0"] =
    /^(\d+)(?:\.(\d*))?(?:[eE]([-+]?\d+))?$/.exec(text) ?? illFormed(`'${text}' is not a number`, at);
  if (Math.abs(Number(power)) > largestExponent) illFormed(`an exponent beyond ${largestExponent}`, at);
  let exponent = Number(power) - fraction.length;
  let digits = whole + fraction;
  for (; exponent < 0 && digits.endsWith("0"); exponent++) digits = digits.slice(0, -1);
  const scale = 10n ** BigInt(Math.abs(exponent));
  if (digits === "") return { numerator: 0n, denominator: 1n };
  return exponent < 0
    ? { numerator: BigInt(digits), denominator: scale }
    : { numerator: BigInt(digits) * scale, denominator: 1n };
}

function rawFloat(type: FloatType, digits: string, at: Position): Literal {
  const written = BigInt(`0x${digits}`);
  const isWide = type.name === "fp128";
  const bits = isWide && digits.length !== 32 ? undefined : fromBits(isWide ? swapHalves(written) : written, type);
  if (bits === undefined) illFormed(`these bits are no value of type ${type.name}`, at);
  return { slot: slotOf(type, {}), at: (whole) => ({ kind: "encoding", bits, type: whole }) };
}

function fromBits(bits: bigint, type: FloatType): bigint | undefined {
  if (bits >> BigInt(bitSize(type))) return undefined;
  return type.name === "x86_fp80" ? withoutIntegerBit(bits) : bits;
}
