import type { FloatFormat } from "../smt/float/format";
import { postOrder, type Term } from "../smt/term";
import type { Terms } from "../smt/terms";
import { lanesOf, termsOf, type Lane } from "./values";

export type Side = "source" | "target";

/**
 * A scalar that comes from outside and may be undef: a lane of a parameter, of a call's result, or of memory.
 * It is a set of values, and each read picks from that set.
 */
export interface Cell {
  readonly family: string;
  /** Which cell of the family, where that is only known at run time. */
  readonly key?: Term;
  /** One value of the set, and the only one if the cell is not undef. */
  readonly base: Term;
}

/** A variable for something that an execution may pick. */
export interface Choice {
  readonly variable: Term;
  readonly side: Side;
  /** Choices of one kind play the same part, so a target's is a good guess for a source's. */
  readonly kind: string;
  /**
   * - `open`: a read of undef, or a choice that goes with one, made anew at each use of a value that holds it.
   * - `settled`: a read that is made to test something, and that no later use repeats.
   * - `once`: picked when the instruction runs.
   */
  readonly timing: "open" | "settled" | "once";
  /** The instructions that it was made for, innermost first. */
  readonly trail: readonly string[];
  /** What a read picks from. Absent for a literal `undef`, and for any other choice. */
  readonly cell?: Cell;
  /** The terms that a `once` choice is about. */
  readonly about?: readonly Term[];
  /** Of a choice of a NaN. */
  readonly format?: FloatFormat;
  /** Values that tend to work. */
  readonly hints?: readonly Term[];
}

export type OnceChoice = Pick<Choice, "kind" | "about" | "hints" | "format">;

function rewritten<T extends OnceChoice>(choice: T, rewrite: (terms: readonly Term[]) => Term[]): T {
  return { ...choice, about: choice.about && rewrite(choice.about), hints: choice.hints && rewrite(choice.hints) };
}

/** Each use of a register copies the reads behind it, which can double them at every step of a chain. */
export class TooManyReads extends Error {}
const copiedTermLimit = { least: 400_000, perInstruction: 200 };

/** Every choice that either side makes. */
export class Choices {
  private readonly byVariable = new Map<Term, Choice>();
  /** The bases that stand in some term for a read. */
  readonly usedBases = new Set<Term>();
  /**
   * Set when the terms have to be built anew with `splitsChoices`, to say when a choice about an undef value is made.
   * Later reads must not make it again inside a frozen value, or where a literal `undef` of the source is not selected.
   */
  needsSplitting = false;
  sourceChoosesOnce = false;
  private hasOpenReads = false;
  private readsLiteral = false;
  private copiedTerms = 0;

  constructor(
    private readonly t: Terms,
    private readonly instructionCount: number,
    /** A choice about an undef value is then two: one made once, for its plain read, and an open one for any other. */
    private readonly splitsChoices = false,
  ) {}

  get count(): number {
    return this.byVariable.size;
  }

  get(variable: Term): Choice | undefined {
    return this.byVariable.get(variable);
  }

  /** The choices that occur in the terms, oldest first. */
  within(roots: readonly Term[]): Choice[] {
    if (this.byVariable.size === 0) return [];
    const found: Choice[] = [];
    for (const term of postOrder(roots)) {
      const choice = term.op === "var" ? this.byVariable.get(term) : undefined;
      if (choice) found.push(choice);
    }
    return found;
  }

  add(choice: Choice): Term {
    this.byVariable.set(choice.variable, choice);
    if (choice.timing === "open") this.hasOpenReads = true;
    if (choice.timing === "once" && choice.side === "source") this.sourceChoosesOnce = true;
    return choice.variable;
  }

