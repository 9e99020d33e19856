import * as ieee from "../../smt/float/arithmetic";
import { decode, encodeInteger } from "../../smt/float/exact";
import type { FloatFormat } from "../../smt/float/format";
import { Ratio } from "./ratio";

/** A constant as a compiler folds it, with the exact value that it stands for. */
interface Folded {
  readonly bits: bigint;
  readonly exact: Ratio;
  /** Which of the source's literals went into it. */
  readonly used: number;
}

const mostLiterals = 5;

export const exactValue = (format: FloatFormat, bits: bigint): Ratio => Ratio.of(decode(format, bits));

/**
 * What a literal of the target may stand for: itself, or the exact value of a rounded sum or difference of two of the
 * source's literals, or of a product or quotient of up to three. The number 1 counts among them.
 */
export function readings(format: FloatFormat, literal: bigint, sourceLiterals: readonly bigint[]): Ratio[] {
  const isUsable = ({ bits }: Folded): boolean =>
    ieee.isFiniteBits(format, bits) && ieee.magnitudeOf(format, bits) !== 0n;
  // A subnormal result may be off by as much as it is large.
  const keepsItsDigits = ({ bits }: Folded): boolean =>
    ieee.magnitudeOf(format, bits) >> BigInt(format.fraction) !== 0n;
  const given = [encodeInteger(format, 1n), ...sourceLiterals.slice(0, mostLiterals)]
    .map((bits) => ieee.magnitudeOf(format, bits))
    .map((bits, i) => ({ bits, exact: exactValue(format, bits), used: 1 << i }))
    .filter(isUsable);
  const combine = (firsts: readonly Folded[], fold: (a: Folded, b: Folded) => [bigint, Ratio][]): Folded[] =>
    firsts
      .flatMap((a) =>
        given.flatMap((b) =>
          a.used & b.used ? [] : fold(a, b).map(([bits, exact]) => ({ bits, exact, used: a.used | b.used })),
        ),
      )
      .filter((each) => isUsable(each) && keepsItsDigits(each));
  const multiply = (a: Folded, b: Folded): [bigint, Ratio][] => [
    [ieee.multiply(format, a.bits, b.bits), a.exact.times(b.exact)],
    [ieee.divide(format, a.bits, b.bits), a.exact.times(b.exact.inverse())],
  ];
  const sums = combine(given, (a, b) => [
    [ieee.add(format, a.bits, b.bits), a.exact.plus(b.exact)],
    [ieee.add(format, a.bits, b.bits | ieee.signBit(format)), a.exact.plus(b.exact.negated())],
  ]);
  const products = combine(given, multiply);
  const magnitude = ieee.magnitudeOf(format, literal);
  const exact = [...sums, ...products, ...combine(products, multiply)]
    .filter(({ bits }) => bits === magnitude)
    .map((each) => each.exact);
  const values = [exactValue(format, magnitude), ...exact].map((value) =>
    magnitude === literal ? value : value.negated(),
  );
  return [...new Map(values.map((value) => [`${value}`, value])).values()];
}
