import type { Op, Term } from "../term";
import { defaultNaNBits, roundings, type FloatFormat, type Rounding } from "./format";
import { convertedFormat, operandFormat, resultFormat } from "./operations";

// Float operations in SMT-LIB's theory of floats. Arguments and results are bit-vectors, those of width 1 included.

const roundingModes: Record<Rounding, string> = {
  nearestEven: "RNE",
  nearestAway: "RNA",
  up: "RTP",
  down: "RTN",
  towardZero: "RTZ",
};

const predicates: Partial<Record<Op, string>> = { fisnan: "fp.isNaN", feq: "fp.eq", flt: "fp.lt" };
const arithmetic: Partial<Record<Op, string>> = {
  fadd: "fp.add",
  fmul: "fp.mul",
  fdiv: "fp.div",
  fsqrt: "fp.sqrt",
};

const indices = (format: FloatFormat): string => `${format.exponent} ${format.fraction + 1}`;
const asFloat = (format: FloatFormat, bits: string): string => `((_ to_fp ${indices(format)}) ${bits})`;
const defaultNaN = (term: Term): string => `(_ bv${defaultNaNBits(resultFormat(term))} ${term.width})`;

/** Z3 refuses formats with more exponent bits than precision, and rounds wrongly in some with too few. */
const isUsual = ({ exponent, fraction }: FloatFormat): boolean =>
  exponent <= fraction + 1 && 2 ** (exponent - 1) > fraction + 1;

/** cvc5 refuses all others. */
const isPortable = (format: FloatFormat): boolean => ["8 24", "11 53"].includes(indices(format));

/**
 * Whether the theory has this operation; print `lowerFloat` of the others. It has no NaN bits and no scaling, its
 * `fp.rem` is not `fmod`, and it leaves a conversion to an integer open when that does not fit. Z3's `fp.fma` has
 * given wrong answers, and is too hard for Z3 to compare with ours.
 */
export function hasFloatText(term: Term, standard: boolean): boolean {
  const { op } = term;
  const isKnown = standard ? isPortable : isUsual;
  if (op in predicates) return isKnown(operandFormat(term));
  if (op === "fconvert" && !isKnown(convertedFormat(term))) return false;
  return (op in arithmetic || op === "fround" || op === "fconvert" || op === "ffromint") && isKnown(resultFormat(term));
}

/** The operation, of the sort `Bool` or `FloatingPoint`. */
function inTheory(term: Term, args: readonly string[]): string {
  const { op, mode } = term;
  const to = indices(resultFormat(term));
  if (op === "ffromint") return `((_ ${mode ? "to_fp" : "to_fp_unsigned"} ${to}) RNE ${args[0]})`;
  if (op === "fconvert") return `((_ to_fp ${to}) RNE ${asFloat(convertedFormat(term), args[0])})`;
  const operands = args.map((arg) => asFloat(operandFormat(term), arg)).join(" ");
  if (op === "fround") return `(fp.roundToIntegral ${roundingModes[roundings[mode]]} ${operands})`;
  return op in predicates ? `(${predicates[op]} ${operands})` : `(${arithmetic[op]} RNE ${operands})`;
}

/** The term's bits, for Z3. Its `fp.to_ieee_bv` is not standard, and is open on NaN. */
export function floatText(term: Term, args: readonly string[]): string {
  const value = inTheory(term, args);
  if (term.op in predicates) return `(ite ${value} #b1 #b0)`;
  return `(let ((result ${value})) (ite (fp.isNaN result) ${defaultNaN(term)} (fp.to_ieee_bv result)))`;
}

/** A formula in standard SMT-LIB that holds just when the constant `name` is the term's bits. */
export function floatConstraint(term: Term, args: readonly string[], name: string): string {
  if (term.op in predicates) return `(= ${name} ${floatText(term, args)})`;
  const isResult = `(= ${asFloat(resultFormat(term), name)} result)`;
  return `(let ((result ${inTheory(term, args)})) (ite (fp.isNaN result) (= ${name} ${defaultNaN(term)}) ${isResult}))`;
}
