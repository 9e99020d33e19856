import { eitherOrder, isConstant, type Rewrite } from "../../rewrite/rewrite";
import type { Term } from "../../term";
import { isFiniteBits, toInteger } from "../arithmetic";
import { decode } from "../exact";
import type { FloatTerms } from "../terms";
import { hasClearSign, opIn, signOf } from "../views";
import { integerOf, isExactInteger, isInfiniteConstant, isZeroConstant, resultOf } from "./shapes";

function isPowerOfTwo(f: FloatTerms, a: Term): boolean {
  if (!isConstant(a) || !isFiniteBits(f.format, a.value)) return false;
  const { negative, significand } = decode(f.format, a.value);
  return !negative && significand !== 0n && (significand & (significand - 1n)) === 0n;
}

const isAtLeastOne = (f: FloatTerms, a: Term): boolean => isConstant(a) && f.le(f.integer(1n), a) === f.t.true;

/** A float that is sure to be an integer, as that integer's conversion. A negative zero counts as zero. */
function asInteger(f: FloatTerms, a: Term): Term | undefined {
  const { t } = f;
  if (isConstant(a)) {
    const value = toInteger(f.format, a.value, 65, true);
    if (value === undefined || f.eq(f.integer(value), a) !== t.true) return undefined;
    return t.constant(value, value.toString(2).length + 1);
  }
  const negated = opIn(f, a) === "fneg";
  const conversion = negated ? a.args[0] : a;
  if (!isExactInteger(f, conversion)) return undefined;
  const integer = integerOf(t, conversion, conversion.args[0].width + 1);
  return negated ? t.neg(integer) : integer;
}

/** A magnitude that is sure to be an integer, as an unsigned one. */
function asNatural(f: FloatTerms, a: Term): Term | undefined {
  const { t } = f;
  const integer = hasClearSign(a) && asInteger(f, opIn(f, a) === "fabs" ? a.args[0] : a);
  return integer ? t.ite(t.isNegative(integer), t.neg(integer), integer) : undefined;
}

