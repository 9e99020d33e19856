import type { BitOp, Term } from "../term";
import { FALSE, TRUE, type Circuit, type Literal, type Word } from "./circuit";
import { divide, divideSigned, multiply, productOverflows } from "./products";
import * as words from "./words";

type Recipe = (c: Circuit, args: Word[], term: Term) => Word;

const recipes: Record<BitOp, Recipe> = {
  not: (_, [a]) => words.inverted(a),
  and: (c, [a, b]) => a.map((bit, i) => c.and(bit, b[i])),
  or: (c, [a, b]) => a.map((bit, i) => c.or(bit, b[i])),
  xor: (c, [a, b]) => a.map((bit, i) => c.xor(bit, b[i])),
  add: (c, [a, b]) => words.add(c, a, b),
  sub: (c, [a, b]) => words.subtract(c, a, b),
  mul: (c, [a, b]) => multiply(c, a, b),
  udiv: (c, [a, b]) => divide(c, a, b).quotient,
  urem: (c, [a, b]) => divide(c, a, b).remainder,
  sdiv: (c, [a, b]) => divideSigned(c, a, b).quotient,
  srem: (c, [a, b]) => divideSigned(c, a, b).remainder,
  shl: (c, [a, b]) => words.shift(c, a, b, 1, FALSE),
  lshr: (c, [a, b]) => words.shift(c, a, b, -1, FALSE),
  ashr: (c, [a, b]) => words.shift(c, a, b, -1, words.signOf(a)),
  eq: (c, [a, b]) => [words.equal(c, a, b)],
  ult: (c, [a, b]) => [words.less(c, a, b, false)],
  slt: (c, [a, b]) => [words.less(c, a, b, true)],
  ite: (c, [condition, a, b]) => words.choose(c, condition[0], a, b),
  concat: (_, [high, low]) => low.concat(high),
  extract: (_, [a], { param, width }) => a.slice(param, param + width),
  zext: (_, [a], { width }) => words.extended(a, width, FALSE),
  sext: (_, [a], { width }) => words.extended(a, width, words.signOf(a)),
  uaddo: (c, [a, b]) => words.addWithCarry(c, a, b, FALSE).slice(-1),
  saddo: (c, [a, b]) => [words.signedSumOverflows(c, a, b, FALSE)],
  ssubo: (c, [a, b]) => [words.signedSumOverflows(c, a, words.inverted(b), TRUE)],
  umulo: (c, [a, b]) => [productOverflows(c, a, b, false)],
  smulo: (c, [a, b]) => [productOverflows(c, a, b, true)],
  ctpop: (c, [a]) => words.extended(words.countOnes(c, a), a.length, FALSE),
  ctlz: (c, [a]) => words.extended(words.firstSet(c, a.toReversed()), a.length, FALSE),
  cttz: (c, [a]) => words.extended(words.firstSet(c, a), a.length, FALSE),
  reverse: (_, [a]) => a.toReversed(),
};

/** A formula as gates. */
export interface Blasted {
  readonly circuit: Circuit;
  readonly root: Literal;
  /** The formula's terms, arguments first. */
  readonly terms: readonly Term[];
  readonly wordOf: ReadonlyMap<Term, Word>;
  /** The bits of each variable: inputs, or constants where they were fixed. */
  readonly inputs: ReadonlyMap<Term, Word>;
}

function inputsFor(circuit: Circuit, width: number, pattern?: Word): Word {
  const word: Literal[] = [];
  for (let i = 0; i < width; i++) {
    if (pattern && pattern[i] <= TRUE) word.push(pattern[i]);
    else word.push(pattern && pattern[i] === pattern[i - 1] ? word[i - 1] : circuit.input());
  }
  return word;
}

/**
 * Takes a formula's terms, arguments first, with no functions or float operations among them. A pattern limits a
 * variable's values: its constant bits stay constant, and equal neighbours share one input.
 */
export function blast(circuit: Circuit, terms: readonly Term[], patterns?: ReadonlyMap<Term, Word>): Blasted {
  const wordOf = new Map<Term, Word>();
  const inputs = new Map<Term, Word>();
  let word: Word = [];
  for (const term of terms) {
    if (term.op === "const") {
      word = words.constantWord(term.value, term.width);
    } else if (term.op === "var") {
      word = inputsFor(circuit, term.width, patterns?.get(term));
      inputs.set(term, word);
    } else {
      const args = term.args.map((arg) => wordOf.get(arg)!);
      word = recipes[term.op as BitOp](circuit, args, term);
    }
    wordOf.set(term, word);
  }
  return { circuit, root: word[0], terms, wordOf, inputs };
}

/** Values for variables. Those left out are zero. */
export type Assignment = ReadonlyMap<Term, bigint>;

/** What an engine found: values that make the formula true, that none exist, or nothing within its budget. */
export type Outcome = Assignment | "unsat" | undefined;

export function readAssignment({ inputs }: Blasted, isSet: (node: number) => boolean): Assignment {
  const values = new Map<Term, bigint>();
  for (const [variable, word] of inputs) {
    let digits = "0b";
    for (let i = word.length - 1; i >= 0; i--) digits += word[i] <= TRUE ? word[i] : Number(isSet(word[i] >> 1));
    values.set(variable, BigInt(digits));
  }
  return values;
}
