import { unsupported } from "../ir/position";
import type { FloatType, Type } from "../ir/types";
import type { Term } from "../smt/term";
import type { Terms } from "../smt/terms";
import { anyPoison, type Lane } from "./values";

const isExtended = (scalar: Type): boolean => scalar.kind === "float" && scalar.name === "x86_fp80";

/** A scalar's bits as LLVM lays them out. An x86_fp80 gains its integer bit. */
export function storedBits(t: Terms, scalar: Type, bits: Term): Term {
  if (!isExtended(scalar)) return bits;
  const f = t.float((scalar as FloatType).format);
  const signAndExponent = t.extract(bits, f.format.fraction, f.format.exponent + 1);
  return t.concat(t.concat(signAndExponent, t.not(t.isZero(f.exponent(bits)))), f.fraction(bits));
}

export function requirePlainEncoding(scalar: Type): void {
  if (isExtended(scalar)) unsupported("making an x86_fp80 from raw bits is not modelled");
}

/** Cuts the lanes, laid end to end, into lanes of another width. Each is poison if any part of it is. */
export function regroup(t: Terms, lanes: readonly Lane[], width: number, bigEndian: boolean): Lane[] {
  const lowFirst = bigEndian ? lanes.toReversed() : lanes;
  const from = lanes[0].bits.width;
  const result: Lane[] = [];
  for (let start = 0; start < from * lanes.length; start += width) {
    const first = Math.floor(start / from);
    const parts = lowFirst.slice(first, Math.ceil((start + width) / from));
    const pieces = parts.map(({ bits }, i) => {
      const offset = (first + i) * from;
      const low = Math.max(start - offset, 0);
      return t.extract(bits, low, Math.min(start + width - offset, from) - low);
    });
    result.push({ bits: pieces.reduce((low, high) => t.concat(high, low)), poison: anyPoison(t, parts) });
  }
  return bigEndian ? result.reverse() : result;
}
