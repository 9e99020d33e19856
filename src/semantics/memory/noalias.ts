import type { Term } from "../../smt/term";
import { implies } from "../state";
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

const repeats = (target: MemoryAccess, source: MemoryAccess): boolean =>
  target.pointer.object === source.pointer.object &&
  target.pointer.address === source.pointer.address &&
  target.length === source.length &&
  (source.writes || !target.writes) &&
  implies(target.when, source.when);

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

/** A callee may read, through a pointer of its own, any byte that the source never writes. */
function checkAddedWrites(source: Memory, target: Memory, added: readonly MemoryAccess[]): void {
  const { world, calls } = target.machine;
  const { t } = world;
  const othersRead = t.any(calls.map(({ effects, state }) => (effects.other === "none" ? t.false : state.reached)));
  for (const { pointer, length, writes, when } of othersRead === t.false ? [] : added) {
    const isPromised = target.objects.isKind(pointer.object, ({ kind }) => kind === "noalias");
    if (!writes || isPromised === t.false) continue;
    const start = target.locate(pointer);
    const offset = t.variable("byte", start.position.width);
    const byte = advance(t, start, offset);
    const inSource = t.any(
      source.contents.writes.map((each) => (each.span ? t.and(each.when, each.covers(byte)) : t.false)),
    );
    world.leaveGap(
      t.all([when, isPromised, othersRead, t.ult(offset, t.resize(length, offset.width)), t.not(inSource)]),
      "a store that the target adds may break noalias, if a callee reads that byte",
    );
  }
}

/**
 * A `noalias` parameter is modelled as an object apart, but the caller only promises that of the bytes that the source
 * touches. So an access that only the target makes may meet another pointer's.
 */
export function checkAddedAccesses(source: Memory, target: Memory): void {
  const { world } = source.machine;
  if (!source.objects.known.some(({ kind }) => kind === "noalias")) return;
  const added = target.accesses.filter((access) => !source.accesses.some((each) => repeats(access, each)));
  checkAddedWrites(source, target, added);
  const when = breach(target, added);
  if (when === world.t.false) return;
  world.excuses.push(breach(source, source.accesses));
  target.machine.ub.push(when);
  world.doubts.push({ kind: "machine", when, reason: "an access that the target adds may break noalias" });
}
