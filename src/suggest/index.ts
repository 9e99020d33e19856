import type { CheckHooks, CheckOptions } from "../check/options";
import type { Result, Suggestion } from "../check/result";
import { unsupported } from "../ir/position";
import type { Rule } from "../ir/rule";
import { instructionsOf } from "../ir/walk";
import { generalizations } from "./generalize";
import { improvements } from "./improve";
import { preconditionRepairs } from "./precondition";
import type { SuggestHooks, SuggestOptions } from "./options";
import { editRepairs, firstRepair } from "./repair";
import { Search } from "./search";
import { testFile } from "./tests/file";
import { ruleOf } from "./text";

/** The queries that a repair may cost when none was asked for. Open types take one or more for each typing. */
const quickQueries = { closed: 30, open: 400 };
/** The clock only backs up the count of queries. */
const quickSeconds = 2;

/** In instructions. Edits and their cost both grow with a rule, and a whole function is no peephole. */
const mostSize = { quick: 60, asked: 400 };

const sizeOf = ({ source, target }: Rule): number => instructionsOf(source).length + instructionsOf(target).length;

function searchOn(rule: Rule, result: Result, options: SuggestOptions, signal?: AbortSignal): Search {
  if (sizeOf(rule) > mostSize.asked) unsupported(`the rule has more than ${mostSize.asked} instructions`);
  return new Search(rule, result, options, options.suggestTimeout, { signal });
}

/** The rule that the result is about. */
const checkedRule = (rule: Rule, { lifted }: Result): Rule => (lifted && ruleOf(lifted, "opt")) || rule;

/** A repair by one flag, `freeze` or `canonicalize`, if a little work finds one. */
export async function quickRepairs(
  rule: Rule,
  result: Result,
  options: CheckOptions,
  { signal }: CheckHooks = {},
): Promise<Suggestion[]> {
  if (result.verdict !== "refuted" || !result.counterexample || rule.expectRefuted || sizeOf(rule) > mostSize.quick)
    return [];
  const hooks = { signal, allowance: { queries: rule.openTypes.length > 0 ? quickQueries.open : quickQueries.closed } };
  const seconds = Math.min(quickSeconds, options.timeout - result.ms / 1000);
  const search = new Search(checkedRule(rule, result), result, options, seconds, hooks);
  const repair = await firstRepair(search, result.counterexample);
  return repair ? [repair] : [];
}

/**
 * Best first: repairs for a refuted rule, and for a proved one improvements or generalisations, as the options ask.
 * Throws an `InputProblem` if the rule is too large.
 */
export async function suggest(
  rule: Rule,
  result: Result,
  options: SuggestOptions,
  { signal, onStage }: SuggestHooks = {},
): Promise<Suggestion[]> {
  if (result.verdict !== "refuted" && result.verdict !== "proved") return [];
  const search = searchOn(checkedRule(rule, result), result, options, signal);
  const found: Suggestion[] = [];
  if (result.verdict === "refuted") {
    onStage?.("trying flags and freezes");
    for await (const each of editRepairs(search)) found.push(each);
    onStage?.("learning a precondition");
    // With a repair in hand, one more is not worth a long wait.
    const rest = found.length > 0 ? search.about(search.rule, 0.35) : search;
    return [...found, ...(await preconditionRepairs(rest, found.length > 0))];
  }
  if (options.suggest) {
    onStage?.("looking for improvements");
    found.push(...(await improvements(search)));
  }
  if (options.generalize) {
    onStage?.("generalizing");
    found.push(...(await generalizations(search)));
  }
  return found;
}

/** An InstCombine test file for a proved rule. Throws an `InputProblem` if LLVM IR cannot say what the rule does. */
export async function emitTests(
  rule: Rule,
  result: Result,
  options: SuggestOptions,
  { signal, onStage }: SuggestHooks = {},
): Promise<string> {
  onStage?.("writing tests");
  return testFile(searchOn(rule, result, options, signal));
}
