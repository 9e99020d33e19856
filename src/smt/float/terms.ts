import { allOnes } from "../bits";
import type { FloatOp, Term } from "../term";
import type { Terms } from "../terms";
import { encodeInteger } from "./exact";
import {
  defaultNaNBits,
  infinityBits,
  quietBit,
  roundings,
  widthOf,
  type FloatClass,
  type FloatFormat,
  type Rounding,
} from "./format";

/**
 * Builds terms over the encodings of one float format. Arithmetic rounds to nearest, ties to even, and gives
 * the default NaN for every NaN result, so it never depends on an operand's payload.
 */
export class FloatTerms {
  readonly width: number;

  constructor(
    readonly t: Terms,
    readonly format: FloatFormat,
  ) {
    this.width = widthOf(format);
  }

  private make(op: FloatOp, args: Term[], width = this.width, mode = 0): Term {
    return this.t.make(op, width, args, this.format.exponent, mode);
  }

  bits(encoding: bigint): Term {
    return this.t.constant(encoding, this.width);
  }
  integer(value: bigint): Term {
    return this.bits(encodeInteger(this.format, value));
  }
  zero(negative = false): Term {
    return negative ? this.t.signedMin(this.width) : this.bits(0n);
  }
  infinity(): Term {
    return this.bits(infinityBits(this.format));
  }
  defaultNaN(): Term {
    return this.bits(defaultNaNBits(this.format));
  }

  /** Flips the sign bit, of a NaN too. */
  neg(a: Term): Term {
    return this.make("fneg", [a]);
  }
  /** Clears the sign bit, of a NaN too. */
  abs(a: Term): Term {
    return this.make("fabs", [a]);
  }
  withSign(a: Term, negative: Term): Term {
    return this.make("fwithsign", [a, negative]);
  }
  /** `a`, with this sign if it is a zero. */
  withZeroSign(a: Term, negative: Term): Term {
    return this.make("fwithzero", [a, negative]);
  }
  fraction(a: Term): Term {
    return this.t.extract(a, 0, this.format.fraction);
  }
  exponent(a: Term): Term {
    return this.t.extract(a, this.format.fraction, this.format.exponent);
  }
  quietBit(a: Term): Term {
    return this.t.extract(a, this.format.fraction - 1, 1);
  }
  /** The fraction below the quiet bit. */
  payload(a: Term): Term {
    return this.t.extract(a, 0, this.format.fraction - 1);
  }
  /** A NaN of another format as one of this, with its sign and the high bits of its fraction. */
  adoptNaN(nan: Term, from: FloatFormat): Term {
    const { t, format } = this;
    if (from.fraction === format.fraction && from.exponent === format.exponent) return nan;
    const extra = format.fraction - from.fraction;
    const old = t.extract(nan, 0, from.fraction);
    const fraction = extra > 0 ? t.concat(old, t.zero(extra)) : t.extract(old, -extra, format.fraction);
    return t.concat(t.concat(t.isNegative(nan), t.ones(format.exponent)), fraction);
  }
  /** Sets the quiet bit. */
  quiet(a: Term): Term {
    return this.t.or(a, this.bits(quietBit(this.format)));
  }
  /**
   * `a` if it is a number. Otherwise `nan` if that is a NaN, and the default NaN if not. The result equals `a`
   * up to the bits of a NaN, so arithmetic and comparisons can look through it.
   */
  withNaN(a: Term, nan: Term): Term {
    return this.make("fwithnan", [a, nan]);
  }
  /** `a`, or the default NaN for any NaN. */
  plain(a: Term): Term {
    return this.withNaN(a, this.defaultNaN());
  }

  isNaN(a: Term): Term {
    return this.make("fisnan", [a], 1);
  }
  isSignaling(a: Term): Term {
    return this.t.and(this.isNaN(a), this.t.not(this.quietBit(a)));
  }
  isInfinite(a: Term): Term {
    return this.eq(this.abs(a), this.infinity());
  }
  isFinite(a: Term): Term {
    return this.t.not(this.t.or(this.isNaN(a), this.isInfinite(a)));
  }
  isZero(a: Term): Term {
    return this.eq(a, this.zero());
  }
  isSubnormal(a: Term): Term {
    const belowNormal = this.lt(this.abs(a), this.bits(allOnes(this.format.fraction) + 1n));
    return this.t.and(belowNormal, this.t.not(this.isZero(a)));
  }
  isClass(a: Term, name: FloatClass): Term {
    const { t } = this;
    if (name === "snan") return this.isSignaling(a);
    if (name === "qnan") return t.and(this.isNaN(a), t.not(this.isSignaling(a)));
    const sign = name[0] === "n" ? t.isNegative(a) : t.not(t.isNegative(a));
    if (name.endsWith("inf")) return t.and(sign, this.isInfinite(a));
    if (name.endsWith("zero")) return t.and(sign, this.isZero(a));
    if (name.endsWith("sub")) return t.and(sign, this.isSubnormal(a));
    return t.and(sign, t.not(t.any([this.isNaN(a), this.isInfinite(a), this.isZero(a), this.isSubnormal(a)])));
  }

  /** IEEE equality: false for NaN, and the zeros are equal. */
  eq(a: Term, b: Term): Term {
    return this.make("feq", [a, b], 1);
  }
  /** IEEE less-than: false for NaN. */
  lt(a: Term, b: Term): Term {
    return this.make("flt", [a, b], 1);
  }

  le(a: Term, b: Term): Term {
    return this.t.or(this.lt(a, b), this.eq(a, b));
  }

  add(a: Term, b: Term): Term {
    return this.make("fadd", [a, b]);
  }
  sub(a: Term, b: Term): Term {
    return this.add(a, this.neg(b));
  }
  mul(a: Term, b: Term): Term {
    return this.make("fmul", [a, b]);
  }
  div(a: Term, b: Term): Term {
    return this.make("fdiv", [a, b]);
  }
  /** C's `fmod`, which truncates the quotient. SMT-LIB's `fp.rem` rounds it to nearest instead. */
  rem(a: Term, b: Term): Term {
    return this.make("frem", [a, b]);
  }
  fma(a: Term, b: Term, c: Term): Term {
    return this.make("fma", [a, b, c]);
  }
  sqrt(a: Term): Term {
    return this.make("fsqrt", [a]);
  }
  /** Rounds to an integral value. */
  round(a: Term, rounding: Rounding): Term {
    return this.make("fround", [a], this.width, roundings.indexOf(rounding));
  }
  /** `a * 2^power`, rounded once, where `power` is a signed integer of any width. */
  scale(a: Term, power: Term): Term {
    return this.make("fscale", [a, power]);
  }

  /** Rounds a float of another format to this one. */
  convert(a: Term, from: FloatFormat): Term {
    return this.make("fconvert", [a], this.width, from.exponent);
  }
  fromInteger(a: Term, signed: boolean): Term {
    return this.make("ffromint", [a], this.width, Number(signed));
  }
  /** Whether `a` is finite and, truncated, fits an integer of that width. */
  fitsInteger(a: Term, width: number, signed: boolean): Term {
    return this.make("ffitsint", [a], 1, 2 * width + Number(signed));
  }
  /** Truncates toward zero, and gives 0 where `fitsInteger` is false. */
  toInteger(a: Term, width: number, signed: boolean): Term {
    return this.make("ftoint", [a], width, Number(signed));
  }
}
