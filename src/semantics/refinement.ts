import { groupBy } from "../ir/lists";
import type { Rule } from "../ir/rule";
import type { Term } from "../smt/term";
import type { Terms } from "../smt/terms";
import { argumentsOf, mayReplace, retireWrites, seenMemory, type CallRecord } from "./call-matching";
import { CallPool } from "./call-pool";
import { requireComparable } from "./comparable";
import { runSide } from "./ending";
import { Foresight } from "./foresight";
import { Machine } from "./machine";
import { compareFrees, compareMemory, type MemoryCheck, type Sight } from "./memory/compare";
import { checkLostExposures } from "./memory/exposure";
import { checkAddedAccesses } from "./memory/added-accesses";
import { addOverlaps, checkHeldDuring, checkPlaces } from "./memory/overlap";
import { isOwn } from "./memory/pointer";
import { parameterInputs } from "./parameters";
import { preconditionHolds } from "./precondition";
import type { Datum } from "./values";
import { World, type Input, type Settings } from "./world";

/** One thing that the target owes the source. */
export type Obligation = {
  readonly holds: Term;
  /** Any run of the source may meet it. A proof asks one run to meet all, but a counterexample must not rest on that. */
  readonly standsAlone?: boolean;
} & (
  | { readonly kind: "ub" | "bound" | "return" | "callCount" }
  | { readonly kind: "call"; readonly source: CallRecord; readonly target: CallRecord }
  | { readonly kind: "memory"; readonly check: MemoryCheck; readonly seenBy: string }
  | ({ readonly kind: "value"; readonly lane: number } & Comparison)
);

/** Two values that are observed together. */
export interface Comparison {
  readonly name: string;
  readonly source: Datum;
  readonly target: Datum;
}

/**
 * A rule at one typing. It is correct if, wherever the precondition holds, some source choices
 * make an excuse true or meet every obligation.
 */
export interface Encoding {
  readonly world: World;
  readonly source: Machine;
  readonly target: Machine;
  /** The lanes of each parameter. */
  readonly inputs: readonly (readonly Input[])[];
  readonly precondition: Term;
  /** The source's root or returned value. */
  readonly sourceResult?: Datum;
  readonly obligations: readonly Obligation[];
}

function compare(world: World, when: Term, comparison: Comparison): Obligation[] {
  return world
    .refines(comparison.source, comparison.target)
    .map((refines, lane) => ({ kind: "value", holds: world.t.implies(when, refines), lane, ...comparison }));
}

function memoryObligations(t: Terms, when: Term, checks: readonly MemoryCheck[], seenBy: string): Obligation[] {
  return checks.map((check) => ({ kind: "memory", holds: t.implies(when, check.holds), check, seenBy }));
}

/** The caller sees what it could reach before, and the heap objects that were let out. */
function finalMemory(source: Machine, target: Machine, when: Term): Obligation[] {
  const { t } = source.world;
  const [before, after] = [source, target].map((machine): Sight => ({
    memory: machine.memory,
    moment: machine.memory.now,
    site: machine.pseudoSite("observe", "observe memory", undefined, t.true),
  }));
  const { objects } = target.memory;
  const isVisible = (object: Term): Term => {
    const isKept = t.and(
      objects.isKind(object, ({ kind }) => kind === "heap"),
      target.memory.isLetOut(object),
    );
    return t.any([t.not(isOwn(t, object)), objects.isKind(object, ({ kind }) => kind === "noalias"), isKept]);
  };
  for (const { id, name, kind } of target.unsureObjects) {
    const reason = `it is unclear which of the source's objects ${name} stands for`;
    const isSeen = t.any([target.memory.isLetOut(id), ...target.calls.map(({ view }) => view?.reaches(id) ?? t.false)]);
    if (source.memory.objects.known.filter(({ kind }) => kind === "stack" || kind === "heap").length > 1)
      // Whether a heap allocation fails goes with its partner, and shows even if nobody sees the object.
      source.world.doubts.push({ kind: "machine", when: kind === "heap" ? t.true : isSeen, reason });
  }
  checkAddedAccesses(source.memory, target.memory);
  checkLostExposures(source.memory, target.memory);
  checkPlaces(source.memory, target.memory);
  if (source.memory.addressesMatter || target.memory.addressesMatter)
    for (const { memory } of [source, target]) addOverlaps(memory);
  const checks = [...compareMemory(before, after, isVisible), ...compareFrees(source.memory, target.memory, isVisible)];
  return memoryObligations(t, when, checks, "the caller");
}

