import { isConstant, type Rewrite } from "../../rewrite/rewrite";
import { hasClearSign, isMadeIn, numberOf, onlySetsSign, opIn, signOf } from "../views";
import { isNaNConstant, isZeroConstant, resultOf } from "./shapes";

/** The operations that only set the sign of a float or the bits of a NaN. */
export const signRewrites: readonly Rewrite[] = [
  {
    name: "float-negation-of-sign",
    on: ["fneg"],
    to(t, term, a) {
      const f = resultOf(t, term);
      const op = opIn(f, a);
      if (op === "fneg") return a.args[0];
      if (op === "fwithsign") return f.withSign(a.args[0], t.not(a.args[1]));
      return op === "fwithzero" && f.withZeroSign(f.neg(a.args[0]), t.not(a.args[1]));
    },
    fires: ["(f.neg (f.neg a))", "(f.neg (f.withSign a p))", "(f.neg (f.withZeroSign a p))"],
    declines: ["(f.neg (f.abs a))"],
  },
  {
    name: "float-sign-overwritten",
    on: ["fabs", "fwithsign"],
    to: (t, term, a) => onlySetsSign(opIn(resultOf(t, term), a)) && t.rebuild(term, [a.args[0], ...term.args.slice(1)]),
    fires: ["(f.abs (f.neg a))", "(f.abs (f.withZeroSign a p))", "(f.withSign (f.abs a) p)"],
    declines: ["(f.abs (f.withNaN a b))"],
  },
  {
    name: "float-sign-already-clear",
    on: ["fabs"],
    to: (_, __, a) => hasClearSign(a) && a,
    fires: [
      "(f.abs (f.mul (f.abs a) (f.abs b)))",
      "(f.abs (f.add (f.abs a) 1.0))",
      "(f.abs (f.div 2.0 (f.sqrt (f.abs a))))",
      "(f.abs (f.rem (f.abs a) b))",
      "(f.abs (ite p 1.0 (f.fromInteger x unsigned)))",
    ],
    declines: ["(f.abs (f.mul (f.abs a) b))", "(f.abs (f.sqrt a))", "(f.abs (f.fromInteger x signed))"],
  },
  {
    name: "float-sign-known",
    on: ["fwithsign"],
    to(t, term, a, negative) {
      const f = resultOf(t, term);
      if (isConstant(negative)) return negative === t.true ? f.neg(f.abs(a)) : f.abs(a);
      if (isConstant(a)) return t.ite(negative, f.neg(f.abs(a)), f.abs(a));
      return negative === t.isNegative(a) ? a : negative === t.not(t.isNegative(a)) && f.neg(a);
    },
    fires: [
      "(f.withSign a true)",
      "(f.withSign a false)",
      "(f.withSign -2.0 p)",
      "(f.withSign a (extract 15 1 a))",
      "(f.withSign a (not (extract 15 1 a)))",
    ],
    declines: ["(f.withSign a p)", "(f.withSign a (extract 15 1 b))"],
  },
  {
    name: "float-zero-sign-known",
    on: ["fwithzero"],
    to(t, term, a, negative) {
      const f = resultOf(t, term);
      if (isConstant(a)) return isZeroConstant(f, a) ? f.withSign(a, negative) : a;
      if (opIn(f, a) === "fwithzero") return f.withZeroSign(a.args[0], negative);
      if (opIn(f, a) === "fwithnan") return f.withNaN(f.withZeroSign(a.args[0], negative), a.args[1]);
      return negative === signOf(f, a) && a;
    },
    fires: [
      "(f.withZeroSign 0.0 p)",
      "(f.withZeroSign 1.0 p)",
      "(f.withZeroSign (f.withZeroSign a p) q)",
      "(f.withZeroSign (f.withNaN a b) p)",
      "(f.withZeroSign (f.abs a) false)",
      "(f.withZeroSign (f.round (f.withSign a p) up) p)",
      "(f.withZeroSign (f.sqrt (f.scale (f.withSign a p) x)) p)",
    ],
    declines: ["(f.withZeroSign a p)", "(f.withZeroSign (f.abs a) true)"],
  },
  {
    name: "float-nan-bits-overwritten",
    on: ["fwithnan"],
    to: (t, term, a, nan) => t.rebuild(term, [numberOf(resultOf(t, term), a), nan]),
    fires: [
      "(f.withNaN (f.withNaN a b) c)",
      "(f.withNaN (ite p (f.neg (f.withNaN a b)) (f.abs (f.withNaN b a))) b)",
      "(f.withNaN (f.withZeroSign (f.withSign (f.withNaN a b) p) q) b)",
    ],
    declines: ["(f.withNaN (f.withZeroSign a p) b)"],
  },
  {
    name: "float-nan-bits-unused",
    on: ["fwithnan"],
    to(t, term, a, nan) {
      const f = resultOf(t, term);
      if (a === nan || f.isNaN(a) === t.false) return a;
      if (isConstant(nan) && !isNaNConstant(f, nan)) return f.plain(a);
      return nan === f.defaultNaN() && isMadeIn(f, a) && !onlySetsSign(a.op) && a.op !== "fwithnan" && a;
    },
    fires: ["(f.withNaN a a)", "(f.withNaN 1.0 b)", "(f.withNaN a 1.0)", "(f.withNaN (f.add a b) nan)"],
    declines: ["(f.withNaN a nan)", "(f.withNaN (f.neg (f.add a b)) nan)", "(f.withNaN (f.withNaN a b) nan)"],
  },
];
