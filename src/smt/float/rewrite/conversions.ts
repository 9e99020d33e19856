import { isExtension, type Rewrite } from "../../rewrite/rewrite";
import type { Term } from "../../term";
import { signBit } from "../arithmetic";
import { integerLimits } from "../conversions";
import { biasOf, includes, lowestExponent, roundings, type FloatFormat } from "../format";
import type { FloatTerms } from "../terms";
import { opIn } from "../views";
import { holdsInteger, isExactInteger, narrowed, narrowedTogether, operandsOf, resultOf } from "./shapes";

/**
 * Whether a sum, product, quotient or root of `narrow` numbers may be rounded to `wide` on its way to `narrow`. See
 * Roux, "Innocuous double rounding of basic arithmetic operations" (2014).
 */
function roundsTwiceHarmlessly(wide: FloatFormat, narrow: FloatFormat): boolean {
  const precision = narrow.fraction + 1;
  const hasRoom = wide.fraction + 1 >= 2 * precision + 2 && wide.exponent >= narrow.exponent;
  return hasRoom && lowestExponent(wide) <= lowestExponent(narrow) - 2 * precision;
}

const inFormat = (f: FloatTerms, { op, mode }: Term, operands: Term[]): Term =>
  f.t.make(op as "fadd", f.width, operands, f.format.exponent, mode);

/** Whether the largest number is whole, so that rounding to an integer cannot overflow. */
const endsInIntegers = (format: FloatFormat): boolean => biasOf(format) >= format.fraction;

