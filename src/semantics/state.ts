import type { Term } from "../smt/term";
import type { Terms } from "../smt/terms";
import { selectAmong } from "./values";

/** What an execution carries from one instruction to the next, apart from its registers. */
export interface State {
  readonly reached: Term;
  /** How many calls with effects it has made. */
  readonly calls: Term;
}

export const callNumberWidth = 16;

export const initialState = (t: Terms): State => ({ reached: t.true, calls: t.zero(callNumberWidth) });

/** Joins states that exclude each other. */
export function mergeStates(t: Terms, states: readonly State[]): State {
  if (states.length === 1) return states[0];
  const options = states.map((state) => ({ when: state.reached, state }));
  return {
    reached: t.any(states.map((state) => state.reached)),
    calls: selectAmong(
      options,
      ({ state }) => state.calls,
      (when, a, b) => t.ite(when, a, b),
    ),
  };
}

/** Whether one path condition plainly follows from another: it is true, or one of its conjuncts. */
export function implies(reached: Term, earlier: Term): boolean {
  if (earlier.op === "const") return earlier.value === 1n;
  const parts = new Set([reached]);
  for (const part of parts) if (part.op === "and" && part.id > earlier.id) parts.add(part.args[0]).add(part.args[1]);
  return parts.has(earlier);
}
