import { allOnes, bitLength } from "../../bits";
import type { Term } from "../../term";
import type { Terms } from "../../terms";
import { convert, isNaNBits, magnitudeOf } from "../arithmetic";
import { biasOf, includes, infinityBits, type FloatFormat } from "../format";
import { convertedFormat, operandFormat, resultFormat } from "../operations";
import type { FloatTerms } from "../terms";
import { onlySetsSign, opIn } from "../views";

/** The builder for a float operation's result. */
export const resultOf = (t: Terms, term: Term): FloatTerms => t.float(resultFormat(term));

/** The builder for a float operation's first operand. */
export const operandsOf = (t: Terms, term: Term): FloatTerms =>
  t.float(term.op === "fconvert" ? convertedFormat(term) : operandFormat(term));

export const isNaNConstant = (f: FloatTerms, a: Term): boolean => a.op === "const" && isNaNBits(f.format, a.value);
export const isZeroConstant = (f: FloatTerms, a: Term): boolean =>
  a.op === "const" && magnitudeOf(f.format, a.value) === 0n;
export const isInfiniteConstant = (f: FloatTerms, a: Term): boolean =>
  a.op === "const" && magnitudeOf(f.format, a.value) === infinityBits(f.format);

/** Whether this is the negated one of a term and its negation. */
export function isNegation(f: FloatTerms, a: Term): boolean {
  if (a.op === "const") return a.value !== magnitudeOf(f.format, a.value);
  return opIn(f, a) === "fneg" || (opIn(f, a) === "fwithsign" && a.args[1].op === "not");
}

/** A bound on the magnitude of an integer, from the way it is built. */
function largest(x: Term, signed: boolean, depth = 0): bigint {
  const { op, args, width } = x;
  const top = 1n << BigInt(width - 1);
  const any = signed ? top : allOnes(width);
  if (op === "const") return signed && x.value >= top ? 2n * top - x.value : x.value;
  if (depth > 6) return any;
  const of = (index: number, asSigned = signed): bigint => largest(args[index], asSigned, depth + 1);
  const greater = (a: bigint, b: bigint): bigint => (a > b ? a : b);
  let bound = any;
  if (op === "zext") bound = of(0, false);
  else if (op === "sext" && signed) bound = of(0);
  else if (op === "ite") bound = greater(of(1), of(2));
  else if (op === "add") bound = of(0) + of(1);
  else if (op === "sub" && signed) bound = of(0) + of(1);
  else if (op === "mul") bound = of(0) * of(1);
  else if (op === "and") bound = -greater(-of(0, false), -of(1, false));
  else if (op === "or" || op === "xor") bound = allOnes(bitLength(of(0, false) | of(1, false)));
  else if (op === "lshr") bound = of(0, false);
  return bound < any ? bound : any;
}

/** Whether the format holds the integer that an `ffromint` converts, whatever its value. */
export function holdsInteger(format: FloatFormat, { args, mode }: Term): boolean {
  const bound = largest(args[0], mode === 1);
  return bound <= 1n << BigInt(format.fraction + 1) && bitLength(bound) <= biasOf(format) + 1;
}

export const isExactInteger = (f: FloatTerms, a: Term): boolean =>
  opIn(f, a) === "ffromint" && holdsInteger(f.format, a);

/** The integer that an `ffromint` converts, as a signed number of a greater width. */
export const integerOf = (t: Terms, { args, mode }: Term, width: number): Term => t.resize(args[0], width, mode === 1);

/** The same number, up to the bits of a NaN, in a format that `f` includes and that is sure to hold it. */
export function narrowed(f: FloatTerms, a: Term, narrow: FloatTerms, depth = 0): Term | undefined {
  const { t } = f;
  const { args } = a;
  if (a.op === "const") {
    const bits = convert(f.format, narrow.format, a.value);
    return isNaNConstant(f, a) || convert(narrow.format, f.format, bits) === a.value ? narrow.bits(bits) : undefined;
  }
  if (depth > 6) return undefined;
  const inner = (arg: Term): Term | undefined => narrowed(f, arg, narrow, depth + 1);
  if (a.op === "ite") {
    const yes = inner(args[1]);
    const no = yes && inner(args[2]);
    return no && t.ite(args[0], yes, no);
  }
  const op = opIn(f, a);
  if (op === "fconvert") {
    return includes(narrow.format, convertedFormat(a)) ? narrow.convert(args[0], convertedFormat(a)) : undefined;
  }
  if (op === "ffromint") return holdsInteger(narrow.format, a) ? narrow.fromInteger(args[0], a.mode === 1) : undefined;
  const operand = onlySetsSign(op) && inner(args[0]);
  return operand ? sameSigning(narrow, a, operand) : undefined;
}

/** Does to `operand` what the sign operation `like` does to its own. */
export const sameSigning = (f: FloatTerms, like: Term, operand: Term): Term =>
  f.t.make(like.op as "fneg", f.width, [operand, ...like.args.slice(1)], f.format.exponent);

/** The operands in one narrower format, if some of them were extended from it and it holds them all. */
export function narrowedTogether(
  f: FloatTerms,
  operands: readonly Term[],
): { narrow: FloatTerms; operands: Term[] } | undefined {
  for (let source of operands) {
    while (onlySetsSign(opIn(f, source))) source = source.args[0];
    if (opIn(f, source) !== "fconvert" || !includes(f.format, convertedFormat(source))) continue;
    const narrow = f.t.float(convertedFormat(source));
    const all = operands.map((operand) => narrowed(f, operand, narrow));
    if (all.every((operand) => operand !== undefined)) return { narrow, operands: all };
  }
  return undefined;
}
