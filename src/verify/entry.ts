import { checkEntry } from "../check/check";
import type { Result } from "../check/result";
import type { Entry } from "../ir/rule";
import { quickRepairs, suggest } from "../suggest";
import type { VerifyHooks, VerifyOptions } from "./options";

/** All that the command, the library and the playground do with one rule. It throws only when aborted. */
export async function verifyEntry(entry: Entry, options: VerifyOptions, hooks: VerifyHooks = {}): Promise<Result> {
  const result = await checkEntry(entry, options, hooks);
  if (entry.kind !== "rule" || !(options.suggest || result.verdict === "refuted")) return result;
  hooks.onVerdict?.(result);
  const start = performance.now();
  let advice: Partial<Result>;
  try {
    const suggestions = await (options.suggest ? suggest : quickRepairs)(entry.rule, result, options, hooks);
    advice = suggestions.length > 0 || options.suggest ? { suggestions } : {};
  } catch (problem) {
    // The verdict stands, whatever becomes of the search.
    hooks.signal?.throwIfAborted();
    advice = { notes: [...result.notes, `The search for suggestions failed: ${(problem as Error).message}`] };
  }
  return { ...result, ...advice, ms: result.ms + performance.now() - start };
}