  /** A choice about an undef value may differ for each read of that value. */
  once(side: Side, site: string, width: number, choice: OnceChoice): Term {
    const { t } = this;
    const make = (timing: Choice["timing"], subject: OnceChoice): Term =>
      this.add({ variable: t.variable(choice.kind, width), side, timing, trail: [site], ...subject });
    const { about = [] } = choice;
    const reads = this.splitsChoices || (side === "source" && this.readsLiteral) ? this.openIn(about) : [];
    if (!this.splitsChoices) this.needsSplitting ||= reads.some(({ cell }) => !cell);
    if (!this.splitsChoices || reads.length === 0) return make("once", choice);
    const fixed = rewritten(choice, (terms) => this.plain(terms));
    return t.ite(this.allEqual(about, fixed.about!), make("once", fixed), make("open", choice));
  }

  /** A read of a cell, or without one of a literal `undef`. */
  read(side: Side, site: string, width: number, cell?: Cell): Term {
    const variable = this.t.variable(cell?.family ?? "undef", width);
    this.readsLiteral ||= !cell;
    return this.add({ variable, side, kind: "read", timing: "open", trail: [site], cell });
  }

  private openIn(terms: readonly Term[]): Choice[] {
    return this.hasOpenReads ? this.within(terms).filter(({ timing }) => timing === "open") : [];
  }

  /** The terms with one fixed value for each of those reads. */
  plain(terms: readonly Term[], reads = this.openIn(terms)): Term[] {
    const values = reads.map(({ variable, cell }) => [variable, cell?.base ?? this.t.zero(variable.width)] as const);
    for (const [, value] of values) this.usedBases.add(value);
    return this.t.substitute(terms, new Map(values));
  }

  /** One value that the lanes can be read as, with no choice left in it, or undefined if they have no open read. */
  plainRead(lanes: readonly Lane[]): Lane[] | undefined {
    const reads = this.openIn(termsOf(lanes));
    return reads.length > 0 ? lanesOf(this.plain(termsOf(lanes), reads)) : undefined;
  }

  /**
   * The same value with each of its open reads made again, or undefined if it has none. Calls that share `copies`
   * make one reading together.
   */
  readAgain(
    lanes: readonly Lane[],
    site: string,
    timing: Choice["timing"] = "open",
    copies = new Map<Term, Term>(),
  ): Lane[] | undefined {
    if (!this.hasOpenReads) return undefined;
    const { t } = this;
    const terms = postOrder(termsOf(lanes));
    const reread = (subject: readonly Term[]): Term[] => {
      const again = t.substitute(subject, copies);
      return timing === "once" ? this.plain(again) : again;
    };
    for (const term of terms) {
      const choice = term.op === "var" && !copies.has(term) ? this.byVariable.get(term) : undefined;
      if (choice?.timing === "open")
        copies.set(term, this.copy(choice.about ? rewritten(choice, reread) : choice, site, timing));
      if (choice?.timing !== "once" || !choice.about) continue;
      if (timing === "once") this.needsSplitting ||= this.openIn(choice.about).length > 0;
      else if (copies.size > 0) this.followReads(choice, copies, site);
    }
    if (copies.size === 0) return undefined;
    const sizeBefore = t.size;
    const again = t.substitute(termsOf(lanes), copies);
    this.copiedTerms += t.size - sizeBefore;
    const { least, perInstruction } = copiedTermLimit;
    if (this.copiedTerms > Math.max(least, perInstruction * this.instructionCount)) throw new TooManyReads();
    return lanesOf(again);
  }

  private allEqual(a: readonly Term[], b: readonly Term[]): Term {
    const { t } = this;
    return t.all(a.map((term, i) => (term === b[i] ? t.true : t.eq(term, b[i]))));
  }

  /** Where the new reads change what a choice is about, it is made again. */
  private followReads(choice: Choice, copies: Map<Term, Term>, site: string): void {
    const { t } = this;
    const unchanged = this.allEqual(t.substitute(choice.about!, copies), choice.about!);
    if (unchanged === t.true) return;
    const again = rewritten(choice, (terms) => t.substitute(terms, copies));
    copies.set(choice.variable, t.ite(unchanged, choice.variable, this.copy(again, site)));
  }

  copy(read: Choice, site: string, timing = read.timing): Term {
    const variable = this.t.variable(read.variable.name, read.variable.width);
    return this.add({ ...read, variable, timing, trail: [...read.trail, site] });
  }
}
