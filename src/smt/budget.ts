import type { SolveOptions } from "./solver";

/** Thrown when an engine has used the work allowed to it. Not an `Error`, since a stack trace would cost more. */
export const exhausted = Symbol("out of budget");
/** Thrown past the deadline or the allowance, and after the signal. */
export const stopped = Symbol("stopped");

export type Clock = Pick<SolveOptions, "deadline" | "signal">;

export function checkClock({ deadline, signal }: Clock): void {
  if (signal?.aborted || performance.now() >= deadline) throw stopped;
}

/** Takes work from the allowance, if there is one. */
export function draw({ allowance }: SolveOptions, queries: number): void {
  if (allowance && (allowance.queries -= queries) < 0) throw stopped;
}

/** Called between slices of long work. A signal can only fire while the event loop runs. */
export async function pause(clock: Clock): Promise<void> {
  if (clock.signal) await new Promise((resume) => setTimeout(resume));
  checkClock(clock);
}

/** The result of the work, or undefined if its budget ran out. */
export function withinBudget<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (thrown) {
    if (thrown === exhausted) return undefined;
    throw thrown;
  }
}
