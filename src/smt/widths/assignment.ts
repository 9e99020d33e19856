import { remembered } from "../arrays";
import { topBit } from "../bits";
import { Model } from "../model";
import { operations } from "../operations";
import type { BitOp, Term } from "../term";
import { isOpen, type GenericTerms } from "./generic-terms";

/** Evaluates width-generic terms at chosen widths. */
export class Assignment extends Model {
  private readonly computed = new Map<Term, bigint>();

  /** A variable without a value has that of the term which `meaningOf` gives for it, or else zero. */
  constructor(
    private readonly t: GenericTerms,
    readonly widths: ReadonlyMap<number, number>,
    values: ReadonlyMap<Term, bigint>,
    private readonly meaningOf?: (variable: Term) => Term | undefined,
  ) {
    super(values);
  }

  override with(changes: Iterable<readonly [Term, bigint]>): Assignment {
    return new Assignment(this.t, this.widths, new Map([...this.variables, ...changes]), this.meaningOf);
  }

  override value(term: Term): bigint {
    return remembered(this.computed, term, () => BigInt.asUintN(this.fix(term.width), this.evaluate(term)));
  }

  /** An open width without a value is the least that the order allows. */
  private fix(width: number): number {
    if (!isOpen(width)) return width;
    const below = this.t.order.flatMap(([left, right]) => (right === width ? [left] : []));
    return this.widths.get(width) ?? 1 + Math.max(0, ...below.map((each) => this.fix(each)));
  }

  private evaluate(term: Term): bigint {
    if (term.op === "const") return term.value;
    if (term.op === "var") {
      const meaning = this.meaningOf?.(term);
      return this.variables.get(term) ?? (meaning ? this.value(meaning) : 0n);
    }
    const width = this.fix(term.width);
    const atom = this.t.atomOf(term);
    if (atom?.kind === "signedMin") return topBit(width);
    if (atom?.kind === "width") return BigInt(width);
    if (atom) return this.fix(atom.left) < this.fix(atom.right) ? 1n : 0n;
    const [a, b, c] = term.args.map((arg) => this.value(arg));
    const args = term.args.map((arg) => ({ ...arg, width: this.fix(arg.width) }));
    return operations[term.op as BitOp]({ ...term, width, args }, a, b, c);
  }
}
