// Pointers that are made from numbers, and the objects that they can reach.
import type { Term } from "../../smt/term";
import type { Site } from "../site";
import type { Memory } from "./memory";
import { bitsOf, objectOf, objectWidth } from "./pointer";

/** Whether it is null, in a space where no object lies there. */
const isNowhere = ({ t, machine }: Site, bits: Term, space: number): Term =>
  machine.memory.objects.isNullValid(space) ? t.false : t.isZero(bits);

/**
 * The owner of an address may be any object that code outside the function could know. Once that has ended, another
 * may have taken its place.
 */
export function pointerAt(site: Site, bits: Term, space: number): Term {
  const { t } = site;
  const { memory } = site.machine;
  const ownerAfter = (events: number): Term =>
    memory.objects.fromOutside(t.apply(`owner ${events} in space ${space}`, objectWidth, [bits]), ({ id }) =>
      memory.isLetOut(id),
    );
  const first = ownerAfter(0);
  const { now } = memory;
  const hasEnded =
    now.lives > 0 ? t.and(memory.isAlive(first, { ...now, lives: 0 }), t.not(memory.isAlive(first))) : t.false;
  const object = t.ite(hasEnded, ownerAfter(now.lives), first);
  memory.addressesMatter = true;
  return t.concat(t.ite(isNowhere(site, bits, space), t.zero(objectWidth), object), bits);
}

/**
 * A loaded pointer, some of whose bytes may have been stored as a number. It is open whether such a pointer is based
 * on no object or acts like one from `inttoptr`, so a proof must hold either way.
 */
export function pointerFromNumber(site: Site, loaded: Term, space: number, isNumber: Term): Term {
  const { t, world } = site;
  const bits = bitsOf(t, loaded);
  const isOpen = t.and(isNumber, t.not(isNowhere(site, bits, space)));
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
