import type { Environment } from "./environment";
import type { Inputs } from "./inputs";
import { fits, signed, wrap } from "./integers";
import { promisedMark, Touches } from "./noalias";
import {
  combinations,
  everyValue,
  int,
  noOpinion,
  scalarsOf,
  undefinedBehaviour,
  vector,
  type Instruction,
  type Lane,
  type Type,
} from "./program";
import { bitcast, distinct, type Tuple } from "./step";

// Addresses have 8 bits. A pointer is 2^32 times the number of its object, plus its address. Object 0 is none,
// 1 and 2 are the caller's, and the rest are the function's own. Object 1 may be on the heap, and 2 is the global `@g`.

export const objectOf = (pointer: bigint): number => Number(pointer >> 32n);
export const addressOf = (pointer: bigint): bigint => pointer & 255n;
export const isPointer = (lane: Lane): boolean => lane !== null && objectOf(lane) > 0;
export const isOwn = (object: number): boolean => object > 2;
const pointerTo = (object: number, address: number): bigint => BigInt(2 ** 32 * object + (address & 255));
export const sizeOf = (type: Type): number => (scalarsOf(type).length * type.width) / 8;

interface Byte {
  readonly values: readonly Lane[];
  readonly isPointer?: boolean;
}

const uninitialized: Byte = { values: everyValue(8) };
const bases = [
  [16, 1, 126],
  [20, 250],
];
const ownBase = 64;

export class Memory {
  /** By pointer. */
  private readonly written = new Map<bigint, Byte>();
  private readonly ownSizes: number[] = [];
  /** `ended` is a stack object outside its lifetime. */
  private readonly states = new Map<number, "stack" | "ended" | "heap" | "freed">();
  /** Its own objects that others know of, in the order in which they learnt of them. */
  private readonly escaped: number[] = [];
  private epoch = 0;
  private readonly touches = new Touches();
  private isPromiseShared = false;

  constructor(
    private readonly environment: Environment,
    private readonly inputs: Inputs,
    private readonly hasNoalias = false,
  ) {}

  private extent(object: number): { base: number; size: number } {
    if (object === 0) return { base: 0, size: 0 };
    if (isOwn(object)) return { base: ownBase, size: this.ownSizes[object - 3] };
    return {
      base: this.environment.ask(`base of object ${object}`, bases[object - 1]),
      size: this.environment.ask(`size of object ${object}`, [4, 4, 4, 2, 1]),
    };
  }

  argument(name: string): Lane[] {
    this.inputs.complete = false;
    if (name === "@g") return [pointerTo(2, this.extent(2).base)];
    const object = this.environment.ask(`object of ${name}`, [1, 1, 1, 1, 1, 1, 2, 2, 0, null]);
    if (!object) return [object === null ? null : 0n];
    const offset = this.environment.ask(`offset of ${name}`, [0, 0, 0, 1, 1, 1, 2, 2, 3, 4, -1]);
    return [
      pointerTo(object, this.extent(object).base + offset) | (this.hasNoalias && name === "%x" ? promisedMark : 0n),
    ];
  }

  allocate(size: number, state: "stack" | "ended" | "heap"): bigint {
    const object = 2 + this.ownSizes.push(size);
    this.states.set(object, state);
    return pointerTo(object, ownBase);
  }

  private isOnHeap(object: number): boolean {
    const state = this.states.get(object);
    return (
      state === "heap" || (!state && object === 1 && this.environment.ask("object 1 is on the heap", [true, false]))
    );
  }

  isFreed(object: number): boolean {
    return this.states.get(object) === "freed";
  }

  free(pointer: bigint): void {
    const object = objectOf(pointer);
    if (addressOf(pointer) === 0n) return;
    if (!this.isOnHeap(object) || Number(addressOf(pointer)) !== this.extent(object).base) throw undefinedBehaviour;
    this.touch(this.bytesOf([object]), pointer, true);
    this.states.set(object, "freed");
  }

