// Generates rules and compares each verdict with the brute-force oracle's. An interrupt ends it with the counts so far.
// Usage: tsx fuzz/rules.ts [COUNT] [SEED]
import { setImmediate } from "node:timers/promises";
import { isFault, trial } from "../test/support/campaign";
import { kinds, type Kind } from "../test/support/oracle/generate";

const [count = 1_000_000, seed = 1] = process.argv.slice(2).map(Number);
/** These aim at the matching of the source's choices, and cost a fraction of the others, so they get more turns. */
const cheap: Kind[] = ["undef", "choices", "vectors", "registers", "integers", "branches"];
const names = [...Object.keys(kinds), ...cheap, ...cheap, ...cheap, ...cheap] as Kind[];
/** A prime, so that Z3 meets every kind. */
const z3Interval = 1009;

const byKind: Record<string, Record<string, number>> = {};
const byEngine: Record<string, Record<string, number>> = {};
let isStopped = false;
for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => (isStopped = true));

let done = 0;
for (; done < count && !isStopped; done++) {
  const kind = names[done % names.length];
  const result = await trial(kind, seed + done, (done + 1) % z3Interval === 0 ? "z3" : undefined);
  for (const row of [(byKind[kind] ??= {}), (byEngine[result.engine] ??= {})]) {
    const columns = ["rules", result.outcome, ...(result.outcome === "proved" && result.certain ? ["exhaustive"] : [])];
    for (const column of columns) row[column] = (row[column] ?? 0) + 1;
  }
  if (isFault(result)) process.exitCode = 1;
  if (isFault(result) || result.outcome === "unconfirmed") console.log(`; ${result.outcome}\n${result.report}\n`);
  if (done % 100 === 0) await setImmediate();
}
console.table(byKind);
console.table(byEngine);
console.log(`${done} rules from seed ${seed}`);
