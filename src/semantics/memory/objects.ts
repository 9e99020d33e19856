import type { Global, Operation } from "../../ir/code";
import { unsupported } from "../../ir/position";
import type { Term } from "../../smt/term";
import type { Terms } from "../../smt/terms";
import type { Machine } from "../machine";
import type { World } from "../world";
import { firstOwnObject, isOwn, objectWidth, outsideWidth, type Pointer } from "./pointer";

export interface Extent {
  readonly base: Term;
  readonly size: Term;
}

/** An object that the rule names. Of any other, only what holds of all objects is known. */
export interface KnownObject {
  readonly id: Term;
  /** With its sigil. */
  readonly name: string;
  readonly kind: "global" | "stack" | "heap" | "byval" | "noalias";
  readonly space: number;
  /** Absent for what a `noalias` parameter points to, which may be any object. */
  readonly extent?: Extent;
  readonly align: number;
  readonly global?: Global;
  /** Its life may be shorter than the function's, so another object may have its addresses. */
  readonly transient?: boolean;
  readonly zeroed?: boolean;
  /** How many calls of `llvm.stacksave` come before its `alloca`. */
  readonly saves?: number;
  /** It has no partner, so the other side does not decide where it lies. */
  readonly movable?: boolean;
  /** Only this side makes it, and it is taken to fit in whatever memory is left. */
  readonly takenToFit?: boolean;
  /** How many bytes it surely has to itself, where that may be less than its size. */
  readonly reserved?: Term;
}

export const noRoom = "the difference may depend on whether there is room for an object";

/** A `tail` call may not touch it. */
export const isInFrame = ({ kind }: KnownObject): boolean => kind === "stack" || kind === "byval";

/** The objects as one side knows them. */
export class Objects {
  readonly known: KnownObject[] = [];
  /** The other objects whose bounds were asked for. */
  readonly unknown = new Map<Term, Extent & { readonly object: Term; readonly space: number }>();
  private readonly t: Terms;
  private readonly world: World;
  private readonly runs = new Map<Operation, number>();

  constructor(private readonly machine: Machine) {
    this.world = machine.world;
    this.t = this.world.t;
    this.world.plan.globals.forEach((global, index) => this.addGlobal(global, index + 1));
  }

  isNullValid(space: number, { func } = this.machine): boolean {
    return space !== 0 || !!func.attributes.nullPointerIsValid;
  }

  /** What every object satisfies. A choice that breaks it shows only that the model has strayed, so it excuses. */
  private assume(axiom: Term): void {
    this.world.excuses.push(this.t.not(axiom));
  }

  /** A global or a stack object of address space 0 is not at null, even where other objects may be. */
  private isSound({ base, size }: Extent, space: number, mayBeNull = space !== 0): Term {
    const { t } = this;
    const nonNull = mayBeNull ? t.true : t.not(t.isZero(base));
    return t.all([nonNull, t.not(t.isNegative(size)), t.not(t.addOverflows(base, size, false))]);
  }

  /** An address that may be anything with that alignment. Both sides get the same for one object number. */
  private placement(id: number, space: number, align: number): Term {
    const { t, world } = this;
    const width = world.layout.pointer(space).index;
    const zeros = Math.min(Math.log2(align), width - 1);
    const high = world.unknown(`address of object ${id}`, width - zeros);
    return zeros === 0 ? high : t.concat(high, t.zero(zeros));
  }

  private addGlobal(global: Global, id: number): void {
    const { t, world } = this;
    const { name, space, type, final, mayBeNull } = global;
    if (global.prefixed) unsupported(`the prefix data of @${name} is not modelled`);
    const isSized = type !== undefined && type.kind !== "opaque";
    const align = type
      ? (global.align ?? (isSized ? world.layout.ofGlobal(type, !!final && !global.pinned) : 1))
      : world.layout.ofFunction(global.align);
    const base = this.placement(id, space, align);
    if (isSized && world.layout.stride(type) >= 2 ** (base.width - 1))
      unsupported(`@${name} is larger than half of its address space`);
    const declared = t.constant(BigInt(isSized ? world.layout.stride(type) : type ? 0 : 1), base.width);
    // The definition that the linker supplies may be larger than its declaration.
    const size = final ? declared : world.unknown(`size of @${name}`, base.width);
    const absent = mayBeNull ? t.isZero(base) : t.false;
    this.assume(t.or(absent, t.and(this.isSound({ base, size }, space), t.ule(declared, size))));
    const extent = { base, size: t.ite(absent, t.zero(base.width), size) };
    this.known.push({
      id: t.constant(BigInt(id), objectWidth),
      name: `@${name}`,
      kind: "global",
      space,
      align,
      extent,
      global,
    });
  }

