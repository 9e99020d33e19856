import type { Cell, Choice, Choices } from "../../semantics/choices";
import type { Term } from "../../smt/term";

/**
 * A result is a set, and a `once` choice is made before that set is read. So its witness must not depend on the
 * target's open reads, except those of the undef inputs that the choice is itself about.
 */
export class Timing {
  /** The source choices that must not see some read of the target. */
  readonly early = new Map<Choice, { readonly sees: readonly Cell[]; readonly cone: ReadonlySet<Choice> }>();
  /** The reads that some early choice must not see. */
  readonly hidden: readonly Choice[];

  constructor(
    private readonly registry: Choices,
    choices: readonly Choice[],
    rivals: readonly Choice[],
  ) {
    const openReads = rivals.filter((rival) => rival.timing === "open");
    for (const choice of openReads.length > 0 ? choices : []) {
      if (choice.timing !== "once") continue;
      const cone = new Set(registry.within(choice.about ?? []));
      const reads = [...cone].filter((each) => each.timing === "open");
      const sees = reads.map((read) => read.cell!);
      if (!openReads.every((read) => isSeen(sees, read))) this.early.set(choice, { sees, cone });
    }
    this.hidden = openReads.filter((read) => [...this.early.values()].some(({ sees }) => !isSeen(sees, read)));
  }

  /** A witness never holds a source choice that is made later than its own. */
  isLegal(choice: Choice, witness: Term): boolean {
    if (witness.op === "const") return true;
    const limits = this.early.get(choice);
    return this.registry.within([witness]).every((used) => {
      if (used.side === "target") return !limits || used.timing !== "open" || isSeen(limits.sees, used);
      return used.variable.id < choice.variable.id && (!limits || limits.cone.has(used));
    });
  }
}

function isSeen(cells: readonly Cell[], read: Choice): boolean {
  return cells.some((cell) => cell.base === read.cell?.base);
}
