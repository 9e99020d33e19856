// Compares the instruction table with what opt-22 folds and lli-22 computes.
// Usage: tsx fuzz/llvm-instructions.ts [ROUNDS] [SEED]
import { againstLlvm } from "./llvm/instructions";

const [rounds = 20, seed = 1] = process.argv.slice(2).map(Number);
const total = { cases: 0, folded: 0, computed: 0, faults: 0 };
for (let round = 0; round < rounds; round++) {
  const { faults, counts } = await againstLlvm(seed + round);
  for (const fault of faults) console.log(`${++total.faults}. ${fault}`);
  for (const key of ["cases", "folded", "computed"] as const) total[key] += counts[key];
}
console.log(total);
process.exitCode = total.faults > 0 ? 1 : 0;
