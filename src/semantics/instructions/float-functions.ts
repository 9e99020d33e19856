import type { FloatTerms } from "../../smt/float/terms";
import { magnitudeOf, signOf, valueOf } from "../../smt/float/views";
import type { Term } from "../../smt/term";
import type { Description } from "../signature";
import type { Definition } from "./definition";
import { arithmetic, floatOperation, intrinsic } from "./float";

/** Some number that depends on the arguments alone. */
type Unknown = (...args: Term[]) => Term;

/** The first case that applies gives the result, and the last entry where none does. */
type Cases = (f: FloatTerms, operands: Term[], unknown: Unknown) => [...[Term, Term][], Term];

/**
 * A function that each C library rounds in its own way. Only its sign, its symmetry and the special values of C's
 * Annex F are modelled, which is enough to prove many rules and never enough to refute one.
 */
function libraryFunction(cases: Cases, description: Omit<Description, "flags"> = intrinsic(1)): Definition {
  return floatOperation(description, (lane, operands, site) => {
    const { t, operation } = site;
    const floatCount = description.signature!.operands.filter((type) => type === "float").length;
    site.doubt("unmodelled", `how @${operation.op} rounds is not modelled`);
    const compute = (f: FloatTerms, floats: Term[]): Term => {
      const unknown: Unknown = (...args) => {
        const bits = t.apply(`${operation.op} ${f.format.exponent} ${args.map(({ width }) => width)}`, f.width, args);
        return t.ite(f.isNaN(bits), f.zero(), bits);
      };
      const all = cases(f, [...floats, ...operands.slice(floatCount)], unknown);
      const special = all.slice(0, -1) as [Term, Term][];
      const result = special.reduceRight((rest, [when, value]) => t.ite(when, value, rest), all.at(-1) as Term);
      if (operands.length === 1) return result;
      // A power may be 1 for a quiet NaN. A signaling one may act as quiet, or give NaN.
      const signaling = t.any(floats.map((each) => f.isSignaling(each)));
      if (signaling === t.false || site.has("nnan")) return result;
      return t.ite(t.and(signaling, site.choose(1, { kind: "signaling", about: floats })), f.defaultNaN(), result);
    };
    return arithmetic(compute)(lane, operands.slice(0, floatCount), site);
  });
}

const exponential = libraryFunction((f, [a], unknown) => [
  [f.isNaN(a), f.defaultNaN()],
  [f.isZero(a), f.integer(1n)],
  [f.isInfinite(a), f.t.ite(signOf(f, a), f.zero(), f.infinity())],
  f.abs(unknown(valueOf(f, a))),
]);

const logarithm = libraryFunction((f, [a], unknown) => [
  [f.t.or(f.isNaN(a), f.lt(a, f.zero())), f.defaultNaN()],
  [f.isZero(a), f.neg(f.infinity())],
  [f.eq(a, f.integer(1n)), f.zero()],
  [f.isInfinite(a), f.infinity()],
  f.withSign(unknown(valueOf(f, a)), f.lt(a, f.integer(1n))),
]);

const sine = libraryFunction((f, [a], unknown) => {
  const ofMagnitude = f.t.ite(f.isZero(a), f.zero(), unknown(magnitudeOf(f, a)));
  return [
    [f.t.not(f.isFinite(a)), f.defaultNaN()],
    f.withSign(ofMagnitude, f.t.xor(signOf(f, a), signOf(f, ofMagnitude))),
  ];
});

const cosine = libraryFunction((f, [a], unknown) => [
  [f.t.not(f.isFinite(a)), f.defaultNaN()],
  [f.isZero(a), f.integer(1n)],
  unknown(magnitudeOf(f, a)),
]);

const power = libraryFunction((f, [a, b], unknown) => {
  const { t } = f;
  const isWhole = (x: Term): Term => f.eq(f.round(x, "towardZero"), x);
  const isOdd = t.all([isWhole(b), f.le(f.integer(1n), f.abs(b)), t.not(isWhole(f.div(b, f.integer(2n))))]);
  const hasNoRoot = t.all([f.lt(a, f.zero()), f.isFinite(a), t.not(isWhole(b))]);
  return [
    [t.or(f.isZero(b), f.eq(a, f.integer(1n))), f.integer(1n)],
    [t.any([f.isNaN(a), f.isNaN(b), hasNoRoot]), f.defaultNaN()],
    [f.eq(b, f.integer(1n)), a],
    f.withSign(unknown(magnitudeOf(f, a), valueOf(f, b)), t.and(signOf(f, a), isOdd)),
  ];
}, intrinsic(2));

const wholePower = libraryFunction(
  (f, [a, n], unknown) => {
    const { t } = f;
    const is = (value: bigint): Term =>
      t.and(t.not(t.isNegative(n)), t.eq(t.resize(n, n.width + 2), t.constant(value, n.width + 2)));
    return [
      [is(0n), f.integer(1n)],
      [f.isNaN(a), f.defaultNaN()],
      [is(1n), a],
      [is(2n), f.mul(a, a)],
      f.withSign(unknown(magnitudeOf(f, a), n), t.and(signOf(f, a), t.extract(n, 0, 1))),
    ];
  },
  { syntax: "intrinsic", signature: { result: "float", operands: ["float", "scalarInt"] } },
);

export const floatFunctions: Record<string, Definition> = {
  "llvm.exp": exponential,
  "llvm.exp2": exponential,
  "llvm.exp10": exponential,
  "llvm.log": logarithm,
  "llvm.log2": logarithm,
  "llvm.log10": logarithm,
  "llvm.sin": sine,
  "llvm.cos": cosine,
  "llvm.pow": power,
  "llvm.powi": wholePower,
};
