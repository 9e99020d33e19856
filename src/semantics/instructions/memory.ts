import { unsupported } from "../../ir/position";
import { scalarOf, type Type } from "../../ir/types";
import type { Term } from "../../smt/term";
import { dataByte, undefByte } from "../memory/bytes";
import { checkOperandClaims } from "../memory/claims";
import { advance } from "../memory/contents";
import { allocateOnStack } from "../memory/allocation";
import { outcomesOf, pointerOf, spaceOf, type Pointer } from "../memory/pointer";
import type { Signature } from "../signature";
import type { Site } from "../site";
import { anyPoison, poisonIf, selectLane, type Datum, type Lane } from "../values";
import { immediate, statement, type Definition } from "./definition";

function alignedPointer(site: Site, operand: Datum, type: Type): Pointer {
  const { memory } = site.machine;
  const pointer = memory.definedPointer(site, operand);
  memory.checkAlignment(site, pointer, site.operation.align ?? site.world.layout.alignment(type).abi);
  return pointer;
}

/** The length of a `memset` or a copy. Its pointers need to be valid only if that is not zero. */
function spanOf(site: Site): { length: Term; active: Term } {
  if (site.operands.length > 3 && immediate(site, 3) !== 0) unsupported("a volatile access is not modelled");
  const length = site.requireDefined(site.operands[2], "the length").lanes[0].bits;
  return { length, active: site.t.not(site.t.isZero(length)) };
}

function spanPointer(site: Site, index: number, { length, active }: ReturnType<typeof spanOf>): Pointer {
  const { memory } = site.machine;
  const pointer = memory.definedPointer(site, site.operands[index], active);
  const access = index === 0 ? "write" : "read";
  memory.checkAccess(site, pointer, length, access, active);
  checkOperandClaims(site, index, access, active);
  return pointer;
}

export function fill(site: Site): void {
  const span = spanOf(site);
  const [{ bits, poison }] = site.operands[1].lanes;
  const byte = dataByte(site.t, { bits: site.t.resize(bits, 8), poison });
  // Each byte reads an undef value for itself.
  const byteAt = (): Lane => site.world.choices.readAgain([byte], site.label)?.[0] ?? byte;
  site.machine.memory.write(spanPointer(site, 0, span), span.length, { byteAt, isNumber: () => site.t.true });
}

function copy(site: Site, mayOverlap: boolean): void {
  const { t } = site;
  const { memory } = site.machine;
  const span = spanOf(site);
  const destination = spanPointer(site, 0, span);
  const [to, from] = [memory.locate(destination), memory.locate(spanPointer(site, 1, span))];
  if (!mayOverlap) {
    const length = t.resize(span.length, to.position.width);
    const near = t.or(
      t.ult(t.sub(to.position, from.position), length),
      t.ult(t.sub(from.position, to.position), length),
    );
    const overlaps = t.and(t.eq(to.object, from.object), near);
    site.ub(t.and(overlaps, t.ne(to.position, from.position)), "the two spans overlap");
    // Only the intrinsic promises that a span may be copied onto itself.
    if (site.operation.op === "call") site.disputedUb(overlaps, "memcpy is given one span twice");
  }
  const { now } = memory;
  // The copy is undef apart from the original, while its own bytes vary together as theirs did.
  const reads = new Map<Term, Term>();
  const byteAt = (offset: Term): Lane => {
    const byte = memory.byteAt(site, advance(t, from, offset), now);
    return site.world.choices.readAgain([byte], site.label, "open", reads)?.[0] ?? byte;
  };
  const isNumber = (offset: Term): Term => memory.contents.holdsNumber(t, advance(t, from, offset), now.writes);
  memory.write(destination, span.length, { byteAt, isNumber });
}

export const copyApart = (site: Site): void => copy(site, false);
export const move = (site: Site): void => copy(site, true);

function lifetime(site: Site, starts: boolean): void {
  const { t } = site;
  const { memory } = site.machine;
  const [{ bits, poison }] = site.operands[0].lanes;
  if (poison === t.true) return;
  const pointer = pointerOf(site.world, bits, spaceOf(site.operands[0].type));
  const isStack = (object: Term): boolean =>
    memory.objects.known.some(({ id, kind }) => id === object && kind === "stack");
  if (![...outcomesOf(pointer.object)].every(isStack))
    unsupported("a lifetime of anything but an alloca is not modelled");
  memory.setAlive(pointer.object, starts, site.reached);
  if (starts) memory.write(pointer, memory.objects.extent(pointer).size, { byteAt: (_, reader) => undefByte(reader) });
}

