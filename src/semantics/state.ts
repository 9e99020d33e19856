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

/** Tells whether a path condition plainly follows from this one: it is true, or one of its conjuncts. */
export function consequencesOf(reached: Term): (earlier: Term) => boolean {
  const parts = new Set([reached]);
  let unopened = [reached];
  return (earlier) => {
    if (earlier.op === "const") return earlier.value === 1n;
    // A conjunction is younger than its parts, so the older ones can wait for a later question.
    const waiting: Term[] = [];
    for (const part of unopened) {
      if (part.op !== "and") continue;
      if (part.id <= earlier.id) waiting.push(part);
      else for (const arg of part.args) if (parts.size < parts.add(arg).size) unopened.push(arg);
    }
    unopened = waiting;
    return parts.has(earlier);
  };
}

export const implies = (reached: Term, earlier: Term): boolean => consequencesOf(reached)(earlier);
