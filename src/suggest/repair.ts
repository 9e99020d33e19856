import type { Counterexample, Suggestion } from "../check/result";
import type { Rule } from "../ir/rule";
import { attributeDrops, attributeRequirements } from "./edits/attributes";
import { applyAll, summaryOf, type Edit } from "./edits/edit";
import { flagDrops, flagRequirements } from "./edits/flags";
import { canonicalizations, freezes, laneFillings } from "./edits/operands";
import { forcedIn, witnessOf } from "./reach";
import type { Proof, Search } from "./search";
import { suspects } from "./suspects";

const mostOfOneKind = 2;
const mostPaired = 18;

/** Whether the candidate leaves one value to an input that had more. Such a rule is true, but no repair. */
export async function pinsAnInput(search: Search, { witness }: Proof): Promise<boolean> {
  const count = (await forcedIn(search, witness)).length;
  if (count === 0) return false;
  const before = await witnessOf(search, search.rule, search.sampleTypings(search.rule));
  return !before || (await forcedIn(search, before)).length < count;
}

async function attempt(search: Search, edits: readonly Edit[], isLikely = false): Promise<Suggestion | undefined> {
  const candidate = applyAll(search.rule, edits);
  const proof = (isLikely || (await search.passesScreen(candidate))) && (await search.prove(candidate));
  if (!proof || (edits.some(narrows) && ((await pinsAnInput(search, proof)) || search.isOver))) return undefined;
  return search.suggestion([...new Set(edits.map(({ kind }) => kind))].join("+"), summaryOf(edits), proof);
}

const narrows = ({ kind }: Edit): boolean => kind === "require-flag" || kind === "nofpclass";

/** The first repair by one flag, `freeze` or `canonicalize`. */
export async function firstRepair(search: Search, counterexample: Counterexample): Promise<Suggestion | undefined> {
  for (const edit of suspects(search, counterexample)) {
    // A blamed flag is nearly always the fault, so a screen would only prove the repair twice.
    const found = await attempt(search, [edit], edit.kind === "drop-flag");
    if (found || search.isOver) return found;
  }
  return undefined;
}

/** Edits that can only make the target more defined, so that more of them never hurt. */
const harmlessEdits = (rule: Rule): Edit[] => [
  ...flagDrops(rule, "target"),
  ...attributeDrops(rule),
  ...laneFillings(rule),
  ...freezes(rule),
];

/** As few of the edits as make the rule pass the screen, with the earlier preferred. Undefined if all do not. */
export async function fewestOf(search: Search, rule: Rule, edits: readonly Edit[]): Promise<Edit[] | undefined> {
  if (rule !== search.rule && (await search.passesScreen(rule))) return [];
  if (!(await search.passesScreen(applyAll(rule, edits)))) return undefined;
  let kept = [...edits];
  for (const edit of edits.toReversed()) {
    const fewer = kept.filter((each) => each !== edit);
    if (await search.passesScreen(applyAll(rule, fewer))) kept = fewer;
  }
  return kept;
}

/** Repairs by edits, the smallest first, and of one size those that keep the most of the source. */
export async function* editRepairs(search: Search): AsyncGenerator<Suggestion> {
  const { rule } = search;
  const harmless = harmlessEdits(rule);
  const others = [...canonicalizations(rule), ...flagRequirements(rule), ...attributeRequirements(rule)];
  const found: Edit[] = [];
  for (const edit of [...harmless, ...others]) {
    const rivals = found.filter(({ kind }) => kind === edit.kind);
    if (search.isOver || rivals.length >= (edit.kind === "canonicalize" ? 1 : mostOfOneKind)) continue;
    const suggestion = await attempt(search, [edit]);
    if (!suggestion) continue;
    found.push(edit);
    yield suggestion;
  }
  if (found.some((edit) => harmless.includes(edit))) return;

  const extras = found.length > 0 ? [[]] : [[], ...others.map((edit) => [edit]), ...pairsOf(others), others];
  for (const extra of extras) {
    if (search.isOver) return;
    const edits = await fewestOf(search, rule, [...harmless, ...extra]);
    const suggestion = edits && edits.length > 1 && (await attempt(search, edits));
    if (suggestion) return yield suggestion;
  }
}

const pairsOf = (edits: readonly Edit[]): Edit[][] =>
  edits.slice(0, mostPaired).flatMap((second, i) => edits.slice(0, i).map((first) => [first, second]));
