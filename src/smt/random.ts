/** A small seeded generator (xorshift), so that every run tries the same values. */
export class Random {
  private state: number;

  constructor(seed: number) {
    this.state = Math.imul(seed + 1, 0x9e3779b1) || 1;
  }

  /** 32 bits, as a signed integer. */
  word(): number {
    let x = this.state;
    x ^= x << 13;
    x ^= x >>> 17;
    this.state = x ^= x << 5;
    x = Math.imul(x, 0x85ebca6b);
    return x ^ (x >>> 16);
  }

  below(bound: number): number {
    return (this.word() >>> 2) % bound;
  }

  pick<T>(items: readonly T[]): T {
    return items[this.below(items.length)];
  }

  bits(width: number): bigint {
    let value = 0n;
    for (let have = 0; have < width; have += 32) value = (value << 32n) | BigInt(this.word() >>> 0);
    return BigInt.asUintN(width, value);
  }
}
