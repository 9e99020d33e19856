import type { Result } from "../check/result";
import type { Input } from "./inputs";
import type { Settings } from "./settings";

/** The cells of a worker's `doing`, and the value that they hold when there is no input or no task. */
export const [inputCell, taskCell, none] = [0, 1, -1];

export interface WorkerSetup {
  readonly inputs: readonly Input[];
  readonly settings: Settings;
  /** The cells of the `Board`. */
  readonly board: Int32Array;
  /** Shared, so that it can be read while the worker hangs or after it died. */
  readonly doing: Int32Array;
}

/** Enough of a task to report it if its worker is lost. */
export type Label = Pick<Result, "file" | "name" | "at" | "expectRefuted">;

export type WorkerMessage =
  | { readonly kind: "opened"; readonly input: number; readonly labels: readonly Label[] }
  | { readonly kind: "result"; readonly input: number; readonly task: number; readonly result: Result }
  | { readonly kind: "query"; readonly name: string; readonly smtlib: string }
  | { readonly kind: "warning"; readonly text: string };
