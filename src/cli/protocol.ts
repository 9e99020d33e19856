import type { Result } from "../check/result";
import type { Input } from "./inputs";
import type { Settings } from "./settings";

/**
 * The cells of a worker's `doing`. `checks` rises with each parse and each check, `line` is the rule's, and `stage`
 * is that of the search for suggestions.
 */
export const cell = { input: 0, task: 1, checks: 2, line: 3, stage: 4 } as const;
/** In a cell, no input or no task. */
export const none = -1;

export interface WorkerSetup {
  readonly inputs: readonly Input[];
  readonly settings: Settings;
  /** The cells of the `Board`. */
  readonly board: Int32Array;
  /** Shared, so that it can be read while the worker hangs or after it died. */
  readonly doing: Int32Array;
}

/** Enough of a task to report it if its worker is lost. */
export type Label = Pick<Result, "file" | "name">;

export type WorkerMessage =
  | { readonly kind: "opened"; readonly input: number; readonly labels: readonly Label[] }
  | { readonly kind: "done"; readonly input: number; readonly task: number; readonly results: readonly Result[] }
  /** The verdict of the check under way, which stands even if the search for suggestions then goes wrong. */
  | { readonly kind: "verdict"; readonly checks: number; readonly result: Result }
  | { readonly kind: "query"; readonly name: string; readonly smtlib: string }
  | { readonly kind: "warning"; readonly text: string };
