import type { Environment } from "./environment";
import type { Inputs } from "./inputs";
import { fits, signed, wrap } from "./integers";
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
// 1 and 2 are the caller's, and the rest are allocas.

export const objectOf = (pointer: bigint): number => Number(pointer >> 32n);
export const addressOf = (pointer: bigint): bigint => pointer & 255n;
export const isPointer = (lane: Lane): boolean => lane !== null && objectOf(lane) > 0;
export const isStack = (object: number): boolean => object > 2;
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
const stackBase = 64;

export class Memory {
  /** By pointer. */
  private readonly written = new Map<bigint, Byte>();
  private readonly stackSizes: number[] = [];
  /** The allocas that others know of, in the order in which they learnt of them. */
  private readonly escaped: number[] = [];
  private epoch = 0;

  constructor(
    private readonly environment: Environment,
    private readonly inputs: Inputs,
  ) {}

  private extent(object: number): { base: number; size: number } {
    if (object === 0) return { base: 0, size: 0 };
    if (isStack(object)) return { base: stackBase, size: this.stackSizes[object - 3] };
    return {
      base: this.environment.ask(`base of object ${object}`, bases[object - 1]),
      size: this.environment.ask(`size of object ${object}`, [4, 4, 4, 2, 1]),
    };
  }

  argument(name: string): Lane[] {
    this.inputs.complete = false;
    const object = this.environment.ask(`object of ${name}`, [1, 1, 1, 1, 1, 1, 2, 2, 0, null]);
    if (!object) return [object === null ? null : 0n];
    const offset = this.environment.ask(`offset of ${name}`, [0, 0, 0, 1, 1, 1, 2, 2, 3, 4, -1]);
    return [pointerTo(object, this.extent(object).base + offset)];
  }

  allocate(type: Type): bigint {
    return pointerTo(2 + this.stackSizes.push(sizeOf(type)), stackBase);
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
    if (isStack(object) && flags.length > 0 && steps !== 0n && !staysInside) throw noOpinion;
    const isSigned = flags.includes("inbounds") || flags.includes("nusw");
    if (isSigned && !(fits(distance, 8, true) && fits(address + distance, 8, false))) return null;
    if (flags.includes("nuw") && !fits(address + unsigned, 8, false)) return null;
    return pointerTo(object, Number(address + distance));
  }

  private span(pointers: readonly Tuple[], size: number, align: number): bigint[] {
    const [[start]] = pointers;
    if (pointers.length > 1 || start === null) throw undefinedBehaviour;
    const { base, size: room } = this.extent(objectOf(start));
    const address = Number(addressOf(start));
    if (address < base || address + size > base + room || address % align !== 0) throw undefinedBehaviour;
    // An alloca is aligned to one byte only.
    if (isStack(objectOf(start)) && align > 1) throw undefinedBehaviour;
    return Array.from({ length: size }, (_, i) => start + BigInt(i));
  }

  /** The same on both sides for the same byte, whatever order the allocas were made in. */
  publicName(pointer: bigint): bigint {
    const object = objectOf(pointer);
    return isStack(object) ? pointerTo(3 + this.escaped.indexOf(object), Number(addressOf(pointer))) : pointer;
  }

  private byte(at: bigint): Byte {
    return this.written.get(at) ?? (isStack(objectOf(at)) ? uninitialized : this.foreign(at));
  }

  private foreign(at: bigint): Byte {
    return {
      values: this.inputs.lane(
        this.environment,
        `byte ${this.publicName(at).toString(16)} after ${this.epoch} calls`,
        8,
      ),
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
    const span = this.span(pointers, sizeOf(type), align);
    const isPointer = type.name === "ptr";
    if (isPointer && tuples.some(([lane]) => lane !== null && isStack(objectOf(lane)))) throw noOpinion;
    const readings = isPointer ? tuples : tuples.map((lanes) => bitcast(type, vector(span.length, int(8)), lanes));
    const bytes = span.map((_, i) => ({ values: [...new Set(readings.map((lanes) => lanes[i]))], isPointer }));
    // LangRef does not say whether the bytes of a partly undef value stay linked.
    if (bytes.reduce((count, { values }) => count * values.length, 1) !== distinct(readings).length) throw noOpinion;
    span.forEach((at, i) => this.written.set(at, bytes[i]));
  }

  /** Both `memcpy` and `memmove`. */
  copy(to: readonly Tuple[], from: readonly Tuple[], size: number, mayOverlap: boolean): void {
    const [targets, sources] = [this.span(to, size, 1), this.span(from, size, 1)];
    if (!mayOverlap && targets[0] !== sources[0] && targets.some((at) => sources.includes(at)))
      throw undefinedBehaviour;
    sources.map((at) => this.byte(at)).forEach((byte, i) => this.written.set(targets[i], byte));
  }

  letOut(pointer: bigint): void {
    if (isStack(objectOf(pointer)) && !this.escaped.includes(objectOf(pointer))) this.escaped.push(objectOf(pointer));
  }

  private bytesOf(objects: readonly number[]): bigint[] {
    return objects.flatMap((object) => {
      const { base, size } = this.extent(object);
      return Array.from({ length: size }, (_, i) => pointerTo(object, base + i));
    });
  }

  /** Every byte that the caller can see, and with `stack` that a callee can. */
  visible(stack: boolean): (readonly Lane[])[] {
    return this.bytesOf([1, 2, ...(stack ? this.escaped : [])]).map((at) => this.byte(at).values);
  }

  /** A callee overwrites all that it can see. */
  clobber(): void {
    this.epoch++;
    for (const at of this.bytesOf([1, 2, ...this.escaped])) this.written.set(at, this.foreign(at));
  }
}
