import type { Term } from "../../smt/term";
import type { Terms } from "../../smt/terms";
import type { Memory } from "./memory";
import type { Extent, KnownObject } from "./objects";
import { isOwn } from "./pointer";

export function overlap(t: Terms, a: Extent, b: Extent): Term {
  const startsIn = (inner: Extent, outer: Extent): Term =>
    t.and(t.not(t.isZero(inner.size)), t.ult(t.sub(inner.base, outer.base), outer.size));
  return t.or(startsIn(a, b), startsIn(b, a));
}

function areApart(a: KnownObject, b: KnownObject): boolean {
  const mayMerge = a.global && b.global && (a.global.mergeable || b.global.mergeable);
  return a.space === b.space && !(a.transient && b.transient) && !mayMerge;
}

/** Two live objects never share an address. These are the ways in which a model could have it otherwise. */
export function addOverlaps(memory: Memory): void {
  const { world } = memory.machine;
  const { t } = world;
  const known = memory.objects.known.filter((each) => each.extent);
  const unknown = [...memory.objects.unknown.values()];
  const isOutside = (object: Term): Term =>
    t.all([
      t.not(t.isZero(object)),
      t.not(isOwn(t, object)),
      t.not(memory.objects.isKind(object, () => true)),
      t.apply("is alive", 1, [object]),
    ]);
  // Once something may be freed, its addresses may be used again.
  const reuses = memory.lives.some(({ alive }) => !alive);
  const add = (when: Term, isSure: boolean): void => {
    if (isSure) world.impossible.push(when);
    else world.doubts.push({ kind: "machine", when, reason: "the difference needs two objects at one address" });
  };
  known.forEach((a, i) => {
    for (const b of known.slice(0, i)) if (areApart(a, b)) add(overlap(t, a.extent!, b.extent!), true);
    for (const b of unknown)
      if (a.space === b.space) add(t.and(isOutside(b.object), overlap(t, a.extent!, b)), !(a.transient && reuses));
  });
  unknown.forEach((a, i) => {
    for (const b of unknown.slice(0, i)) {
      if (a.space === b.space)
        add(t.all([t.ne(a.object, b.object), isOutside(a.object), isOutside(b.object), overlap(t, a, b)]), !reuses);
    }
  });
}
