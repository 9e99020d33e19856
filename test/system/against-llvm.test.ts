import { expect, test } from "vitest";
import { againstLlvm, variants } from "../../fuzz/llvm/instructions";
import { againstOptimizer } from "../../fuzz/llvm/optimizer";

test("every entry of the table allows what opt folds and lli computes", { timeout: 600_000 }, async () => {
  let missing = variants.map(({ key, variant }) => `${key} ${variant}`.trim());
  // A round can miss an entry, where all its inputs are undefined behaviour or its types crash the code generator.
  for (let seed = 1; seed <= 4 && missing.length > 0; seed++) {
    const { faults, exercised } = await againstLlvm(seed);
    expect(faults).toEqual([]);
    missing = missing.filter((each) => !exercised.has(each));
  }
  expect(missing).toEqual([]);
});

test("what InstCombine makes of random functions is proved", async () => {
  const { findings, counts } = await againstOptimizer(1, 120);
  expect(findings).toEqual([]);
  expect(counts["optimized proved"]).toBeGreaterThan(100);
});
