import fc from "fast-check";
import { expect, test } from "vitest";
import { crashOf } from "../../../fuzz/grammar/crash";
import { printOptRule } from "../../../src/rules/opt/print";
import { readRules } from "../../../src/rules/read";
import { instructions } from "../../../src/semantics/instructions";
import { library, ruleOf, samples } from "./support";

const piecesOf = (text) => text.match(/[%@]?[\w.]+|=>|\s+|./g);
const rules = library
  .flatMap(({ text }) => text.replace(/^;.*\n/gm, "").split("\n\n"))
  .filter((text) => text.includes("=>"));
const words = [...new Set(samples.flatMap(piecesOf))];

const piece = fc.oneof(
  { arbitrary: fc.constantFrom(...words), weight: 6 },
  fc.constantFrom(...Object.keys(instructions)),
  fc.constantFrom("constructor", "__proto__", "\\", "void", "i0", "1e99999", "0x", "\n", "é", '"', "{}", "[]", "<>"),
);
const edits = fc.array(fc.record({ place: fc.nat(), removed: fc.nat(2), added: fc.array(piece, { maxLength: 2 }) }), {
  minLength: 1,
  maxLength: 2,
});

const checkedEvery = process.env.FUZZ_RUNS ? 1 : 5;

test("a mutated rule gives a placed problem, or a rule that can be printed and checked", async () => {
  const seen = { rule: 0, problem: 0 };
  const property = fc.asyncProperty(
    fc.oneof(fc.constantFrom(...samples), fc.constantFrom(...rules)),
    edits,
    async (original, changes) => {
      const pieces = piecesOf(original);
      for (const { place, removed, added } of changes) pieces.splice(place % pieces.length, removed, ...added);
      const text = pieces.join("");
      for (const entry of readRules({ path: "fuzz.opt", text })) {
        seen[entry.kind]++;
        if (entry.kind === "problem") {
          expect(entry.at.column).toBeLessThanOrEqual(text.split("\n")[entry.at.line - 1].length + 1);
          continue;
        }
        const printed = printOptRule(entry.rule);
        expect(printOptRule(ruleOf(printed))).toBe(printed);
        if (seen.rule % checkedEvery === 0) expect(await crashOf(entry)).toBeUndefined();
      }
    },
  );
  await fc.assert(property, {
    seed: Number(process.env.FUZZ_SEED ?? 1),
    numRuns: Number(process.env.FUZZ_RUNS ?? 4000),
  });
  expect(Math.min(seen.rule, seen.problem)).toBeGreaterThan(200);
}, 600_000);
