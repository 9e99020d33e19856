import { expect, test } from "vitest";
import { assumeConjuncts } from "../../../src/smt/abstraction/assume";
import { refuteOverIntegers } from "../../../src/smt/abstraction/integers";
import { postOrder, type Term } from "../../../src/smt/term";
import { Terms } from "../../../src/smt/terms";
import { writtenScope } from "../../support/examples";
import { allModels } from "../../support/random-terms";
import { instance } from "../../support/variations";

const nonZero = (a: string) => `(not (eq ${a} 0))`;
const divides = (a: string, b: string) => [nonZero(b), `(not (and (eq ${a} min) (eq ${b} -1)))`];

/** Each is a conclusion, then premises that it needs. */
const theorems: Record<string, string[]> = {
  "exact quotient times divisor": ["(eq (mul (sdiv x y) y) x)", "(eq (srem x y) 0)"],
  "remainder from quotient": ["(eq (sub x (mul (udiv x y) y)) (urem x y))"],
  "nested unsigned division": ["(eq (udiv (udiv x y) z) (udiv x (mul y z)))", "(not (umulo y z))", nonZero("y")],
  "nested signed division": [
    "(eq (sdiv (sdiv x y) z) (sdiv x (mul y z)))",
    "(not (smulo y z))",
    ...divides("x", "y"),
    nonZero("z"),
  ],
  "common unsigned factor": [
    "(eq (udiv (mul x y) z) (udiv x (udiv z y)))",
    "(not (umulo x y))",
    "(eq (urem z y) 0)",
    nonZero("z"),
  ],
  "signed divisor of a factor": [
    "(eq (sdiv (mul x y) z) (mul x (sdiv y z)))",
    "(not (smulo x y))",
    "(eq (srem y z) 0)",
    nonZero("z"),
  ],
  "remainder of a multiple": ["(eq (srem (mul x y) y) 0)", "(not (smulo x y))"],
  "dividing a rounded value": ["(eq (sdiv (sub x (srem x y)) y) (sdiv x y))", nonZero("y")],
  "negation moves to the divisor": ["(eq (sdiv (sub 0 x) y) (sdiv x (sub 0 y)))", "(not (eq x min))", nonZero("y")],
  "signed and unsigned agree": ["(eq (sdiv x y) (udiv x y))", "(slt -1 x)", "(slt -1 y)"],
  "quotient is zero below the divisor": ["(eq (eq (udiv x y) 0) (ult x y))"],
  "quotient is at most the dividend": ["(not (ult x (udiv x y)))", nonZero("y")],
  "overflow found by dividing back": ["(eq (umulo x y) (not (eq (udiv (mul x y) x) y)))", nonZero("x")],
  "overflow found by dividing the limit": ["(eq (umulo x y) (ult (udiv -1 x) y))"],
  "multiplying keeps order": [
    "(eq (slt (mul x z) (mul y z)) (slt x y))",
    "(not (smulo x z))",
    "(not (smulo y z))",
    "(slt 0 z)",
  ],
  "shift then divide": ["(eq (udiv (lshr x y) z) (udiv x (shl z y)))", "(eq (lshr (shl z y) y) z)"],
  "remainder by a wider division": [
    "(eq (extract 0 2 (sub (sext 8 x) (mul (sdiv (sext 8 x) (sext 8 y)) (sext 8 y)))) (extract 0 2 (srem x y)))",
  ],
  "remainder of a remainder": ["(eq (urem (urem x 6) 3) (urem x 3))"],
  "sum of or and and": ["(eq (add (or x y) (and x y)) (add x y))"],
};

/** The negation of the theorem, rewritten as a real query would be. */
function counterexamples(texts: string[], width: number) {
  const written = instance(
    texts.slice(1).reduce((all, each) => `(and ${all} ${each})`, `(not ${texts[0]})`),
    { ...writtenScope, width },
  )!;
  const t = new Terms();
  const images = new Map<Term, Term>();
  for (const term of postOrder([written.term])) {
    const { op, width, param } = term;
    const args = term.args.map((arg) => images.get(arg)!);
    images.set(
      term,
      op === "var"
        ? t.variable(term.name, width)
        : op === "const"
          ? t.constant(term.value, width)
          : t.make(op as "add", width, args, param),
    );
  }
  return { t, formula: images.get(written.term)! };
}

function proves(texts: string[], width: number) {
  const { t, formula } = counterexamples(texts, width);
  return refuteOverIntegers(t, assumeConjuncts(t, formula), 150_000, { deadline: Infinity }) === true;
}

test.each(Object.entries(theorems))("proves %s at real widths", (_, texts) => {
  const { formula } = counterexamples(texts, 4);
  const variables = postOrder([formula]).filter((term) => term.op === "var");
  expect([...allModels(variables)].find((model) => model.holds(formula))?.variables).toBeUndefined();
  expect([32, 64].map((width) => proves(texts, width))).toEqual([true, true]);
});

test.each(Object.entries(theorems).filter(([, texts]) => texts.length > 1))(
  "does not prove %s without its first premise",
  (_, texts) => {
    expect(proves(texts.toSpliced(1, 1), 32)).toBe(false);
  },
);