  /** A callee frees one of the objects that it uses, if it can. */
  lose(object: number | undefined): void {
    if (object && this.isOnHeap(object)) this.states.set(object, "freed");
  }

  setLifetime(pointer: bigint, starts: boolean): void {
    this.states.set(objectOf(pointer), starts ? "stack" : "ended");
    for (const at of starts ? this.bytesOf([objectOf(pointer)]) : []) this.written.delete(at);
  }

  offset({ flags, element, args }: Instruction, [[start], [index]]: readonly Tuple[]): Lane {
    if (start === null || index === null) return null;
    const [object, address] = [objectOf(start), addressOf(start)];
    const steps = signed(index, args[1].type.width);
    const distance = steps * BigInt(sizeOf(element!));
    const unsigned = wrap(steps, 8) * BigInt(sizeOf(element!));
    const { base, size } = this.extent(object);
    const staysInside = [address, address + distance].every((each) => each >= base && each <= base + size);
    if (flags.includes("inbounds") && steps !== 0n && !staysInside) return null;
    // Whether it wraps depends on where the alloca lies.
    if (isOwn(object) && flags.length > 0 && steps !== 0n && !staysInside) throw noOpinion;
    const isSigned = flags.includes("inbounds") || flags.includes("nusw");
    if (isSigned && !(fits(distance, 8, true) && fits(address + distance, 8, false))) return null;
    if (flags.includes("nuw") && !fits(address + unsigned, 8, false)) return null;
    return pointerTo(object, Number(address + distance)) | (start & promisedMark);
  }

  private span(pointers: readonly Tuple[], size: number, align: number, writes = false): bigint[] {
    const [[start]] = pointers;
    if (pointers.length > 1 || start === null) throw undefinedBehaviour;
    const { base, size: room } = this.extent(objectOf(start));
    const address = Number(addressOf(start));
    if (address < base || address + size > base + room || address % align !== 0) throw undefinedBehaviour;
    if (this.isFreed(objectOf(start)) || (writes && this.isDead(objectOf(start)))) throw undefinedBehaviour;
    // An alloca is aligned to one byte only.
    if (isOwn(objectOf(start)) && align > 1) throw undefinedBehaviour;
    const bytes = Array.from({ length: size }, (_, i) => (start & ~promisedMark) + BigInt(i));
    this.touch(bytes, start, writes);
    return bytes;
  }

  private touch(bytes: readonly bigint[], pointer: bigint, writes: boolean): void {
    for (const byte of this.hasNoalias ? bytes : []) this.touches.note(byte, (pointer & promisedMark) !== 0n, writes);
  }

  /** The same on both sides for the same byte, whatever order the allocas were made in. */
  publicName(pointer: bigint): bigint {
    const object = objectOf(pointer);
    return isOwn(object) ? pointerTo(4 + this.escaped.indexOf(object), Number(addressOf(pointer))) : pointer;
  }

  private isDead(object: number): boolean {
    return this.isFreed(object) || this.states.get(object) === "ended";
  }

  private byte(at: bigint): Byte {
    if (this.isDead(objectOf(at))) return { values: [null] };
    return this.written.get(at) ?? (isOwn(objectOf(at)) ? uninitialized : this.foreign(at, 0));
  }

  private foreign(at: bigint, epoch: number): Byte {
    return {
      values: this.inputs.lane(this.environment, `byte ${this.publicName(at).toString(16)} after ${epoch} calls`, 8),
    };
  }

  load(pointers: readonly Tuple[], type: Type, align: number): readonly Tuple[] {
    const bytes = this.span(pointers, sizeOf(type), align).map((at) => this.byte(at));
    const isPointer = type.name === "ptr";
    if (bytes.some((byte) => !!byte.isPointer !== isPointer)) throw noOpinion;
    const readings = combinations(bytes.map(({ values }) => values));
    return isPointer ? readings : distinct(readings.map((lanes) => bitcast(vector(lanes.length, int(8)), type, lanes)));
  }