export const arithmeticRewrites: readonly Rewrite[] = [
  {
    name: "float-add-zero-or-infinity",
    on: ["fadd"],
    to(t, term, a, b) {
      const f = resultOf(t, term);
      if (isZeroConstant(f, b)) return f.plain(f.withZeroSign(a, t.and(signOf(f, a), signOf(f, b))));
      return isInfiniteConstant(f, b) && t.ite(t.or(f.isNaN(a), f.eq(a, f.neg(b))), f.defaultNaN(), b);
    },
    fires: ["(f.add a 0.0)", "(f.add a -0.0)", "(f.add a inf)", "(f.add a -inf)"],
    declines: ["(f.add a 1.0)"],
  },
  {
    name: "float-add-to-itself",
    on: ["fadd"],
    to(t, term, a, b) {
      const f = resultOf(t, term);
      if (a === b) return f.mul(a, f.integer(2n));
      return a === f.neg(b) && t.ite(f.isFinite(a), f.zero(), f.defaultNaN());
    },
    fires: ["(f.add a a)", "(f.add a (f.neg a))"],
    declines: ["(f.add a (f.abs a))"],
  },
  {
    name: "float-multiply-or-divide-by-one",
    on: ["fmul", "fdiv"],
    to: (t, term, a, b) => isConstant(b) && b === resultOf(t, term).integer(1n) && resultOf(t, term).plain(a),
    fires: ["(f.mul a 1.0)", "(f.div a 1.0)"],
    declines: ["(f.div 1.0 a)", "(f.mul a 2.0)"],
  },
  {
    name: "float-product-with-zero-or-infinity",
    on: ["fmul", "fdiv"],
    to: eitherOrder((t, term, other, extreme) => {
      const f = resultOf(t, term);
      if (!hasClearSign(other) || (extreme !== f.zero() && extreme !== f.infinity())) return undefined;
      const opposite = extreme === f.zero() ? f.infinity() : f.zero();
      const isDivision = term.op === "fdiv";
      const nan = t.or(f.isNaN(other), f.eq(other, isDivision ? extreme : opposite));
      return t.ite(nan, f.defaultNaN(), isDivision && term.args[1] === extreme ? opposite : extreme);
    }),
    fires: [
      "(f.mul (f.abs a) 0.0)",
      "(f.mul (f.abs a) inf)",
      "(f.div (f.abs a) 0.0)",
      "(f.div (f.abs a) inf)",
      "(f.div 0.0 (f.abs a))",
      "(f.div inf (f.abs a))",
    ],
    declines: ["(f.mul a 0.0)", "(f.mul (f.abs a) -0.0)"],
  },
  {
    name: "float-divide-by-itself",
    on: ["fdiv", "frem"],
    to(t, term, a, b) {
      const f = resultOf(t, term);
      if (a !== b) return undefined;
      const number = term.op === "fdiv" ? f.integer(1n) : f.withSign(f.zero(), signOf(f, a));
      return t.ite(t.and(f.isFinite(a), t.not(f.isZero(a))), number, f.defaultNaN());
    },
    fires: ["(f.div a a)", "(f.rem a a)"],
    declines: ["(f.div a b)"],
  },
  {
    name: "float-exact-reciprocal",
    on: ["fdiv"],
    to(t, term, a, b) {
      const f = resultOf(t, term);
      const reciprocal = isPowerOfTwo(f, b) && f.div(f.integer(1n), b);
      return reciprocal && isPowerOfTwo(f, reciprocal) && f.mul(a, reciprocal);
    },
    fires: ["(f.div a 4.0)", "(f.div a 0.5)"],
    declines: ["(f.div a 3.0)", "(f.div a 0.00000006)"],
  },
  {
    name: "float-scale-by-constant",
    on: ["fscale"],
    to(t, term, a, power) {
      const f = resultOf(t, term);
      const factor = isConstant(power) && f.scale(f.integer(1n), power);
      return factor && isPowerOfTwo(f, factor) && f.mul(a, factor);
    },
    fires: ["(f.scale a 3)", "(f.scale a -2)"],
    declines: ["(f.scale a x)", "(f.scale a 16)", "(f.scale a -25)"],
  },
  {
    name: "float-scaled-up-twice",
    on: ["fmul"],
    to(t, term, a, b) {
      const f = resultOf(t, term);
      if (opIn(f, a) !== "fmul" || !isAtLeastOne(f, b)) return undefined;
      const [x, first] = a.args;
      const both = isAtLeastOne(f, first) && isPowerOfTwo(f, first) && f.mul(first, b);
      return both && !isInfiniteConstant(f, both) && f.mul(x, both);
    },
    fires: ["(f.mul (f.mul a 2.0) 3.0)"],
    declines: ["(f.mul (f.mul a 3.0) 2.0)", "(f.mul (f.mul a 2.0) 0.5)", "(f.mul (f.mul a 0.5) 2.0)"],
  },
  {
    name: "float-fused-with-exact-product",
    on: ["fma"],
    to(t, term, a, b, c) {
      const f = resultOf(t, term);
      const isExact = isZeroConstant(f, b) || isInfiniteConstant(f, b) || b === f.integer(1n);
      if (isExact) return f.add(f.mul(a, b), c);
      if (!isConstant(a) || !isConstant(b)) return undefined;
      const product = f.mul(a, b);
      const error = f.fma(a, b, f.neg(product));
      // An error can also round to zero, unless a factor is whole.
      return isZeroConstant(f, error) && asInteger(f, a) && f.add(product, c);
    },
    fires: ["(f.fma a 1.0 b)", "(f.fma a 0.0 b)", "(f.fma a inf b)", "(f.fma 3.0 1.5 a)"],
    declines: ["(f.fma a 2.0 b)", "(f.fma 3.0 0.7 a)"],
  },
  {
    name: "float-fused-with-zero",
    on: ["fma"],
    to(t, term, a, b, c) {
      const f = resultOf(t, term);
      if (!isZeroConstant(f, c)) return undefined;
      const product = f.mul(a, b);
      return t.ite(t.or(f.isZero(a), f.isZero(b)), f.add(product, c), product);
    },
    fires: ["(f.fma a b 0.0)", "(f.fma a b -0.0)"],
    declines: ["(f.fma a b 1.0)"],
  },
  {
    name: "float-sum-of-integers",
    on: ["fadd"],
    to(t, term, a, b) {
      const f = resultOf(t, term);
      const x = asInteger(f, a);
      const y = x && asInteger(f, b);
      if (!y) return undefined;
      const width = Math.max(x.width, y.width) + 1;
      const sum = f.fromInteger(t.add(t.resize(x, width, true), t.resize(y, width, true)), true);
      return f.withZeroSign(sum, t.and(signOf(f, a), signOf(f, b)));
    },
    fires: [
      "(f.add (f.fromInteger x signed) (f.fromInteger y unsigned))",
      "(f.add (f.neg (f.fromInteger x unsigned)) (f.neg (f.fromInteger y signed)))",
      "(f.add (f.fromInteger x signed) -3.0)",
    ],
    declines: ["(f.add (f.fromInteger x signed) 0.5)", "(f.add (f.fromInteger (concat x y) signed) 1.0)"],
  },
  {
    name: "float-product-of-integers",
    on: ["fmul"],
    to(t, term, a, b) {
      const f = resultOf(t, term);
      const x = asNatural(f, a);
      const y = x && asNatural(f, b);
      return y && f.fromInteger(t.mul(t.resize(x, x.width + y.width), t.resize(y, x.width + y.width)), false);
    },
    fires: [
      "(f.mul (f.abs (f.fromInteger x signed)) (f.fromInteger y unsigned))",
      "(f.mul (f.fromInteger x unsigned) 3.0)",
    ],
    declines: ["(f.mul (f.fromInteger x signed) 3.0)", "(f.mul (f.fromInteger x unsigned) 1.5)"],
  },
];
