import { InputProblem, type Position } from "../ir/position";
import type { Entry } from "../ir/rule";

/** The entry for a caught `InputProblem`, placed at `fallback` if it names no place. Anything else is thrown on. */
export function problemEntry(caught: unknown, name: string, fallback: Position): Entry {
  if (!(caught instanceof InputProblem)) throw caught;
  return { kind: "problem", name, verdict: caught.verdict, message: caught.message, at: caught.at ?? fallback };
}
