import { expect, test } from "vitest";
import { defaultOptions } from "../../src/check/options";
import { Prover } from "../../src/check/prover";
import { violation } from "../../src/check/refine";
import { settingsFor } from "../../src/check/typing-loop";
import { mirroredGoals } from "../../src/check/witness/goals";
import { encode } from "../../src/semantics/refinement";
import { Terms } from "../../src/smt/terms";
import { enumerate } from "../support/oracle/enumerate";
import { Dice } from "../support/oracle/environment";
import { generate } from "../support/oracle/generate";
import { programText } from "../support/oracle/print";
import { pair } from "../support/pairs";
import { readTinyRule } from "../support/tiny-rules";

/** Only large rules get this witness, so these small ones ask for it. */
async function isProvedByCopying(text) {
  const rule = readTinyRule(text);
  const encoding = encode(new Terms(), rule, {
    ...settingsFor(rule, defaultOptions, []),
    poisonInputs: !text.includes("ptr %q"),
  });
  const formula = violation(encoding, mirroredGoals(encoding, encoding.world.excuses));
  const prover = new Prover({ deadline: performance.now() + 60_000 }).cheap();
  return (await prover.ask({ t: encoding.world.t, formula })).status === "unsat";
}

test.each(["choices", "undef", "branches", "results"])(
  "copying the target proves only right rules: %s",
  async (kind) => {
    let proofs = 0;
    for (let seed = 0; seed < 150; seed++) {
      const program = generate(kind, new Dice(seed));
      if (!(await isProvedByCopying(programText(program)))) continue;
      proofs++;
      expect(enumerate(program, "any", 1000).verdict, programText(program)).not.toBe("fails");
    }
    expect(proofs).toBeGreaterThan(15);
  },
);

const load = (pointer) => `%v = load i8, ptr ${pointer} | ret i8 %v`;
test.each([
  ["the same input", true, "ret i8 %x", "ret i8 %x"],
  ["another input", false, "ret i8 %x", "ret i8 %y"],
  ["a literal undef", false, "ret i8 %x", "ret i8 undef"],
  ["an open read, for a freeze", false, "%f = freeze i8 undef | ret i8 %f", "ret i8 undef"],
  ["the same byte", true, load("%p"), load("%p")],
  ["another byte", false, `%w = load i8, ptr %q | ${load("%p")}`, load("%q")],
])("the source copies a read of %s: %s", async (_, expected, source, target) => {
  const header = "i8 (i8 %x, i8 %y, ptr %p, ptr %q)";
  expect(await isProvedByCopying(pair(header, source, target))).toBe(expected);
});
