import { isConstant, type Rewrite } from "../../rewrite/rewrite";
import type { Term } from "../../term";
import { roundings } from "../format";
import { floatOperands } from "../operations";
import type { FloatTerms } from "../terms";
import { magnitudeOf, numberOf, opIn, signOf, valueOf } from "../views";
import { isNaNConstant, isNegation, operandsOf, resultOf, sameSigning } from "./shapes";

/** Constants last, and otherwise the older term first. */
const inOrder = (a: Term, b: Term): [Term, Term] =>
  isConstant(a) || (!isConstant(b) && a.id > b.id) ? [b, a] : [a, b];

const unnegated = (f: FloatTerms, a: Term): Term => (isNegation(f, a) ? f.neg(a) : a);

/** How many values a tree of `ite` picks from, counting no further than needed to tell that it is too many. */
function leaves(term: Term, depth = 0): number {
  return term.op !== "ite"
    ? 1
    : depth > 2
      ? Infinity
      : leaves(term.args[1], depth + 1) + leaves(term.args[2], depth + 1);
}

const mirrored = {
  nearestEven: "nearestEven",
  nearestAway: "nearestAway",
  towardZero: "towardZero",
  up: "down",
  down: "up",
} as const;

/**
 * Signs and NaN bits move out of each operation, where cheap logic settles them. What remains is the costly part, and
 * is then more often the same term on both sides of a rule.
 */
