import type { CheckHooks, CheckOptions } from "../check/options";
import type { Result, Suggestion } from "../check/result";
import type { Rule } from "../ir/rule";
import { preconditionRepairs } from "./precondition";
import { editRepairs, firstRepair } from "./repair";
import { Search } from "./search";
import { ruleOf } from "./text";

export interface SuggestOptions extends CheckOptions {
  /** Seconds for the whole search on one rule. */
  readonly suggestTimeout: number;
}

export interface SuggestHooks extends CheckHooks {
  /** Called as each stage of the search begins. */
  readonly onStage?: (stage: string) => void;
}

/** The queries that a repair may cost when none was asked for. */
const quickQueries = 400;
/** The clock only backs up the count of queries. */
const quickSeconds = 2;

/** The rule that the result is about. */
const checkedRule = (rule: Rule, { lifted }: Result): Rule => (lifted && ruleOf(lifted, "opt")) || rule;

/** A repair by one flag, `freeze` or `canonicalize`, if a little work finds one. */
export async function quickRepairs(
  rule: Rule,
  result: Result,
  options: CheckOptions,
  { signal }: CheckHooks = {},
): Promise<Suggestion[]> {
  if (result.verdict !== "refuted" || !result.counterexample || rule.expectRefuted) return [];
  const hooks = { signal, allowance: { queries: quickQueries } };
  const seconds = Math.min(quickSeconds, options.timeout - result.ms / 1000);
  const search = new Search(checkedRule(rule, result), result, options, seconds, hooks);
  const repair = await firstRepair(search, result.counterexample);
  return repair ? [repair] : [];
}

/** Repairs for a refuted rule, or improvements to a proved one, best first. */
export async function suggest(
  rule: Rule,
  result: Result,
  options: SuggestOptions,
  { signal, onStage }: SuggestHooks = {},
): Promise<Suggestion[]> {
  if (result.verdict !== "refuted") return [];
  const search = new Search(checkedRule(rule, result), result, options, options.suggestTimeout, { signal });
  const found: Suggestion[] = [];
  onStage?.("trying flags and freezes");
  for await (const each of editRepairs(search)) found.push(each);
  onStage?.("learning a precondition");
  return [...found, ...(await preconditionRepairs(search, found.length > 0))];
}
