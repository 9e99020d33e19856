import { gcd } from "../../smt/bits";
import type { Finite } from "../../smt/float/exact";

/** An exact fraction in lowest terms, with a positive denominator. */
export class Ratio {
  readonly numerator: bigint;
  readonly denominator: bigint;

  constructor(numerator: bigint, denominator = 1n) {
    const common = gcd(numerator, denominator) * (denominator < 0n ? -1n : 1n);
    this.numerator = numerator / common;
    this.denominator = denominator / common;
  }

  static of({ negative, significand, exponent }: Finite): Ratio {
    const power = 1n << BigInt(Math.abs(exponent));
    const signed = negative ? -significand : significand;
    return exponent < 0 ? new Ratio(signed, power) : new Ratio(signed * power);
  }

  get sign(): number {
    return Math.sign(Number(this.numerator));
  }
  plus(other: Ratio): Ratio {
    const { numerator, denominator } = this;
    return new Ratio(numerator * other.denominator + other.numerator * denominator, denominator * other.denominator);
  }
  times(other: Ratio): Ratio {
    return new Ratio(this.numerator * other.numerator, this.denominator * other.denominator);
  }
  negated(): Ratio {
    return new Ratio(-this.numerator, this.denominator);
  }
  magnitude(): Ratio {
    return this.sign < 0 ? this.negated() : this;
  }
  /** Not of zero. */
  inverse(): Ratio {
    return new Ratio(this.denominator, this.numerator);
  }
  toString(): string {
    return `${this.numerator}/${this.denominator}`;
  }
}
