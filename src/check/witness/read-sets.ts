import type { Cell, Choice } from "../../semantics/choices";
import type { World } from "../../semantics/world";
import { append } from "../../smt/arrays";
import type { Model } from "../../smt/model";
import type { Term } from "../../smt/term";

/** A value that a cell may hold, where the condition is true. */
export interface Member {
  readonly read: Choice;
  readonly when: Term;
}

/**
 * What each undef input may be. The hardest set for the source holds just the values that the target read, so a
 * source read is a finite choice. Under `whole`, a cell is instead one value or all of them.
 */
export class ReadSets {
  private readonly byFamily = new Map<string, Choice[]>();

  constructor(
    private readonly world: World,
    readonly whole: boolean,
    /** Whether the source makes a choice that must come before the target's reads. */
    private readonly sourceChoosesOnce: boolean,
  ) {}

  add(read: Choice): void {
    if (read.cell) append(this.byFamily, read.cell.family, read);
  }

  reads(): Choice[] {
    return [...this.byFamily.values()].flat();
  }

  members(cell: Cell): Member[] {
    const { t } = this.world;
    const members: Member[] = [];
    for (const read of this.byFamily.get(cell.family) ?? []) {
      const when = cell.key === read.cell!.key ? t.true : t.eq(cell.key!, read.cell!.key!);
      if (when !== t.false) members.push({ read, when });
    }
    return members;
  }

  /** The cell's only value, if it may as well have just one. That is so for most cells, which the target reads once. */
  onlyValue(cell: Cell | undefined): Term | undefined {
    if (!cell || cell.key || this.whole) return undefined;
    const reads = this.byFamily.get(cell.family) ?? [];
    if (reads.length === 0) return cell.base;
    const baseMatters = this.sourceChoosesOnce || this.world.choices.usedBases.has(cell.base);
    return reads.length === 1 && !baseMatters ? reads[0].variable : undefined;
  }

  /** The read as it is when other reads are made anew, one of which may say which byte of memory it is of. */
  rekeyed(read: Choice, reads: ReadonlyMap<Term, Term>): Choice {
    if (!read.cell?.key || reads.size === 0) return read;
    const [key, base] = this.world.t.substitute([read.cell.key, read.cell.base], reads);
    return { ...read, cell: { ...read.cell, key, base } };
  }

  /** Under `whole` only. */
  isUndef({ family, key }: Cell): Term {
    const name = `${family} is undef`;
    return key ? this.world.t.apply(name, 1, [key]) : this.world.unknown(name, 1);
  }

  /** Whether the read's variable holds a value of its cell. */
  domain({ variable, cell }: Choice): Term {
    const { t } = this.world;
    if (!cell) return t.true;
    const only = this.onlyValue(cell);
    if (only) return t.eq(variable, only);
    const others = this.whole
      ? [this.isUndef(cell)]
      : this.members(cell).map(({ read, when }) => t.and(when, t.eq(variable, read.variable)));
    return t.any([t.eq(variable, cell.base), ...others]);
  }

  /** What is known of the target's reads. */
  facts(): Term {
    const { t } = this.world;
    return this.whole ? t.all(this.reads().map((read) => this.domain(read))) : t.true;
  }

  /** The cell's values in a model, as far as they were read. */
  values(cell: Cell, model: Model): bigint[] {
    const present = this.members(cell).filter(({ when }) => model.holds(when));
    return [
      ...new Set([
        model.value(this.onlyValue(cell) ?? cell.base),
        ...present.map(({ read }) => model.value(read.variable)),
      ]),
    ];
  }

  varies(cell: Cell, model: Model): boolean {
    return this.whole ? model.holds(this.isUndef(cell)) : this.values(cell, model).length > 1;
  }
}
