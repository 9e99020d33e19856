import type { Result, Verdict } from "../check/result";

/** A verdict, seen together with what the rule expects. */
export const outcomes = {
  proved: { status: 0, label: "proved" },
  expected: { status: 0, label: "refuted as expected" },
  refuted: { status: 1, label: "refuted" },
  unexpected: { status: 1, label: "proved against expectation" },
  error: { status: 2, label: "error" },
  unknown: { status: 3, label: "unknown" },
  unsupported: { status: 3, label: "unsupported" },
} as const satisfies Record<Verdict | "expected" | "unexpected", unknown>;
export type Outcome = keyof typeof outcomes;

export function outcomeOf({ verdict, expectRefuted }: Result): Outcome {
  if (expectRefuted && verdict === "refuted") return "expected";
  return expectRefuted && verdict === "proved" ? "unexpected" : verdict;
}

export const statusOf = (result: Result): number => outcomes[outcomeOf(result)].status;

/** The lowest nonzero status among the results, and 2 if there are none. */
export function exitStatus(results: readonly Result[]): number {
  if (results.length === 0) return 2;
  const statuses = new Set(results.map(statusOf));
  return [1, 2, 3].find((status) => statuses.has(status)) ?? 0;
}

/** The outcomes that occur, with how often. */
export function tally(results: readonly Result[]): [Outcome, number][] {
  const found = results.map(outcomeOf);
  return (Object.keys(outcomes) as Outcome[])
    .map((outcome): [Outcome, number] => [outcome, found.filter((other) => other === outcome).length])
    .filter(([, count]) => count > 0);
}

export function countText(outcome: Outcome, count: number): string {
  return `${count} ${outcomes[outcome].label}${outcome === "error" && count > 1 ? "s" : ""}`;
}

export interface Run {
  readonly results: readonly Result[];
  /** The run was stopped, so some rules have no result. */
  readonly interrupted?: boolean;
}

export function summaryText({ results, interrupted }: Run, show = countText): string {
  const counts = tally(results).map(([outcome, count]) => show(outcome, count));
  return `${interrupted ? "Interrupted: " : ""}${counts.join(", ") || "nothing checked"}`;
}
