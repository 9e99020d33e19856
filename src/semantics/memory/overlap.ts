import type { Term } from "../../smt/term";
import type { Terms } from "../../smt/terms";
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

/** Whether the two are alive together at some time. If so, they are when the younger comes to life. */
function coexist(memory: Memory, a: Placed, b: Placed): Term {
  const { t } = memory.machine.world;
  const isOlder = ({ known }: Placed): boolean => known?.kind !== "stack" && known?.kind !== "heap";
  if (isOlder(a) && isOlder(b)) return t.true;
  const bornIn = (births: Memory["births"], { object }: Placed): Term[] =>
    births.map((birth) => t.and(birth.when, t.eq(birth.object, object)));
  const finds = (young: Placed, old: Placed): Term[] =>
    bornIn(isOlder(young) ? [] : memory.births, young).map((born, i) => {
      if (born === t.false) return born;
      const exists = isOlder(old) ? t.true : t.any(bornIn(memory.births.slice(0, i), old));
      return t.all([born, exists, memory.isAlive(old.object, memory.births[i].moment)]);
    });
  return t.any([...finds(a, b), ...finds(b, a)]);
}

const reservedPart = ({ base, size, known }: Placed): Extent => ({ base, size: known?.reserved ?? size });

const mayMerge = ({ known: a }: Placed, { known: b }: Placed): boolean =>
  !!(a?.global && b?.global && (a.global.mergeable || b.global.mergeable));

/** Two live objects never share an address. These are the ways in which a model could have it otherwise. */
export function addOverlaps(source: Memory, target: Memory): void {
  const { world } = source.machine;
  const { t } = world;
  const isInTarget = ({ known }: Placed): boolean => !known || target.objects.known.some(({ id }) => id === known.id);
  for (const memory of [source, target]) {
    // An object that is not named may be made by a callee, where another was freed.
    const reuses = memory.lives.some(({ alive }) => !alive);
    const placed = placedIn(memory);
    for (const [i, a] of placed.entries()) {
      world.checkTime();
      for (const b of placed.slice(0, i).filter((other) => other.space === a.space && !mayMerge(a, other))) {
        const together = coexist(memory, a, b);
        const areTwo = t.all([t.ne(a.object, b.object), isReal(memory, a), isReal(memory, b), together]);
        const clash = t.and(areTwo, overlap(t, reservedPart(a), reservedPart(b)));
        const crowded = t.and(areTwo, overlap(t, a, b));
        if (crowded !== clash) world.doubts.push({ kind: "machine", when: crowded, reason: noRoom });
        // The source takes the target's places, which is no use if its own objects live longer.
        const isCopied = memory === source && target.addressesMatter && isInTarget(a) && isInTarget(b);
        const inTarget = isCopied ? coexist(target, a, b) : t.true;
        const reason = "the target may put two objects at one address, which the source cannot";
        if (inTarget !== together) world.leaveGap(t.and(clash, t.not(inTarget)), reason);
        if (a.known || !reuses || (b.known && !b.known.transient)) world.impossible.push(t.and(clash, inTarget));
        else
          world.doubts.push({
            kind: "machine",
            when: clash,
            reason: "the difference needs two objects at one address",
          });
      }
    }
  }
}
