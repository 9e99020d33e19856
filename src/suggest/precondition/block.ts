import { operations } from "../../smt/operations";
import type { Model } from "../../smt/model";
import type { Term } from "../../smt/term";

/** A value for each of the variables that a precondition may look at. */
export type Point = readonly bigint[];

export const blockSize = 32;

/** Up to 32 points, at which terms are evaluated together, so that a condition's truth is one word. */
export class Block {
  private readonly columns = new Map<Term, readonly bigint[]>();

  /** The variables that the points leave out take their values from `rest`, or are zero. */
  constructor(
    variables: readonly Term[],
    readonly points: readonly Point[],
    private readonly rest?: Model,
  ) {
    variables.forEach((variable, i) =>
      this.columns.set(
        variable,
        points.map((point) => point[i]),
      ),
    );
  }

  column(term: Term): readonly bigint[] {
    let column = this.columns.get(term);
    if (!column) this.columns.set(term, (column = this.compute(term)));
    return column;
  }

  /** A bit for each point at which the condition holds. */
  mask(condition: Term): number {
    return this.column(condition).reduce((mask, value, i) => (value === 0n ? mask : mask | (1 << i)), 0);
  }

  private compute(term: Term): bigint[] {
    const { op, args } = term;
    if (op === "const" || op === "var" || op === "apply")
      return new Array<bigint>(this.points.length).fill(op === "const" ? term.value : (this.rest?.value(term) ?? 0n));
    const [a, b = a, c = a] = args.map((arg) => this.column(arg));
    const operation = operations[op];
    return a.map((value, i) => operation(term, value, b[i], c[i]));
  }
}

export function inBlocks<T>(items: readonly T[]): T[][] {
  return Array.from({ length: Math.ceil(items.length / blockSize) }, (_, i) =>
    items.slice(i * blockSize, (i + 1) * blockSize),
  );
}

export function countBits(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}
