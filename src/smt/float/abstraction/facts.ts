import type { FloatOp, Term } from "../../term";
import { roundings } from "../format";
import { operandsOf } from "../rewrite/shapes";
import type { FloatTerms } from "../terms";
import { beyond, isMonotone } from "../thresholds";
import { signOf } from "../views";

/** An opaque operation, and the variable `r` that stands for its result. `f` builds terms in the format of a float result. */
export interface Opaque {
  readonly f: FloatTerms;
  readonly term: Term;
  readonly r: Term;
  readonly a: Term;
  readonly b: Term;
  readonly c: Term;
}

/** Statements that are true whenever `r` is the operation's result. The tests check them on the examples. */
export interface Fact {
  readonly name: string;
  readonly on: readonly FloatOp[];
  /** Facts of a later tier cost the engines more, and are only used where the earlier ones do not suffice. */
  readonly tier: number;
  /** `limits` are the constants that the formula compares floats of this format with. */
  readonly state: (opaque: Opaque, limits: readonly Term[]) => Term[];
  readonly examples: readonly string[];
}

function productIsNaN(f: FloatTerms, a: Term, b: Term): Term {
  const { t } = f;
  return t.any([f.isNaN(a), f.isNaN(b), t.and(f.isZero(a), f.isInfinite(b)), t.and(f.isInfinite(a), f.isZero(b))]);
}

/** Where the result is NaN. */
function givesNaN({ f, term, a, b, c }: Opaque): Term {
  const { t } = f;
  const both = (test: "isZero" | "isInfinite"): Term => t.and(f[test](a), f[test](b));
  switch (term.op) {
    case "fadd":
      return t.any([f.isNaN(a), f.isNaN(b), t.and(both("isInfinite"), t.xor(signOf(f, a), signOf(f, b)))]);
    case "fmul":
      return productIsNaN(f, a, b);
    case "fdiv":
      return t.any([f.isNaN(a), f.isNaN(b), both("isZero"), both("isInfinite")]);
    case "frem":
      return t.any([t.not(f.isFinite(a)), f.isNaN(b), f.isZero(b)]);
    case "fsqrt":
      return t.or(f.isNaN(a), f.lt(a, f.zero()));
    case "fma": {
      const opposed = t.xor(t.xor(signOf(f, a), signOf(f, b)), signOf(f, c));
      const cancels = t.all([t.or(f.isInfinite(a), f.isInfinite(b)), f.isInfinite(c), opposed]);
      return t.any([productIsNaN(f, a, b), f.isNaN(c), cancels]);
    }
    default:
      return term.op === "ffromint" ? t.false : operandsOf(t, term).isNaN(a);
  }
}

/** Says nothing where the result is NaN. */
const ofNumber = ({ f, r }: Opaque, statements: Term[]): Term[] => statements.map((each) => f.t.or(f.isNaN(r), each));

const binary = ["(f.add a b)", "(f.mul a b)", "(f.div a b)", "(f.rem a b)"];
const unary = ["(f.sqrt a)", "(f.round a up)", "(f.scale a x)", "(f.convert d g)"];
const fromIntegers = ["(f.fromInteger x signed)", "(f.fromInteger (concat x y) unsigned)"];

