import type { Value } from "../../ir/code";
import type { Term } from "../../smt/term";
import { compared, test } from "../values";
import type { Examples, Stage } from "./stage";
import { comparisons, type Atom, type Vocabulary } from "./vocabulary";

/** An expression at each point of a block. Numbers compare faster, and are exact up to this width. */
interface Column {
  readonly unsigned: readonly (number | bigint)[];
  readonly signed: readonly (number | bigint)[];
  readonly defined: number;
}
const exactWidth = 53;

/** The truth of every atom of a vocabulary at every example. Atoms go by number: the plain ones, then the pairs'. */
export class Table {
  readonly costs: Float64Array;
  private readonly truths = new Map<Examples, Int32Array>();
  private readonly terms = new Map<Stage, Term[]>();

  constructor(private readonly vocabulary: Vocabulary) {
    const { atoms, pairs } = vocabulary;
    // Of two comparisons that say the same, the earlier is the plainer.
    const pairCosts = pairs.flatMap(({ cost }) => comparisons.map((_, i) => cost + i / 100));
    this.costs = Float64Array.from([...atoms.map(({ cost }) => cost), ...pairCosts]);
  }

  atom(index: number): Atom {
    const { atoms, pairs } = this.vocabulary;
    if (index < atoms.length) return atoms[index];
    const place = index - atoms.length;
    const { left, right } = pairs[Math.floor(place / comparisons.length)];
    return { condition: test(compared(comparisons[place % comparisons.length], left, right)), cost: this.costs[index] };
  }

  /** For each atom, a bit for each point. */
  truthsAt(examples: Examples): Int32Array {
    let truths = this.truths.get(examples);
    if (!truths) this.truths.set(examples, (truths = this.evaluate(examples)));
    return truths;
  }

  private evaluate({ stage, block }: Examples): Int32Array {
    const { atoms, pairs } = this.vocabulary;
    const truths = new Int32Array(this.costs.length);
    if (!this.terms.has(stage))
      this.terms.set(
        stage,
        atoms.map(({ condition }) => stage.judge.truthOf(condition)),
      );
    truths.set(this.terms.get(stage)!.map((term) => block.mask(term)));

    const columns = new Map<Value, Column>();
    const columnOf = (value: Value): Column => {
      if (columns.has(value)) return columns.get(value)!;
      const { bits, fault } = stage.judge.compute(value);
      const fast = (each: bigint): number | bigint => (bits.width <= exactWidth ? Number(each) : each);
      const values = block.column(bits);
      const signed = values.map((each) => fast(BigInt.asIntN(bits.width, each)));
      columns.set(value, { unsigned: values.map(fast), signed, defined: ~block.mask(fault) });
      return columns.get(value)!;
    };
    let next = atoms.length;
    for (const { left, right } of pairs) {
      const [a, b] = [columnOf(left), columnOf(right)];
      let [eq, ult, slt] = [0, 0, 0];
      for (let i = 0; i < a.unsigned.length; i++) {
        if (a.unsigned[i] === b.unsigned[i]) eq |= 1 << i;
        if (a.unsigned[i] < b.unsigned[i]) ult |= 1 << i;
        if (a.signed[i] < b.signed[i]) slt |= 1 << i;
      }
      // In the order of `comparisons`.
      for (const mask of [eq, ~eq, ult, ~(ult | eq), ult | eq, ~ult, slt, ~(slt | eq), slt | eq, ~slt])
        truths[next++] = mask & a.defined & b.defined;
    }
    return truths;
  }
}
