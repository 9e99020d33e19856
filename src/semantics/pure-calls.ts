import type { Func } from "../ir/code";
import type { Rule } from "../ir/rule";
import { instructionsOf } from "../ir/walk";
import type { Term } from "../smt/term";
import { argumentsOf, mayReplace, seenMemory, type CallRecord, type UnkeyedCall } from "./call-matching";
import type { Machine } from "./machine";
import { accessesOf } from "./memory/claims";
import type { Site } from "./site";
import { callNumberWidth } from "./state";
import { anyPoison, selectLane, termsOf, type Datum, type Lane } from "./values";

const readsNothing = (call: UnkeyedCall): boolean => accessesOf(call.effects).every((access) => access === "none");

function settledArguments(site: Site, call: UnkeyedCall): Datum[] {
  return argumentsOf(call).map(({ value: { type, lanes } }) => ({
    type,
    lanes: site.world.choices.readAgain(lanes, site.label, "settled") ?? lanes,
  }));
}

function allRefine({ t, world }: Site, source: readonly Datum[], target: readonly Datum[]): Term {
  return t.all(source.flatMap((value, i) => world.refines(value, target[i])));
}

const areEqual = (site: Site, a: readonly Datum[], b: readonly Datum[]): Term =>
  site.t.and(allRefine(site, a, b), allRefine(site, b, a));

const givenTo = (call: UnkeyedCall): Datum[] => argumentsOf(call).map(({ value }) => value);

const earlierAlike = ({ machine }: Site, { shape }: UnkeyedCall): CallRecord[] =>
  machine.calls.filter((each) => each.pure && each.shape === shape);

function looksAlike(a: UnkeyedCall, b: UnkeyedCall): boolean {
  const { choices } = a.site.world;
  const [ours, theirs] = [a, b].map((call) => choices.plain(givenTo(call).flatMap(({ lanes }) => termsOf(lanes))));
  return ours.every((term, i) => term === theirs[i]);
}

/** The callees that say what memory they touch, once for each call. */
const limitedCallees = (func: Func): string[] =>
  instructionsOf(func).flatMap(({ op, call }) =>
    op === "call" && call?.attributes.memory && call.callee.kind === "global" ? [`@${call.callee.name}`] : [],
  );

/** Whether the source calls one function that may be pure more than once, which `pairsCalls` is meant for. */
export const repeatsPureCall = ({ source }: Rule): boolean =>
  limitedCallees(source).some((name, i, all) => all.indexOf(name) < i);

function dropsCalls({ source, target }: Rule, name: string): boolean {
  const [before, after] = [source, target].map((func) => limitedCallees(func).filter((each) => each === name));
  return after.length < before.length;
}

/** Whether nothing that the later call can read has changed since the earlier one, on the same side. */
function nothingChanged({ t }: Site, earlier: UnkeyedCall, later: UnkeyedCall): Term {
  const copies = later.site.operation.operandAttributes?.some(({ byval }) => byval);
  if (readsNothing(later) && readsNothing(earlier) && !copies) return t.true;
  const writes = later.view?.memory.contents.writes.slice(earlier.view!.moment.writes) ?? [];
  const isSeen = (object: Term): Term =>
    copies ? t.true : t.or(later.view!.reaches(object), earlier.view!.reaches(object));
  const changes = writes.map(({ when, span }) => (span ? t.and(when, isSeen(span.start.object)) : t.false));
  return t.and(t.eq(earlier.state.calls, later.state.calls), t.not(t.any(changes)));
}

/** A callee may resolve poison in another way each time. */
function repeatsItself({ t, world, machine, label }: Site, given: readonly Datum[]): Term {
  const poison = anyPoison(
    t,
    given.flatMap(({ lanes }) => lanes),
  );
  if (poison === t.false) return t.true;
  const choice = {
    side: machine.side,
    kind: "call",
    timing: "settled",
    trail: [label],
    hints: [t.true, t.false],
  } as const;
  return t.implies(poison, world.choices.add({ ...choice, variable: t.variable("repeats", 1) }));
}

/** The key of an equal earlier call of the same side, or else a new one. */
export function ownKey(site: Site, call: UnkeyedCall): Term {
  const { t, machine } = site;
  const number = machine.calls.length + (machine.side === "target" ? machine.source.calls.length : 0);
  const { settings, rule } = site.world;
  const earlier = earlierAlike(site, call).filter(
    (other) => !settings.pairsCalls || (dropsCalls(rule, call.name) && looksAlike(other, call)),
  );
  return earlier.reduceRight(
    (rest, other) => {
      const [a, b] = [settledArguments(site, other), settledArguments(site, call)];
      return t.ite(
        t.all([areEqual(site, a, b), repeatsItself(site, b), nothingChanged(site, other, call)]),
        other.key,
        rest,
      );
    },
    t.constant(BigInt(number), callNumberWidth),
  );
}

