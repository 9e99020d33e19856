import type { Term } from "../../smt/term";
import type { Terms } from "../../smt/terms";
import type { CalleeView } from "./callee";
import type { Memory } from "./memory";
import { noRoom, type Extent, type KnownObject } from "./objects";
import { isOwn } from "./pointer";

export function overlap(t: Terms, a: Extent, b: Extent): Term {
  const startsIn = (inner: Extent, outer: Extent): Term =>
    t.and(t.not(t.isZero(inner.size)), t.ult(t.sub(inner.base, outer.base), outer.size));
  return t.or(startsIn(a, b), startsIn(b, a));
}

/** An object with a place. Only one that is `known` can be the function's own. */
interface Placed extends Extent {
  readonly object: Term;
  readonly space: number;
  readonly known?: KnownObject;
}

function placedIn({ objects }: Memory): Placed[] {
  const known = objects.known.flatMap((each) =>
    each.extent ? { ...each.extent, object: each.id, space: each.space, known: each } : [],
  );
  return [...known, ...objects.unknown.values()];
}

/** An object that is not named counts only if it is none of those that are. */
function isReal({ objects, machine }: Memory, { object, known }: Placed): Term {
  const { t } = machine.world;
  if (known) return t.true;
  const isNamed = t.any([t.isZero(object), isOwn(t, object), objects.isKind(object, () => true)]);
  return t.and(t.not(isNamed), t.apply("is alive", 1, [object]));
}

/** Whether it is there before the function starts. */
const isOlder = (known?: KnownObject): boolean => known?.kind !== "stack" && known?.kind !== "heap";

/** Whether the two are alive together at some time. If so, they are when the younger comes to life. */
function coexist(memory: Memory, a: Placed, b: Placed): Term {
  const { t } = memory.machine.world;
  if (isOlder(a.known) && isOlder(b.known)) return t.true;
  const finds = (young: Placed, old: Placed): Term[] =>
    (isOlder(young.known) ? [] : memory.births).map(({ when, object, moment }) => {
      const isBorn = t.and(when, t.eq(object, young.object));
      if (isBorn === t.false) return isBorn;
      const isThere = isOlder(old.known) ? memory.isAlive(old.object, moment) : memory.isHeld(old.object, moment);
      return t.and(isBorn, isThere);
    });
  return t.any([...finds(a, b), ...finds(b, a)]);
}

const reservedPart = ({ base, size, known }: Placed): Extent => ({ base, size: known?.reserved ?? size });

const mayMerge = ({ known: a }: Placed, { known: b }: Placed): boolean =>
  !!(a?.global && b?.global && (a.global.mergeable || b.global.mergeable));

/** Each two objects that must not share an address while they are alive. */
function* pairsIn(memory: Memory, placed = placedIn(memory)): Generator<[Placed, Placed]> {
  for (const [i, a] of placed.entries()) {
    memory.machine.world.checkTime();
    for (const b of placed.slice(0, i)) if (a.space === b.space && !mayMerge(a, b)) yield [a, b];
  }
}

function areTwo(memory: Memory, a: Placed, b: Placed): Term {
  const { t } = memory.machine.world;
  return t.all([t.ne(a.object, b.object), isReal(memory, a), isReal(memory, b), coexist(memory, a, b)]);
}

/** Two live objects never share an address. These are the ways in which a model could have it otherwise. */
export function addOverlaps(memory: Memory): void {
  const { t, impossible, doubts } = memory.machine.world;
  // An object that is not named may be made by a callee, where another was freed.
  const reuses = memory.lives.some(({ alive }) => !alive);
  for (const [a, b] of pairsIn(memory)) {
    const together = areTwo(memory, a, b);
    const clash = t.and(together, overlap(t, reservedPart(a), reservedPart(b)));
    const crowded = t.and(together, overlap(t, a, b));
    if (crowded !== clash) doubts.push({ kind: "machine", when: crowded, reason: noRoom });
    if (a.known || !reuses || (b.known && !b.known.transient)) impossible.push(clash);
    else doubts.push({ kind: "machine", when: clash, reason: "the difference needs two objects at one address" });
  }
}

const sharedAddress = "the target may put two objects at one address, which the source cannot";

const partnerIn = ({ objects }: Memory, { id }: KnownObject): KnownObject | undefined =>
  objects.known.find((each) => each.id === id);

/** The source takes the target's places, which is no use if its own objects are larger or live longer. */
export function checkPlaces(source: Memory, target: Memory): void {
  const { world } = source.machine;
  const { t } = world;
  const shown = placedIn(source).filter(
    ({ known, object }) => (!known || partnerIn(target, known)) && target.showsAddress(object) !== t.false,
  );
  for (const { known, object, size } of shown.filter(({ known }) => known && !isOlder(known))) {
    const shrinks = t.ult(partnerIn(target, known!)!.extent!.size, size);
    if (shrinks === t.false) continue;
    world.leaveGap(t.all([shrinks, target.isBorn(object), target.showsAddress(object)]), sharedAddress);
  }
  if (!target.lives.some(({ alive }) => !alive)) return;
  for (const [a, b] of pairsIn(source, shown)) {
    if (isOlder(a.known) && isOlder(b.known)) continue;
    const inTarget = coexist(target, a, b);
    if (inTarget === coexist(source, a, b)) continue;
    const areMade = [a, b].map(({ known, object }) => (isOlder(known) ? t.true : target.isBorn(object)));
    const areShown = [a, b].map(({ object }) => target.showsAddress(object));
    world.leaveGap(t.all([areTwo(source, a, b), t.not(inTarget), ...areMade, ...areShown]), sharedAddress);
  }
}

/** A callee that allocates may get the place of a heap object that only the source holds during the call. */
export function checkHeldDuring(source: CalleeView, target: CalleeView, when: Term): void {
  const { world } = source.memory.machine;
  const { t } = world;
  for (const { id } of target.memory.objects.known.filter(({ kind }) => kind === "heap")) {
    const [before, after] = [source, target].map(({ memory, moment }) => memory.isHeld(id, moment));
    if (before !== after)
      world.leaveGap(t.all([when, before, t.not(after), target.memory.showsAddress(id)]), sharedAddress);
  }
}
