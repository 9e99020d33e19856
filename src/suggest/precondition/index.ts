import type { Result, Suggestion } from "../../check/result";
import { variantsOf } from "../../check/variants";
import type { Value } from "../../ir/code";
import type { Condition, Rule } from "../../ir/rule";
import { typeName } from "../../ir/types";
import { joined } from "../../rules/opt/conditions";
import { printCondition } from "../../rules/opt/print";
import { withAssumptions } from "../assume";
import { applyAll, summaryOf, type Edit } from "../edits/edit";
import { freezes } from "../edits/operands";
import type { Indefinite } from "../reach";
import { fewestOf, pinsAnInput } from "../repair";
import { mapValue } from "../rewriting";
import type { Proof, Search } from "../search";
import { applied, compared, conjunctsOf, literal, mapTests, test } from "../values";
import { valueOfOpenType, wideType } from "./expressions";
import { conditionOf, Learner, type Formula } from "./learner";
import type { Aim } from "./stage";

const attempts = 4;
const fairShare = 0.15;

/** The rule with one more precondition. */
function requiring(rule: Rule, condition: Condition): Rule {
  if (rule.language === "ll" && rule.symbols.length === 0) return { ...rule, source: withAssumptions(rule, condition) };
  // The printer names a value that is one object in two places. Only a narrowing needs that, to keep its type.
  const copied = (part: Value): Value | undefined =>
    part.kind !== "expression" ? { ...part } : part.operation.op.endsWith("trunc") ? part : undefined;
  const copy = mapTests(condition, (value) => mapValue(value, copied));
  return { ...rule, precondition: joined("and", [...conjunctsOf(rule.precondition), copy]) };
}

const glosses: Readonly<Record<string, string>> = {
  isKnownNonNegative: "is known non-negative",
  isKnownNegative: "is known negative",
  isKnownNonZero: "is known not to be zero",
  isKnownNeverNaN: "is known not to be NaN",
  CannotBeNegativeZero: "is known not to be -0.0",
};

function clauseFor({ language, source }: Rule, condition: Condition): string {
  const clause = `${language === "opt" ? "require" : "assume"} ${printCondition(condition)}`;
  const operation = condition.kind === "test" && condition.value.kind === "expression" && condition.value.operation;
  if (!operation || !glosses[operation.op] || operation.operands[0].kind !== "register") return clause;
  const { name } = operation.operands[0];
  const isOnlyInput = source.parameters.length === 1 && source.parameters[0].name === name;
  return `${clause}: ${isOnlyInput ? "the input" : `%${name}`} ${glosses[operation.op]}`;
}

/** A proved rule with a learnt precondition. */
export interface Learnt {
  readonly proof: Proof;
  readonly condition: Condition;
  readonly edits: readonly Edit[];
  /** Of the valid cases that were sampled. */
  readonly share: number;
  /** A sentence on how much the precondition keeps. */
  readonly strength: string;
  /** It also bounds the widths, to those that could be proved in time. */
  readonly isBounded?: boolean;
}

async function strengthOf(learner: Learner, rule: Rule, formula: Formula, share: number): Promise<string> {
  if (variantsOf(rule).length > 1 || !(await learner.isWeakest(formula))) {
    const percent = share === 1 ? "all" : share < 0.01 ? "under 1%" : `${Math.floor(100 * share)}%`;
    return `It keeps ${percent} of the valid cases that were sampled`;
  }
  const names = learner.stages.map(({ typing }) => typing.filter((_, i) => !rule.openTypes[i].wide).map(typeName));
  if (names[0].length === 0) return "It is the weakest precondition";
  const isShort = names[0].length === 1 && names.length <= 8;
  const listed = names.flat().sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
  return `It is the weakest precondition at ${isShort ? listed.join(", ") : `each of the ${names.length} typings tried`}`;
}

/** The widest usual width that a proof which ran out of time passed with room to spare, as a precondition. */
function widthBound(rule: Rule, { verdict, widths }: Result): Condition | undefined {
  if (verdict !== "unknown" || typeof widths !== "object") return undefined;
  const bound = [32, 16, 8].find((width) => widths.includes(width === 8 ? 10 : 2 * width));
  const types = rule.openTypes.flatMap(({ wide, kinds }, index) => (!wide && kinds.includes("integer") ? [index] : []));
  const isWithin = (index: number): Condition =>
    test(compared("sle", applied("width", [valueOfOpenType(rule, index)], wideType), literal(bound!, wideType)));
  return bound ? joined("and", types.map(isWithin)) : undefined;
}

