import type { Counterexample, Scalar, ShownValue, Step } from "../check/result";
import type { Type } from "../ir/types";
import { floatText, hex, type NumberText } from "./floats";

/** The readings of an integer that help with a rule, beside the signed one. */
export interface Notation {
  readonly unsigned: boolean;
  readonly bits: boolean;
}

const readsUnsigned = /\b(?:nuw|zext|u(?:div|rem|[lg][te]|m[ia][nx]|add|sub|mul|shl|cmp|itofp)|fptoui)\b/;
const readsBits = /\b(?:and|x?or|shl|[la]shr|trunc|fsh[lr]|ct[lt]z|ctpop|bswap|bitreverse|bitcast)\b/;

export function notationFor({ source, target }: Counterexample): Notation {
  const steps = [...source, ...target];
  return {
    unsigned: steps.some((step) => readsUnsigned.test(step.text)),
    bits: steps.some((step) => readsBits.test(step.text)),
  };
}

const largestDecimal = 1n << 128n;

function integerText(width: number, bits: bigint, notation: Notation): NumberText {
  if (width === 1) return { text: bits ? "true" : "false", details: [] };
  const signed = BigInt.asIntN(width, bits);
  const magnitude = signed < 0n ? -signed : signed;
  if (magnitude > largestDecimal) return { text: hex(bits, width), details: [] };
  const details: string[] = [];
  if (bits < largestDecimal) {
    if (signed < 0n && notation.unsigned) details.push(`unsigned ${bits}`);
    if (notation.bits && width <= 8 && bits !== 0n) details.push(`0b${bits.toString(2).padStart(width, "0")}`);
    else if (magnitude > (notation.bits ? 9n : 255n) || (notation.bits && signed < 0n)) details.push(hex(bits, width));
  }
  return { text: String(signed), details };
}

function numberText(type: Type, bits: string, notation: Notation): NumberText {
  if (type.kind === "integer") return integerText(type.width, BigInt(bits), notation);
  return type.kind === "float" ? floatText(type, BigInt(bits)) : { text: bits, details: [] };
}

function scalarText(scalar: Scalar, notation: Notation, detailed: boolean): string {
  if (scalar.poison) return "poison";
  if (scalar.place !== undefined) return scalar.place;
  const readings = scalar.bits.map((bits) => numberText(scalar.type, bits, notation));
  if (readings.length === 0) return "undef";
  const brief = readings.map(({ text, alone = text }) => alone).join(", ");
  if (readings.length > 1) return `undef {${brief}}`;
  const [{ text, details }] = readings;
  return detailed && details.length > 0 ? `${text} (${details.join(", ")})` : brief;
}

/** With `vscale` taken as 1. */
function scalarCount(type: Type): number {
  if (type.kind === "vector" || type.kind === "array") return type.length * scalarCount(type.element);
  return type.kind === "struct" ? type.fields.reduce((sum, field) => sum + scalarCount(field), 0) : 1;
}

const shortestRun = 5;

function joinRuns(items: readonly string[]): string {
  const parts: string[] = [];
  for (let start = 0, end = 0; start < items.length; start = end) {
    while (items[end] === items[start]) end++;
    parts.push(...(end - start < shortestRun ? items.slice(start, end) : [`${items[start]} (${end - start} times)`]));
  }
  return parts.join(", ");
}

/** A value as every format shows it. Lanes and fields are exact too, but go without further readings. */
export function valueText({ type, scalars }: ShownValue, notation: Notation): string {
  const vscale = scalars.length / scalarCount(type);
  let next = 0;
  const textOf = (part: Type): string => {
    if (part.kind === "struct") return `{ ${part.fields.map(textOf).join(", ")} }`;
    if (part.kind !== "vector" && part.kind !== "array") return scalarText(scalars[next++], notation, part === type);
    const length = part.kind === "vector" && part.scalable ? part.length * vscale : part.length;
    const elements = joinRuns(Array.from({ length }, () => textOf(part.element)));
    return part.kind === "vector" ? `<${elements}>` : `[${elements}]`;
  };
  return scalars.length === 0 ? "" : textOf(type);
}

export const hasPoison = (value?: ShownValue): boolean => value?.scalars.some((scalar) => scalar.poison) ?? false;

interface StepNote {
  readonly kind: "read" | "poison" | "ub" | "spread";
  readonly text: string;
}

/** What there is to say about a step besides its value. */
export function stepNotes({ reads, cause, poisonFrom }: Step, notation: Notation): StepNote[] {
  const notes: StepNote[] = [];
  const readings = reads.map(({ name, value }) => `${name} as ${valueText(value, notation)}`);
  if (readings.length > 0) notes.push({ kind: "read", text: `reads ${readings.join(", and ")}` });
  const origins = poisonFrom.map((name) => (name === "poison" ? "a constant operand" : name));
  if (poisonFrom.length > 0) notes.push({ kind: "spread", text: `poison comes from ${origins.join(" and ")}` });
  if (cause) {
    const what = cause.kind === "ub" ? "undefined behaviour" : "poison starts here";
    notes.push({ kind: cause.kind, text: `${what} (${cause.text})` });
  }
  return notes;
}
