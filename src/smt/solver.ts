import type { Model } from "./model";
import type { Term } from "./term";
import type { Terms } from "./terms";

/** The rungs of the ladder, cheapest first. */
export const engines = ["terms", "testing", "abstraction", "diagrams", "sat", "enumeration", "z3"] as const;
export type Engine = (typeof engines)[number];

/** Is there a value for each variable and function that makes the formula true? */
export interface Query {
  readonly t: Terms;
  readonly formula: Term;
  /** Variables for all of whose values the formula must be true. They may occur under `apply`. */
  readonly forall?: readonly Term[];
}

export type Answer =
  | { readonly status: "unsat"; readonly engine: Engine }
  | { readonly status: "sat"; readonly engine: Engine; readonly model: Model }
  | { readonly status: "unknown"; readonly reason: string };

export interface SolveOptions {
  /** On the clock of `performance.now()`. */
  readonly deadline: number;
  readonly signal?: AbortSignal;
  /** The rungs that may be used; by default all. */
  readonly engines?: readonly Engine[];
  /** Bounds the work whatever the clock says: queries draw on it, and none goes past the cheap rungs. */
  readonly allowance?: { queries: number };
  /** A native SMT-LIB solver to run in place of the packaged Z3. */
  readonly solverPath?: string;
  /** Receives the SMT-LIB text of each query that reaches the last rung. */
  readonly onQuery?: (smtlib: string) => void;
}
