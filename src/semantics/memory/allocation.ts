import type { Instruction, Parameter } from "../../ir/code";
import { unsupported } from "../../ir/position";
import { typeName } from "../../ir/types";
import { instructionsOf } from "../../ir/walk";
import type { Term } from "../../smt/term";
import type { CallRecord } from "../call-matching";
import type { Machine } from "../machine";
import type { Site } from "../site";
import type { Lane } from "../values";
import type { Allocator } from "./allocators";
import { addsMemoryClaim, checkPassing } from "./claims";
import type { KnownObject } from "./objects";
import { stackAlignment } from "./plan";
import { isOwn, spaceOf } from "./pointer";

export function pointerTo({ t, world }: Pick<Site, "t" | "world">, { id, extent, space }: KnownObject): Term {
  return t.concat(id, t.resize(extent!.base, world.layout.pointer(space).size));
}

/** The product of unsigned numbers in the index type, and whether it is more than any object may hold. */
function product(site: Site, factors: readonly Term[]): { size: Term; tooLarge: Term } {
  const { t } = site;
  const width = site.world.layout.pointer(spaceOf(site.type)).index;
  let [size, tooLarge] = [t.one(width), t.false];
  for (const factor of factors) {
    const resized = t.resize(factor, width);
    tooLarge = t.any([tooLarge, t.ne(t.resize(resized, factor.width), factor), t.mulOverflows(size, resized, false)]);
    size = t.mul(size, resized);
  }
  return { size, tooLarge: t.or(tooLarge, t.isNegative(size)) };
}

const definedOperands = (site: Site): Term[] =>
  site.operands.map((each) => site.requireDefined(each, "the size").lanes[0].bits);

/** Which objects correspond is a guess where there are several, and a wrong guess could look like a difference. */
function doubtPairing(site: Site, object: KnownObject): void {
  const { machine, world } = site;
  const partner = world.plan.partners.get(site.operation) as Instruction | undefined;
  if (machine.side === "target" && partner?.result !== (site.operation as Instruction).result)
    machine.unsureObjects.push(object);
}

export function allocateOnStack(site: Site): Lane[] {
  const { t, world, machine, operation } = site;
  const { memory } = machine;
  const stride = t.constant(BigInt(world.layout.stride(world.resolve(operation.elementType!))), 64);
  const { size, tooLarge } = product(site, [stride, ...definedOperands(site)]);
  site.ub(tooLarge, "the allocation is too large");
  if (size === t.zero(size.width)) site.doubt("machine", "an alloca of no bytes need not be an object of its own");
  const { result = "" } = operation as Instruction;
  const markers = instructionsOf(machine.func).filter(
    ({ op, operands: [pointer] }) =>
      op.startsWith("llvm.lifetime.") && pointer.kind === "register" && pointer.name === result,
  );
  const align = stackAlignment(world, operation);
  const placedAt = Math.max(align, stackAlignment(world, world.plan.partners.get(operation) ?? operation));
  const saves = machine.calls.filter(({ name }) => name.startsWith("@llvm.stacksave")).length;
  const description = {
    name: `%${result}`,
    kind: "stack",
    space: spaceOf(site.type),
    align,
    transient: markers.length > 0 || saves > 0,
    saves,
    movable: !world.plan.partners.has(operation),
    takenToFit: machine.side === "target" && !world.plan.partners.has(operation),
  } as const;
  const object = memory.objects.addOwn(memory.objects.numberFor(operation), description, size, placedAt);
  if (markers.some(({ op }) => op.endsWith("start"))) memory.setAlive(object.id, false, t.true);
  else memory.noteBirth(object.id, site.reached);
  doubtPairing(site, object);
  return [{ bits: pointerTo(site, object), poison: t.false }];
}

/** `llvm.stackrestore` may end any object that was made after a `llvm.stacksave`. */
export function restoreStack({ t, machine: { memory }, reached }: Site, call: Term): void {
  for (const { id, saves } of memory.objects.known) {
    if (!saves) continue;
    const ends = t.apply("is ended by call", 1, [t.concat(call, t.constant(BigInt(saves), 32))]);
    memory.setAlive(id, false, t.and(reached, ends));
  }
}

