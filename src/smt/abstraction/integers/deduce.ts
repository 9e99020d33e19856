import {
  constantOf,
  minus,
  offset,
  plus,
  scaled,
  single,
  times,
  unknownsOf,
  type Polynomial,
} from "../../rewrite/polynomial";
import { ceilDivide, max } from "./numbers";
import { polynomialOf, type Derived, type Row, type System } from "./system";

const mostRounds = 6;
const mostRows = 120;

export const isProduct = (monomial: number): boolean => unknownsOf(monomial).length > 1;
const isNonlinear = (p: Polynomial): boolean => [...p.keys()].some(isProduct);

/** `p` as `factor * quotient + rest`, where the factor's leading term divides no term of the rest. */
function divide(p: Polynomial, factor: Polynomial): { quotient: Polynomial; rest: Polynomial } {
  const leading = Math.max(...factor.keys());
  const coefficient = factor.get(leading)!;
  let [quotient, rest] = [single(0n), p];
  for (;;) {
    const next = [...rest].find(([m, c]) => m % leading === 0 && c % coefficient === 0n);
    const part = next && single(next[1] / coefficient, next[0] / leading);
    const taken = part && times(part, factor);
    if (!taken) return { quotient, rest };
    [quotient, rest] = [plus(quotient, part), minus(rest, taken)];
  }
}

/** The sum of multiples of two rows in which a monomial cancels. It is positive in `up` and negative in `down`. */
function resolve(up: Row, down: Row, monomial: number): Polynomial {
  const [a, b] = [-down.sum.get(monomial)!, up.sum.get(monomial)!];
  return offset(plus(a === 1n ? up.sum : scaled(up.sum, a), down.sum, b), -(a * up.least + b * down.least));
}

/** Looks for a conflict in a system, and adds to it what it learns on the way. */
export class Deduction {
  constructor(
    private readonly system: System,
    /** Sums that are worth dividing by. */
    private readonly factors: readonly Derived[],
    private readonly spend: (work: number) => void,
  ) {}

  /** Stops at a conflict, or at an equation, which the caller should solve first. */
  run(): void {
    const { system } = this;
    const steps = [this.tightenBounds, this.factorPairs, this.eliminate];
    for (let round = 0; round < mostRounds; round++) {
      const rowsBefore = new Set(system.rows.values());
      for (const step of steps) {
        step.call(this);
        if (system.conflict !== undefined || system.equations.length > 0) return;
      }
      if ([...system.rows.values()].every((row) => rowsBefore.has(row)) && !(round === 0 && this.hasProducts())) return;
    }
  }

  private hasProducts(): boolean {
    return (
      [...this.system.rows.values()].some((row) => isNonlinear(row.sum)) ||
      [...this.system.bounds.keys()].some(isProduct)
    );
  }

  /** Bounds each monomial by what its row leaves for it. */
  private tightenBounds(): void {
    const { system } = this;
    for (const monomial of [...system.bounds.keys()].filter(isProduct)) {
      const { least, most, whyLeast } = system.boundsOfProduct(monomial);
      system.add(offset(single(1n, monomial), -least), whyLeast);
      system.add(offset(single(-1n, monomial), most), whyLeast);
      for (const row of system.boundRows(monomial)) this.factor(polynomialOf(row), row.why, false);
    }
    for (const row of [...system.rows.values()]) {
      this.spend(row.sum.size);
      const { most, whyMost } = system.interval(row.sum);
      const slack = most - row.least;
      if (slack < 0n) system.conflict ??= row.why | whyMost;
      for (const [monomial, coefficient] of row.sum) {
        const bounds = system.boundsOf(monomial);
        const [top, bottom] = coefficient > 0n ? [bounds.most, bounds.least] : [bounds.least, bounds.most];
        if (coefficient * (top - bottom) <= slack) continue;
        system.add(offset(single(coefficient, monomial), slack - coefficient * top), row.why | whyMost);
      }
      this.factor(polynomialOf(row), row.why, false);
    }
  }

