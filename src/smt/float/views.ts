import type { Op, Term } from "../term";
import { isFloatOp } from "./operations";
import type { FloatTerms } from "./terms";

// Most operations ignore part of an operand: the bits of a NaN, the sign of a zero, or the whole sign. A view is a
// term without that part, so that operands which differ only there become the same term.

type View = (f: FloatTerms, term: Term, depth?: number) => Term;

const deepest = 24;

/** `step` gives the view of a term that is not an `ite`, and may decline. `whole` is always right. */
function view(
  whole: (f: FloatTerms, term: Term) => Term,
  step: (f: FloatTerms, op: Op, args: readonly Term[], inner: (term: Term) => Term) => Term | undefined,
): View {
  const known = new WeakMap<Term, { exponent: number; result: Term }>();
  const look: View = (f, term, depth = 0) => {
    const { op, args } = term;
    const { exponent } = f.format;
    if (depth > deepest || (op !== "ite" && !isMadeIn(f, term))) return whole(f, term);
    const before = known.get(term);
    if (before?.exponent === exponent) return before.result;
    const inner = (arg: Term): Term => look(f, arg, depth + 1);
    const result =
      op === "ite" ? f.t.ite(args[0], inner(args[1]), inner(args[2])) : (step(f, op, args, inner) ?? whole(f, term));
    known.set(term, { exponent, result });
    return result;
  };
  return look;
}

/** Whether a float operation gave the term in this format. Half and bfloat are equally wide, so width does not say. */
export const isMadeIn = (f: FloatTerms, term: Term): boolean =>
  term.param === f.format.exponent && isFloatOp(term.op) && term.op !== "ftoint" && term.width > 1;

/** The term's operation, if it is one of this format. */
export const opIn = (f: FloatTerms, term: Term): Op | undefined => (isMadeIn(f, term) ? term.op : undefined);

export const onlySetsSign = (op: Op | undefined): boolean =>
  op === "fneg" || op === "fabs" || op === "fwithsign" || op === "fwithzero";

function withoutNaNBits(f: FloatTerms, op: Op, [a, b]: readonly Term[], inner: (term: Term) => Term): Term | undefined {
  if (op === "fwithnan") return inner(a);
  if (op === "fneg") return f.neg(inner(a));
  if (op === "fabs") return f.abs(inner(a));
  if (op === "fwithsign") return f.withSign(inner(a), b);
  return op === "fwithzero" ? f.withZeroSign(inner(a), b) : undefined;
}

/** The same bits, unless both are NaN. */
export const numberOf = view((_, term) => term, withoutNaNBits);

/** The same bits, unless both are NaN or both are zero. */
export const valueOf = view(
  (f, term) => (term.op === "const" && term === f.zero(true) ? f.zero() : term),
  (f, op, args, inner) => (op === "fwithzero" ? inner(args[0]) : withoutNaNBits(f, op, args, inner)),
);

/** The absolute value, up to the bits of a NaN. */
export const magnitudeOf = view(
  (f, term) => f.abs(term),
  (_, op, [a], inner) => (op === "fwithnan" || onlySetsSign(op) ? inner(a) : undefined),
);

/** The sign bit, unless the term is NaN. */
export const signOf = view(
  (f, term) => (hasClearSign(term) ? f.t.false : f.t.isNegative(term)),
  (f, op, [a, b], inner) => {
    if (op === "fwithnan" || op === "fround" || op === "fscale" || op === "fsqrt") return inner(a);
    if (op === "fneg") return f.t.not(inner(a));
    if (op === "fwithsign") return b;
    return op === "fwithzero" ? f.t.ite(f.isZero(a), b, inner(a)) : undefined;
  },
);

const clearSigns = new WeakMap<Term, boolean>();

/** Whether the way the term is built keeps its sign bit clear. */
export function hasClearSign(term: Term, depth = 0): boolean {
  if (term.op === "const") return term.value >> BigInt(term.width - 1) === 0n;
  if (depth > deepest) return false;
  let clear = clearSigns.get(term);
  if (clear === undefined) {
    const { op, args } = term;
    const all = (operands: readonly Term[]): boolean => operands.every((arg) => hasClearSign(arg, depth + 1));
    if (op === "ite" || op === "fadd" || op === "fmul" || op === "fdiv") clear = all(args.slice(-2));
    else if (op === "frem" || op === "fsqrt") clear = all([args[0]]);
    else clear = op === "fabs" || (op === "ffromint" && term.mode === 0);
    clearSigns.set(term, clear);
  }
  return clear;
}
