// Pointers that are made from numbers, and the objects that they can reach.
import type { Term } from "../../smt/term";
import type { Site } from "../site";
import type { Memory } from "./memory";
import { bitsOf, objectOf, objectWidth } from "./pointer";

/** Each address has one owner, which may be any object that code outside the function could know. */
export function pointerAt(site: Site, bits: Term, space: number): Term {
  const { t } = site;
  const { memory } = site.machine;
  const owner = t.apply(`owner in space ${space}`, objectWidth, [bits]);
  const object = memory.objects.fromOutside(owner, ({ id }) => memory.isLetOut(id));
  const isNull = memory.objects.isNullValid(space) ? t.false : t.isZero(bits);
  memory.addressesMatter = true;
  return t.concat(t.ite(isNull, t.zero(objectWidth), object), bits);
}

/**
 * A loaded pointer, some of whose bytes may have been stored as a number. It is open whether such a pointer is based
 * on no object or acts like one from `inttoptr`, so a proof must hold either way.
 */
export function pointerFromNumber(site: Site, loaded: Term, space: number, isNumber: Term): Term {
  const { t, world, machine } = site;
  const bits = bitsOf(t, loaded);
  const isNull = machine.memory.objects.isNullValid(space) ? t.false : t.isZero(bits);
  const isOpen = t.and(isNumber, t.not(isNull));
  if (isOpen === t.false) return loaded;
  const converts = t.all([isOpen, t.isZero(objectOf(t, loaded)), world.unknown("loads convert numbers", 1)]);
  site.doubt(
    "machine",
    "the difference may depend on which object a pointer that was stored as a number has",
    converts,
  );
  return t.concat(t.ite(converts, objectOf(t, pointerAt(site, bits, space)), objectOf(t, loaded)), bits);
}

/** Others can turn the source's number back into a pointer, and cannot do so with one from `ptrtoaddr`. */
export function checkLostExposures(source: Memory, target: Memory): void {
  const { world } = source.machine;
  const { t } = world;
  const isExposed = ({ addressReads }: Memory, object: Term): Term =>
    t.any(addressReads.map((each) => (each.exposes ? t.and(each.when, t.eq(each.object, object)) : t.false)));
  for (const { when, object, exposes } of target.addressReads) {
    if (exposes) continue;
    world.leaveGap(
      t.all([when, isExposed(source, object), t.not(isExposed(target, object))]),
      "the target's ptrtoaddr does not expose an object that the source's ptrtoint does",
    );
  }
}
