import { expect, test } from "vitest";
import { floatOperations } from "../../../src/smt/float/operations";
import { floatRewrites } from "../../../src/smt/float/rewrite";
import { solve } from "../../../src/smt/solve";
import { Terms } from "../../../src/smt/terms";
import { Script } from "../../../src/smt/z3/smtlib";
import { everyOperation, format, realFormats, samples } from "../../support/floats";
import { instance } from "../../support/variations";

const byZ3 = async (t, formula) => (await solve({ t, formula }, { deadline: Infinity, engines: ["z3"] })).status;

test.each([format(5, 10), format(8, 7)])("Z3 agrees with exact arithmetic in %j", { timeout: 300_000 }, async (of) => {
  const t = new Terms(false);
  for (const term of everyOperation(t, of, [format(4, 3), format(8, 23)], [12])) {
    const wrong = samples(term, of, 8).map((values) => {
      const applied = t.rebuild(
        term,
        values.map((value, i) => t.constant(value, term.args[i].width)),
      );
      return t.ne(applied, t.constant(floatOperations[term.op](term, ...values), term.width));
    });
    expect(await byZ3(t, t.any(wrong)), `${term.op}/${term.mode}`).toBe("unsat");
  }
});

test.each(floatRewrites)(
  "Z3 proves the first example of $name in 8 bits",
  { timeout: 300_000 },
  async ({ to, fires }) => {
    const { t, term } = instance(fires[0], { width: 3, f: format(4, 3), g: format(6, 9) })!;
    const [a, b = a, c = a] = term.args;
    const differs = t.intern("xor", term.width, [term, to(t, term, a, b, c)]);
    const verbatim = t.intern("ult", 1, [t.zero(term.width), differs]);
    expect(await byZ3(t, verbatim)).toBe("unsat");
  },
);

test("another solver gets the theory of floats only for float and double", () => {
  const t = new Terms(false);
  const usesTheory = (of) => {
    const f = t.float(of);
    const a = t.variable("a", f.width);
    return new Script(t, f.lt(f.add(a, a), a), [], true).text.includes("fp.");
  };
  expect(realFormats.filter(usesTheory)).toEqual([format(8, 23), format(11, 52)]);
});
