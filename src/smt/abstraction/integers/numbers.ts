import { remembered } from "../../arrays";
import {
  constantOf,
  minus,
  offset,
  plus,
  scaled,
  single,
  times,
  unknownAt,
  type Polynomial,
} from "../../rewrite/polynomial";
import { above, all, any, atLeast, atMost, below, equal, truth, within, type Claim } from "./claims";

export interface Range {
  readonly least: bigint;
  readonly most: bigint;
}

/** An integer, and a range that it lies in. */
export interface Value extends Range {
  readonly p: Polynomial;
}

export const min = (a: bigint, b: bigint): bigint => (a < b ? a : b);
export const max = (a: bigint, b: bigint): bigint => (a > b ? a : b);
const magnitude = ({ least, most }: Range): bigint => max(-least, most);

/** Both take a positive divisor. */
export const floorDivide = (a: bigint, b: bigint): bigint => (a >= 0n ? a / b : -((b - 1n - a) / b));
export const ceilDivide = (a: bigint, b: bigint): bigint => -floorDivide(-a, b);

export function rangeOfProduct(a: Range, b: Range): Range {
  if (a.least >= 0n && b.least >= 0n) return { least: a.least * b.least, most: a.most * b.most };
  const corners = [a.least * b.least, a.least * b.most, a.most * b.least, a.most * b.most];
  return { least: corners.reduce(min), most: corners.reduce(max) };
}

export function rangeOfWidth(width: number, signed: boolean): Range {
  const least = signed ? -(1n << BigInt(width - 1)) : 0n;
  return { least, most: least + (1n << BigInt(width)) - 1n };
}

export const exactly = (value: bigint): Value => ({ p: single(value), least: value, most: value });

/** `a + factor * b`. */
export function sum(a: Value, b: Value, factor = 1n): Value {
  const [least, most] = factor < 0n ? [b.most, b.least] : [b.least, b.most];
  return { p: plus(a.p, b.p, factor), least: a.least + factor * least, most: a.most + factor * most };
}

const keyOf = (p: Polynomial): string => [...p].sort(([m], [n]) => m - n).join(" ");

/** Integer arithmetic that names each quotient by an unknown, and records what is true of it. */
export class Numbers {
  /** What holds of each unknown. */
  readonly definitions = new Map<number, Range & { claim: Claim }>();
  /** The sums that have been multiplied by something. */
  readonly factors: Polynomial[] = [];
  private readonly named = new Map<string, Value>();

  unknown({ least, most }: Range, define: (p: Polynomial) => Claim = () => truth): Value {
    if (least === most) return exactly(least);
    const unknown = unknownAt(this.definitions.size);
    const p = single(1n, unknown);
    // Takes its place first, since `define` may name further unknowns.
    const definition = { least, most, claim: truth };
    this.definitions.set(unknown, definition);
    definition.claim = define(p);
    return { p, least, most };
  }

  private once(operation: string, a: Value, b: Value, make: () => Value): Value {
    return remembered(this.named, `${keyOf(a.p)} ${operation} ${keyOf(b.p)}`, make);
  }

  product(a: Value, b: Value): Value {
    const range = rangeOfProduct(a, b);
    const p = times(a.p, b.p);
    if (!p) return this.once("*", a, b, () => this.unknown(range));
    if (constantOf(a.p) === undefined && constantOf(b.p) === undefined) {
      for (const factor of [a.p, b.p]) if (factor.size > 1 && !this.factors.includes(factor)) this.factors.push(factor);
    }
    return { p, least: range.least, most: range.most };
  }

  /** Rounds down. The divisor is never negative; if it is zero the quotient is `atZero`. */
  floor(a: Value, b: Value, atZero = 0n): Value {
    if (b.least === 1n && b.most === 1n) return a;
    return this.once(`floor ${atZero}`, a, b, () => {
      const [smallest, largest] = [max(b.least, 1n), max(b.most, 1n)];
      const least = floorDivide(a.least, a.least < 0n ? smallest : largest);
      const most = floorDivide(a.most, a.most < 0n ? largest : smallest);
      const range = b.least > 0n ? { least, most } : { least: min(least, atZero), most: max(most, atZero) };
      return this.unknown(range, (p) => {
        const divides = within(this.remainder(a, b, { ...range, p }).p, 0n, offset(b.p, -1n));
        return b.least > 0n ? divides : any(all(above(b.p, 0n), divides), all(equal(b.p, 0n), equal(p, atZero)));
      });
    });
  }

  /** Rounds toward zero. At a zero divisor it is 1 for a negative dividend, and otherwise -1. */
  truncate(a: Value, b: Value): Value {
    if (a.least >= 0n && b.least > 0n) return this.floor(a, b);
    return this.once("truncate", a, b, () => {
      const most = b.least > 0n ? magnitude(a) / b.least : max(magnitude(a), 1n);
      return this.unknown({ least: -most, most }, (p) => {
        const rest = this.remainder(a, b, { p, least: -most, most }).p;
        const [negative, notNegative] = [below(a.p, 0n), atLeast(a.p, 0n)];
        const cases = [1n, -1n].flatMap((sign) => {
          const size = scaled(b.p, sign);
          const quotient = scaled(p, sign);
          return [
            all(above(size, 0n), notNegative, atLeast(quotient, 0n), within(rest, 0n, offset(size, -1n))),
            all(above(size, 0n), negative, atMost(quotient, 0n), within(rest, minus(single(1n), size), 0n)),
          ];
        });
        return any(...cases, all(equal(b.p, 0n), any(all(negative, equal(p, 1n)), all(notNegative, equal(p, -1n)))));
      });
    });
  }

  remainder(a: Value, b: Value, quotient: Value): Value {
    return sum(a, this.product(quotient, b), -1n);
  }

  /** The remainder that goes with a quotient rounded toward zero, with the narrow range that it has. */
  leftOver(a: Value, b: Value, quotient: Value): Value {
    const limit = b.least > 0n || b.most < 0n ? magnitude(b) - 1n : magnitude(a);
    return {
      p: this.remainder(a, b, quotient).p,
      least: max(min(a.least, 0n), -limit),
      most: min(max(a.most, 0n), limit),
    };
  }

  /** The number in the range that equals `a` modulo the range's size. */
  wrap(a: Value, { least, most }: Range): Value {
    if (a.least >= least && a.most <= most) return a;
    const size = most - least + 1n;
    const range = { least: floorDivide(a.least - least, size), most: floorDivide(a.most - least, size) };
    const turns = this.once("floor 0", sum(a, exactly(-least)), exactly(size), () =>
      this.unknown(range, (p) =>
        all(
          within(plus(a.p, p, -size), least, most),
          // Implied, but in this form a test for overflow settles at once that nothing wraps.
          any(
            all(within(a.p, least, most), equal(p, 0n)),
            all(above(a.p, most), above(p, 0n)),
            all(below(a.p, least), below(p, 0n)),
          ),
        ),
      ),
    );
    const wrapped = sum(a, turns, -size);
    return { p: wrapped.p, least: max(least, wrapped.least), most: min(most, wrapped.most) };
  }
}
