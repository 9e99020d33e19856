import { beside, eitherOrder, isConstant, isPowerOfTwo, isZero, log2, type Rewrite } from "../rewrite/rewrite";
import { Sums } from "../rewrite/sums";
import { mapTerms, postOrder, type Op, type Term } from "../term";
import type { Terms } from "../terms";

const deepestPower = 6;

/** For a term whose shape makes it zero or a power of two, the exponent that it has when it is not zero. */
function exponentOf(t: Terms, term: Term, depth = 0): Term | undefined {
  if (isPowerOfTwo(term)) return t.constant(BigInt(log2(term)), term.width);
  if (isZero(term)) return term;
  if (depth === deepestPower) return undefined;
  const [a, b, c] = term.args;
  const of = (operand: Term): Term | undefined => exponentOf(t, operand, depth + 1);
  const inner = /^(shl|lshr|zext|extract|concat)$/.test(term.op) ? of(a) : undefined;
  if (inner) {
    const moved = (places: number): Term => t.add(t.resize(inner, term.width), t.constant(BigInt(places), term.width));
    if (term.op === "concat") return isZero(b) ? moved(b.width) : undefined;
    return term.op === "shl" ? t.add(inner, b) : term.op === "lshr" ? t.sub(inner, b) : moved(-term.param);
  }
  const yes = term.op === "ite" && of(b);
  const no = yes && of(c);
  return no ? t.ite(a, yes, no) : undefined;
}

const negatedIf = (t: Terms, condition: Term, a: Term): Term => t.ite(condition, t.neg(a), a);

/** Trades a product or quotient by a power of two that is not a constant for shifts. */
const powerRewrites: readonly Rewrite[] = [
  {
    name: "divide-by-variable-power",
    on: ["udiv", "urem", "sdiv", "srem"],
    to(t, { op, width }, a, b) {
      const exponent = !isConstant(b) && exponentOf(t, b);
      if (!exponent) return undefined;
      const negative = op[0] === "s" ? t.isNegative(a) : t.false;
      const size = negatedIf(t, negative, a);
      if (op.endsWith("rem")) return negatedIf(t, negative, t.and(size, t.add(b, t.ones(width))));
      const quotient = t.ite(t.isZero(b), t.ones(width), t.lshr(size, exponent));
      return negatedIf(t, op === "sdiv" ? t.xor(negative, t.isNegative(b)) : t.false, quotient);
    },
    fires: [
      ...["udiv", "urem", "sdiv", "srem"].map((op) => `(${op} x (shl 2 y))`),
      "(udiv x (lshr (shl 1 y) z))",
      "(udiv (zext 1 x) (zext 1 (shl 1 y)))",
      "(udiv x (ite p 4 (shl 1 y)))",
      "(udiv x (extract 1 8 (shl 1 (zext 2 y))))",
      "(udiv (concat x p) (concat (shl 1 y) false))",
    ],
    declines: ["(udiv x (shl 3 y))", "(udiv x (ashr min y))", "(udiv (concat x p) (concat (shl 1 y) true))"],
  },
  {
    name: "multiply-by-variable-power",
    on: ["mul", "umulo", "smulo"],
    to: eitherOrder((t, { op, width }, a, b) => {
      const exponent = !isConstant(b) && exponentOf(t, b);
      if (!exponent) return undefined;
      const shifted = t.shl(a, exponent);
      if (op === "mul") return t.ite(t.isZero(b), t.zero(width), shifted);
      if (op === "umulo") return t.and(t.not(t.isZero(b)), t.ne(t.lshr(shifted, exponent), a));
      const lost = t.ite(
        t.isNegative(b),
        t.mulOverflows(a, t.signedMin(a.width), true),
        t.ne(t.ashr(shifted, exponent), a),
      );
      return t.and(t.not(t.isZero(b)), lost);
    }),
    fires: ["(mul (shl 1 y) x)", "(umulo x (shl 2 y))", "(smulo x (shl 1 y))"],
    declines: ["(mul x (shl 3 y))"],
  },
];

const mostMonomials = 8;

/** Multiplies products out, so that equal monomials become one term. */
const productRewrites: readonly Rewrite[] = [
  {
    name: "polynomial-normal-form",
    on: ["mul", "extract", "shl"],
    to(t, term, a) {
      if (term.op !== "mul" && (a.op !== "mul" || term.param > 0)) return undefined;
      const sums = new Sums(t, term.width, 64);
      const polynomial = sums.polynomial(term);
      return polynomial.size <= mostMonomials && sums.term(polynomial);
    },
    fires: [
      "(mul (add x 3) (sub y z))",
      "(mul (not x) (mul y 6))",
      "(extract 0 2 (mul x y))",
      "(shl (mul x y) z)",
      "(mul (concat x p) (sext 1 y))",
    ],
    declines: ["(extract 1 2 (mul x y))", "(shl x y)"],
  },
  {
    name: "equal-with-common-factor",
    on: ["eq"],
    to(t, _, a, b) {
      const common = a.op === "mul" && b.op === "mul" && a.args.find((factor) => b.args.includes(factor));
      return common && t.isZero(t.mul(t.sub(beside(a, common)!, beside(b, common)!), common));
    },
    fires: ["(eq (mul x z) (mul z y))"],
    declines: ["(eq (mul x y) (mul z z))"],
  },
];

export const normalizingRewrites: readonly Rewrite[] = [...powerRewrites, ...productRewrites];

function rewriteEverywhere(t: Terms, formula: Term, rewrites: readonly Rewrite[]): Term {
  return mapTerms(postOrder([formula]), (original, args) => {
    let term = t.rebuild(original, args);
    for (const { on, to } of rewrites) {
      const [a, b = a, c = a] = term.args;
      if ((on as readonly Op[]).includes(term.op)) term = to(t, term, a, b, c) || term;
    }
    return term;
  });
}

export const shiftForPowers = (t: Terms, formula: Term): Term => rewriteEverywhere(t, formula, powerRewrites);
export const multiplyOut = (t: Terms, formula: Term): Term => rewriteEverywhere(t, formula, productRewrites);
