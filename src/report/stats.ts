import type { Result } from "../check/result";
import { printable, titleOf } from "./wording";

const slowestShown = 5;

/** Which rung decided how much, and where the time went. */
export function statsText(results: readonly Result[]): string {
  const rungs = new Map<string, { queries: number; rules: number }>();
  for (const [engine, count] of results.flatMap((result) => Object.entries(result.engines))) {
    const { queries, rules } = rungs.get(engine) ?? { queries: 0, rules: 0 };
    rungs.set(engine, { queries: queries + count, rules: rules + 1 });
  }
  const row = (name: string, ...cells: (string | number)[]): string =>
    name.padEnd(14) + cells.map((cell) => String(cell).padStart(10)).join("");
  const time = (ms: number): string => `${ms.toFixed(1).padStart(10)} ms`;
  const slowest = results.toSorted((a, b) => b.ms - a.ms).slice(0, slowestShown);
  return [
    row("Rung", "queries", "rules"),
    ...[...rungs].sort(([, a], [, b]) => b.queries - a.queries).map(([name, n]) => row(name, n.queries, n.rules)),
    "",
    `${time(results.reduce((sum, result) => sum + result.ms, 0))}  in all, of which the most went to`,
    ...slowest.map((result) => `${time(result.ms)}  ${printable(titleOf(result))}`),
    "",
  ].join("\n");
}
