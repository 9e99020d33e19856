import { bitLength } from "../bits";
import type { Term } from "../term";
import type { Terms } from "../terms";
import { biasOf, defaultNaNBits, infinityBits, widthOf, type FloatFormat } from "./format";

/** A finite number as terms. The top bit of `significand` is worth `2^exponent`, whether or not it is set. */
export interface Unpacked {
  readonly sign: Term;
  /** Signed. */
  readonly exponent: Term;
  readonly significand: Term;
}

/** The fields and classes of an encoding, by bit-vector operations alone. */
export class Encoding {
  readonly sign: Term;
  readonly magnitude: Term;
  readonly exponent: Term;
  readonly fraction: Term;

  constructor(
    private readonly t: Terms,
    readonly format: FloatFormat,
    readonly bits: Term,
  ) {
    this.sign = t.extract(bits, bits.width - 1, 1);
    this.magnitude = t.extract(bits, 0, bits.width - 1);
    this.exponent = t.extract(bits, format.fraction, format.exponent);
    this.fraction = t.extract(bits, 0, format.fraction);
  }

  /** Infinite or NaN. */
  get special(): Term {
    return this.t.eq(this.exponent, this.t.ones(this.format.exponent));
  }
  get nan(): Term {
    return this.t.and(this.special, this.t.not(this.t.isZero(this.fraction)));
  }
  get infinite(): Term {
    return this.t.and(this.special, this.t.isZero(this.fraction));
  }
  get zero(): Term {
    return this.t.and(this.t.isZero(this.exponent), this.t.isZero(this.fraction));
  }

  unpack(exponentWidth: number): Unpacked {
    const { t } = this;
    const subnormal = t.isZero(this.exponent);
    const biased = t.resize(t.ite(subnormal, t.one(this.format.exponent), this.exponent), exponentWidth);
    return {
      sign: this.sign,
      exponent: offset(t, biased, -biasOf(this.format)),
      significand: t.concat(t.not(subnormal), this.fraction),
    };
  }
}

/** A width in which sums of a few exponents of these formats and shifts of `length` bits cannot wrap. */
export function exponentWidthFor(formats: readonly FloatFormat[], length = 0): number {
  const reach = Math.max(...formats.map((format) => 2 ** format.exponent + 2 * format.fraction + 8));
  return bitLength(BigInt(reach + length)) + 2;
}

export const offset = (t: Terms, a: Term, by: number): Term => t.add(a, t.constant(BigInt(by), a.width));
export const top = (t: Terms, a: Term, count = 1): Term => t.extract(a, a.width - count, count);
export const padRight = (t: Terms, a: Term, count: number): Term => (count > 0 ? t.concat(a, t.zero(count)) : a);

/** Shifts left until the top bit is set. Zero stays zero. */
export function normalize(t: Terms, x: Unpacked): Unpacked {
  let { significand } = x;
  const { width } = significand;
  let count: Term | undefined;
  for (let level = bitLength(BigInt(width - 1)) - 1; level >= 0; level--) {
    const step = 2 ** level;
    const empty = t.isZero(top(t, significand, step));
    significand = t.ite(empty, padRight(t, t.extract(significand, 0, width - step), step), significand);
    count = count ? t.concat(count, empty) : empty;
  }
  return count ? { ...x, significand, exponent: t.sub(x.exponent, t.resize(count, x.exponent.width)) } : x;
}

/** Shifts right by an unsigned amount of any width, and sets the lowest bit if a set bit was lost. */
export function shiftRightSticky(t: Terms, value: Term, amount: Term): Term {
  const { width } = value;
  const isSet = (a: Term): Term => t.not(t.isZero(a));
  let lost = t.false;
  for (let level = 0; level < amount.width; level++) {
    const step = 2 ** level;
    if (step >= width) {
      const all = isSet(top(t, amount, amount.width - level));
      lost = t.or(lost, t.and(all, isSet(value)));
      value = t.ite(all, t.zero(width), value);
      break;
    }
    const shifts = t.extract(amount, level, 1);
    lost = t.or(lost, t.and(shifts, isSet(t.extract(value, 0, step))));
    value = t.ite(shifts, t.resize(top(t, value, width - step), width), value);
  }
  return t.concat(top(t, value, width - 1), t.or(t.extract(value, 0, 1), lost));
}

/** The encoding nearest to `x`, ties to even. */
export function pack(t: Terms, format: FloatFormat, x: Unpacked): Term {
  const precision = format.fraction + 1;
  const magnitudeWidth = widthOf(format) - 1;
  const normal = normalize(t, x);
  const wide = padRight(t, normal.significand, precision + 2 - normal.significand.width);
  const inexact = t.not(t.isZero(t.extract(wide, 0, wide.width - precision - 1)));
  // One less than the exponent field, since the significand's leading bit adds into that field.
  const field = offset(t, normal.exponent, biasOf(format) - 1);
  const tiny = top(t, field);
  const unshifted = t.concat(top(t, wide, precision + 1), inexact);
  const bits = t.ite(tiny, shiftRightSticky(t, unshifted, t.neg(field)), unshifted);
  const [sticky, half, odd] = [0, 1, 2].map((place) => t.extract(bits, place, 1));
  const exponent = t.ite(tiny, t.zero(format.exponent), offset(t, t.extract(field, 0, format.exponent), 1));
  const truncated = t.concat(exponent, t.extract(bits, 2, format.fraction));
  const rounded = t.add(truncated, t.resize(t.and(half, t.or(sticky, odd)), magnitudeWidth));
  const overflows = t.slt(t.constant(BigInt(biasOf(format)), field.width), normal.exponent);
  const magnitude = t.ite(overflows, t.constant(infinityBits(format), magnitudeWidth), rounded);
  return t.concat(x.sign, t.ite(t.isZero(x.significand), t.zero(magnitudeWidth), magnitude));
}

export const infinityWithSign = (t: Terms, format: FloatFormat, sign: Term): Term =>
  t.concat(sign, t.constant(infinityBits(format), widthOf(format) - 1));

/** The default NaN where `nan` holds, and otherwise `number`. */
export const unlessNaN = (t: Terms, format: FloatFormat, nan: Term, number: Term): Term =>
  t.ite(nan, t.constant(defaultNaNBits(format), widthOf(format)), number);
