import type { FloatType } from "../ir/types";
import { allOnes, bitLength } from "../smt/bits";
import { classify, decode, type Finite } from "../smt/float/exact";
import { quietBit } from "../smt/float/format";

export interface BitField {
  readonly name: string;
  /** Binary digits, the most significant first. */
  readonly digits: string;
}

/** The encoding as it lies in memory. */
export function floatFields({ name, format }: FloatType, bits: bigint): BitField[] {
  const digits = bits.toString(2).padStart(1 + format.exponent + format.fraction, "0");
  const exponent = digits.slice(1, 1 + format.exponent);
  return [
    { name: "sign", digits: digits[0] },
    { name: "exponent", digits: exponent },
    ...(name === "x86_fp80" ? [{ name: "integer", digits: exponent.includes("1") ? "1" : "0" }] : []),
    { name: "fraction", digits: digits.slice(1 + format.exponent) },
  ];
}

export const hex = (bits: bigint, width = 0): string => `0x${bits.toString(16).padStart(Math.ceil(width / 4), "0")}`;

/** A number's text, and the further facts that are shown where there is room. */
export interface NumberText {
  readonly text: string;
  readonly details: readonly string[];
  /** For use without the details, where `text` would then be ambiguous. */
  readonly alone?: string;
}

const longestDecimal = 17;

/** Exact: in decimal where that is short, otherwise in C's hexadecimal notation. */
export function floatText(type: FloatType, bits: bigint): NumberText {
  const fields = floatFields(type, bits);
  const stored = fields.map((field) => field.digits).join("");
  const encoding = `bits ${hex(BigInt(`0b${stored}`), stored.length)}`;
  const minus = fields[0].digits === "1" ? "-" : "";
  const kind = classify(type.format, bits);
  if (kind === "qnan" || kind === "snan") {
    const payload = bits & (quietBit(type.format) - 1n);
    const text = `${minus}${kind[0]}NaN`;
    if (payload === 0n) return { text, details: ["no payload", encoding] };
    return { text, details: [`payload ${hex(payload)}`, encoding], alone: `${text}:${hex(payload)}` };
  }
  if (kind.endsWith("inf")) return { text: `${minus || "+"}inf`, details: [] };
  if (kind.endsWith("zero")) return { text: `${minus || "+"}0.0`, details: [] };

  const value = decode(type.format, bits);
  const { digits, power } = decimalDigits(value);
  const details = [...(kind.endsWith("sub") ? ["subnormal"] : []), encoding];
  if (digits.length <= longestDecimal) return { text: minus + decimalText(digits, power), details };
  const [rounded, carry] = Number(`${digits[0]}.${digits.slice(1, 20)}`)
    .toExponential(8)
    .split("e");
  const about = decimalText(rounded.replace(".", "").replace(/0+$/, ""), power + Number(carry));
  return { text: minus + hexadecimalText(value), details: [`about ${minus}${about}`, ...details] };
}

/** All significant digits, and the power of ten of the first. */
function decimalDigits({ significand, exponent }: Finite): { digits: string; power: number } {
  const whole = String(exponent >= 0 ? significand << BigInt(exponent) : significand * 5n ** BigInt(-exponent));
  let end = whole.length;
  while (whole[end - 1] === "0") end--;
  return { digits: whole.slice(0, end), power: whole.length - 1 + Math.min(exponent, 0) };
}

function decimalText(digits: string, power: number): string {
  if (power < -5 || power >= longestDecimal) return `${digits[0]}.${digits.slice(1) || "0"}e${power}`;
  if (power < 0) return `0.${"0".repeat(-power - 1)}${digits}`;
  return `${digits.slice(0, power + 1).padEnd(power + 1, "0")}.${digits.slice(power + 1) || "0"}`;
}

function hexadecimalText({ significand, exponent }: Finite): string {
  const places = bitLength(significand) - 1;
  const fraction = hex((significand & allOnes(places)) << BigInt(-places & 3), places).slice(2);
  return `${`0x1.${fraction}`.replace(/\.?0*$/, "")}p${exponent + places < 0 ? "" : "+"}${exponent + places}`;
}
