import type { Suggestion } from "../../check/result";
import { variantsOf } from "../../check/variants";
import type { Condition, Rule } from "../../ir/rule";
import { typeName } from "../../ir/types";
import { joined } from "../../rules/opt/conditions";
import { printCondition } from "../../rules/opt/print";
import { withAssumptions } from "../assume";
import { applyAll, type Edit } from "../edits";
import { fewestOf, harmlessEdits, pinsAnInput, summaryOf } from "../repair";
import { mapValue } from "../rewriting";
import type { Proof, Search } from "../search";
import { conjunctsOf, mapTests } from "../values";
import { conditionOf, costOf, Learner, type Formula } from "./learner";
import type { Aim } from "./stage";

const attempts = 4;
/** Beside a formula that costs more than this, its first alternative is offered too. */
const longCost = 9;

/** The rule with one more precondition. */
export function requiring(rule: Rule, condition: Condition): Rule {
  if (rule.language === "ll" && rule.symbols.length === 0) return { ...rule, source: withAssumptions(rule, condition) };
  // The printer would give a name to a value that is one object in two places.
  const copy = mapTests(condition, (value) => mapValue(value, (part) => ("value" in part ? { ...part } : undefined)));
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

async function proved(search: Search, learner: Learner, rule: Rule, formula: Formula): Promise<Learnt | undefined> {
  const condition = conditionOf(formula);
  const narrowed = requiring(rule, condition);
  const edits = (await search.passesScreen(narrowed))
    ? []
    : await fewestOf(
        search,
        narrowed,
        harmlessEdits(rule).filter(({ kind }) => kind === "freeze"),
      );
  const proof = edits && (await search.prove(applyAll(narrowed, edits)));
  if (!proof) return undefined;
  const share = learner.shareOf(formula);
  return { proof, condition, edits, share, strength: await strengthOf(learner, rule, formula, share) };
}

/** The weakest precondition that is found and proved for the rule, after a shorter one if it is long. */
export async function learnPreconditions(search: Search, rule: Rule, aim: Aim): Promise<Learnt[]> {
  const variants = variantsOf(rule).map((each) => each.rule);
  let failing = variants[0];
  for (const variant of variants.length > 1 ? variants : [])
    if (!(await search.passesScreen(variant))) failing = variant;
  const learner = new Learner(search, failing, aim);
  for (let attempt = 0; attempt < attempts; attempt++) {
    const formula = await learner.learn(0.4);
    if (!formula) break;
    const known = search.telling.length;
    const [main] = formula.map((atoms) => [atoms]).sort((a, b) => learner.shareOf(b) - learner.shareOf(a));
    const short = formula.length > 1 ? await proved(search, learner, rule, main) : undefined;
    const full = search.telling.length === known ? await proved(search, learner, rule, formula) : undefined;
    if (full) return short && costOf(formula) > longCost && short.share >= 0.5 ? [short, full] : [full];
    if (search.telling.length === known || attempt === attempts - 1) return short ? [short] : [];
  }
  return [];
}

/** Repairs by a precondition: on constants and widths if that will do, and else on what is known of the inputs. */
export async function* preconditionRepairs(search: Search): AsyncGenerator<Suggestion> {
  const { rule } = search;
  const aims: Aim[] = [
    ...(rule.symbols.length + rule.openTypes.length > 0 ? [{ withInputs: false, withUndef: true }] : []),
    ...(rule.source.parameters.length > 0 ? [{ withInputs: true, withUndef: false }] : []),
    ...(rule.symbols.length > 0 ? [{ withInputs: false, withUndef: false }] : []),
  ];
  let hasFound = false;
  for (const aim of aims) {
    if (search.isOver || (hasFound && !aim.withInputs)) return;
    for (const { proof, condition, edits, strength } of await learnPreconditions(search, rule, aim)) {
      if (aim.withInputs && (await pinsAnInput(search, proof))) continue;
      const kind = ["precondition", ...new Set(edits.map((edit) => edit.kind))].join("+");
      const clauses = [clauseFor(rule, condition), summaryOf(edits)].filter(Boolean).join(", and ");
      yield search.suggestion(kind, `${clauses}. ${strength}`, proof);
      hasFound = true;
    }
    if (hasFound && rule.symbols.length > 0) return;
  }
}
