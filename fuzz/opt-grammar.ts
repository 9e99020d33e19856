// Runs the test of mutated `.opt` rules for longer.
// Usage: tsx fuzz/opt-grammar.ts [COUNT] [SEED]
import { startVitest } from "vitest/node";

[process.env.FUZZ_RUNS = "200000", process.env.FUZZ_SEED = "1"] = process.argv.slice(2);
await startVitest("test", ["test/rules/opt/fuzz.test.ts"], { watch: false });