export const facts: readonly Fact[] = [
  {
    name: "nan-results",
    on: ["fadd", "fmul", "fdiv", "frem", "fma", "fsqrt", "fround", "fscale", "fconvert", "ffromint"],
    tier: 0,
    state(opaque) {
      const { f, r } = opaque;
      return [f.t.eq(f.isNaN(r), givesNaN(opaque)), f.t.implies(f.isNaN(r), f.t.eq(r, f.defaultNaN()))];
    },
    examples: [...binary, ...unary, ...fromIntegers, "(f.fma a b c)"],
  },
  {
    name: "signs",
    on: ["fmul", "fdiv", "frem", "fsqrt", "fround", "fscale", "fconvert", "ffromint"],
    tier: 0,
    state(opaque) {
      const { f, term, r, a, b } = opaque;
      const { t } = f;
      let negative =
        term.op === "ffromint" ? t.and(t.boolean(term.mode === 1), t.isNegative(a)) : signOf(operandsOf(t, term), a);
      if (term.op === "fmul" || term.op === "fdiv") negative = t.xor(negative, signOf(f, b));
      return ofNumber(opaque, [t.eq(t.isNegative(r), negative)]);
    },
    examples: [...binary.slice(1), ...unary, ...fromIntegers],
  },
  {
    name: "sum-classes",
    on: ["fadd"],
    tier: 0,
    state(opaque) {
      const { f, r, a, b } = opaque;
      const { t } = f;
      const [first, second] = [signOf(f, a), signOf(f, b)];
      return ofNumber(opaque, [
        t.or(t.xor(first, second), t.eq(t.isNegative(r), first)),
        t.implies(f.isZero(r), t.eq(t.isNegative(r), t.and(first, second))),
        t.implies(t.and(f.isZero(a), f.isZero(b)), f.isZero(r)),
        t.implies(f.isInfinite(a), t.eq(r, a)),
        t.implies(f.isInfinite(b), t.eq(r, b)),
        t.implies(t.and(f.isZero(a), t.not(f.isZero(b))), t.eq(r, b)),
        t.implies(t.and(f.isZero(b), t.not(f.isZero(a))), t.eq(r, a)),
      ]);
    },
    examples: ["(f.add a b)"],
  },
  {
    name: "zeros-and-infinities",
    on: ["fmul", "fdiv", "frem", "fsqrt", "fround", "fscale", "fconvert"],
    tier: 0,
    state(opaque) {
      const { f, term, r, a, b } = opaque;
      const { t } = f;
      const from = operandsOf(t, term);
      const [zero, infinite] = [from.isZero(a), from.isInfinite(a)];
      if (term.op === "fsqrt") return ofNumber(opaque, [t.eq(zero, f.isZero(r)), t.eq(infinite, f.isInfinite(r))]);
      const known = [t.implies(zero, f.isZero(r)), t.implies(infinite, f.isInfinite(r))];
      if (term.op === "fmul")
        known.push(t.implies(f.isZero(b), f.isZero(r)), t.implies(f.isInfinite(b), f.isInfinite(r)));
      if (term.op === "fdiv")
        known.push(t.implies(f.isZero(b), f.isInfinite(r)), t.implies(f.isInfinite(b), f.isZero(r)));
      if (term.op === "frem") known.push(t.not(f.isInfinite(r)));
      return ofNumber(opaque, known);
    },
    examples: [...binary.slice(1), ...unary],
  },
  {
    name: "fused-classes",
    on: ["fma"],
    tier: 0,
    state(opaque) {
      const { f, r, a, b, c } = opaque;
      const { t } = f;
      const negative = t.xor(signOf(f, a), signOf(f, b));
      const vanishes = t.or(f.isZero(a), f.isZero(b));
      return ofNumber(opaque, [
        t.or(t.xor(negative, signOf(f, c)), t.eq(t.isNegative(r), negative)),
        t.implies(vanishes, t.eq(r, f.withZeroSign(c, t.and(negative, signOf(f, c))))),
        t.implies(f.isInfinite(c), t.eq(r, c)),
        t.implies(t.or(f.isInfinite(a), f.isInfinite(b)), t.eq(r, f.withSign(f.infinity(), negative))),
      ]);
    },
    examples: ["(f.fma a b c)"],
  },
  {
    name: "integer-where-it-does-not-fit",
    on: ["ftoint"],
    tier: 0,
    state({ f: { t }, term, r, a }) {
      const from = operandsOf(t, term);
      const isWhole = t.and(from.fitsInteger(a, term.width, term.mode === 1), from.le(from.integer(1n), from.abs(a)));
      const sign = term.mode ? [t.implies(isWhole, t.eq(t.isNegative(r), signOf(from, a)))] : [];
      return [t.eq(isWhole, t.not(t.isZero(r))), ...sign];
    },
    examples: ["(f.toInteger a width signed)", "(f.toInteger a width unsigned)"],
  },
  {
    name: "thresholds",
    on: ["fadd", "fmul", "fdiv", "fsqrt", "fround", "fconvert", "ffromint"],
    tier: 2,
    state({ f, term, r }, limits) {
      const { t } = f;
      if (!isMonotone(term)) return [];
      const largest = f.bits(f.infinity().value - 1n);
      return [...new Set([f.zero(), largest, ...limits].flatMap((limit) => [limit, f.neg(limit)]))].flatMap((limit) => [
        t.eq(f.lt(r, limit), beyond(t, term, limit.value, false)),
        t.eq(f.lt(limit, r), beyond(t, term, limit.value, true)),
      ]);
    },
    examples: [
      ...["(f.add a -1.5)", "(f.mul (f.abs a) 3.0)", "(f.div (f.abs a) 3.0)", "(f.div 3.0 (f.abs a))"],
      ...["(f.add 1.5 a)", "(f.mul a 3.0)", "(f.mul 3.0 (f.abs a))", "(f.div 3.0 a)", "(f.sqrt (f.abs a))"],
      ...["(f.sqrt a)", "(f.round a down)", "(f.convert d g)", ...fromIntegers],
    ],
  },
  {
    name: "sum-order",
    on: ["fadd"],
    tier: 2,
    state(opaque) {
      const { f, r, a, b } = opaque;
      const { t } = f;
      const moves = (x: Term, by: Term): Term => t.ite(signOf(f, by), f.le(r, x), f.le(x, r));
      const signs = [t.eq(f.isZero(r), f.eq(a, f.neg(b))), t.eq(f.lt(r, f.zero()), f.lt(a, f.neg(b)))];
      return ofNumber(opaque, [...signs, moves(a, b), moves(b, a)]);
    },
    examples: ["(f.add a b)"],
  },
  {
    name: "product-order",
    on: ["fmul", "fdiv"],
    tier: 2,
    state(opaque) {
      const { f, term } = opaque;
      const { t } = f;
      const [r, a, b, one] = [f.abs(opaque.r), f.abs(opaque.a), f.abs(opaque.b), f.integer(1n)];
      const follows = (x: Term, y: Term, low: Term, high: Term): Term[] => [
        t.implies(f.le(x, y), f.le(low, high)),
        t.implies(f.le(y, x), f.le(high, low)),
      ];
      const isProduct = term.op === "fmul";
      const [first, second] = isProduct
        ? [follows(one, b, a, r), follows(one, a, b, r)]
        : [follows(one, b, r, a), follows(a, b, r, one)];
      return ofNumber(opaque, [...first, ...second]);
    },
    examples: ["(f.mul a b)", "(f.div a b)"],
  },
  {
    name: "remainder-order",
    on: ["frem"],
    tier: 2,
    state(opaque) {
      const { f, r, a, b } = opaque;
      const { t } = f;
      const [rest, dividend, divisor] = [r, a, b].map((each) => f.abs(each));
      const exact = [t.implies(f.lt(dividend, divisor), t.eq(r, a)), t.implies(f.eq(dividend, divisor), f.isZero(r))];
      return ofNumber(opaque, [f.lt(rest, divisor), f.le(rest, dividend), ...exact]);
    },
    examples: ["(f.rem a b)"],
  },
  {
    name: "unary-order",
    on: ["fround", "fsqrt", "fscale"],
    tier: 2,
    state(opaque) {
      const { f, term, r, a, b } = opaque;
      const { t } = f;
      const [result, operand] = [f.abs(r), f.abs(a)];
      const [shrinks, grows] = [f.le(result, operand), f.le(operand, result)];
      if (term.op === "fsqrt") return ofNumber(opaque, [t.ite(f.le(f.integer(1n), a), shrinks, grows)]);
      if (term.op === "fscale")
        return ofNumber(opaque, [t.ite(t.isNegative(b), shrinks, grows), t.implies(t.isZero(b), shrinks)]);
      const directed = {
        up: f.le(a, r),
        down: f.le(r, a),
        towardZero: shrinks,
        nearestEven: t.true,
        nearestAway: t.true,
      };
      return ofNumber(opaque, [directed[roundings[term.mode]]]);
    },
    examples: [...unary.slice(0, 3), "(f.round a down)", "(f.round a towardZero)"],
  },
];
