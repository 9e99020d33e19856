import { isConstant, type Rewrite } from "../../rewrite/rewrite";
import type { Term } from "../../term";
import type { FloatTerms } from "../terms";
import { beyond } from "../thresholds";
import { hasClearSign, onlySetsSign, opIn } from "../views";
import {
  integerOf,
  isExactInteger,
  isNaNConstant,
  isNegation,
  isZeroConstant,
  narrowedTogether,
  operandsOf,
} from "./shapes";

const compare = (f: FloatTerms, { op }: Term, a: Term, b: Term): Term => (op === "feq" ? f.eq(a, b) : f.lt(a, b));

function isConversion(f: FloatTerms, a: Term): boolean {
  const op = opIn(f, a);
  return op === "fconvert" || op === "ffromint" || op === "fround";
}

export const comparisonRewrites: readonly Rewrite[] = [
  {
    name: "float-nan-passes-through",
    on: ["fisnan"],
    to(t, term, a) {
      const f = operandsOf(t, term);
      if (a.op === "ite") return t.ite(a.args[0], f.isNaN(a.args[1]), f.isNaN(a.args[2]));
      const op = opIn(f, a);
      if (op === "ffromint") return t.false;
      const passes = onlySetsSign(op) || op === "fwithnan" || op === "fscale" || isConversion(f, a);
      return passes && operandsOf(t, a).isNaN(a.args[0]);
    },
    fires: [
      "(f.isNaN (ite p a b))",
      "(f.isNaN (f.withNaN a b))",
      "(f.isNaN (f.withZeroSign a p))",
      "(f.isNaN (f.scale a x))",
      "(f.isNaN (f.round a up))",
      "(f.isNaN (f.convert d g))",
      "(f.isNaN (f.fromInteger x signed))",
    ],
    declines: ["(f.isNaN (f.sqrt a))", "(f.isNaN (f.add a b))"],
  },
  {
    name: "float-compare-with-itself",
    on: ["feq", "flt"],
    to: (t, term, a, b) => a === b && (term.op === "feq" ? t.not(operandsOf(t, term).isNaN(a)) : t.false),
    fires: ["(f.eq a a)", "(f.lt a a)"],
    declines: ["(f.eq a (f.neg a))"],
  },
  {
    name: "float-compare-past-an-end",
    on: ["flt"],
    to(t, term, a, b) {
      const f = operandsOf(t, term);
      const atMostZero = isZeroConstant(f, b) || (isConstant(b) && isNegation(f, b));
      return (a === f.infinity() || b === f.neg(f.infinity()) || (atMostZero && hasClearSign(a))) && t.false;
    },
    fires: ["(f.lt inf a)", "(f.lt a -inf)", "(f.lt (f.abs a) 0.0)", "(f.lt (f.abs a) -1.0)"],
    declines: ["(f.lt a inf)", "(f.lt (f.abs a) 1.0)", "(f.lt a 0.0)"],
  },
  {
    name: "float-compare-negations",
    on: ["feq", "flt"],
    to(t, term, a, b) {
      const f = operandsOf(t, term);
      const negates = (x: Term): boolean => isConstant(x) || isNegation(f, x);
      return negates(a) && negates(b) && compare(f, term, f.neg(b), f.neg(a));
    },
    fires: ["(f.lt (f.neg a) (f.neg b))", "(f.eq (f.neg a) 1.0)", "(f.lt 1.0 (f.neg a))"],
    declines: ["(f.lt (f.neg a) b)"],
  },
  {
    name: "float-zero-test-ignores-sign",
    on: ["feq"],
    to(t, term, a, b) {
      const f = operandsOf(t, term);
      return isZeroConstant(f, b) && onlySetsSign(opIn(f, a)) && f.isZero(a.args[0]);
    },
    fires: ["(f.eq (f.abs a) 0.0)", "(f.eq (f.withSign a p) -0.0)"],
    declines: ["(f.eq (f.abs a) 1.0)"],
  },
  {
    name: "float-compare-extensions",
    on: ["feq", "flt"],
    to(t, term) {
      const together = narrowedTogether(operandsOf(t, term), term.args);
      return together && compare(together.narrow, term, together.operands[0], together.operands[1]);
    },
    fires: [
      "(g.lt (g.convert a f) (g.neg (g.convert b f)))",
      "(g.eq (g.abs (g.convert a f)) inf)",
      "(g.lt (g.convert a f) (ite p 1.5 (g.fromInteger x signed)))",
    ],
    declines: ["(f.lt (f.convert d g) (f.convert e g))", "(g.eq (g.convert a f) 0.1)", "(g.lt (g.convert a f) d)"],
  },
  {
    name: "float-compare-conversion-with-constant",
    on: ["feq", "flt"],
    to(t, term, a, b) {
      const f = operandsOf(t, term);
      const [limit, x] = isConstant(a) ? [a, b] : [b, a];
      if (!isConstant(limit) || isNaNConstant(f, limit)) return undefined;
      if (opIn(f, x) === "fabs" && isConversion(f, x.args[0]) && !isNegation(f, limit)) {
        const [inner] = x.args;
        if (term.op === "feq") return t.or(f.eq(inner, limit), f.eq(inner, f.neg(limit)));
        if (limit === a) return t.or(f.lt(limit, inner), f.lt(inner, f.neg(limit)));
        return t.and(f.lt(inner, limit), f.lt(f.neg(limit), inner));
      }
      if (!isConversion(f, x)) return undefined;
      if (term.op === "flt") return beyond(t, x, limit.value, limit === a);
      return t.not(t.any([f.isNaN(x), f.lt(x, limit), f.lt(limit, x)]));
    },
    fires: [
      "(f.lt (f.fromInteger x signed) 2.5)",
      "(f.lt 2.5 (f.fromInteger x unsigned))",
      "(f.eq (f.fromInteger x signed) 3.0)",
      "(f.lt (f.convert d g) 1.0)",
      "(f.lt 1.0 (f.convert d g))",
      "(f.eq (f.round a down) 0.0)",
      "(f.eq (f.abs (f.convert d g)) inf)",
      "(f.lt (f.abs (f.round a up)) 2.0)",
      "(f.lt 2.0 (f.abs (f.round a up)))",
    ],
    declines: ["(f.lt (f.fromInteger x signed) a)", "(f.lt (f.sqrt a) 2.0)"],
  },
  {
    name: "float-compare-exact-integers",
    on: ["feq", "flt"],
    to(t, term, a, b) {
      const f = operandsOf(t, term);
      if (!isExactInteger(f, a) || !isExactInteger(f, b)) return undefined;
      const width = Math.max(a.args[0].width, b.args[0].width) + 1;
      return t[term.op === "feq" ? "eq" : "slt"](integerOf(t, a, width), integerOf(t, b, width));
    },
    fires: [
      "(f.lt (f.fromInteger x signed) (f.fromInteger y unsigned))",
      "(f.eq (f.fromInteger x signed) (f.fromInteger y signed))",
      "(f.eq (f.fromInteger (and (zext 8 x) 6) signed) (f.fromInteger (add (sext 8 y) -3) signed))",
      "(f.eq (f.fromInteger (mul (zext 8 x) 3) unsigned) (f.fromInteger (sub (zext 8 x) (ite p (sext 8 y) -2)) signed))",
      "(f.eq (f.fromInteger (or (zext 8 x) 4) signed) (f.fromInteger (lshr (zext 8 x) (zext 8 y)) signed))",
    ],
    declines: [
      "(f.eq (f.fromInteger (concat x y) signed) (f.fromInteger y signed))",
      "(f.eq (f.fromInteger (sext 8 x) unsigned) (f.fromInteger (sub (zext 8 y) 1) unsigned))",
    ],
  },
  {
    name: "float-signed-and-unsigned-conversion",
    on: ["eq", "feq"],
    to(t, term, a, b) {
      const isPair = a.op === "ffromint" && b.op === "ffromint" && a.args[0] === b.args[0] && a.mode !== b.mode;
      const inOneFormat = a.param === b.param && (term.op === "eq" || term.param === a.param);
      return isPair && inOneFormat && t.not(t.isNegative(a.args[0]));
    },
    fires: [
      "(eq (f.fromInteger x signed) (f.fromInteger x unsigned))",
      "(f.eq (f.fromInteger (concat x y) unsigned) (f.fromInteger (concat x y) signed))",
    ],
    declines: [
      "(eq (f.fromInteger x signed) (f.fromInteger y unsigned))",
      "(eq (f.fromInteger x signed) (f.fromInteger x signed))",
    ],
  },
];
