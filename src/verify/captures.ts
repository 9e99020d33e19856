import type { Result } from "../check/result";
import type { Rule } from "../ir/rule";

const remedy = "regenerate the lines with --version 5, which writes the signature";

/** A capture's name may be left over from an earlier run of the script, and then a counterexample shows nothing. */
export function weighCaptureNames(result: Result, { captureNames }: Rule): Result {
  const noting = (note: string): Result => ({
    ...result,
    notes: [...result.notes, `${note}; if in doubt, ${remedy}.`],
  });
  if (result.verdict === "proved" && captureNames === "outdated") {
    return noting("Some captures have outdated names, so their parameters were guessed");
  }
  if (result.verdict !== "refuted" || captureNames === undefined) return result;
  if (captureNames === "current") return noting("Captures were matched to parameters by name");
  const message = `the CHECK lines fail as they were read, but some captures have outdated names; ${remedy}`;
  return { ...result, verdict: "unknown", counterexample: undefined, message };
}