async function proved(
  search: Search,
  learner: Learner,
  rule: Rule,
  formula: Formula,
  mayBound: boolean,
): Promise<Learnt | undefined> {
  const condition = conditionOf(formula);
  const narrowed = requiring(rule, condition);
  const edits = await fewestOf(search, narrowed, freezes(rule));
  if (!edits) return undefined;
  const candidate = applyAll(narrowed, edits);
  const share = learner.shareOf(formula);
  let bound: Condition | undefined;
  const proof = await search.prove(candidate, (result) => (bound = mayBound ? widthBound(rule, result) : undefined));
  if (proof) return { proof, condition, edits, share, strength: await strengthOf(learner, rule, formula, share) };
  const bounded = bound && (await search.prove(requiring(candidate, bound)));
  const strength = "The bound on the width is there only because the proof beyond it ran out of time";
  return (
    bounded && {
      proof: bounded,
      condition: joined("and", [condition, bound!]),
      edits,
      share,
      strength,
      isBounded: true,
    }
  );
}

/** Proved preconditions for the rule: a short one, then a weaker one if there is any. */
export async function learnPreconditions(search: Search, rule: Rule, aim: Aim): Promise<Learnt[]> {
  const variants = variantsOf(rule).map((each) => each.rule);
  let failing = variants[0];
  for (const variant of variants.length > 1 ? variants : [])
    if (!(await search.passesScreen(variant))) failing = variant;
  const learner = new Learner(search, failing, aim);
  let best: Learnt[] = [];
  for (let attempt = 0; attempt < attempts; attempt++) {
    const known = search.telling.length;
    const found: Learnt[] = [];
    for (const formula of await learner.learn(0.35)) {
      const learnt = await proved(search, learner, rule, formula, found.length + best.length === 0);
      if (learnt) found.push(learnt);
      if (!learnt || learnt.isBounded) break;
    }
    if (found.length > 0) best = found;
    if (search.telling.length === known || search.isOver) break;
    (await learner.stageAt(search.telling[0])).isThorough = true;
  }
  return best;
}

/** What to try in turn. Widths alone come last, since a rule that holds only at `i1` is rarely what was meant. */
function aimsFor({ symbols, source, openTypes, language }: Rule): Aim[] {
  const aims = (when: boolean, withInputs: boolean, ...kinds: Indefinite[]): Aim[] =>
    when ? kinds.map((inputsMayBe) => ({ withInputs, inputsMayBe })) : [];
  const hasInputs = source.parameters.length > 0;
  return [
    ...aims(symbols.length > 0, false, "poison or undef", "nothing"),
    ...aims(hasInputs, true, "nothing"),
    ...aims(hasInputs && language === "opt", true, "poison"),
    ...aims(symbols.length === 0 && openTypes.length > 0, false, "poison or undef"),
  ];
}

/** Repairs by a precondition, up to the first kind that keeps a fair share. The rest only serve if nothing else does. */
export async function preconditionRepairs(search: Search, hasOthers: boolean): Promise<Suggestion[]> {
  const { rule } = search;
  let lastResort: { share: number; suggestions: Suggestion[] } | undefined;
  for (const aim of aimsFor(rule)) {
    if (search.isOver) break;
    const suggestions: Suggestion[] = [];
    let best = 0;
    for (const { proof, condition, edits, strength, share, isBounded } of await learnPreconditions(search, rule, aim)) {
      if (aim.withInputs && (await pinsAnInput(search, proof))) continue;
      const kinds = ["precondition", ...new Set(edits.map((edit) => edit.kind)), ...(isBounded ? ["width-bound"] : [])];
      const clauses = [clauseFor(rule, condition), summaryOf(edits)].filter(Boolean).join(", and ");
      suggestions.push(search.suggestion(kinds.join("+"), `${clauses}. ${strength}`, proof));
      best = Math.max(best, /^width\(\S+\) == 1$/.test(printCondition(condition)) ? 0 : share);
    }
    if (best >= fairShare) return suggestions;
    if (suggestions.length > 0 && best > (lastResort?.share ?? -1)) lastResort = { share: best, suggestions };
  }
  return hasOthers ? [] : (lastResort?.suggestions ?? []);
}
