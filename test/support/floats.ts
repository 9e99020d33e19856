import fc from "fast-check";
import { encodeInteger } from "../../src/smt/float/exact";
import { infinityBits, roundings, widthOf, type FloatFormat } from "../../src/smt/float/format";
import type { Term } from "../../src/smt/term";
import type { Terms } from "../../src/smt/terms";

export const format = (exponent: number, fraction: number): FloatFormat => ({ exponent, fraction });

/** Small enough to enumerate, and unlike in the ratio of range to precision. */
export const tinyFormats = [format(2, 2), format(3, 1), format(2, 3), format(3, 2)];
export const realFormats = [
  format(5, 10),
  format(8, 7),
  format(8, 23),
  format(11, 52),
  format(15, 63),
  format(15, 112),
];

/** Every float operation, on fresh variables. */
export function everyOperation(t: Terms, of: FloatFormat, others: readonly FloatFormat[], widths: number[]): Term[] {
  const f = t.float(of);
  const [a, b, c] = ["a", "b", "c"].map((name) => t.variable(name, f.width));
  return [
    ...[f.neg(a), f.abs(a), f.isNaN(a), f.withNaN(a, b), f.eq(a, b), f.lt(a, b)],
    ...[f.add(a, b), f.mul(a, b), f.div(a, b), f.rem(a, b), f.fma(a, b, c), f.sqrt(a)],
    ...[f.withSign(a, t.variable("p", 1)), f.withZeroSign(a, t.variable("p", 1))],
    ...roundings.map((rounding) => f.round(a, rounding)),
    ...others.map((other) => t.float(other).convert(a, of)),
    ...widths.flatMap((width) => {
      const n = t.variable("n", width);
      const conversions = (signed: boolean) => [
        f.fromInteger(n, signed),
        f.toInteger(a, width, signed),
        f.fitsInteger(a, width, signed),
      ];
      return [f.scale(a, n), ...conversions(false), ...conversions(true)];
    }),
  ];
}

/** Every combination of values, or an evenly spread `limit` of them. */
export function* assignments(variables: readonly Term[], limit = Infinity): Generator<bigint[]> {
  const total = 2 ** variables.reduce((sum, variable) => sum + variable.width, 0);
  for (let i = 0; i < Math.min(total, limit); i++) {
    let rest = BigInt(total > limit ? (i * 40503) % total : i);
    yield variables.map(({ width }) => {
      const value = BigInt.asUintN(width, rest);
      rest >>= BigInt(width);
      return value;
    });
  }
}

/** Encodings that crowd around zero, the subnormals, one, the integer limits and infinity. */
export function encodings(of: FloatFormat): fc.Arbitrary<bigint> {
  const width = widthOf(of);
  const unit = 1n << BigInt(of.fraction);
  const centres = [0n, unit, infinityBits(of), ...[1n, 3n, unit, 1n << 31n].map((n) => encodeInteger(of, n))];
  const near = fc.oneof(fc.bigInt(-2n, 2n), fc.bigInt(-3n * unit, 3n * unit));
  const crowded = fc
    .tuple(fc.constantFrom(...centres), near, fc.constantFrom(0n, 1n << BigInt(width - 1)))
    .map(([centre, distance, sign]) => BigInt.asUintN(width, centre + distance) ^ sign);
  return fc.oneof({ arbitrary: crowded, weight: 3 }, fc.bigInt(0n, (1n << BigInt(width)) - 1n));
}

/** Seeded values for the arguments of an operation. */
export function samples(term: Term, of: FloatFormat, count: number): bigint[][] {
  const values = term.args.map(({ name, width }) =>
    name === "n" || name === "p"
      ? fc.oneof(fc.bigInt(-200n, 200n), fc.bigInt(0n, 1n << BigInt(width))).map((n) => BigInt.asUintN(width, n))
      : encodings(of),
  );
  return fc.sample(fc.tuple(...values), { seed: 1, numRuns: count });
}
