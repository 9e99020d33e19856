import type { Func } from "../ir/code";
import type { Rule } from "../ir/rule";
import { instructionsOf } from "../ir/walk";
import type { Term } from "../smt/term";
import { givenTo, lookOf, mayReplace, seenMemory, type CallRecord, type UnkeyedCall } from "./call-matching";
import type { CallPool } from "./call-pool";
import { accessesOf } from "./memory/claims";
import type { Site } from "./site";
import { callNumberWidth } from "./state";
import { anyPoison, selectLane, termsOf, type Datum, type Lane } from "./values";

// What a pure call does is an input, named by its key. No key may depend on a choice of the source, which could
// otherwise deal the results out among the calls as it likes.

const readsNothing = (call: UnkeyedCall): boolean => accessesOf(call.effects).every((access) => access === "none");

const allLanes = (values: readonly Datum[]): Lane[] => values.flatMap(({ lanes }) => lanes);

/** Another read of the arguments. */
function readAnew({ world, label }: Site, call: UnkeyedCall): Datum[] {
  return givenTo(call).map(({ type, lanes }) => ({
    type,
    lanes: world.choices.readAgain(lanes, label, "settled") ?? lanes,
  }));
}

const looksAlike = (a: UnkeyedCall, b: UnkeyedCall): boolean => lookOf(a).name === lookOf(b).name;

const isChosen = (call: UnkeyedCall): boolean =>
  call.site.world.choices.within(termsOf(allLanes(lookOf(call).values))).length > 0;

function allRefine({ t, world }: Site, source: readonly Datum[], target: readonly Datum[]): Term {
  return t.all(source.flatMap((value, i) => world.refines(value, target[i])));
}

const areEqual = (site: Site, a: readonly Datum[], b: readonly Datum[]): Term =>
  site.t.and(allRefine(site, a, b), allRefine(site, b, a));

/** A callee may resolve poison in another way each time. */
const areEqualValues = (site: Site, a: readonly Datum[], b: readonly Datum[]): Term =>
  site.t.and(areEqual(site, a, b), site.t.not(anyPoison(site.t, allLanes(b))));

/** The condition at the fixed read of everything, or undefined if the source can still sway it. */
function beyondChoice({ world: { choices } }: Site, condition: Term): Term | undefined {
  const reads = choices.within([condition]).filter(({ timing }) => timing !== "once");
  const [plain] = choices.plain([condition], reads);
  return choices.within([plain]).some(({ side }) => side === "source") ? undefined : plain;
}

const limitedCallCounts = new WeakMap<Func, Map<string, number>>();

/** How often the function calls each callee that says what memory it touches. */
function limitedCalls(func: Func): Map<string, number> {
  if (limitedCallCounts.has(func)) return limitedCallCounts.get(func)!;
  const counts = new Map<string, number>();
  for (const { op, call } of instructionsOf(func)) {
    if (op !== "call" || !call?.attributes.memory || call.callee.kind !== "global") continue;
    counts.set(`@${call.callee.name}`, (counts.get(`@${call.callee.name}`) ?? 0) + 1);
  }
  limitedCallCounts.set(func, counts);
  return counts;
}

/** Whether the source calls one function that may be pure more than once, which `pairsCalls` is meant for. */
export const repeatsPureCall = ({ source }: Rule): boolean =>
  [...limitedCalls(source).values()].some((count) => count > 1);

const dropsCalls = ({ source, target }: Rule, name: string): boolean =>
  (limitedCalls(target).get(name) ?? 0) < (limitedCalls(source).get(name) ?? 0);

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

/** Whether the second call finds what the first may find. `probed` parts hold for one arbitrary byte of a span. */
function findsSame(first: UnkeyedCall, second: UnkeyedCall): { plain: Term; probed: Term } {
  const { t } = first.site;
  const checks = seenMemory(first, second);
  const holds = (probed: boolean): Term[] => checks.flatMap((each) => (!!each.probed === probed ? each.holds : []));
  const sameCalls = readsNothing(first) ? t.true : t.eq(first.state.calls, second.state.calls);
  const sameObjects = readsNothing(first) ? undefined : first.view?.passesSameObjects(second.view!);
  return { plain: t.all([sameCalls, sameObjects ?? t.true, ...holds(false)]), probed: t.all(holds(true)) };
}

