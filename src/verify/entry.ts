import { checkEntry } from "../check/check";
import type { Result } from "../check/result";
import { InputProblem } from "../ir/position";
import type { Entry, Rule } from "../ir/rule";
import { emitTests, quickRepairs, suggest } from "../suggest";
import { weighCaptureNames } from "./captures";
import type { VerifyHooks, VerifyOptions } from "./options";

/** What the searches add to a verdict. */
async function adviceOn(
  rule: Rule,
  result: Result,
  options: VerifyOptions,
  hooks: VerifyHooks,
): Promise<Partial<Result>> {
  const isProved = result.verdict === "proved";
  const isAsked = options.suggest || (options.generalize && isProved);
  const suggestions = await (isAsked ? suggest : quickRepairs)(rule, result, options, hooks);
  const advice = isAsked || suggestions.length > 0 ? { suggestions } : {};
  try {
    return {
      ...advice,
      ...(options.emitTests && isProved && { tests: await emitTests(rule, result, options, hooks) }),
    };
  } catch (problem) {
    if (!(problem instanceof InputProblem)) throw problem;
    return { ...advice, notes: [...result.notes, `No tests were written: ${problem.message}.`] };
  }
}

/** All that the command, the library and the playground do with one rule. It throws only when aborted. */
export async function verifyEntry(entry: Entry, options: VerifyOptions, hooks: VerifyHooks = {}): Promise<Result> {
  const checked = await checkEntry(entry, options, hooks);
  const result = entry.kind === "rule" ? weighCaptureNames(checked, entry.rule) : checked;
  const wantsMore = result.verdict === "proved" && (options.suggest || options.generalize || options.emitTests);
  if (entry.kind !== "rule" || !(wantsMore || result.verdict === "refuted")) return result;
  hooks.onVerdict?.(result);
  const start = performance.now();
  let advice: Partial<Result>;
  try {
    advice = await adviceOn(entry.rule, result, options, hooks);
  } catch (problem) {
    // The verdict stands, whatever becomes of the search.
    hooks.signal?.throwIfAborted();
    advice = {
      notes: [
        ...result.notes,
        `The search for suggestions ${problem instanceof InputProblem ? "stopped" : "failed"}: ${(problem as Error).message}`,
      ],
    };
  }
  return { ...result, ...advice, ms: result.ms + performance.now() - start };
}