/** For each call with effects, the target's calls that may have its place in the sequence. */
function rivalsOf(sourceCalls: CallRecord[], targetCalls: CallRecord[]): [CallRecord, readonly CallRecord[]][] {
  const [ours, theirs] = [sourceCalls, targetCalls].map((calls) => calls.filter(({ pure }) => !pure));
  // A run has one call at each place, so two that have one place on the same paths meet no others.
  const whereOf = ({ key, state }: CallRecord): string => `${key.id} ${state.reached.id}`;
  const [twins, inSource] = [groupBy(theirs, whereOf), new Set(ours.map(whereOf))];
  const others = new CallPool();
  for (const call of theirs) if (!inSource.has(whereOf(call))) others.add(call);
  return ours.map((call) => [call, twins.get(whereOf(call)) ?? others.near(call.key)]);
}

/** Calls with effects that have the same place in their side's sequence must agree. */
function callObligations(world: World, sourceCalls: CallRecord[], targetCalls: CallRecord[]): Obligation[] {
  const { t } = world;
  const obligations: Obligation[] = [];
  for (const [source, rivals] of rivalsOf(sourceCalls, targetCalls)) {
    world.checkTime();
    for (const target of rivals) {
      const together = t.all([t.eq(source.key, target.key), source.state.reached, target.state.reached]);
      if (together === t.false) continue;
      if (!mayReplace(source, target)) {
        obligations.push({ kind: "call", holds: t.not(together), source, target });
        continue;
      }
      const passed = argumentsOf(target);
      argumentsOf(source).forEach(({ name, value }, i) => {
        obligations.push(...compare(world, together, { name, source: value, target: passed[i].value }));
      });
      const sameObjects = source.view?.passesSameObjects(target.view!) ?? t.true;
      obligations.push({ kind: "call", holds: t.implies(together, sameObjects), source, target });
      obligations.push(...memoryObligations(t, together, seenMemory(source, target), source.name));
      if (source.view) checkHeldDuring(source.view, target.view!, together);
      retireWrites(source, target);
    }
  }
  return obligations;
}

export function encode(t: Terms, rule: Rule, settings: Settings, checkTime?: () => void): Encoding {
  const world = new World(t, rule, settings, checkTime);
  requireComparable(world);
  const inputs = parameterInputs(world);
  const source = new Machine(world, "source", rule.source);
  const before = runSide(source, inputs);
  const precondition = rule.precondition ? preconditionHolds(source, rule.precondition) : t.true;
  const target = new Machine(world, "target", rule.target, source);
  const after = runSide(target, inputs);
  if (world.choices.needsSplitting) return encode(t, rule, { ...settings, splitsChoices: true }, checkTime);
  const unwinds = before.howStopped ? t.not(t.isZero(before.howStopped)) : t.false;
  const atCalls = callObligations(world, source.calls, target.calls);
  const atEnd = source.hasMemory || target.hasMemory ? finalMemory(source, target, t.or(before.returns, unwinds)) : [];
  const foresight = new Foresight(source, target);
  // A probe stands for one byte at a time, which does not fix a choice.
  const callsAgree = (): Term =>
    t.all(atCalls.map((each) => (each.kind === "memory" && each.check.probed ? t.false : each.holds)));
  for (const ub of source.ub) world.excuses.push(...foresight.excusesFor(ub, callsAgree));
  if (rule.ignored?.length)
    world.doubts.push({
      kind: "machine",
      when: t.true,
      reason: `the difference may be ruled out by ${rule.ignored.join(", ")}, which is not modelled`,
    });

  const stopsAlike = before.howStopped && after.howStopped ? t.eq(before.howStopped, after.howStopped) : t.true;
  const obligations: Obligation[] = [
    ...target.ub.map((ub): Obligation => ({ kind: "ub", holds: t.not(ub), standsAlone: target.unmatched.has(ub) })),
    { kind: "bound", holds: t.not(t.or(before.pastBound, after.pastBound)) },
    ...atCalls,
    { kind: "callCount", holds: t.eq(before.callCount, after.callCount) },
    { kind: "return", holds: t.and(t.eq(before.returns, after.returns), t.or(before.returns, stopsAlike)) },
    ...[...before.observed].flatMap(([name, value]) => {
      const other = after.observed.get(name);
      return other ? compare(world, t.and(before.returns, after.returns), { name, source: value, target: other }) : [];
    }),
    ...atEnd,
  ];
  foresight.requirePureCalls(obligations.map(({ holds }) => holds));
  for (const { kind, when } of world.doubts)
    if (kind === "gap") obligations.push({ kind: "bound", holds: t.not(when) });
  return {
    world,
    source,
    target,
    inputs,
    precondition,
    sourceResult: [...before.observed.values()].at(-1),
    obligations: obligations.filter(({ holds }) => holds !== t.true),
  };
}
