import type { Type } from "../../ir/types";
import { instructionsOf } from "../../ir/walk";
import { remembered } from "../../smt/arrays";
import { postOrder, variablesOf, type Term } from "../../smt/term";
import type { Terms } from "../../smt/terms";
import type { Machine } from "../machine";
import type { Site } from "../site";
import { poisonIf, type Datum, type Lane } from "../values";
import { accessSize, fromBytes, toBytes } from "./bytes";
import { checkAccessClaims, checkCapture } from "./claims";
import { advance, Contents, pick, spanWrite, type ByteSource, type Location } from "./contents";
import type { MemoryAccess } from "./added-accesses";
import { isInFrame, Objects, type KnownObject } from "./objects";
import { isAligned, isOwn, objectOf, pointerOf, spaceOf, type Pointer } from "./pointer";

/** The start or end of some objects' lives. */
interface LifeEvent {
  readonly when: Term;
  readonly alive: boolean;
  affects(object: Term): Term;
  /** The one object, if a `free` ended it. */
  readonly freed?: Term;
}

/** A point in a side's history. */
export interface Moment {
  readonly writes: number;
  readonly lives: number;
  readonly escapes: number;
  readonly births: number;
}

const offsetWidth = 64;

/** One side's memory: its objects, their bytes, which are alive, and which of its own it has let out. */
export class Memory {
  readonly objects: Objects;
  readonly contents: Contents;
  readonly lives: LifeEvent[] = [];
  readonly accesses: MemoryAccess[] = [];
  /** Each claim that bytes are dereferenceable. */
  readonly claims: MemoryAccess[] = [];
  /** Each object whose address is made a number, and whether that also exposes the object. */
  readonly addressReads: { readonly when: Term; readonly object: Term; readonly exposes: boolean }[] = [];
  /** Each object of its own as it comes to life. */
  readonly births: { readonly when: Term; readonly object: Term; readonly moment: Moment }[] = [];
  /** Set once the result may depend on where objects lie. */
  addressesMatter = false;
  /** Set once a pointer to an object of its own is stored, which a load of a number may then find. */
  private holdsOwnPointer = false;
  private readonly escapes: { readonly when: Term; readonly object: Term }[] = [];
  /** Whether an object is alive after each event, by its term and the number of objects that it could name. */
  private readonly lifeHistories = new Map<string, Term[]>();
  private readonly t: Terms;

  constructor(readonly machine: Machine) {
    this.t = machine.world.t;
    this.objects = new Objects(machine);
    this.contents = new Contents(this.objects);
  }

  get now(): Moment {
    return {
      writes: this.contents.writes.length,
      lives: this.lives.length,
      escapes: this.escapes.length,
      births: this.births.length,
    };
  }

  /** The one pointer that an operand holds, which must not be undef or poison. */
  definedPointer(site: Site, operand: Datum, active?: Term): Pointer {
    return pointerOf(
      site.world,
      site.requireDefined(operand, "the pointer", active).lanes[0].bits,
      spaceOf(operand.type),
    );
  }

  locate(pointer: Pointer): Location {
    const { object, address } = pointer;
    return {
      object,
      position: this.machine.world.plan.byOffset ? this.t.resize(this.objects.offset(pointer), offsetWidth) : address,
    };
  }

  isAlive(object: Term, moment = this.now): Term {
    const { t } = this;
    const atEntry = (): Term =>
      this.objects.property(
        object,
        ({ extent }) => extent && t.true,
        () => t.apply("is alive", 1, [object]),
      );
    const name = `${object.id} ${this.objects.known.length}`;
    const history = remembered(this.lifeHistories, name, () => [atEntry()]);
    for (const { when, affects, alive } of this.lives.slice(history.length - 1, moment.lives))
      history.push(t.ite(t.and(when, affects(object)), t.boolean(alive), history.at(-1)!));
    return history[moment.lives];
  }

  setAlive(object: Term, alive: boolean, when: Term, freed?: Term): void {
    this.lives.push({ when, alive, freed, affects: (other) => this.t.eq(other, object) });
    if (alive) this.noteBirth(object, when);
  }

  noteBirth(object: Term, when: Term): void {
    this.births.push({ when, object, moment: this.now });
  }

  isWritable(object: Term): Term {
    const { t } = this;
    const ofKnown = ({ global, extent }: KnownObject): Term | undefined =>
      extent && t.boolean(!global || (!global.constant && !!global.type));
    return this.objects.property(object, ofKnown, () => t.not(t.apply("is read-only", 1, [object])));
  }

