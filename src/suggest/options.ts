import type { CheckHooks, CheckOptions } from "../check/options";

export interface SuggestOptions extends CheckOptions {
  /** Search for repairs to a refuted rule, and for improvements to a proved one. */
  readonly suggest: boolean;
  /** Search for a form of a proved rule with symbolic constants. */
  readonly generalize: boolean;
  /** Seconds for the whole search on one rule. */
  readonly suggestTimeout: number;
}

export const stages = [
  "trying flags and freezes",
  "learning a precondition",
  "looking for improvements",
  "generalizing",
  "writing tests",
] as const;
export type SearchStage = (typeof stages)[number];

export interface SuggestHooks extends CheckHooks {
  /** Called as each stage of the search begins. */
  readonly onStage?: (stage: SearchStage) => void;
}
