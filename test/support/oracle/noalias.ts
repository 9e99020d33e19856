import { undefinedBehaviour } from "./program";

/** Set in a pointer that is based on the `noalias` parameter. */
export const promisedMark = 1n << 16n;

/** A byte that is ever written may be reached through the `noalias` parameter or by other ways, but not both. */
export class Touches {
  private readonly bytes = new Map<bigint, { ways: Set<boolean>; written: boolean }>();

  note(byte: bigint, isPromised: boolean, writes: boolean): void {
    const seen = this.bytes.get(byte) ?? { ways: new Set<boolean>(), written: false };
    this.bytes.set(byte, seen);
    seen.ways.add(isPromised);
    seen.written ||= writes;
    if (seen.written && seen.ways.size > 1) throw undefinedBehaviour;
  }
}