  /** From here on, code outside the function may know the object. */
  letOut(object: Term, when = this.machine.state.reached): void {
    if (isOwn(this.t, object) !== this.t.false) this.escapes.push({ when, object });
  }

  isLetOut(object: Term, moment = this.now): Term {
    const { t } = this;
    return t.any(this.escapes.slice(0, moment.escapes).map((each) => t.and(each.when, t.eq(each.object, object))));
  }

  isBorn(object: Term, moment = this.now): Term {
    const { t } = this;
    return t.any(this.births.slice(0, moment.births).map((each) => t.and(each.when, t.eq(each.object, object))));
  }

  /** Of an object that the function makes. */
  isHeld(object: Term, moment: Moment): Term {
    return this.t.and(this.isBorn(object, moment), this.isAlive(object, moment));
  }

  /** Whether anybody may learn where the object lies. A pointer that is let out can be compared, or loaded as a number. */
  showsAddress(object: Term): Term {
    const { t } = this;
    return this.addressesMatter ? t.true : t.or(t.not(isOwn(t, object)), this.isLetOut(object));
  }

  /** The address counts from here on. */
  observeAddress(site: Site, object: Term): void {
    this.addressesMatter = true;
    checkCapture(site, object, this.t.true, "compared");
    this.dependOnPlace(site, object);
  }

  /** The source might have placed its own objects so as to excuse a difference. */
  private dependOnPlace(site: Site, object: Term): void {
    const isPlaced = this.objects.isKind(object, ({ kind }) => kind === "stack" || kind === "heap");
    if (isPlaced === this.t.false) return;
    this.addressesMatter = true;
    if (this.machine.side === "source")
      site.doubt("machine", "the difference may depend on where the source places an object", isPlaced);
  }

  /**
   * Whether the source can place a stack object, which the target does without, so that the two pointers differ.
   * That takes a second pointer whose address has nothing to do with where the object lies.
   */
  canKeepApart(own: Pointer, other: Pointer): boolean {
    const { t } = this;
    const object = this.objects.known.find(({ id }) => id === own.object);
    if (this.machine.side === "target" || !object?.movable || isOwn(t, other.object) !== t.false) return false;
    const rest = [other.address, this.objects.offset(own), this.machine.state.reached];
    return this.isLetOut(own.object) === t.false && this.ignoresPlacement(object, rest);
  }

  /** Whether the terms are the same wherever the object lies. A callee that may know the address can hand it back. */
  private ignoresPlacement({ id, extent }: KnownObject, terms: readonly Term[]): boolean {
    const [placement] = variablesOf([extent!.base]);
    const mayBeKnown = this.machine.calls.some(
      ({ view }) => this.addressesMatter || view?.reaches(id) !== this.t.false,
    );
    const isFromCallee = ({ name }: Term): boolean => /\bcall\b/.test(name);
    return postOrder(terms).every((term) => term !== placement && !(mayBeKnown && isFromCallee(term)));
  }

  /** A stack object counts outside its lifetime too, since loading from it is then poison and not UB. */
  isDereferenceable(pointer: Pointer, length: Term): Term {
    const { t, objects } = this;
    const fits = t.resize(length, pointer.address.width);
    const inBounds = t.and(t.eq(t.resize(fits, length.width), length), objects.holds(pointer, fits));
    const isStack = objects.isKind(pointer.object, ({ kind }) => kind === "stack");
    return t.and(inBounds, t.or(isStack, this.isAlive(pointer.object)));
  }

  /** Makes it UB unless that many bytes can be accessed, wherever `active` holds. */
  checkAccess(site: Site, pointer: Pointer, length: Term, access: "read" | "write", active: Term): void {
    const { t } = this;
    const unless = (fine: Term, text: string): void => site.ub(t.and(active, t.not(fine)), text);
    unless(
      this.isDereferenceable(pointer, length),
      "the access is outside every live object that the pointer is based on",
    );
    if (access === "write") {
      unless(this.isWritable(pointer.object), "the object is read-only");
      unless(this.isAlive(pointer.object), "the object's lifetime is over, or has not begun");
    }
    if (site.operation.call?.tail)
      unless(t.not(this.objects.isKind(pointer.object, isInFrame)), "tail: the call accesses the stack");
    checkAccessClaims(site, pointer.object, access, active);
    this.accesses.push(this.accessTo(pointer, length, t.and(site.reached, active), access === "write"));
  }

