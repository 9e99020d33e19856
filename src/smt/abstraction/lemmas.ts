import type { BitOp, FloatOp, Term } from "../term";
import type { Terms } from "../terms";

/** Something that is always true of an operation, and stands in for it when it is made opaque. */
export interface Lemma {
  readonly name: string;
  readonly on: readonly (BitOp | FloatOp)[];
  /** A one-bit term that is true for all values, or a falsy value to say nothing. */
  readonly fact: (t: Terms, term: Term, a: Term, b: Term, c: Term) => Term | undefined | false;
  /** Terms that it speaks of, in the notation of a rewrite's examples. */
  readonly examples: readonly string[];
}

const isOne = (t: Terms, a: Term): Term => t.eq(a, t.one(a.width));
const lowBit = (t: Terms, a: Term): Term => t.extract(a, 0, 1);

export const lemmas: readonly Lemma[] = [
  {
    name: "product-of-zero-or-one",
    on: ["mul"],
    fact: (t, product, a, b) =>
      t.all([
        t.implies(t.or(t.isZero(a), t.isZero(b)), t.isZero(product)),
        t.implies(isOne(t, a), t.eq(product, b)),
        t.implies(isOne(t, b), t.eq(product, a)),
      ]),
    examples: ["(mul x y)"],
  },
  {
    name: "product-parity",
    on: ["mul"],
    fact: (t, product, a, b) => t.eq(lowBit(t, product), t.and(lowBit(t, a), lowBit(t, b))),
    examples: ["(mul x y)"],
  },
  {
    name: "odd-factor-loses-nothing",
    on: ["mul"],
    fact: (t, product, a, b) =>
      t.implies(t.isZero(product), t.and(t.implies(lowBit(t, a), t.isZero(b)), t.implies(lowBit(t, b), t.isZero(a)))),
    examples: ["(mul x y)"],
  },
  {
    name: "zero-never-overflows",
    on: ["umulo", "smulo"],
    fact: (t, overflows, a, b) => t.implies(t.or(t.isZero(a), t.isZero(b)), t.not(overflows)),
    examples: ["(umulo x y)", "(smulo x y)"],
  },
  {
    name: "division-by-one",
    on: ["udiv", "sdiv", "urem", "srem"],
    fact: (t, term, a, b) => t.implies(isOne(t, b), term.op.endsWith("div") ? t.eq(term, a) : t.isZero(term)),
    examples: ["(udiv x y)", "(sdiv x y)", "(urem x y)", "(srem x y)"],
  },
  {
    name: "quotient-bounds",
    on: ["udiv"],
    fact: (t, quotient, a, b) => t.and(t.or(t.isZero(b), t.ule(quotient, a)), t.eq(t.isZero(quotient), t.ult(a, b))),
    examples: ["(udiv x y)"],
  },
  {
    name: "remainder-bounds",
    on: ["urem"],
    fact: (t, rest, a, b) =>
      t.and(t.ule(rest, a), t.ite(t.or(t.isZero(b), t.ult(a, b)), t.eq(rest, a), t.ult(rest, b))),
    examples: ["(urem x y)"],
  },
  {
    name: "remainder-sign",
    on: ["srem"],
    fact: (t, rest, a) => t.or(t.isZero(rest), t.eq(t.isNegative(rest), t.isNegative(a))),
    examples: ["(srem x y)"],
  },
  {
    name: "shift-by-nothing",
    on: ["shl", "lshr", "ashr"],
    fact: (t, shifted, a, b) => t.implies(t.or(t.isZero(a), t.isZero(b)), t.eq(shifted, a)),
    examples: ["(shl x y)", "(lshr x y)", "(ashr x y)"],
  },
];
