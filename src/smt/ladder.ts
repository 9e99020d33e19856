import { Model } from "./model";
import type { Problem } from "./problem";
import type { Answer, Engine, SolveOptions } from "./solver";

/** A method and its budget: rounds of testing, diagram steps, watches visited or words computed. */
export type Rung = readonly [
  method: "testing" | "diagrams" | "cases" | "sat" | "narrowed" | "enumeration",
  budget: number,
];

/** Enough for most queries, and about a millisecond for the others. */
export const firstRungs: readonly Rung[] = [
  ["diagrams", 8_000],
  ["testing", 24],
  ["narrowed", 60_000],
];

/** What follows, in stages that each cost some five times the one before. */
export const stages: readonly (readonly Rung[])[] = [
  [
    ["diagrams", 40_000],
    ["testing", 100],
    ["cases", 50_000],
    ["sat", 200_000],
  ],
  [
    ["enumeration", 2_000_000],
    ["cases", 300_000],
    ["sat", 1_000_000],
    ["diagrams", 200_000],
  ],
  [
    ["testing", 1_000],
    ["enumeration", 30_000_000],
    ["cases", 2_000_000],
    ["sat", 4_000_000],
    ["diagrams", 600_000],
  ],
  [
    ["enumeration", 500_000_000],
    ["cases", 10_000_000],
    ["sat", 15_000_000],
    ["diagrams", 2_000_000],
  ],
];

export const allows = (options: SolveOptions, engine: Engine): boolean => options.engines?.includes(engine) ?? true;

/** Tries the rungs in turn. Of these methods, only plain diagrams understand quantifiers. */
export async function climb(
  problem: Problem,
  rungs: readonly Rung[],
  options: SolveOptions,
): Promise<Answer | undefined> {
  for (const [method, budget] of rungs) {
    const engine = method === "cases" ? "diagrams" : method === "narrowed" ? "sat" : method;
    if (!allows(options, engine) || (problem.forall.length > 0 && method !== "diagrams")) continue;
    const outcome = await problem[method](budget);
    if (outcome === "unsat") return { status: "unsat", engine };
    if (outcome) return { status: "sat", engine, model: new Model(outcome) };
  }
  return undefined;
}