/** Calls `access` for each lane, with its pointer and the condition for the lane being on. */
function eachMaskedLane<T>(
  site: Site,
  type: Type,
  index: number,
  access: (pointer: Pointer, on: Term, lane: number) => T,
): T[] {
  const { t, world } = site;
  const { memory } = site.machine;
  const size = world.layout.bits(scalarOf(type)) / 8;
  if (!Number.isInteger(size)) unsupported("a masked access to lanes that are not whole bytes is not modelled");
  const operand = site.operands[index];
  const { lanes } = site.operands[index + 1];
  // LangRef defines these by `select`, which gives poison, and lowers them to branches, which are UB.
  site.disputedUb(anyPoison(t, lanes), "the mask is poison");
  const mask = lanes.map(({ bits, poison }) => {
    const on = site.pin(bits, "once");
    return poison === t.false ? on : t.ite(poison, site.choose(1, { kind: "mask", about: [bits, poison] }), on);
  });
  checkOperandClaims(site, index, index === 0 ? "read" : "write", t.any(mask));
  const isScattered = operand.type.kind === "vector";
  const shared = isScattered ? undefined : memory.definedPointer(site, operand, t.any(mask));
  const pointerFor = (on: Term, lane: number): Pointer =>
    shared
      ? { ...shared, address: t.add(shared.address, t.constant(BigInt(lane * size), shared.address.width)) }
      : memory.definedPointer(site, { type: scalarOf(operand.type), lanes: [operand.lanes[lane]] }, on);
  return mask.map((on, lane) => access(pointerFor(on, lane), on, lane));
}

function maskedLoad(site: Site): Lane[] {
  const { t, machine, type } = site;
  const [, mask, otherwise] = site.operands;
  return eachMaskedLane(site, type, 0, (pointer, on, lane) => {
    const [loaded] = machine.memory.load(site, pointer, scalarOf(type), on);
    return poisonIf(t, selectLane(t, on, loaded, otherwise.lanes[lane]), mask.lanes[lane].poison);
  });
}

function maskedStore(site: Site): void {
  const [{ type, lanes }, , mask] = site.operands;
  eachMaskedLane(site, type, 1, (pointer, on, lane) => {
    const stored = poisonIf(site.t, lanes[lane], mask.lanes[lane].poison);
    site.machine.memory.store(site, pointer, { type: scalarOf(type), lanes: [stored] }, on);
  });
}

const intrinsic = (operands: Signature["operands"], run: (site: Site) => void, immediates?: number[]): Definition =>
  statement(run, { syntax: "intrinsic", signature: { result: "void", operands, immediates }, lanewise: false });

const filling = intrinsic(["scalarPtr", "i8", "scalarInt", "i1"], fill, [3]);
const copying = (run: (site: Site) => void): Definition =>
  intrinsic(["scalarPtr", "scalarPtr2", "scalarInt", "i1"], run, [3]);

const lengthOf = (type: Type): string => (type.kind === "vector" ? `${type.length} ${type.scalable}` : "");

/** The mask follows the pointer. */
const maskAfter =
  (index: number): Definition["needs"] =>
  ({ op, operands }) => {
    const [pointers, mask] = operands.slice(index).map(({ type }) => lengthOf(type));
    return {
      "a vector for its mask": mask !== "",
      "a pointer for each lane": /load|store/.test(op) || pointers === mask,
    };
  };

const maskedReading = (pointer: "scalarPtr" | "ptr"): Definition => ({
  syntax: "intrinsic",
  signature: { result: "any", operands: [pointer, "condition", "any"] },
  needs: maskAfter(0),
  flags: [],
  run: maskedLoad,
});

const maskedWriting = (pointer: "scalarPtr" | "ptr"): Definition => ({
  ...intrinsic(["any", pointer, "condition"], maskedStore),
  needs: maskAfter(1),
});

export const memoryInstructions: Record<string, Definition> = {
  alloca: { syntax: "special", flags: [], run: allocateOnStack },
  load: {
    syntax: "special",
    signature: { result: "any", operands: ["scalarPtr"] },
    flags: [],
    run: (site) => site.machine.memory.load(site, alignedPointer(site, site.operands[0], site.type), site.type),
  },
  store: statement(
    (site) => {
      const [value, pointer] = site.operands;
      site.machine.memory.store(site, alignedPointer(site, pointer, value.type), value);
    },
    { signature: { result: "void", operands: ["any", "scalarPtr"] }, lanewise: false },
  ),
  "llvm.memset": filling,
  "llvm.memset.inline": filling,
  "llvm.memcpy": copying(copyApart),
  "llvm.memcpy.inline": copying(copyApart),
  "llvm.memmove": copying(move),
  "llvm.lifetime.start": intrinsic(["scalarPtr"], (site) => lifetime(site, true)),
  "llvm.lifetime.end": intrinsic(["scalarPtr"], (site) => lifetime(site, false)),
  "llvm.masked.load": maskedReading("scalarPtr"),
  "llvm.masked.gather": maskedReading("ptr"),
  "llvm.masked.store": maskedWriting("scalarPtr"),
  "llvm.masked.scatter": maskedWriting("ptr"),
};