/** The source picks before the target's arguments are read, since one call has to cover every read of them. */
function chooseKey({ t, world, label }: Site, options: readonly { key: Term; fits: Term }[]): Term {
  if (new Set(options.map(({ key }) => key)).size < 2) return options[0]?.key ?? t.zero(callNumberWidth);
  const numbers = options.map((_, i) => t.constant(BigInt(i), callNumberWidth));
  const first = options.reduceRight((rest, { fits }, i) => t.ite(fits, numbers[i], rest), numbers[0]);
  const reads = world.choices.within([first]).filter(({ timing }) => timing !== "once");
  const hints = [...new Set([first, ...world.choices.plain([first], reads), ...numbers])];
  const number = world.choices.once("source", label, callNumberWidth, { kind: "call", hints });
  return options.reduceRight((rest, { key }, i) => t.ite(t.eq(number, numbers[i]), key, rest), options[0].key);
}

function candidatesFor(call: UnkeyedCall): CallRecord[] {
  const { machine, world, label } = call.site;
  const all = machine.source.calls.filter((each) => mayReplace(each, call));
  if (!world.settings.pairsCalls) return all;
  const narrowed = (calls: CallRecord[], test: (each: CallRecord) => boolean): CallRecord[] =>
    calls.some(test) ? calls.filter(test) : calls;
  return narrowed(
    narrowed(all, (each) => looksAlike(each, call)),
    ({ site }) => site.label === label,
  );
}

/** A pure call in the target behaves as some call of the source that it refines. */
export function borrowedKey(site: Site, call: UnkeyedCall, speculatable: boolean): Term {
  const { t, machine } = site;
  const candidates = candidatesFor(call);
  // Calls of the source share a key by narrowing their undef arguments to what they have in common.
  const sharers = machine.source.calls
    .filter(({ pure, shape }) => pure && shape === call.shape)
    .map((each) => ({ key: each.key, covers: allRefine(site, settledArguments(site, each), givenTo(call)) }));
  // One call of the source, given undef or poison, is refined by many. It still has only one result to lend.
  const poison = anyPoison(
    t,
    givenTo(call).flatMap(({ lanes }) => lanes),
  );
  const taken = earlierAlike(site, call).map((other) => ({
    key: other.key,
    when: t.and(
      other.state.reached,
      t.not(t.all([areEqual(site, givenTo(other), givenTo(call)), t.not(poison), nothingChanged(site, other, call)])),
    ),
  }));
  const lenders = candidates.map((each) => {
    const memory = seenMemory(each, call);
    // The choice of a call must not depend on which byte of a span is looked at.
    const isUnsure = (candidates.length > 1 || speculatable) && memory.some(({ probed }) => probed);
    if (isUnsure) site.doubt("machine", `it is unclear which call of the source ${call.name} repeats`);
    const covers = t.all([
      t.boolean(!isUnsure),
      speculatable ? t.true : each.state.reached,
      ...sharers.map(({ key, covers }) => t.implies(t.eq(key, each.key), covers)),
      readsNothing(each) ? t.true : t.eq(each.state.calls, call.state.calls),
      ...memory.map(({ holds }) => holds),
    ]);
    const isTaken = t.any(taken.map(({ key, when }) => t.and(when, t.eq(key, each.key))));
    return { key: each.key, covers, fits: t.and(covers, t.not(isTaken)) };
  });
  const options: { key: Term; fits: Term }[] = lenders.filter(({ fits }) => fits !== t.false);
  const lacksOnlyResult = t.and(
    t.any(lenders.map(({ covers }) => covers)),
    t.not(t.any(options.map(({ fits }) => fits))),
  );
  if (!speculatable && lacksOnlyResult !== t.false)
    site.doubt("machine", `two calls of ${call.name} stand for one with an undef or poison argument`, lacksOnlyResult);
  if (speculatable && !options.some(({ fits }) => fits === t.true))
    options.push({ key: ownKey(site, call), fits: t.true });
  const key = chooseKey(site, options);
  const matched = t.any(options.map((option) => t.and(option.fits, t.eq(key, option.key))));
  site.ub(t.not(matched), `the source makes no such call of ${call.name}, which may do anything`);
  return key;
}

/**
 * The result of the call that the key names. Each number has a cell of its own, since a key may hold a source choice,
 * and which cell the target read must not depend on one.
 */
export function pureResult({ site, shape, key }: CallRecord, read: (number: number) => Lane): Lane {
  const { t, machine } = site;
  if (key.op === "const") return read(Number(key.value));
  const calls = machine.side === "source" ? machine.calls : [...machine.source.calls, ...machine.calls];
  const numbers = calls.flatMap((each, number) => (each.pure && each.shape === shape ? [number] : []));
  return numbers
    .slice(1)
    .reduce(
      (rest, number) => selectLane(t, t.eq(key, t.constant(BigInt(number), key.width)), read(number), rest),
      read(numbers[0]),
    );
}

/** What the target does next may still depend on that choice, and its reads of undef are then not tied to their cells. */
export function doubtUntiedReads({ world, calls }: Machine, obligations: readonly Term[]): void {
  if (!calls.some(({ pure, key }) => pure && key.op !== "const")) return;
  const keys = world.choices.within(obligations).flatMap(({ side, cell }) => (side === "target" && cell?.key) || []);
  if (!world.choices.within(keys).some(({ side }) => side === "source")) return;
  const reason = "an undef value is found through the result of a call that may repeat one of several";
  world.doubts.push({ kind: "machine", when: world.t.true, reason });
}