  accessTo(pointer: Pointer, length: Term, when: Term, writes = false): MemoryAccess {
    const [start, { calls }] = [this.locate(pointer).position, this.machine.state];
    return { pointer, start, length, writes, when, calls, lives: this.lives.length };
  }

  checkAlignment(site: Site, pointer: Pointer, align: number): void {
    const { t } = this;
    // The source may place a stack object anywhere that its own alignment allows, unless the code adapts to that.
    const mayMisplace = (known: KnownObject): boolean =>
      known.kind === "stack" &&
      known.align < align &&
      this.ignoresPlacement(known, [pointer.object, t.sub(pointer.address, known.extent!.base), site.reached]);
    const mayBeOff = this.machine.side === "source" ? this.objects.isKind(pointer.object, mayMisplace) : t.false;
    site.ub(t.or(mayBeOff, t.not(isAligned(t, pointer.address, align))), `the address is not a multiple of ${align}`);
  }

  private sizeTerm(site: Site, type: Type): Term {
    return this.t.constant(BigInt(accessSize(site, type)), offsetWidth);
  }

  byteAt(site: Site, location: Location, moment = this.now): Lane {
    const { t } = this;
    const byte = this.contents.read(site, location, site.reached, moment.writes);
    const isStack = this.objects.isKind(location.object, ({ kind, transient }) => kind === "stack" && !!transient);
    return isStack === t.false ? byte : poisonIf(t, byte, t.and(isStack, t.not(this.isAlive(location.object, moment))));
  }

  load(site: Site, pointer: Pointer, type: Type, active = this.t.true): readonly Lane[] {
    this.checkAccess(site, pointer, this.sizeTerm(site, type), "read", active);
    const start = this.locate(pointer);
    const at = (offset: number): Location => advance(this.t, start, offset);
    const mayLoadAddress = this.holdsOwnPointer && site.world.scalars(type).some(({ kind }) => kind !== "pointer");
    const lanes = fromBytes(site, type, {
      byteAt: (offset) => {
        const byte = this.byteAt(site, at(offset));
        if (mayLoadAddress) this.dependOnPlace(site, objectOf(this.t, byte.bits));
        return byte;
      },
      isNumber: (offset) => this.contents.holdsNumber(this.t, at(offset)),
    });
    return site.world.choices.readAgain(lanes, site.label) ?? lanes;
  }

  store(site: Site, pointer: Pointer, value: Datum, active = this.t.true): void {
    const { t } = this;
    const length = this.sizeTerm(site, value.type);
    this.checkAccess(site, pointer, length, "write", active);
    const bytes = toBytes(site, value);
    const hasNumbers = site.world.scalars(value.type).some(({ kind }) => kind !== "pointer");
    const source = {
      byteAt: (offset: Term) => pick(t, bytes, offset),
      isNumber: hasNumbers ? () => t.true : undefined,
    };
    if (bytes.length > 0) this.write(pointer, length, source, active);
    for (const object of this.objectsIn(site, value)) {
      this.holdsOwnPointer ||= isOwn(t, object) !== t.false;
      this.letOut(object, t.and(site.reached, active));
      checkCapture(site, object, t.and(active, t.not(isOwn(t, pointer.object))), "stored");
      checkCapture(site, object, t.and(active, isOwn(t, pointer.object)), "kept");
      // Letting it out may be too cautious: a callee cannot find a pointer that lies only in the function's own memory.
      const isHidden = t.and(isOwn(t, object), isOwn(t, pointer.object));
      if (isHidden !== t.false && instructionsOf(this.machine.func).some(({ op }) => op === "call"))
        site.doubt("machine", "a callee may be unable to reach a stack object", isHidden);
    }
  }

  write(pointer: Pointer, length: Term, source: ByteSource, active = this.t.true): void {
    const { t } = this;
    const start = this.locate(pointer);
    const when = t.and(this.machine.state.reached, active);
    this.contents.add(spanWrite(t, when, start, t.resize(length, start.position.width), source));
  }

  /** The objects of the pointers in a value. */
  objectsIn(site: Site, { type, lanes }: Datum): Term[] {
    const scalars = site.world.scalars(type);
    return lanes
      .filter((_, i) => scalars[i].kind === "pointer")
      .map(({ bits }) => site.pin(objectOf(this.t, bits), "settled"));
  }
}