export const conversionRewrites: readonly Rewrite[] = [
  {
    name: "float-convert-exact-value",
    on: ["fconvert"],
    to(t, term, a) {
      const [from, f] = [operandsOf(t, term), resultOf(t, term)];
      if (includes(from.format, f.format) && includes(f.format, from.format)) return f.plain(a);
      if (isExactInteger(from, a)) return f.fromInteger(a.args[0], a.mode === 1);
      if (opIn(from, a) === "fconvert") {
        const { format } = operandsOf(t, a);
        return includes(from.format, format) && f.convert(a.args[0], format);
      }
      const same = a.op === "ite" && includes(from.format, f.format) && narrowed(from, a, f);
      return same && f.plain(same);
    },
    fires: [
      "(f.convert a f)",
      "(f.convert (g.convert a f) g)",
      "(f.convert (g.fromInteger (concat x y) signed) g)",
      "(f.convert (ite p (g.convert a f) (g.neg (g.convert b f))) g)",
    ],
    declines: ["(g.convert (f.convert d g) f)", "(g.convert (f.fromInteger (concat x y) signed) f)"],
  },
  {
    name: "float-innocuous-double-rounding",
    on: ["fconvert"],
    to(t, term, a) {
      const [from, f] = [operandsOf(t, term), resultOf(t, term)];
      const op = opIn(from, a);
      if (op !== "fadd" && op !== "fmul" && op !== "fdiv" && op !== "fsqrt") return undefined;
      if (!roundsTwiceHarmlessly(from.format, f.format)) return undefined;
      const operands = a.args.map((operand) => narrowed(from, operand, f));
      return operands.every((operand) => operand !== undefined) && inFormat(f, a, operands);
    },
    fires: [
      "(f.convert (g.add (g.convert a f) (g.convert b f)) g)",
      "(f.convert (g.mul (g.convert a f) (g.convert b f)) g)",
      "(f.convert (g.div (g.convert a f) (g.convert b f)) g)",
      "(f.convert (g.sqrt (g.convert a f)) g)",
      "(f.convert (g.add (g.convert a f) 1.5) g)",
    ],
    declines: ["(f.convert (g.add (g.convert a f) 0.1) g)", "(f.convert (g.add (g.convert a f) d) g)"],
  },
  {
    name: "float-exact-operation-on-extensions",
    on: ["fround", "frem", "ftoint"],
    to(t, term) {
      const f = operandsOf(t, term);
      const together = narrowedTogether(f, term.args);
      if (!together) return undefined;
      const { narrow, operands } = together;
      if (term.op === "ftoint") return narrow.toInteger(operands[0], term.width, term.mode === 1);
      return endsInIntegers(narrow.format) && f.convert(inFormat(narrow, term, operands), narrow.format);
    },
    fires: [
      "(g.round (g.convert a f) up)",
      "(g.rem (g.convert a f) (g.convert b f))",
      "(g.toInteger (g.convert a f) width signed)",
    ],
    declines: ["(f.round (f.convert d g) up)", "(g.rem (g.convert a f) d)"],
  },
  {
    name: "float-round-integer",
    on: ["fround"],
    to(t, term, a) {
      const op = opIn(resultOf(t, term), a);
      return (op === "fround" || op === "ffromint") && a;
    },
    fires: ["(f.round (f.round a up) down)", "(f.round (f.fromInteger x signed) nearestEven)"],
    declines: ["(f.round (f.convert d g) up)"],
  },
  {
    name: "float-from-extension",
    on: ["ffromint"],
    to: (t, term, a) =>
      isExtension(a) &&
      (a.op === "zext" || term.mode === 1) &&
      resultOf(t, term).fromInteger(a.args[0], a.op === "sext"),
    fires: ["(f.fromInteger (zext 2 x) signed)", "(f.fromInteger (sext 2 x) signed)"],
    declines: ["(f.fromInteger (sext 2 x) unsigned)"],
  },
  {
    name: "float-through-integer",
    on: ["ffromint"],
    to(t, term, a) {
      if (a.op !== "ftoint" || a.mode !== term.mode) return undefined;
      const [from, f] = [operandsOf(t, a), resultOf(t, term)];
      const whole = f.withZeroSign(f.convert(from.round(a.args[0], "towardZero"), from.format), t.false);
      return t.ite(from.fitsInteger(a.args[0], a.width, a.mode === 1), whole, f.zero());
    },
    fires: [
      "(f.fromInteger (g.toInteger d width signed) signed)",
      "(f.fromInteger (f.toInteger a width unsigned) unsigned)",
    ],
    declines: ["(f.fromInteger (f.toInteger a width signed) unsigned)"],
  },
  {
    name: "integer-through-float",
    on: ["ftoint"],
    to(t, term, a) {
      const f = operandsOf(t, term);
      const signed = term.mode === 1;
      if (opIn(f, a) === "fround" && roundings[a.mode] === "towardZero") return t.rebuild(term, a.args);
      // An integer that was rounded is too large for a result that is no wider than the precision.
      if (opIn(f, a) !== "ffromint" || (term.width > f.format.fraction + 1 && !holdsInteger(f.format, a)))
        return undefined;
      return t.ite(
        f.fitsInteger(a, term.width, signed),
        t.resize(a.args[0], term.width, a.mode === 1),
        t.zero(term.width),
      );
    },
    fires: [
      "(f.toInteger (f.fromInteger x signed) width unsigned)",
      "(f.toInteger (f.fromInteger (concat x y) signed) width signed)",
      "(f.toInteger (f.fromInteger (concat x y) unsigned) width unsigned)",
      "(f.toInteger (f.round a towardZero) width signed)",
    ],
    declines: ["(f.toInteger (f.round a up) width signed)"],
  },
  {
    name: "float-fits-between-limits",
    on: ["ffitsint"],
    to(t, term, a) {
      const f = operandsOf(t, term);
      const { negative, positive } = integerLimits(f.format, term.mode >> 1, term.mode % 2 === 1);
      const { op } = a;
      if (op !== "ffromint" && op !== "fconvert" && op !== "fround" && op !== "fneg") return undefined;
      return t.and(f.lt(f.bits(signBit(f.format) | negative), a), f.lt(a, f.bits(positive)));
    },
    fires: [
      "(f.fitsInteger (f.fromInteger (concat x y) signed) width signed)",
      "(f.fitsInteger (f.convert d g) width unsigned)",
    ],
    declines: ["(f.fitsInteger a width signed)"],
  },
];