function doubtMatching(site: Site, call: UnkeyedCall, when: Term): void {
  if (when !== site.t.false) site.doubt("machine", `it is unclear which calls of ${call.name} give one result`, when);
}

/** The key of the first call whose condition holds. */
const firstKey = ({ t }: Site, options: readonly { key: Term; when: Term }[], otherwise: Term): Term =>
  options.reduceRight((rest, { key, when }) => t.ite(when, key, rest), otherwise);

const newKey = ({ t, machine }: Site): Term =>
  t.constant(
    BigInt(machine.calls.length + (machine.side === "target" ? machine.source.calls.length : 0)),
    callNumberWidth,
  );

/** Whether the source could give both calls the same arguments and memory. */
function mayCoincide(site: Site, earlier: UnkeyedCall, later: UnkeyedCall): Term {
  const { t } = site;
  const [ours, theirs] = [earlier, later].map((call) => allLanes(readAnew(site, call)));
  const overlap = t.all(ours.map((a, i) => t.any([a.poison, theirs[i].poison, t.eq(a.bits, theirs[i].bits)])));
  if (overlap === t.false || nothingChanged(site, earlier, later) === t.true) return overlap;
  return t.all([overlap, ...Object.values(findsSame(earlier, later))]);
}

/** The key of an earlier call that looks the same, or else a new one. */
function sourceKey(site: Site, call: UnkeyedCall): Term {
  const { t, machine } = site;
  const { settings, rule } = site.world;
  const drops = dropsCalls(rule, call.name);
  if (settings.pairsCalls && !drops) return newKey(site);
  const pool = machine.poolOf(call);
  const earlier = settings.pairsCalls ? pool.lookingLike(call) : pool.all;
  const options = earlier.map((other) => {
    // Calls that are given poison are better kept apart, unless the target has too few calls for that.
    const equal =
      drops && looksAlike(other, call) ? t.true : areEqualValues(site, lookOf(other).values, lookOf(call).values);
    const when = beyondChoice(site, t.and(equal, nothingChanged(site, other, call)));
    // Under other choices the two calls would have other results, or each other's.
    if (!when || (isChosen(call) && isChosen(other) && !looksAlike(other, call)))
      doubtMatching(site, call, other.state.reached);
    return { key: other.key, when: when ?? t.false };
  });
  const key = firstKey(site, options, newKey(site));
  for (const other of settings.pairsCalls ? [] : earlier) {
    const apart = t.and(other.state.reached, t.ne(key, other.key));
    if (apart !== t.false) doubtMatching(site, call, t.and(apart, mayCoincide(site, other, call)));
  }
  return key;
}

function candidatesFor(call: UnkeyedCall, isUnused: (each: CallRecord) => boolean): CallRecord[] {
  const { machine, world, label } = call.site;
  const pool = machine.source.poolOf(call);
  const narrowed = (calls: readonly CallRecord[], test: (each: CallRecord) => boolean): readonly CallRecord[] =>
    calls.some(test) ? calls.filter(test) : calls;
  let likeliest: readonly CallRecord[] = pool.all;
  if (world.settings.pairsCalls) {
    const alike = pool.lookingLike(call);
    likeliest = narrowed(
      narrowed(alike.length > 0 ? alike : pool.all, ({ site }) => site.label === label),
      isUnused,
    );
  }
  return likeliest.filter((each) => mayReplace(each, call));
}

