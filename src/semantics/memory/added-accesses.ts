import { groupBy } from "../../ir/lists";
import type { Term } from "../../smt/term";
import { implies } from "../state";
import { offsetsIn } from "./compare";
import { advance } from "./contents";
import type { Memory } from "./memory";
import { overlap } from "./overlap";
import { isOwn, type Pointer } from "./pointer";

export interface MemoryAccess {
  readonly pointer: Pointer;
  readonly length: Term;
  readonly writes: boolean;
  readonly when: Term;
}

const covers = (source: MemoryAccess, target: MemoryAccess): boolean =>
  (source.writes || !target.writes) && (source.when === target.when || implies(target.when, source.when));

/** Where one of these accesses and another of the same side break the promise of a `noalias` parameter. */
function breach({ machine, objects, accesses }: Memory, some: readonly MemoryAccess[]): Term {
  const { t } = machine.world;
  const isPromised = (object: Term): Term => objects.isKind(object, ({ kind }) => kind === "noalias");
  const clash = (a: MemoryAccess, b: MemoryAccess): Term => {
    if (!(a.writes || b.writes) || a.pointer.space !== b.pointer.space) return t.false;
    const both = [a.pointer.object, b.pointer.object];
    const mayShare = t.all([
      t.ne(both[0], both[1]),
      t.any(both.map(isPromised)),
      ...both.map((object) => t.or(isPromised(object), t.not(isOwn(t, object)))),
    ]);
    if (mayShare === t.false) return mayShare;
    const [first, second] = [a, b].map(({ pointer: { address }, length }) => ({
      base: address,
      size: t.resize(length, address.width),
    }));
    return t.all([a.when, b.when, mayShare, overlap(t, first, second)]);
  };
  return t.any(some.flatMap((a) => accesses.map((b) => clash(a, b))));
}

/**
 * Writing back what was there changes nothing for one thread. Another thread may use a byte that the source never
 * writes, though, and so may a callee if the byte is behind a `noalias` parameter.
 */
function checkAddedWrites(source: Memory, target: Memory, added: readonly MemoryAccess[]): void {
  const { world } = target.machine;
  const { t } = world;
  for (const { pointer, length, when } of added.filter(({ writes }) => writes)) {
    const { object } = pointer;
    const isShared = t.or(
      t.not(isOwn(t, object)),
      target.objects.isKind(object, ({ kind }) => kind === "noalias"),
    );
    if (isShared === t.false) continue;
    world.checkTime();
    const start = target.locate(pointer);
    const size = t.resize(length, start.position.width);
    const offsets = offsetsIn(t, size);
    const unwritten = offsets.map((offset) => {
      const byte = advance(t, start, offset);
      const writes = source.contents.writes.map((each) => (each.span ? t.and(each.when, each.covers(byte)) : t.false));
      return t.and(t.ult(offset, size), t.not(t.any(writes)));
    });
    world.leaveGap(
      t.all([when, isShared, t.any(unwritten)]),
      "the target stores to a byte that the source leaves alone, which may race with another thread",
    );
  }
}

/**
 * A `noalias` parameter is modelled as an object apart, but the caller only promises that of the bytes that the source
 * touches. So an access that only the target makes may meet another pointer's.
 */
function checkNoalias(source: Memory, target: Memory, added: readonly MemoryAccess[]): void {
  const { world } = source.machine;
  const when = source.objects.known.some(({ kind }) => kind === "noalias") ? breach(target, added) : world.t.false;
  if (when === world.t.false) return;
  world.excuses.push(breach(source, source.accesses));
  target.machine.ub.push(when);
  world.doubts.push({ kind: "machine", when, reason: "an access that the target adds may break noalias" });
}

/** What an access that only the target makes can break, even where both sides leave the same bytes. */
export function checkAddedAccesses(source: Memory, target: Memory): void {
  const nameOf = ({ pointer, length }: MemoryAccess): string =>
    `${pointer.object.id} ${pointer.address.id} ${length.id}`;
  const made = groupBy(source.accesses, nameOf);
  const added = target.accesses.filter((access) => !made.get(nameOf(access))?.some((each) => covers(each, access)));
  checkAddedWrites(source, target, added);
  checkNoalias(source, target, added);
}
