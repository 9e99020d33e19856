import { InputProblem, type Position } from "../ir/position";
import type { Entry } from "../ir/rule";

/** The entry for a caught `InputProblem`, placed at `fallback` if it names no place. Anything else is thrown on. */
export function problemEntry(caught: unknown, name: string, fallback: Position): Entry {
  if (!(caught instanceof InputProblem)) throw caught;
  return { kind: "problem", name, verdict: caught.verdict, message: caught.message, at: caught.at ?? fallback };
}

/** Something to check, which is not parsed until it is read. It may turn out to hold any number of entries. */
export interface Listed {
  /** Empty for what belongs to the file as a whole. */
  readonly name: string;
  read(): Entry[];
}

/** One rule, or the problem that reading it throws. */
export function listed(name: string, at: Position, read: () => Entry): Listed {
  return {
    name,
    read: () => {
      try {
        return [read()];
      } catch (caught) {
        return [problemEntry(caught, name, at)];
      }
    },
  };
}
