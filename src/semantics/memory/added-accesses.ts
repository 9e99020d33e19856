import { groupBy } from "../../ir/lists";
import type { Term } from "../../smt/term";
import { implies } from "../state";
import type { World } from "../world";
import { offsetsIn } from "./compare";
import type { Memory } from "./memory";
import { overlap } from "./overlap";
import { isOwn, objectWidth, type Pointer } from "./pointer";

export interface MemoryAccess {
  readonly pointer: Pointer;
  /** The position of its first byte. */
  readonly start: Term;
  readonly length: Term;
  readonly writes: boolean;
  readonly when: Term;
  /** How many calls with effects, and how many starts and ends of lives, come before it. */
  readonly calls: Term;
  readonly lives: number;
}

const covers = (source: MemoryAccess, target: MemoryAccess): boolean =>
  (source.writes || !target.writes) && (source.when === target.when || implies(target.when, source.when));

const isPromised = ({ objects }: Memory, object: Term): Term =>
  objects.isKind(object, ({ kind }) => kind === "noalias");

function isShared(memory: Memory, object: Term): Term {
  const { t } = memory.machine.world;
  return t.or(t.not(isOwn(t, object)), isPromised(memory, object));
}

/** Whether two objects are apart only by the promise of a `noalias` parameter. */
function mayBeOne(memory: Memory, both: readonly [Term, Term]): Term {
  const { t } = memory.machine.world;
  return t.all([
    t.ne(...both),
    t.any(both.map((object) => isPromised(memory, object))),
    ...both.map((object) => isShared(memory, object)),
  ]);
}

/** Whether the target's access has a byte that none of the source's has. */
function goesBeyond(world: World, { pointer, start, length }: MemoryAccess, made: readonly MemoryAccess[]): Term {
  const { t } = world;
  world.checkTime();
  const size = t.resize(length, start.width);
  const has = (access: MemoryAccess, byte: Term): Term => {
    const offset = t.sub(byte, access.start);
    return t.all([
      access.when,
      t.eq(access.pointer.object, pointer.object),
      t.ult(offset, t.resize(access.length, byte.width)),
    ]);
  };
  const isNew = (offset: Term): Term =>
    t.and(t.ult(offset, size), t.not(t.any(made.map((each) => has(each, t.add(start, offset))))));
  return t.any(offsetsIn(t, size).map(isNew));
}

/** Where one of these accesses and another of the same side break the promise of a `noalias` parameter. */
function breach(memory: Memory, some: readonly MemoryAccess[]): Term {
  const { t } = memory.machine.world;
  const clash = (a: MemoryAccess, b: MemoryAccess): Term => {
    if (!(a.writes || b.writes) || a.pointer.space !== b.pointer.space) return t.false;
    const mayShare = mayBeOne(memory, [a.pointer.object, b.pointer.object]);
    if (mayShare === t.false) return mayShare;
    const [first, second] = [a, b].map(({ pointer: { address }, length }) => ({
      base: address,
      size: t.resize(length, address.width),
    }));
    return t.all([a.when, b.when, mayShare, overlap(t, first, second)]);
  };
  return t.any(some.flatMap((a) => memory.accesses.map((b) => clash(a, b))));
}

/**
 * Writing back what was there changes nothing for one thread. Another thread may use a byte that the source never
 * writes, though, and so may a callee if the byte is behind a `noalias` parameter.
 */
function checkAddedWrites(source: Memory, target: Memory, added: readonly MemoryAccess[]): void {
  const { world } = target.machine;
  const { t } = world;
  const stores = source.accesses.filter(({ writes }) => writes);
  for (const access of added.filter(({ writes }) => writes)) {
    const when = t.and(access.when, isShared(target, access.pointer.object));
    if (when === t.false) continue;
    world.leaveGap(
      t.and(when, goesBeyond(world, access, stores)),
      "the target stores to a byte that the source leaves alone, which may race with another thread",
    );
  }
}

function isWrittenByCallee({ machine, contents }: Memory, object: Term): Term {
  const { t } = machine.world;
  return t.any(contents.writes.map(({ when, reaches }) => (reaches ? t.and(when, reaches(object)) : t.false)));
}

function isEnded({ machine, lives }: Memory, object: Term, count = lives.length): Term {
  const { t } = machine.world;
  return t.any(
    lives.slice(0, count).map(({ when, alive, affects }) => (alive ? t.false : t.and(when, affects(object)))),
  );
}

const nameOf = ({ pointer, length }: MemoryAccess): string => `${pointer.object.id} ${pointer.address.id} ${length.id}`;

/** The target's that are not plainly among the source's. */
function addedTo(source: readonly MemoryAccess[], target: readonly MemoryAccess[], test = covers): MemoryAccess[] {
  const made = groupBy(source, nameOf);
  return target.filter((access) => !made.get(nameOf(access))?.some((each) => test(each, access)));
}

const coversNoEarlier: typeof covers = (source, target) =>
  covers(source, target) && source.calls === target.calls && source.lives >= target.lives;

/**
 * A `noalias` parameter is modelled as an object apart, but the caller only promises that of the bytes that the source
 * touches. So an access that only the target makes may meet another pointer's, a callee's or a `free`. A new claim
 * that the bytes are dereferenceable may come after a `free`.
 */
function checkNoalias(source: Memory, target: Memory, added: readonly MemoryAccess[]): void {
  const { world } = source.machine;
  const { t } = world;
  if (!source.objects.known.some(({ kind }) => kind === "noalias")) return;
  const other = t.variable("changed object", objectWidth);
  const meets = (access: MemoryAccess, changes: Term): Term => {
    const { object } = access.pointer;
    const mayBeIt = t.all([t.not(t.isZero(other)), mayBeOne(target, [object, other]), target.isWritable(object)]);
    const mayMeet = t.all([access.when, changes, mayBeIt]);
    return mayMeet === t.false ? mayMeet : t.and(mayMeet, goesBeyond(world, access, source.accesses));
  };
  const isChanged = t.or(isWrittenByCallee(target, other), isEnded(target, other));
  const claims = addedTo(source.claims, target.claims, coversNoEarlier);
  const when = t.any([
    breach(target, added),
    ...added.map((access) => meets(access, isChanged)),
    ...claims.map((claim) => meets(claim, isEnded(target, other, claim.lives))),
  ]);
  if (when === t.false) return;
  source.machine.ub.push(breach(source, source.accesses));
  world.leaveGap(when, "an access that the target adds may break noalias");
}

/** What an access that only the target makes can break, even where both sides leave the same bytes. */
export function checkAddedAccesses(source: Memory, target: Memory): void {
  const added = addedTo(source.accesses, target.accesses);
  checkAddedWrites(source, target, added);
  checkNoalias(source, target, added);
}
