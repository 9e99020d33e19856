import type { FloatOp, Term } from "../term";
import type { Terms } from "../terms";
import * as circuits from "./circuits";
import * as conversions from "./conversions";
import { roundings } from "./format";
import { convertedFormat, floatOperands, operandFormat, resultFormat } from "./operations";
import { Encoding, unlessNaN } from "./unpacked";

/** One float operation as bit-vector operations on its arguments, which are left as they are. */
export function lowerFloat(t: Terms, term: Term): Term {
  const op = term.op as FloatOp;
  const { args, mode } = term;
  if (op === "ffromint") return conversions.fromInteger(t, args[0], mode === 1, resultFormat(term));
  const format = op === "fconvert" ? convertedFormat(term) : operandFormat(term);
  const [a, b, c] = floatOperands(term).map((arg) => new Encoding(t, format, arg));
  switch (op) {
    case "fneg":
      return t.concat(t.not(a.sign), a.magnitude);
    case "fabs":
      return t.concat(t.false, a.magnitude);
    case "fwithsign":
      return t.concat(args[1], a.magnitude);
    case "fwithzero":
      return t.concat(t.ite(a.zero, args[1], a.sign), a.magnitude);
    case "fisnan":
      return a.nan;
    case "fwithnan":
      return t.ite(a.nan, unlessNaN(t, format, t.not(b.nan), b.bits), a.bits);
    case "feq":
      return t.and(t.not(a.nan), t.or(t.eq(a.bits, b.bits), t.and(a.zero, b.zero)));
    case "flt": {
      const ifNegative = t.or(t.not(b.sign), t.ult(b.magnitude, a.magnitude));
      const ifPositive = t.and(t.not(b.sign), t.ult(a.magnitude, b.magnitude));
      return t.and(t.not(t.any([a.nan, b.nan, t.and(a.zero, b.zero)])), t.ite(a.sign, ifNegative, ifPositive));
    }
    case "fadd":
      return circuits.add(t, a, b);
    case "fmul":
      return circuits.multiply(t, a, b);
    case "fdiv":
      return circuits.divide(t, a, b);
    case "frem":
      return circuits.remainder(t, a, b);
    case "fma":
      return circuits.fusedMultiplyAdd(t, a, b, c);
    case "fsqrt":
      return circuits.squareRoot(t, a);
    case "fscale":
      return circuits.scale(t, a, args[1]);
    case "fround":
      return conversions.roundToIntegral(t, a, roundings[mode]);
    case "fconvert":
      return conversions.convert(t, a, resultFormat(term));
    case "ftoint":
      return conversions.toInteger(t, a, term.width, mode === 1);
    case "ffitsint":
      return conversions.fitsInteger(t, a, mode >> 1, mode % 2 === 1);
  }
}
