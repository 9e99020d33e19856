import { describe, expect, test } from "vitest";
import { WordReasoning } from "../../../src/smt/abstraction";
import { assumeConjuncts } from "../../../src/smt/abstraction/assume";
import { refuteOverIntegers } from "../../../src/smt/abstraction/integers";
import { atFewPlaces } from "../../../src/smt/abstraction/places";
import { Random } from "../../../src/smt/random";
import { solve } from "../../../src/smt/solve";
import { postOrder, type Term } from "../../../src/smt/term";
import { Terms } from "../../../src/smt/terms";
import { writtenScope } from "../../support/examples";
import { instance } from "../../support/variations";

const clock = { deadline: Infinity };
const mutants = Number(process.env.FUZZ_RUNS ?? 100) / 10;

const nonZero = (a: string) => `(not (eq ${a} 0))`;
const divides = (a: string, b: string) => [nonZero(b), `(not (and (eq ${a} min) (eq ${b} -1)))`];

/** Each is a conclusion, then premises that it needs. */
const arithmetic: Record<string, string[]> = {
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

const shifting: Record<string, string[]> = {
  "shifts that lose nothing": [
    "(eq (lshr (shl x y) z) (lshr x (sub z y)))",
    "(eq (lshr (shl x y) y) x)",
    "(ult y z)",
    "(ult z 3)",
  ],
  "signed shifts that lose nothing": [
    "(eq (ashr (shl x y) z) (shl x (sub y z)))",
    "(eq (ashr (shl x y) y) x)",
    "(ult z y)",
    "(ult y 3)",
  ],
  "two shifts add up": ["(eq (ashr (ashr x y) z) (ashr x (add y z)))", "(not (uaddo y z))"],
  "a round trip is a mask": ["(eq (shl (lshr x y) y) (and x (shl -1 y)))"],
  "two bit tests are one": [
    "(eq (or (eq (and x (shl 1 y)) 0) (eq (and x (shl 1 z)) 0)) (not (eq (and x (or (shl 1 y) (shl 1 z))) (or (shl 1 y) (shl 1 z)))))",
    "(ult y 3)",
    "(ult z 3)",
  ],
};

const mixed: Record<string, string[]> = {
  "an odd factor cancels": ["(eq (eq (mul x z) (mul y z)) (eq x y))", "(extract 0 1 z)"],
  "a choice moves into a divisor": ["(eq (sdiv x (ite p y 1)) (ite p (sdiv x y) x))"],
  "remainder by a power of two": ["(eq (urem x y) (and x (sub y 1)))", "(eq (and y (sub y 1)) 0)"],
  "a difference beneath a product": [
    "(eq (mul (xor (sdiv (mul x x) 3) y) y) (mul (xor (udiv (mul x x) 3) y) y))",
    "(not (smulo x x))",
  ],
  "equal operands in disguise": ["(eq (udiv (xor x y) z) (udiv (sub (or x y) (and x y)) z))"],
};

/** The negation of the theorem, rewritten as a real query would be. */
function counterexamples(texts: string[], width: number) {
  const written = instance(
    texts.slice(1).reduce((all, each) => `(and ${all} ${each})`, `(not ${texts[0]})`),
    { ...writtenScope, width },
  );
  if (!written) return undefined;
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
  return { t, formula: assumeConjuncts(t, images.get(written.term)!), original: images.get(written.term)! };
}

type Query = NonNullable<ReturnType<typeof counterexamples>>;

async function hasNoSolution(t: Terms, formula: Term) {
  return (await solve({ t, formula }, { ...clock, engines: ["diagrams", "sat"] })).status === "unsat";
}

async function overIntegers({ t, formula }: Query) {
  return refuteOverIntegers(t, formula, 150_000, clock) === true;
}

async function atPlaces({ t, formula }: Query) {
  for (const weaker of atFewPlaces(t, formula)) if (await hasNoSolution(t, weaker)) return true;
  return formula === t.false;
}

async function byAnyMethod({ t, formula }: Query) {
  const words = new WordReasoning(t, formula, clock);
  return (await words.refute(0)) || words.refute(1);
}

const alike = [
  ["x", "y", "z", "0", "1", "-1", "2", "3", "min", "max"],
  ["add", "sub", "mul", "udiv", "sdiv", "urem", "srem", "shl", "lshr", "ashr", "and", "or"],
  ["eq", "ult", "slt", "umulo", "smulo", "uaddo", "saddo"],
];

/** Changes one name, constant or operation into another of its kind. */
function mutate(texts: string[], random: Random): string[] {
  const tokens = texts.join(";").split(/([ ();])/);
  const isSize = (i: number) => /^(extract|sext)$/.test(tokens[i - 2]) || tokens[i - 4] === "extract";
  const place = random.pick(tokens.flatMap((token, i) => (alike.flat().includes(token) && !isSize(i) ? i : [])));
  const other = random.pick(alike.find((kind) => kind.includes(tokens[place]))!);
  return tokens.with(place, other).join("").split(";");
}

describe.each([
  ["over the integers", arithmetic, overIntegers],
  ["at few places", shifting, atPlaces],
  ["by any method", mixed, byAnyMethod],
])("%s", (_, theorems, proves) => {
  test.each(Object.entries(theorems))(
    "proves %s at real widths",
    async (_, texts) => {
      for (const width of [32, 64]) expect(await proves(counterexamples(texts, width)!)).toBe(true);
    },
    60_000,
  );

  test.each(Object.entries(theorems))(
    "proves no false variant of %s",
    async (name, texts) => {
      const random = new Random(name.length);
      const variants = texts.map((_, i) => (i === 0 ? texts : texts.toSpliced(i, 1)));
      for (let i = 0; i < mutants; i++) variants.push(mutate(i % 3 === 2 ? random.pick(variants) : texts, random));
      for (const variant of variants) {
        const query = counterexamples(variant, 3 + random.below(3));
        if (query && !(await hasNoSolution(query.t, query.original)))
          expect(await proves(query), variant.join()).toBe(false);
      }
    },
    600_000,
  );
});