  store(pointers: readonly Tuple[], type: Type, tuples: readonly Tuple[], align: number): void {
    const span = this.span(pointers, sizeOf(type), align, true);
    const isPointer = type.name === "ptr";
    if (isPointer && tuples.some(([lane]) => lane !== null && isOwn(objectOf(lane)))) throw noOpinion;
    const readings = isPointer ? tuples : tuples.map((lanes) => bitcast(type, vector(span.length, int(8)), lanes));
    const bytes = span.map((_, i) => ({ values: [...new Set(readings.map((lanes) => lanes[i]))], isPointer }));
    // LangRef does not say whether the bytes of a partly undef value stay linked.
    if (bytes.reduce((count, { values }) => count * values.length, 1) !== distinct(readings).length) throw noOpinion;
    span.forEach((at, i) => this.written.set(at, bytes[i]));
  }

  /** Both `memcpy` and `memmove`. */
  copy(to: readonly Tuple[], from: readonly Tuple[], size: number, mayOverlap: boolean): void {
    const [targets, sources] = [this.span(to, size, 1, true), this.span(from, size, 1)];
    if (!mayOverlap && targets[0] !== sources[0] && targets.some((at) => sources.includes(at)))
      throw undefinedBehaviour;
    sources.map((at) => this.byte(at)).forEach((byte, i) => this.written.set(targets[i], byte));
  }

  letOut(pointer: bigint): void {
    this.isPromiseShared ||= (pointer & promisedMark) !== 0n;
    if (isOwn(objectOf(pointer)) && !this.escaped.includes(objectOf(pointer))) this.escaped.push(objectOf(pointer));
  }

  private bytesOf(objects: readonly number[]): bigint[] {
    return objects.flatMap((object) => {
      const { base, size } = this.extent(object);
      return Array.from({ length: size }, (_, i) => pointerTo(object, base + i));
    });
  }

  /** The objects that any callee may know of. */
  get known(): number[] {
    return [1, 2, ...this.escaped];
  }

  /** The objects that one call reads and writes: that of its argument alone, or else any that it knows. */
  usedBy(call: string, argument?: bigint): number[] {
    const { environment, hasNoalias, isPromiseShared } = this;
    const promised = hasNoalias ? objectOf(this.argument("%x")[0] ?? 0n) : 0;
    const objects = argument === undefined ? this.known : [objectOf(argument)];
    if (promised === 0 || !objects.includes(promised)) return objects;
    if (environment.ask(`${call} keeps off`, [true, false])) return objects.filter((object) => object !== promised);
    this.touch(this.bytesOf([promised]), argument ?? (isPromiseShared ? promisedMark : 0n), true);
    return objects;
  }

  /** Those that the caller may know of. */
  get outlasting(): number[] {
    return this.known.filter((object) => !/stack|ended/.test(this.states.get(object) ?? ""));
  }

  /** Whether each object is alive, and then every byte. Poison stands for what is dead, since it accepts anything. */
  show(objects: readonly number[]): Tuple[][] {
    const bytes = this.bytesOf(objects).map((at) => this.byte(at).values.map((lane) => [lane]));
    return [...objects.map((object) => [[this.isDead(object) ? null : 1n]]), ...bytes];
  }

  /** What a callee finds a few bytes after its argument. */
  loadNear(pointers: readonly Tuple[], distance: number): readonly Tuple[] {
    const moved = pointers.map(([at]) => [
      at === null ? at : pointerTo(objectOf(at), Number(addressOf(at)) + distance) | (at & promisedMark),
    ]);
    return this.load(moved, int(8), 1);
  }

  /** What a callee finds at the start of an object that it knows. */
  loadKnown(index: number): readonly Tuple[] {
    const object = this.known[index] ?? 2;
    return this.load([[pointerTo(object, this.extent(object).base)]], int(8), 1);
  }

  /** A callee overwrites all that it can see. */
  clobber(objects: readonly number[]): void {
    this.epoch++;
    for (const at of this.bytesOf(objects)) this.written.set(at, this.foreign(at, this.epoch));
  }
}
