import { bitLength } from "../bits";
import type { Term } from "../term";
import type { Terms } from "../terms";
import { scaleLimit } from "./arithmetic";
import {
  exponentWidthFor,
  infinityWithSign,
  normalize,
  offset,
  pack,
  padRight,
  shiftRightSticky,
  top,
  unlessNaN,
  type Encoding,
  type Unpacked,
} from "./unpacked";

// Float arithmetic as bit-vector terms. Each circuit computes enough bits to round, the last of them sticky.

const unpack = (a: Encoding): Unpacked => a.unpack(exponentWidthFor([a.format]));

function choose(t: Terms, condition: Term, x: Unpacked, y: Unpacked): Unpacked {
  return {
    sign: t.ite(condition, x.sign, y.sign),
    exponent: t.ite(condition, x.exponent, y.exponent),
    significand: t.ite(condition, x.significand, y.significand),
  };
}

/** `smaller` says whether `x` has the smaller magnitude. The significands are of one width. */
function sum(t: Terms, x: Unpacked, y: Unpacked, smaller: Term): Unpacked {
  const [large, small] = [choose(t, smaller, y, x), choose(t, smaller, x, y)];
  const widen = (a: Term): Term => t.resize(a, a.width + 1);
  const first = widen(padRight(t, large.significand, 3));
  const second = widen(shiftRightSticky(t, padRight(t, small.significand, 3), t.sub(large.exponent, small.exponent)));
  const significand = t.ite(t.xor(x.sign, y.sign), t.sub(first, second), t.add(first, second));
  const sign = t.ite(t.isZero(significand), t.and(x.sign, y.sign), large.sign);
  return { sign, significand, exponent: offset(t, large.exponent, 1) };
}

function product(t: Terms, a: Encoding, b: Encoding): Unpacked {
  const [x, y] = [unpack(a), unpack(b)];
  const width = 2 * x.significand.width;
  return {
    sign: t.xor(x.sign, y.sign),
    exponent: offset(t, t.add(x.exponent, y.exponent), 1),
    significand: t.mul(t.resize(x.significand, width), t.resize(y.significand, width)),
  };
}

const productIsNaN = (t: Terms, a: Encoding, b: Encoding): Term =>
  t.any([a.nan, b.nan, t.and(a.zero, b.infinite), t.and(a.infinite, b.zero)]);

export function add(t: Terms, a: Encoding, b: Encoding): Term {
  const finite = pack(t, a.format, sum(t, unpack(a), unpack(b), t.ult(a.magnitude, b.magnitude)));
  const nan = t.any([a.nan, b.nan, t.all([a.infinite, b.infinite, t.xor(a.sign, b.sign)])]);
  return unlessNaN(t, a.format, nan, t.ite(a.special, a.bits, t.ite(b.special, b.bits, finite)));
}

export function multiply(t: Terms, a: Encoding, b: Encoding): Term {
  const exact = product(t, a, b);
  const number = t.ite(t.or(a.special, b.special), infinityWithSign(t, a.format, exact.sign), pack(t, a.format, exact));
  return unlessNaN(t, a.format, productIsNaN(t, a, b), number);
}

export function fusedMultiplyAdd(t: Terms, a: Encoding, b: Encoding, c: Encoding): Term {
  const x = normalize(t, product(t, a, b));
  const addend = normalize(t, unpack(c));
  const y = { ...addend, significand: padRight(t, addend.significand, addend.significand.width) };
  const below = t.ite(t.eq(x.exponent, y.exponent), t.ult(x.significand, y.significand), t.slt(x.exponent, y.exponent));
  const finite = pack(t, a.format, sum(t, x, y, t.any([a.zero, b.zero, t.and(t.not(c.zero), below)])));
  const infinite = t.or(a.special, b.special);
  const nan = t.any([productIsNaN(t, a, b), c.nan, t.all([infinite, c.infinite, t.xor(x.sign, c.sign)])]);
  const number = t.ite(infinite, infinityWithSign(t, a.format, x.sign), t.ite(c.special, c.bits, finite));
  return unlessNaN(t, a.format, nan, number);
}

/** One step of long division: whether `part` goes into `rest`, and what is then left. */
function takeIfFits(t: Terms, rest: Term, part: Term): [fits: Term, left: Term] {
  const fits = t.ule(part, rest);
  return [fits, t.ite(fits, t.sub(rest, part), rest)];
}

