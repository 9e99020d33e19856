import type { MinnumSetting } from "../ir/rule";
import type { Engine, SolveOptions } from "../smt/solver";

export type UndefMode = "any" | "whole" | "none";

/** Plain data, so that it can be sent to a worker and hashed for a cache. */
export interface CheckOptions {
  /** Seconds for one rule, all its typings together. */
  readonly timeout: number;
  readonly undef: UndefMode;
  /** Whether an input may be poison. */
  readonly poisonInputs: boolean;
  /** The integer widths to try for open types. Without it: every width if that can be proved, else 1 to 64 or more. */
  readonly widths?: readonly number[];
  /** Compare only the root of an `.opt` rule. */
  readonly rootOnly: boolean;
  /** A rule's own `Minnum:` header wins. By default canonical in `.opt` and langref in `.ll`. */
  readonly minnum?: MinnumSetting;
  /** Also check that the source refines the target. */
  readonly bidirectional: boolean;
  /** A source that is always UB is an `error`. */
  readonly failSourceUb: boolean;
  /** Check the rule with its integer types left open. */
  readonly allWidths: boolean;
  /** How many times each loop may go round. */
  readonly sourceUnroll: number;
  readonly targetUnroll: number;
  /** Prove each proved rule again with Z3 alone and no rewriting. */
  readonly crossCheck: boolean;
  /** Leave out the widths at which a refuted rule holds, for a caller that only wants the verdict. */
  readonly skipProfile?: boolean;
  readonly solverPath?: string;
  /** The rungs that may be used; by default all. */
  readonly engines?: readonly Engine[];
}

export const defaultOptions: CheckOptions = {
  timeout: 10,
  undef: "any",
  poisonInputs: true,
  rootOnly: false,
  bidirectional: false,
  failSourceUb: false,
  allWidths: false,
  sourceUnroll: 4,
  targetUnroll: 4,
  crossCheck: false,
};

/** The parts of a check's surroundings that are not data. */
export interface CheckHooks {
  readonly signal?: AbortSignal;
  readonly allowance?: SolveOptions["allowance"];
  /** Receives the SMT-LIB text of each query that reaches the last rung. */
  readonly onQuery?: (smtlib: string) => void;
}