export const operandRewrites: readonly Rewrite[] = [
  {
    name: "float-nan-operand",
    on: ["fadd", "fmul", "fdiv", "frem", "fma", "fscale", "feq", "flt"],
    to(t, term) {
      const f = operandsOf(t, term);
      return floatOperands(term).some((a) => isNaNConstant(f, a)) && (term.width === 1 ? t.false : f.defaultNaN());
    },
    fires: ["(f.add a nan)", "(f.fma a b nan)", "(f.scale nan x)", "(f.lt nan a)", "(f.eq a nan)"],
    declines: ["(f.add a inf)"],
  },
  {
    name: "float-test-ignores-nan-bits-and-zero-signs",
    on: ["feq", "flt", "ftoint", "ffitsint"],
    to: (t, term) =>
      t.rebuild(
        term,
        term.args.map((a) => valueOf(operandsOf(t, term), a)),
      ),
    fires: [
      "(f.eq (f.withNaN a b) -0.0)",
      "(f.lt (f.neg (f.withZeroSign a p)) (ite q (f.withNaN b a) b))",
      "(f.toInteger (f.withSign (f.withZeroSign a p) q) width signed)",
      "(f.fitsInteger (f.withNaN a b) width unsigned)",
    ],
    declines: ["(f.lt (f.neg a) b)"],
  },
  {
    name: "float-product-of-magnitudes",
    on: ["fmul", "fdiv", "frem"],
    to(t, term, a, b) {
      const f = resultOf(t, term);
      const core = t.rebuild(term, [magnitudeOf(f, a), magnitudeOf(f, b)]);
      if (core === term) return undefined;
      return f.plain(f.withSign(core, term.op === "frem" ? signOf(f, a) : t.xor(signOf(f, a), signOf(f, b))));
    },
    fires: [
      "(f.mul a b)",
      "(f.mul (f.withZeroSign a p) -2.0)",
      "(f.div (f.neg a) (f.withNaN b a))",
      "(f.rem (ite p a (f.neg a)) (f.withSign b q))",
    ],
    declines: ["(f.mul (f.abs a) (f.abs b))"],
  },
  {
    name: "float-sum-of-values",
    on: ["fadd"],
    to(t, term, a, b) {
      const f = resultOf(t, term);
      const [x, y] = [valueOf(f, a), valueOf(f, b)];
      const [p, q] = [unnegated(f, x), unnegated(f, y)];
      const negated = p === q ? p !== x && q !== y : inOrder(p, q)[0] === p ? p !== x : q !== y;
      if (!negated && x === a && y === b) return undefined;
      if (!negated && x === numberOf(f, a) && y === numberOf(f, b)) return f.add(x, y);
      const core = negated ? f.neg(f.add(f.neg(x), f.neg(y))) : f.add(x, y);
      return f.plain(f.withZeroSign(core, t.and(signOf(f, a), signOf(f, b))));
    },
    fires: [
      "(f.add (f.neg a) b)",
      "(f.add (f.neg a) (f.neg a))",
      "(f.add (f.withZeroSign a p) (f.withNaN b a))",
      "(f.add (f.withSign a (not p)) 1.0)",
      "(f.add (f.withNaN a b) b)",
      "(f.add a -0.0)",
    ],
    declines: ["(f.add a (f.neg b))", "(f.add a -1.0)"],
  },
  {
    name: "float-fused-of-values",
    on: ["fma"],
    to(t, term, a, b, c) {
      const f = resultOf(t, term);
      const [x, y] = inOrder(magnitudeOf(f, a), magnitudeOf(f, b));
      const z = valueOf(f, c);
      if (magnitudeOf(f, a) === x && y === b && z === c && valueOf(f, a) === a) return undefined;
      const negative = t.xor(signOf(f, a), signOf(f, b));
      const core = f.fma(valueOf(f, f.withSign(x, t.xor(signOf(f, valueOf(f, a)), signOf(f, valueOf(f, b))))), y, z);
      const zeroSign = t.ite(t.or(f.isZero(a), f.isZero(b)), t.and(negative, signOf(f, c)), signOf(f, core));
      return f.withZeroSign(core, zeroSign);
    },
    fires: ["(f.fma a (f.neg b) a)", "(f.fma 2.0 (f.withZeroSign a p) (f.withZeroSign b q))", "(f.fma a b -0.0)"],
    declines: ["(f.fma a 2.0 b)"],
  },
  {
    name: "float-sign-kept",
    on: ["fconvert", "fround", "fscale", "fsqrt"],
    to(t, term, a) {
      const [from, f] = [operandsOf(t, term), resultOf(t, term)];
      const of = (operand: Term): Term => t.rebuild(term, [operand, ...term.args.slice(1)]);
      const value = valueOf(from, a);
      if (value !== a) return value === numberOf(from, a) ? of(value) : f.withZeroSign(of(value), signOf(from, a));
      const op = opIn(from, a);
      if (term.op === "fsqrt" || (op !== "fneg" && op !== "fabs" && op !== "fwithsign")) return undefined;
      const rounding = roundings[term.mode];
      if (term.op !== "fround" || mirrored[rounding] === rounding) return f.plain(sameSigning(f, a, of(a.args[0])));
      return op === "fneg" && f.plain(f.neg(f.round(a.args[0], mirrored[rounding])));
    },
    fires: [
      "(g.convert (f.withNaN a b) f)",
      "(g.convert (f.neg a) f)",
      "(f.convert (g.withSign d p) g)",
      "(f.sqrt (f.withZeroSign a p))",
      "(f.scale (f.abs a) x)",
      "(f.round (f.withZeroSign a p) up)",
      "(f.round (f.neg a) up)",
      "(f.round (f.neg a) down)",
      "(f.round (f.abs a) nearestAway)",
    ],
    declines: ["(f.sqrt (f.neg a))", "(f.round (f.abs a) up)"],
  },
  {
    name: "float-operation-on-constant-arm",
    on: [
      "fneg",
      "fabs",
      "feq",
      "flt",
      "fadd",
      "fmul",
      "fdiv",
      "frem",
      "fma",
      "fsqrt",
      "fround",
      "fconvert",
      "ffromint",
      "ftoint",
    ],
    to(t, term) {
      const { args } = term;
      const choices = args.filter((a) => a.op === "ite" && leaves(a) <= 4);
      const shared = choices.length > 1 && choices[0].args[0] === choices[1].args[0];
      const chosen = shared ? choices[0] : choices.find((a) => isConstant(a.args[1]) || isConstant(a.args[2]));
      if (!chosen) return undefined;
      const [condition] = chosen.args;
      const arm = (side: number): Term =>
        t.rebuild(
          term,
          args.map((a) => (a.op === "ite" && a.args[0] === condition ? a.args[side] : a)),
        );
      return t.ite(condition, arm(1), arm(2));
    },
    fires: [
      "(f.add a (ite p b -0.0))",
      "(f.div (ite p a b) (ite p b a))",
      "(f.lt (ite p 1.0 a) b)",
      "(g.convert (ite p a 2.0) f)",
      "(f.fromInteger (ite p x 3) signed)",
    ],
    declines: ["(f.add a (ite p a b))", "(f.mul (ite p a b) (ite q b a))"],
  },
];
