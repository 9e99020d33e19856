import type { Result } from "../check/result";
import type { Position } from "../ir/position";
import { outcomeOf } from "./outcome";

export const placeText = ({ file, line, column }: Position): string => `${file}:${line}:${column}`;

/** A problem with a whole file has no name of its own. */
export const titleOf = (result: Result): string => result.name || result.file;

/** Spells out the characters that a terminal would obey or that XML cannot hold, line breaks included. */
export function printable(text: string): string {
  return text.replace(/[\p{Cc}\p{Cs}\u2028-\u202e\u2066-\u2069\ufffe\uffff]/gu, (character) =>
    character === "\t" ? " " : `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** The one sentence that goes with a verdict. */
export function reasonOf(result: Result): string {
  if (outcomeOf(result) === "unexpected") return "This rule is marked `Expect: refuted`, but it holds.";
  return result.counterexample?.summary ?? result.message ?? result.scope ?? "";
}

/** What qualifies a verdict, a sentence each. */
export function remarksOf(result: Result): string[] {
  const { widthProfile: profile, licences, scope } = result;
  return [
    result.verdict === "unknown" && scope && `Proved so far: ${scope}.`,
    profile && `Widths: ${profile.summary} (${profile.proved ? "proved for all widths" : "among those tried"}).`,
    licences?.length && `Licences used: ${licences.join(", ")}.`,
    result.minnum &&
      (result.minnum === "canonical"
        ? "minnum and maxnum return a canonicalized value here (Minnum: canonical)."
        : "minnum and maxnum follow LangRef here (Minnum: langref)."),
    ...result.notes,
    result.suggestions?.length === 0 && "The search found nothing to suggest.",
  ].filter((remark) => typeof remark === "string" && remark !== "") as string[];
}