  /** The number for this run of an allocation, which its partner's same run shares. */
  numberFor(operation: Operation): number {
    const run = this.runs.get(operation) ?? 0;
    this.runs.set(operation, run + 1);
    const partner = this.machine.side === "target" ? this.world.plan.partners.get(operation) : undefined;
    return this.world.objectNumber(partner ?? operation, run);
  }

  /** `placedAt` is the alignment of its address, which its partner may have raised. */
  addOwn(
    number: number,
    object: Omit<KnownObject, "id" | "extent">,
    size?: Term,
    placedAt = object.align,
  ): KnownObject {
    if (number >= firstOwnObject) unsupported(`more than ${firstOwnObject} allocations`);
    const id = firstOwnObject + number;
    const extent = size && { base: this.placement(id, object.space, placedAt), size };
    const reserved = extent && this.reserve(extent, object);
    const added = { ...object, id: this.t.constant(BigInt(id), objectWidth), extent, reserved };
    this.known.push(added);
    return added;
  }

  /** That there is no room for an object must be no excuse, if the source chose its size or could have failed to get it. */
  private reserve({ base, size }: Extent, { space, takenToFit }: Pick<KnownObject, "space" | "takenToFit">): Term {
    const { t, world } = this;
    const chosen = world.choices.within([size]).filter(({ side }) => side === "source");
    const [given] = world.choices.plain([size], chosen);
    const fits = (size: Term): Term => t.or(t.isNegative(size), this.isSound({ base, size }, space));
    this.assume(fits(given));
    if (given !== size) world.doubts.push({ kind: "machine", when: t.not(fits(size)), reason: noRoom });
    const modest = t.constant(1n << BigInt(Math.floor(size.width * 0.75)), size.width);
    return takenToFit ? t.ite(t.ult(given, modest), given, modest) : given;
  }

  /** A property of an object: that of the known object that it is, or else the default. */
  property(object: Term, ofKnown: (known: KnownObject) => Term | undefined, otherwise: () => Term): Term {
    const { t } = this;
    const mayBeOwn = isOwn(t, object) !== t.false;
    const cases: [Term, Term][] = [];
    for (const known of this.known) {
      const is = mayBeOwn || known.kind === "global" ? t.eq(object, known.id) : t.false;
      const value = is === t.false ? undefined : ofKnown(known);
      if (value && is === t.true) return value;
      if (value) cases.push([is, value]);
    }
    return cases.reduce((rest, [is, value]) => t.ite(is, value, rest), otherwise());
  }

  isKind(object: Term, test: (known: KnownObject) => boolean): Term {
    return this.property(
      object,
      (known) => (test(known) ? this.t.true : undefined),
      () => this.t.false,
    );
  }

  private unknownExtent(object: Term, space: number): Extent {
    const { t } = this;
    const width = this.world.layout.pointer(space).index;
    const base = t.apply(`address in space ${space}`, width, [object]);
    if (!this.unknown.has(base)) {
      const size = t.apply(`size in ${width} bits`, width, [object]);
      this.unknown.set(base, { base, size, object, space });
      this.assume(this.isSound({ base, size }, space, this.isNullValid(space, this.machine.source)));
    }
    return this.unknown.get(base)!;
  }

  extent({ object, address, space }: Pointer): Extent {
    const { t } = this;
    const part = (name: keyof Extent, ofKnown: (known: KnownObject) => Term | undefined): Term =>
      this.property(object, ofKnown, () =>
        object === t.zero(objectWidth)
          ? t.zero(address.width)
          : t.ite(t.isZero(object), t.zero(address.width), this.unknownExtent(object, space)[name]),
      );
    return {
      base: part("base", (known) => (known.space === space ? known.extent?.base : undefined)),
      size: part("size", (known) => known.extent && t.resize(known.extent.size, address.width)),
    };
  }

  offset(pointer: Pointer): Term {
    return this.t.sub(pointer.address, this.extent(pointer).base);
  }

  /** Whether that many bytes from the pointer lie inside its object. The end of an object counts as inside. */
  holds(pointer: Pointer, length: Term): Term {
    const { t } = this;
    const offset = this.offset(pointer);
    const { size } = this.extent(pointer);
    const lostNull = this.isNullValid(pointer.space, this.machine.source) && !this.isNullValid(pointer.space);
    const inside = t.and(t.ule(offset, size), lostNull ? t.not(t.isZero(pointer.address)) : t.true);
    return length === t.zero(length.width) ? inside : t.and(inside, t.ule(length, t.sub(size, offset)));
  }

  /** An object number from outside, which may name an object of the function's own only where that was let out. */
  fromOutside(raw: Term, isLetOut: (known: KnownObject) => Term): Term {
    const { t } = this;
    const outside = t.resize(t.extract(raw, 0, outsideWidth), objectWidth);
    const own = this.known.filter(({ kind }) => kind !== "global");
    return own.reduce((rest, known) => t.ite(t.and(isLetOut(known), t.eq(raw, known.id)), known.id, rest), outside);
  }
}
