import { allOnes, topBit } from "../bits";
import type { Term } from "../term";
import type { Terms } from "../terms";
import { toInteger as truncated } from "./arithmetic";
import { encode, encodeInteger } from "./exact";
import { biasOf, type FloatFormat, type Rounding } from "./format";
import { exponentWidthFor, infinityWithSign, offset, pack, padRight, top, unlessNaN, type Encoding } from "./unpacked";

// Conversions and rounding to integers, as bit-vector terms.

export function convert(t: Terms, a: Encoding, to: FloatFormat): Term {
  const added = to.fraction - a.format.fraction;
  if (to.exponent === a.format.exponent && added >= 0) return unlessNaN(t, to, a.nan, padRight(t, a.bits, added));
  const finite = pack(t, to, a.unpack(exponentWidthFor([a.format, to])));
  return unlessNaN(t, to, a.nan, t.ite(a.special, infinityWithSign(t, to, a.sign), finite));
}

export function fromInteger(t: Terms, a: Term, signed: boolean, to: FloatFormat): Term {
  const sign = signed ? top(t, a) : t.false;
  const exponent = t.constant(BigInt(a.width - 1), exponentWidthFor([to], a.width));
  return pack(t, to, { sign, exponent, significand: t.ite(sign, t.neg(a), a) });
}

/** For each sign, the encoding of the least magnitude that does not fit the integer type once truncated. */
export function integerLimits(
  format: FloatFormat,
  width: number,
  signed: boolean,
): { positive: bigint; negative: bigint } {
  const beyondLowest = signed ? topBit(width) + 1n : 1n;
  const nearest = encodeInteger(format, beyondLowest);
  const roundedDown = (truncated(format, nearest, width + 1, false) ?? beyondLowest) < beyondLowest;
  return {
    positive: encodeInteger(format, 1n << BigInt(signed ? width - 1 : width)),
    negative: roundedDown ? nearest + 1n : nearest,
  };
}

export function fitsInteger(t: Terms, a: Encoding, width: number, signed: boolean): Term {
  const below = (limit: bigint): Term => t.ult(a.magnitude, t.constant(limit, a.magnitude.width));
  const { positive, negative } = integerLimits(a.format, width, signed);
  return t.ite(a.sign, below(negative), below(positive));
}

export function toInteger(t: Terms, a: Encoding, width: number, signed: boolean): Term {
  const x = a.unpack(exponentWidthFor([a.format], width));
  const { fraction } = a.format;
  const wide = Math.max(width + fraction, x.exponent.width);
  const whole = t.extract(t.shl(t.resize(x.significand, wide), t.resize(x.exponent, wide)), fraction, width);
  const nonzero = t.and(fitsInteger(t, a, width, signed), t.not(top(t, x.exponent)));
  return t.ite(nonzero, t.ite(a.sign, t.neg(whole), whole), t.zero(width));
}

export function roundToIntegral(t: Terms, a: Encoding, rounding: Rounding): Term {
  const { format, magnitude } = a;
  const constant = (bits: bigint): Term => t.constant(bits, magnitude.width);
  const one = constant(encodeInteger(format, 1n));
  const small = t.ult(magnitude, one);
  // From 1 up, the bits after the point are the low bits of the encoding, and a carry out of them is right too.
  const mask = t.lshr(constant(allOnes(format.fraction)), t.resize(offset(t, a.exponent, -biasOf(format)), one.width));
  const unit = offset(t, mask, 1);
  const half = t.ite(
    small,
    constant(encode(format, { negative: false, significand: 1n, exponent: -1 })),
    t.lshr(unit, t.one(unit.width)),
  );
  const rest = t.ite(small, magnitude, t.and(magnitude, mask));
  const odd = t.and(t.not(small), t.not(t.isZero(t.and(magnitude, unit))));
  const away = {
    nearestEven: () => t.ite(odd, t.ule(half, rest), t.ult(half, rest)),
    nearestAway: () => t.ule(half, rest),
    up: () => t.not(a.sign),
    down: () => a.sign,
    towardZero: () => t.false,
  }[rounding]();
  const inward = t.ite(small, constant(0n), t.and(magnitude, t.not(mask)));
  const outward = t.ite(small, one, offset(t, t.or(magnitude, mask), 1));
  const rounded = t.concat(a.sign, t.ite(t.and(away, t.not(t.isZero(rest))), outward, inward));
  return unlessNaN(t, format, a.nan, rounded);
}
