import { combinations } from "../../ir/lists";
import type { Type } from "../../ir/types";
import { topBit } from "../../smt/bits";
import { widthOf } from "../../smt/float/format";
import { Random } from "../../smt/random";
import { specialFloats } from "../../smt/testing";
import type { Point } from "./block";

/** Makes points for variables of the given scalar types, the same ones in every run. */
export class Sampler {
  private readonly random = new Random(7);
  private readonly widths: readonly number[];
  private readonly floats: readonly (readonly bigint[] | undefined)[];

  constructor(types: readonly Type[]) {
    this.widths = types.map((type) =>
      type.kind === "float" ? widthOf(type.format) : type.kind === "integer" ? type.width : 1,
    );
    this.floats = types.map((type) => (type.kind === "float" ? specialFloats(type.format) : undefined));
  }

  /** Every point in a random order if there are at most `count`, and otherwise that many likely ones. */
  spread(count: number): Point[] {
    const { random, widths } = this;
    if (2 ** widths.reduce((sum, width) => sum + width, 0) > count)
      return Array.from({ length: count }, () =>
        widths.reduce((point: Point, _, i) => [...point, this.value(i, point)], []),
      );
    return combinations(widths.map((width) => Array.from({ length: 2 ** width }, (_, value) => BigInt(value))))
      .map((point) => ({ point, rank: random.word() }))
      .sort((a, b) => a.rank - b.rank)
      .map(({ point }) => point);
  }

  /** Points that differ in one place from one of the given. */
  near(points: readonly Point[], count: number): Point[] {
    const { random, widths } = this;
    return Array.from({ length: widths.length > 0 && points.length > 0 ? count : 0 }, () => {
      const [point, i] = [random.pick(points), random.below(widths.length)];
      return point.with(i, random.below(2) ? this.value(i, point) : point[i] ^ (1n << BigInt(random.below(widths[i]))));
    });
  }

  private value(index: number, others: Point): bigint {
    const { random } = this;
    const [width, floats] = [this.widths[index], this.floats[index]];
    if (floats) return random.below(4) ? random.pick(floats) : random.bits(width);
    const other = others.length > 0 ? random.pick(others) : 0n;
    const bit = 1n << BigInt(random.below(width));
    const any = random.bits(width);
    const small = BigInt(random.below(width + 1));
    const base = random.pick([
      0n,
      topBit(width),
      bit,
      -bit,
      small,
      small,
      other,
      -other,
      other & any,
      other | any,
      any,
      any,
    ]);
    return BigInt.asUintN(width, base + BigInt(random.pick([0, 0, 0, 1, -1, -1])));
  }
}
