// Checks InstCombine on random functions. Given the path of alive-tv, it also compares verdicts on mutants.
// Usage: tsx fuzz/llvm-optimizer.ts [COUNT] [SEED] [PEER]
import { againstOptimizer } from "./llvm/optimizer";

const batch = 120;
const [count = 6000, seed = 1] = process.argv.slice(2, 4).map(Number);
const total: Record<string, number> = { findings: 0 };
for (let done = 0; done < count; done += batch) {
  const { findings, counts } = await againstOptimizer(
    seed + done / batch,
    Math.min(batch, count - done),
    process.argv[4],
  );
  for (const finding of findings) console.log(`; ${++total.findings}\n${finding}`);
  for (const [key, more] of Object.entries(counts)) total[key] = (total[key] ?? 0) + more;
}
console.log(total);
process.exitCode = total.findings > 0 ? 1 : 0;
