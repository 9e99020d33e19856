import { beside } from "../rewrite/rewrite";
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

const hasSignOfBoth = (t: Terms, result: Term, a: Term, b: Term): Term =>
  t.eq(t.isNegative(result), t.xor(t.isNegative(a), t.isNegative(b)));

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
    name: "unwrapped-product-grows",
    on: ["umulo"],
    fact: (t, overflows, a, b) =>
      t.any([overflows, t.isZero(a), t.isZero(b), t.and(t.ule(a, t.mul(a, b)), t.ule(b, t.mul(a, b)))]),
    examples: ["(umulo x y)"],
  },
  {
    name: "unwrapped-product-sign",
    on: ["smulo"],
    fact: (t, overflows, a, b) =>
      t.any([
        overflows,
        t.isZero(a),
        t.isZero(b),
        t.and(t.not(t.isZero(t.mul(a, b))), hasSignOfBoth(t, t.mul(a, b), a, b)),
      ]),
    examples: ["(smulo x y)"],
  },
  {
    name: "quotient-sign",
    on: ["sdiv"],
    fact: (t, quotient, a, b) =>
      t.any([t.isZero(b), t.isZero(quotient), t.eq(a, t.signedMin(a.width)), hasSignOfBoth(t, quotient, a, b)]),
    examples: ["(sdiv x y)"],
  },
  {
    name: "signed-is-unsigned-if-not-negative",
    on: ["sdiv", "srem"],
    fact: (t, term, a, b) =>
      t.any([t.isNegative(a), t.isNegative(b), t.eq(term, term.op === "sdiv" ? t.udiv(a, b) : t.urem(a, b))]),
    examples: ["(sdiv x y)", "(srem x y)"],
  },
  {
    name: "remainder-below-positive-divisor",
    on: ["srem"],
    fact: (t, rest, _, b) => t.implies(t.slt(t.zero(b.width), b), t.and(t.slt(rest, b), t.slt(t.neg(b), rest))),
    examples: ["(srem x y)"],
  },
  {
    name: "division-undoes-product",
    on: ["udiv", "sdiv", "urem", "srem"],
    fact(t, term, a, b) {
      const other = a.op === "mul" && beside(a, b);
      if (!other) return undefined;
      const undone = term.op.endsWith("div") ? t.eq(term, other) : t.isZero(term);
      return t.any([t.isZero(b), t.mulOverflows(other, b, term.op[0] === "s"), undone]);
    },
    examples: ["(udiv (mul x y) y)", "(sdiv (mul x y) x)", "(urem (mul x y) y)", "(srem (mul x x) x)"],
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
