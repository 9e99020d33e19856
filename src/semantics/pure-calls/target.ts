import { remembered } from "../../smt/arrays";
import type { Term } from "../../smt/term";
import { givenTo, mayReplace, type CallRecord, type UnkeyedCall } from "../call-matching";
import type { CallPool } from "../call-pool";
import type { Site } from "../site";
import { allRefine, areEqualValues, beyondChoice, findsSame, nothingChanged, readAnew } from "./compare";
import { doubtMatching, firstKey, newKey } from "./keys";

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
export function targetKey(site: Site, call: UnkeyedCall, speculatable: boolean): Term {
  const { t, machine } = site;
  const earlier = machine.poolOf(call);
  const isUnused = ({ key }: CallRecord): boolean => !earlier.hasKey(key);
  const repeats = (other: CallRecord): Term =>
    t.and(areEqualValues(site, readAnew(site, other), readAnew(site, call)), nothingChanged(site, other, call));
  const sharing = (calls: CallPool, key: Term, test: (each: CallRecord) => Term): Term =>
    t.all(calls.near(key).map((each) => t.implies(t.and(t.eq(each.key, key), each.state.reached), test(each))));
  const coverings = new Map<CallRecord, { plain: Term; whole: Term }>();
  const covering = (each: CallRecord): { plain: Term; whole: Term } =>
    remembered(coverings, each, () => {
      const memory = findsSame(each, call);
      const plain = t.and(allRefine(site, readAnew(site, each), givenTo(call)), memory.plain);
      return { plain, whole: t.and(plain, memory.probed) };
    });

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
