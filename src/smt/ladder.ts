import { pause } from "./budget";
import { Model } from "./model";
import type { Problem } from "./problem";
import type { Answer, Engine, SolveOptions } from "./solver";

/** A method and its budget: rounds of testing, diagram steps, watches visited or words computed. */
export type Rung = readonly [method: "testing" | "diagrams" | "cases" | "sat" | "enumeration", budget: number];

/** Enough for most queries, and about a millisecond for the others. */
export const quickRungs: readonly Rung[] = [
  ["diagrams", 4_000],
  ["testing", 32],
];

export const cheapRungs: readonly Rung[] = [
  ["diagrams", 30_000],
  ["testing", 200],
  ["cases", 400_000],
  ["sat", 300_000],
];

export const costlyRungs: readonly Rung[] = [
  ["enumeration", 10_000_000],
  ["diagrams", 400_000],
  ["cases", 10_000_000],
  ["testing", 1_000],
  ["sat", 5_000_000],
  ["enumeration", 500_000_000],
  ["diagrams", 2_000_000],
  ["sat", 20_000_000],
];

export const allows = (options: SolveOptions, engine: Engine): boolean => options.engines?.includes(engine) ?? true;

/** Tries the rungs in turn. Of these methods, only plain diagrams understand quantifiers. */
export async function climb(
  problem: Problem,
  rungs: readonly Rung[],
  options: SolveOptions,
): Promise<Answer | undefined> {
  for (const [method, budget] of rungs) {
    const engine = method === "cases" ? "diagrams" : method;
    if (!allows(options, engine) || (problem.forall.length > 0 && method !== "diagrams")) continue;
    if (rungs === costlyRungs) await pause(options);
    const outcome = await problem[method](budget);
    if (outcome === "unsat") return { status: "unsat", engine };
    if (outcome) return { status: "sat", engine, model: new Model(outcome) };
  }
  return undefined;
}

/** Spends at most some tens of milliseconds on a formula without functions. */
export function decideCheaply(problem: Problem, options: SolveOptions): Promise<Answer | undefined> {
  return climb(problem, [...quickRungs, ...cheapRungs], options);
}
