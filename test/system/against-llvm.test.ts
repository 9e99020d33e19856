import { expect, test } from "vitest";
import { againstLlvm, entries } from "../../fuzz/llvm/instructions";
import { againstOptimizer } from "../../fuzz/llvm/optimizer";
import { optimize } from "../../fuzz/llvm/tools";
import { layoutOfTriple } from "../../src/rules/ll/triples";

test(
  "every entry of the table, and every C function, allows what opt folds and lli computes",
  { timeout: 600_000 },
  async () => {
    let missing = entries;
    // A round can miss an entry, where all its inputs are undefined behaviour or its types crash the code generator.
    for (let seed = 1; seed <= 4 && missing.length > 0; seed++) {
      const { faults, exercised } = await againstLlvm(seed);
      expect(faults).toEqual([]);
      missing = missing.filter((each) => !exercised.has(each));
    }
    expect(missing).toEqual([]);
  },
);

test("what InstCombine makes of random functions is proved", async () => {
  const { findings, counts } = await againstOptimizer(1, 120);
  expect(findings).toEqual([]);
  expect(counts["optimized proved"]).toBeGreaterThan(100);
});

const triples = `x86_64 x86_64-pc-windows-msvc x86_64-apple-macosx amd64-unknown-freebsd i386 i686-pc-linux-gnu aarch64
  aarch64-linux-android arm64-apple-darwin arm64e-apple-ios arm-none-eabi armv7-linux-gnueabihf
  thumbv8.1m.main-none-eabi riscv64 riscv32-unknown-elf powerpc64le-linux wasm32-unknown-wasi nvptx64-nvidia-cuda avr
  msp430 amdgcn-amd-amdhsa unknown`;

test.each(triples.split(/\s+/))("%s implies the layout that opt gives it", (triple) => {
  const essentials = (layout = "") =>
    layout
      .split("-")
      .filter((part) => /^([eEpifvaF]|ni)/.test(part))
      .sort();
  const given = /datalayout = "(.*)"/.exec(optimize(`target triple = "${triple}"`, "verify"))?.[1];
  expect(essentials(layoutOfTriple(triple))).toEqual(essentials(given));
});
