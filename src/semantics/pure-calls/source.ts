import type { Func } from "../../ir/code";
import type { Rule } from "../../ir/rule";
import { instructionsOf } from "../../ir/walk";
import type { Term } from "../../smt/term";
import { lookOf, type UnkeyedCall } from "../call-matching";
import type { Site } from "../site";
import { termsOf } from "../values";
import { allLanes, areEqualValues, beyondChoice, findsSame, looksAlike, nothingChanged, readAnew } from "./compare";
import { doubtMatching, firstKey, newKey } from "./keys";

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

const isChosen = (call: UnkeyedCall): boolean =>
  call.site.world.choices.within(termsOf(allLanes(lookOf(call).values))).length > 0;

/** Whether the source could give both calls the same arguments and memory. */
function mayCoincide(site: Site, earlier: UnkeyedCall, later: UnkeyedCall): Term {
  const { t } = site;
  const [ours, theirs] = [earlier, later].map((call) => allLanes(readAnew(site, call)));
  const overlap = t.all(ours.map((a, i) => t.any([a.poison, theirs[i].poison, t.eq(a.bits, theirs[i].bits)])));
  if (overlap === t.false || nothingChanged(site, earlier, later) === t.true) return overlap;
  return t.all([overlap, ...Object.values(findsSame(earlier, later))]);
}

/** The key of an earlier call that looks the same, or else a new one. */
export function sourceKey(site: Site, call: UnkeyedCall): Term {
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
