import { limits } from "../../ir/limits";
import { unsupported } from "../../ir/position";
import { scalarOf, typeName, type Type } from "../../ir/types";
import type { Term } from "../../smt/term";
import type { Terms } from "../../smt/terms";
import { regroup, requirePlainEncoding, storedBits } from "../encodings";
import type { Site } from "../site";
import type { Datum, Lane } from "../values";
import { pointerFromNumber } from "./exposure";
import { bitsOf, firstOwnObject, objectOf, objectWidth } from "./pointer";

// A byte is a lane that, like a pointer, has an object number above its own bits. It is zero for plain data.

export const dataByte = (t: Terms, { bits, poison }: Lane, object = t.zero(objectWidth)): Lane => ({
  bits: t.concat(object, bits),
  poison,
});

const undefBits = (site: Site, width: number): Lane => ({
  bits: site.world.choices.read(site.machine.side, site.label, width),
  poison: site.t.false,
});

export const undefByte = (site: Site): Lane => dataByte(site.t, undefBits(site, 8));

/** Only a store of the same odd size makes a value that can be loaded again, so its bytes carry a mark. */
const oddSizeMark = (t: Terms, bits: number): Term =>
  t.constant(BigInt(firstOwnObject - 1 - (bits % 4096)), objectWidth);

/** Each scalar or vector in a type, with its offset. */
function* partsOf(site: Site, type: Type, offset = 0): Generator<[Type, number]> {
  const { layout } = site.world;
  if (type.kind === "struct") {
    const offsets = layout.offsets(type);
    for (const [i, field] of type.fields.entries()) yield* partsOf(site, field, offset + offsets[i]);
  } else if (type.kind === "array") {
    const stride = layout.stride(type.element);
    for (let i = 0; i < type.length && stride > 0; i++) yield* partsOf(site, type.element, offset + i * stride);
  } else yield [type, offset];
}

export function accessSize(site: Site, type: Type): number {
  const size = site.world.layout.storeSize(type);
  return size <= limits.lanes ? size : unsupported(`${typeName(type)} takes more than ${limits.lanes} bytes`);
}

function partToBytes(site: Site, type: Type, lanes: readonly Lane[]): Lane[] {
  const { t } = site;
  const { layout } = site.world;
  const scalar = scalarOf(type);
  if (scalar.kind === "pointer") {
    return lanes.flatMap(({ bits, poison }) =>
      regroup(t, [{ bits: bitsOf(t, bits), poison }], 8, layout.bigEndian).map((byte) =>
        dataByte(t, byte, objectOf(t, bits)),
      ),
    );
  }
  const stored = lanes.map(({ bits, poison }) => ({ bits: storedBits(t, scalar, bits), poison }));
  const size = layout.bits(type);
  if (size % 8 === 0) return regroup(t, stored, 8, layout.bigEndian).map((byte) => dataByte(t, byte));
  const [whole] = regroup(t, stored, size, layout.bigEndian);
  const padded = { bits: t.concat(undefBits(site, 8 - (size % 8)).bits, whole.bits), poison: whole.poison };
  return regroup(t, [padded], 8, layout.bigEndian).map((byte) => dataByte(t, byte, oddSizeMark(t, size)));
}

/** Padding is undef. */
export function toBytes(site: Site, { type, lanes }: Datum): Lane[] {
  const bytes = new Array<Lane | undefined>(accessSize(site, type)).fill(undefined);
  let next = 0;
  for (const [part, offset] of partsOf(site, type)) {
    const own = lanes.slice(next, (next += site.world.laneCount(part)));
    partToBytes(site, part, own).forEach((byte, i) => (bytes[offset + i] = byte));
  }
  return bytes.map((byte) => byte ?? undefByte(site));
}

/** What a load finds, by offset. */
interface Found {
  byteAt(offset: number): Lane;
  isNumber(offset: number): Term;
}

function partFromBytes(site: Site, type: Type, start: number, found: Found): Lane[] {
  const { t } = site;
  const { layout } = site.world;
  const bytes = Array.from({ length: layout.storeSize(type) }, (_, i) => found.byteAt(start + i));
  const scalar = scalarOf(type);
  requirePlainEncoding(scalar);
  const [width, size] = [layout.bits(scalar), layout.bits(type)];
  const data = bytes.map(({ bits, poison }) => ({ bits: bitsOf(t, bits), poison }));
  const allHave = (object: Term, some: readonly Lane[]): Term =>
    t.all(some.map(({ bits }) => t.eq(objectOf(t, bits), object)));
  if (size % 8 !== 0) {
    const [{ bits, poison }] = regroup(t, data, 8 * bytes.length, layout.bigEndian);
    const isMarked = allHave(oddSizeMark(t, size), bytes);
    site.doubt(
      "machine",
      `a load of ${typeName(type)} may find bytes that no store of that type wrote`,
      t.not(isMarked),
    );
    const value = t.ite(isMarked, t.extract(bits, 0, size), undefBits(site, size).bits);
    return regroup(t, [{ bits: value, poison }], width, layout.bigEndian);
  }
  const lanes = regroup(t, data, width, layout.bigEndian);
  if (scalar.kind !== "pointer") return lanes;
  return lanes.map(({ bits, poison }, i) => {
    const first = (i * width) / 8;
    const own = bytes.slice(first, first + width / 8);
    const object = objectOf(t, own[0].bits);
    const pointer = t.concat(t.ite(allHave(object, own), object, t.zero(objectWidth)), bits);
    const isNumber = t.any(own.map((_, byte) => found.isNumber(start + first + byte)));
    return { bits: pointerFromNumber(site, pointer, scalar.space, isNumber), poison };
  });
}

export function fromBytes(site: Site, type: Type, found: Found): Lane[] {
  return [...partsOf(site, type)].flatMap(([part, offset]) => partFromBytes(site, part, offset, found));
}
