/** A seeded generator (mulberry32). */
export class Dice {
  constructor(private state: number) {}

  below(bound: number, favoursZero = false): number {
    if (favoursZero && !this.oneIn(3)) return 0;
    let x = (this.state = (this.state + 0x6d2b79f5) | 0);
    x = Math.imul(x ^ (x >>> 15), x | 1);
    x ^= x + Math.imul(x ^ (x >>> 7), x | 61);
    return Math.floor((((x ^ (x >>> 14)) >>> 0) / 2 ** 32) * bound);
  }

  oneIn(count: number): boolean {
    return this.below(count) === 0;
  }

  pick<T>(items: readonly T[]): T {
    return items[this.below(items.length)];
  }
}

/** Steps through every way to answer a run's questions, like an odometer. Later questions may depend on earlier answers. */
export class Odometer {
  private readonly wheels: { at: number; size: number }[] = [];
  private asked = 0;

  below(size: number): number {
    return size === 1 ? 0 : (this.wheels[this.asked++] ??= { at: 0, size }).at;
  }

  /** False once all have been tried. */
  advance(): boolean {
    this.asked = 0;
    while (this.wheels.length > 0 && ++this.wheels.at(-1)!.at === this.wheels.at(-1)!.size) this.wheels.pop();
    return this.wheels.length > 0;
  }
}

export interface Picker {
  below(bound: number, favoursZero?: boolean): number;
}

/** Everything outside the function: arguments, memory, callees and the machine. It is made up as it is asked for. */
export class Environment {
  readonly answers = new Map<string, unknown>();

  constructor(private readonly picker: Picker) {}

  ask<T>(question: string, options: readonly T[], favoursFirst = false): T {
    if (!this.answers.has(question))
      this.answers.set(question, options[this.picker.below(options.length, favoursFirst)]);
    return this.answers.get(question) as T;
  }
}