export function divide(t: Terms, a: Encoding, b: Encoding): Term {
  const [x, y] = [normalize(t, unpack(a)), normalize(t, unpack(b))];
  const precision = x.significand.width;
  const divisor = t.resize(y.significand, precision + 1);
  let [quotient, rest] = takeIfFits(t, t.resize(x.significand, precision + 1), divisor);
  while (quotient.width < precision + 2) {
    const [fits, left] = takeIfFits(t, padRight(t, t.extract(rest, 0, precision), 1), divisor);
    [quotient, rest] = [t.concat(quotient, fits), left];
  }
  const sign = t.xor(x.sign, y.sign);
  const significand = t.concat(quotient, t.not(t.isZero(rest)));
  const finite = pack(t, a.format, { sign, significand, exponent: t.sub(x.exponent, y.exponent) });
  const zero = padRight(t, sign, a.magnitude.width);
  const number = t.ite(t.or(a.special, b.zero), infinityWithSign(t, a.format, sign), t.ite(b.special, zero, finite));
  return unlessNaN(t, a.format, t.any([a.nan, b.nan, t.and(a.zero, b.zero), t.and(a.special, b.special)]), number);
}

export function squareRoot(t: Terms, a: Encoding): Term {
  const x = normalize(t, unpack(a));
  const digits = x.significand.width + 1;
  const odd = t.extract(x.exponent, 0, 1);
  const aligned = t.ite(odd, padRight(t, x.significand, 1), t.resize(x.significand, digits));
  const radicand = padRight(t, aligned, digits);
  // A number in [1, 4) has a root that starts with 1.
  let root = t.true;
  let rest = offset(t, top(t, radicand, 2), -1);
  while (root.width < digits) {
    const next = t.concat(rest, t.extract(radicand, 2 * (digits - root.width - 1), 2));
    const [fits, left] = takeIfFits(t, next, t.resize(t.concat(root, t.one(2)), next.width));
    root = t.concat(root, fits);
    rest = t.extract(left, 0, root.width + 1);
  }
  const exponent = t.resize(top(t, x.exponent, x.exponent.width - 1), x.exponent.width, true);
  const finite = pack(t, a.format, { sign: t.false, exponent, significand: t.concat(root, t.not(t.isZero(rest))) });
  const nan = t.or(a.nan, t.and(a.sign, t.not(a.zero)));
  return unlessNaN(t, a.format, nan, t.ite(t.or(a.zero, a.special), a.bits, finite));
}

export function remainder(t: Terms, a: Encoding, b: Encoding): Term {
  const [x, y] = [unpack(a), unpack(b)];
  const precision = x.significand.width;
  const widen = (value: Term): Term => t.resize(value, 2 * precision + 1);
  const reduce = (value: Term): Term => widen(t.extract(t.urem(value, widen(y.significand)), 0, precision));
  // The gap between the exponents can be thousands, so 2^gap is found modulo the divisor by repeated squaring.
  const gap = t.sub(x.exponent, y.exponent);
  let power = widen(t.true);
  for (let place = a.format.exponent - 1; place >= 0; place--) {
    const square = t.mul(power, power);
    power = reduce(t.ite(t.extract(gap, place, 1), t.add(square, square), square));
  }
  const significand = t.extract(reduce(t.mul(power, widen(x.significand))), 0, precision);
  const finite = pack(t, a.format, { sign: x.sign, exponent: y.exponent, significand });
  const number = t.ite(t.ult(a.magnitude, b.magnitude), a.bits, finite);
  return unlessNaN(t, a.format, t.any([a.special, b.nan, b.zero]), number);
}

export function scale(t: Terms, a: Encoding, power: Term): Term {
  const x = unpack(a);
  // A power past the limit acts like the largest one that these bits hold.
  const needed = bitLength(BigInt(scaleLimit(a.format))) + 1;
  const narrow = t.resize(power, needed, true);
  const saturated = t.ite(top(t, power), t.signedMin(needed), t.signedMax(needed));
  const clamped =
    power.width > needed ? t.ite(t.eq(t.resize(narrow, power.width, true), power), narrow, saturated) : narrow;
  const exponent = t.add(x.exponent, t.resize(clamped, x.exponent.width, true));
  return unlessNaN(t, a.format, a.nan, t.ite(a.special, a.bits, pack(t, a.format, { ...x, exponent })));
}
