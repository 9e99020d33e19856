// When two pure calls are given the same.
import type { Term } from "../../smt/term";
import { givenTo, lookOf, seenMemory, type UnkeyedCall } from "../call-matching";
import { accessesOf } from "../memory/claims";
import type { Site } from "../site";
import { anyPoison, type Datum, type Lane } from "../values";

export const readsNothing = (call: UnkeyedCall): boolean =>
  accessesOf(call.effects).every((access) => access === "none");

export const allLanes = (values: readonly Datum[]): Lane[] => values.flatMap(({ lanes }) => lanes);

/** Another read of the arguments. */
export function readAnew({ world, label }: Site, call: UnkeyedCall): Datum[] {
  return givenTo(call).map(({ type, lanes }) => ({
    type,
    lanes: world.choices.readAgain(lanes, label, "settled") ?? lanes,
  }));
}

export const looksAlike = (a: UnkeyedCall, b: UnkeyedCall): boolean => lookOf(a).name === lookOf(b).name;

export function allRefine({ t, world }: Site, source: readonly Datum[], target: readonly Datum[]): Term {
  return t.all(source.flatMap((value, i) => world.refines(value, target[i])));
}

const areEqual = (site: Site, a: readonly Datum[], b: readonly Datum[]): Term =>
  site.t.and(allRefine(site, a, b), allRefine(site, b, a));

/** A callee may resolve poison in another way each time. */
export const areEqualValues = (site: Site, a: readonly Datum[], b: readonly Datum[]): Term =>
  site.t.and(areEqual(site, a, b), site.t.not(anyPoison(site.t, allLanes(b))));

/** The condition at the fixed read of everything, or undefined if the source can still sway it. */
export function beyondChoice({ world: { choices } }: Site, condition: Term): Term | undefined {
  const reads = choices.within([condition]).filter(({ timing }) => timing !== "once");
  const [plain] = choices.plain([condition], reads);
  return choices.within([plain]).some(({ side }) => side === "source") ? undefined : plain;
}

/** Whether nothing that the later call can read has changed since the earlier one, on the same side. */
export function nothingChanged({ t }: Site, earlier: UnkeyedCall, later: UnkeyedCall): Term {
  const copies = later.site.operation.operandAttributes?.some(({ byval }) => byval);
  if (readsNothing(later) && readsNothing(earlier) && !copies) return t.true;
  const writes = later.view?.memory.contents.writes.slice(earlier.view!.moment.writes) ?? [];
  const isSeen = (object: Term): Term =>
    copies ? t.true : t.or(later.view!.reaches(object), earlier.view!.reaches(object));
  const changes = writes.map(({ when, span }) => (span ? t.and(when, isSeen(span.start.object)) : t.false));
  return t.and(t.eq(earlier.state.calls, later.state.calls), t.not(t.any(changes)));
}

/** Whether the second call finds what the first may find. `probed` parts hold for one arbitrary byte of a span. */
export function findsSame(first: UnkeyedCall, second: UnkeyedCall): { plain: Term; probed: Term } {
  const { t } = first.site;
  const checks = seenMemory(first, second);
  const holds = (probed: boolean): Term[] => checks.flatMap((each) => (!!each.probed === probed ? each.holds : []));
  const sameCalls = readsNothing(first) ? t.true : t.eq(first.state.calls, second.state.calls);
  const sameObjects = readsNothing(first) ? undefined : first.view?.passesSameObjects(second.view!);
  return { plain: t.all([sameCalls, sameObjects ?? t.true, ...holds(false)]), probed: t.all(holds(true)) };
}