/** A pure call in the target behaves as some call of the source that it refines. */
function targetKey(site: Site, call: UnkeyedCall, speculatable: boolean): Term {
  const { t, machine } = site;
  const earlier = machine.poolOf(call);
  const isUnused = ({ key }: CallRecord): boolean => !earlier.hasKey(key);
  const repeats = (other: CallRecord): Term =>
    t.and(areEqualValues(site, readAnew(site, other), readAnew(site, call)), nothingChanged(site, other, call));
  const sharing = (calls: CallPool, key: Term, test: (each: CallRecord) => Term): Term =>
    t.all(calls.near(key).map((each) => t.implies(t.and(t.eq(each.key, key), each.state.reached), test(each))));
  const coverings = new Map<CallRecord, { plain: Term; whole: Term }>();
  function covering(each: CallRecord): { plain: Term; whole: Term } {
    if (!coverings.has(each)) {
      const memory = findsSame(each, call);
      const plain = t.and(allRefine(site, readAnew(site, each), givenTo(call)), memory.plain);
      coverings.set(each, { plain, whole: t.and(plain, memory.probed) });
    }
    return coverings.get(each)!;
  }

  const lenders = candidatesFor(call, isUnused).flatMap((each) => {
    const runs = speculatable ? t.true : each.state.reached;
    const covers = t.and(runs, covering(each).whole);
    if (covers === t.false) return [];
    // One call of the source, given undef or poison, is refined by many. It still has only one result to lend.
    const isFree = sharing(earlier, each.key, repeats);
    const othersFollow = sharing(machine.source.poolOf(call), each.key, (other) => covering(other).whole);
    const suits = (): Term | undefined => beyondChoice(site, t.all([runs, covering(each).plain, isFree]));
    return { ...each, covers, suits, fits: t.all([covers, isFree, othersFollow]) };
  });
  const ownKey = (): Term =>
    firstKey(
      site,
      earlier.all.map((other) => ({ key: other.key, when: t.and(other.state.reached, repeats(other)) })),
      newKey(site),
    );
  const ranked = (lenders.length > 1 || speculatable ? lenders : []).map((each) => ({ ...each, when: each.suits() }));
  const unsure = ranked.filter(({ when }) => !when);
  const guess =
    unsure.find(isUnused) ?? unsure[0] ?? (speculatable ? undefined : (lenders.find(isUnused) ?? lenders[0]));
  const options = ranked.map(({ key, when = t.false }) => ({ key, when }));
  const key = firstKey(site, options, guess?.key ?? ownKey());

  const isOwn = speculatable && !guess ? t.not(t.any(options.map(({ when }) => when))) : t.false;
  const matched = t.any([isOwn, ...lenders.map((each) => t.and(each.fits, t.eq(key, each.key)))]);
  for (const each of lenders) doubtMatching(site, call, t.and(each.covers, t.or(t.not(matched), t.ne(key, each.key))));
  if (speculatable) doubtMatching(site, call, t.not(matched));
  site.ub(t.not(matched), `the source makes no such call of ${call.name}, which may do anything`);
  machine.unmatched.add(t.and(machine.state.reached, t.not(matched)));
  return key;
}

/** Exact for plain values, whatever the source chooses. It cannot say what a callee finds in memory. */
function keyByValue(site: Site, call: UnkeyedCall): Term {
  const { t, world } = site;
  const lanes = allLanes(givenTo(call));
  doubtMatching(site, call, call.view || world.choices.plainRead(lanes) ? t.true : anyPoison(t, lanes));
  const time = readsNothing(call) ? t.zero(callNumberWidth) : call.state.calls;
  return t.apply(`pure call of ${call.shape}`, callNumberWidth, [time, ...lanes.map(({ bits }) => bits)]);
}

export function pureKey(site: Site, call: UnkeyedCall, speculatable: boolean): Term {
  if (site.world.settings.totalCallees) return keyByValue(site, call);
  return site.machine.side === "source" ? sourceKey(site, call) : targetKey(site, call, speculatable);
}

/** The result of the call that the key names. Each number has a cell of its own, which spares the solver a function. */
export function pureResult({ site, shape, key }: CallRecord, read: (cell: number | Term) => Lane): Lane {
  const { t, machine, world } = site;
  if (world.settings.totalCallees) return read(key);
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