function allocateOnHeap(site: Site, { zeroed }: Allocator): Lane[] {
  const { t, world, machine, operation } = site;
  const { objects } = machine.memory;
  const { size, tooLarge } = product(site, definedOperands(site));
  const number = objects.numberFor(operation);
  const name = `%${(operation as Instruction).result ?? "heap"}`;
  // The C library aligns it for any type that fits, which is at least for a pointer.
  const { abi: align } = world.layout.alignment(site.type);
  const takenToFit = machine.side === "source" && !world.plan.partners.has(operation);
  const object = objects.addOwn(
    number,
    { name, kind: "heap", space: spaceOf(site.type), align, zeroed, transient: true, takenToFit },
    size,
  );
  doubtPairing(site, object);
  const fails = t.or(tooLarge, takenToFit ? t.false : world.unknown(`allocation ${number} fails`, 1));
  machine.memory.noteBirth(object.id, t.and(site.reached, t.not(fails)));
  world.remarks.push({ when: t.and(site.reached, fails), text: `the allocation of ${name} fails` });
  return [{ bits: t.ite(fails, t.zero(site.width), pointerTo(site, object)), poison: t.false }];
}

/** A `nofree` function may free what was allocated since its start, and an earlier callee may have allocated anything. */
export const freesOwnMemory = "a nofree function frees what it may have allocated";

export const mayHaveAllocated = (machine: Machine, current: CallRecord): boolean =>
  machine.calls[0] !== current ||
  (machine.hasMemory && machine.memory.objects.known.some(({ kind }) => kind === "heap"));

function free(site: Site): Lane[] {
  const { t } = site;
  const { memory, func } = site.machine;
  const pointer = memory.definedPointer(site, site.operands[0]);
  const { object } = pointer;
  const frees = t.not(t.isZero(pointer.address));
  if (site.machine.side === "source")
    site.doubt(
      "machine",
      "the source may place an object so that this is not null",
      t.and(isOwn(t, object), t.not(frees)),
    );
  const ofKnown = ({ kind, extent }: KnownObject): Term | undefined => extent && t.boolean(kind === "heap");
  const isHeap = memory.objects.property(object, ofKnown, () => t.apply("is on the heap", 1, [object]));
  const isValid = t.all([isHeap, memory.isAlive(object), t.isZero(memory.objects.offset(pointer))]);
  site.ub(t.and(frees, t.not(isValid)), "the pointer is not the start of a live heap object");
  const isOwnHeap = memory.objects.isKind(object, ({ kind }) => kind === "heap");
  const breaksPromise = func.attributes.nofree ? t.and(frees, t.not(isOwnHeap)) : t.false;
  if (site.machine.calls.length > 0) site.disputedUb(breaksPromise, freesOwnMemory);
  else site.ub(breaksPromise, "nofree: the function frees memory");
  checkPassing(site, object, "write", false);
  memory.setAlive(object, false, t.and(site.reached, frees), object);
  return [];
}

export function callAllocator(site: Site, allocator: Allocator): Lane[] {
  if (addsMemoryClaim(site.machine))
    unsupported("adding a memory attribute to a function that allocates is not modelled");
  return allocator.allocates ? allocateOnHeap(site, allocator) : free(site);
}

/**
 * The object that a parameter has to itself. `byval` is a copy. What a `noalias` parameter writes is touched through
 * no other pointer, and what others write not through it, so it acts as an object of its own at any address.
 */
export function parameterObject(machine: Machine, index: number): KnownObject | undefined {
  const { t, layout, rule } = machine.world;
  const [{ name, type, attributes }, other]: Parameter[] = [
    rule.source.parameters[index],
    rule.target.parameters[index],
  ];
  if (type.kind !== "pointer") return undefined;
  const { byval, noalias } = attributes;
  if ((byval && typeName(byval)) !== (other.attributes.byval && typeName(other.attributes.byval))) {
    unsupported(`byval on %${name} differs between the source and the target`, rule.target.at);
  }
  if (other.attributes.noalias && !noalias && !byval)
    unsupported(`adding noalias to %${name} is not modelled`, rule.target.at);
  if (!byval && !noalias) return undefined;
  const size = byval && t.constant(BigInt(layout.stride(byval)), layout.pointer(type.space).index);
  const align = byval ? (attributes.align ?? 1) : 1;
  const description = { name: `%${name}`, kind: byval ? "byval" : "noalias", space: type.space, align } as const;
  return machine.memory.objects.addOwn(machine.world.objectNumber(rule.source.parameters[index], 0), description, size);
}
