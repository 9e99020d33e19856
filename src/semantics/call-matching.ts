import type { MemoryEffects } from "../ir/attributes";
import { scalarOf } from "../ir/types";
import type { Term } from "../smt/term";
import type { CalleeView } from "./memory/callee";
import { claimsNoMore, permitsEffects, promisesNoMore } from "./memory/claims";
import { compareMemory, compareSpan, type MemoryCheck, type Sight } from "./memory/compare";
import { isOwn, pointerOf, spaceOf } from "./memory/pointer";
import type { Site } from "./site";
import type { State } from "./state";
import { lanesOf, termsOf, type Datum } from "./values";

/** A call's arguments at one fixed read. */
export interface Look {
  readonly values: readonly Datum[];
  /** Equal where they are the same terms. */
  readonly name: string;
}

/** A call of a function that is not modelled. */
export interface UnkeyedCall {
  readonly site: Site;
  /** With its sigil. */
  readonly name: string;
  /** The pointer, for an indirect call. */
  readonly callee?: Datum;
  /** Equal for calls that pass the same types to the same callee in the same way. */
  readonly shape: string;
  readonly effects: MemoryEffects;
  /** It writes nothing, so it may be moved, merged or, if it is sure to return, dropped. */
  readonly pure: boolean;
  readonly state: State;
  /** Absent in a rule without pointers. */
  readonly view?: CalleeView;
  look?: Look;
}

export interface CallRecord extends UnkeyedCall {
  /** Calls with one key behave alike: the same place among the calls with effects, or equal pure calls. */
  readonly key: Term;
}

export const returnedArgument = ({ operation }: Site): number =>
  operation.operandAttributes?.findIndex((each) => each.returned) ?? -1;

/** These flags also speak of the arguments, which the model leaves out on both sides. */
export function addsFlagOnArguments(source: Site, target: Site): boolean {
  const isAdded = (flag: string): boolean => target.has(flag) && !source.has(flag);
  return ["nnan", "ninf", "nsz"].some(isAdded) && target.operands.some(({ type }) => scalarOf(type).kind === "float");
}

/** Whether the target's call can stand for the source's: the same callee, and nothing more claimed of it. */
export function mayReplace(source: UnkeyedCall, target: UnkeyedCall): boolean {
  const [before, after] = [source.site.operation, target.site.operation];
  return (
    source.shape === target.shape &&
    !addsFlagOnArguments(source.site, target.site) &&
    permitsEffects(target.effects, source.effects) &&
    [-1, returnedArgument(source.site)].includes(returnedArgument(target.site)) &&
    (after.operandAttributes ?? []).every((each, i) => claimsNoMore(before.operandAttributes?.[i], each)) &&
    claimsNoMore(before.resultAttributes, after.resultAttributes) &&
    promisesNoMore(before.call?.attributes, after.call?.attributes) &&
    !(before.call?.notail && !after.call?.notail) &&
    !(after.call?.tail && !before.call?.tail && target.view?.seesStack())
  );
}

/** What the callee is given. For `byval` that is a copy, which `seenMemory` compares. */
export function argumentsOf({ site, name, callee }: UnkeyedCall): { name: string; value: Datum }[] {
  const passed = site.operands.flatMap((value, i) =>
    site.operation.operandAttributes?.[i]?.byval ? [] : [{ name: `argument ${i + 1} of ${name}`, value }],
  );
  return callee ? [{ name: "the callee", value: callee }, ...passed] : passed;
}

export const givenTo = (call: UnkeyedCall): Datum[] => argumentsOf(call).map(({ value }) => value);

/** A call of the source may always behave as if it were given just one fixed read of its arguments. */
export function lookOf(call: UnkeyedCall): Look {
  if (call.look) return call.look;
  const { choices } = call.site.world;
  const values = givenTo(call).map(({ type, lanes }) => ({ type, lanes: lanesOf(choices.plain(termsOf(lanes))) }));
  const name = values.flatMap(({ lanes }) => termsOf(lanes).map(({ id }) => id)).join();
  return (call.look = { values, name });
}

/** The memory that the callee can see must be in the target as it is in the source. */
export function seenMemory(source: UnkeyedCall, target: UnkeyedCall): MemoryCheck[] {
  if (!source.view || !target.view) return [];
  const { t, world } = source.site;
  const [before, after] = [source, target].map(({ site, view }): Sight => ({
    site,
    memory: view!.memory,
    moment: view!.moment,
  }));
  const copies = source.site.operands.flatMap(({ type }, i) => {
    const byval = source.site.operation.operandAttributes?.[i]?.byval;
    if (!byval) return [];
    const [from, to] = [before, after].map(({ site, memory }) =>
      memory.locate(pointerOf(world, site.operands[i].lanes[0].bits, spaceOf(type))),
    );
    return compareSpan(
      before,
      after,
      [from, to],
      t.constant(BigInt(world.layout.stride(byval)), from.position.width),
      t.true,
    );
  });
  return [...copies, ...compareMemory(before, after, (object) => isSeenBy(source.view!, target.view!, object))];
}

function isSeenBy(source: CalleeView, target: CalleeView, object: Term): Term {
  const { t } = source.memory.machine.world;
  const isInTarget = target.memory.objects.isKind(object, () => true);
  return t.and(source.reaches(object), t.implies(isOwn(t, object), isInTarget));
}

/** A store that is sure to be compared at these two calls need not be compared again, at every later call. */
export function retireWrites(source: CallRecord, target: CallRecord): void {
  const { reached } = source.state;
  if (!source.view || !target.view || source.key !== target.key || reached !== target.state.reached) return;
  for (const { memory, moment } of [source.view, target.view]) {
    memory.contents.retire(
      moment.writes,
      ({ when, span }) =>
        when === reached && isSeenBy(source.view!, target.view!, span.start.object) === source.site.t.true,
    );
  }
}