  /**
   * From `factor * quotient + rest >= 0` and the factor's sign, bounds the quotient. This is where products are told
   * from unrelated unknowns. If `exactly`, the rest must be a constant.
   */
  private factor(p: Polynomial, why: number, exactly: boolean): void {
    const products = [...p.keys()].filter(isProduct);
    if (products.length === 0) return;
    const { system } = this;
    const unknowns = [...new Set(products.flatMap(unknownsOf))].filter(
      (unknown) => !exactly || [...p.keys()].every((monomial) => monomial === 1 || monomial % unknown === 0),
    );
    for (const factor of [...unknowns.map((unknown) => ({ p: single(1n, unknown), why: 0 })), ...this.factors]) {
      const range = system.range(factor.p);
      if (range.least < 0n && range.most > 0n) continue;
      this.spend(p.size);
      const { quotient, rest } = divide(p, factor.p);
      if (constantOf(quotient) !== undefined || (exactly && constantOf(rest) === undefined)) continue;
      const negative = range.least < 0n;
      const [smallest, largest] = negative ? [-range.most, -range.least] : [range.least, range.most];
      const { most, whyMost } = system.interval(rest);
      if (smallest === 0n && most >= 0n) continue;
      const least = ceilDivide(-most, most < 0n ? max(largest, 1n) : smallest);
      const whySign =
        most < 0n && least > 1n ? range.whyLeast | range.whyMost : negative ? range.whyMost : range.whyLeast;
      system.add(offset(scaled(quotient, negative ? -1n : 1n), -least), why | factor.why | whyMost | whySign);
    }
  }

  /** Factors the sums of two rows in which a monomial cancels, or in which large constants do. */
  private factorPairs(): void {
    const { system } = this;
    const productBounds = [...system.bounds.keys()].filter(isProduct).flatMap((monomial) => system.boundRows(monomial));
    const rows = [...system.rows.values(), ...productBounds];
    const nonlinear = new Set(rows.filter((row) => isNonlinear(row.sum)));
    for (const up of nonlinear.size > 0 ? rows : []) {
      for (const down of rows) {
        if (!nonlinear.has(up) && !nonlinear.has(down)) continue;
        const why = up.why | down.why;
        const least = up.least + down.least;
        if (up.least > 1n && (least === 0n || least === 1n))
          this.factor(offset(plus(up.sum, down.sum), -least), why, true);
        if (up.sum.size === 1 || down.sum.size === 1) continue;
        for (const [monomial, coefficient] of up.sum) {
          if (coefficient < 0n || !(down.sum.get(monomial)! < 0n)) continue;
          this.spend(1);
          this.factor(resolve(up, down, monomial), why, true);
        }
      }
    }
  }

  /** Fourier-Motzkin elimination, with each monomial as a variable of its own. */
  private eliminate(): void {
    const { system } = this;
    const shadow = system.copy();
    while (shadow.rows.size > 0 && shadow.rows.size <= mostRows && system.conflict === undefined) {
      const monomial = cheapestToEliminate(shadow);
      const [ups, downs] = shadow.boundRows(monomial).map((row) => [row]);
      for (const [hash, row] of shadow.rows) {
        const coefficient = row.sum.get(monomial);
        if (coefficient === undefined) continue;
        (coefficient > 0n ? ups : downs).push(row);
        shadow.rows.delete(hash);
      }
      this.spend(ups.length * downs.length);
      for (const up of ups) {
        for (const down of downs) {
          const row = shadow.add(resolve(up, down, monomial), up.why | down.why);
          if (shadow.conflict !== undefined) return void (system.conflict ??= shadow.conflict);
          if (row?.sum.size === 1) system.add(polynomialOf(row), row.why);
          else if (row) this.factor(polynomialOf(row), row.why, true);
        }
      }
    }
    for (const { p, why } of shadow.equations) system.addZero(p, why);
  }
}

/** Prefers a monomial whose removal loses nothing over the integers, and then one that makes few rows. */
function cheapestToEliminate({ rows }: System): number {
  const uses = new Map<number, { ups: number; downs: number; up: bigint; down: bigint }>();
  for (const { sum } of rows.values()) {
    for (const [monomial, coefficient] of sum) {
      let use = uses.get(monomial);
      if (!use) uses.set(monomial, (use = { ups: 1, downs: 1, up: 1n, down: 1n }));
      if (coefficient > 0n) [use.ups, use.up] = [use.ups + 1, max(use.up, coefficient)];
      else [use.downs, use.down] = [use.downs + 1, max(use.down, -coefficient)];
    }
  }
  let [best, lowest] = [0, Infinity];
  for (const [monomial, { ups, downs, up, down }] of uses) {
    const cost = ups * downs - ups - downs + 1000 * Math.min(Math.log2(Number(up < down ? up : down)), 1000);
    if (cost < lowest) [best, lowest] = [monomial, cost];
  }
  return best;
}
