import type { Choice } from "../../semantics/choices";
import type { World } from "../../semantics/world";
import type { Term } from "../../smt/term";
import { aim } from "./aim";
import type { ReadSets } from "./read-sets";

/** The terms to try for a source choice, best first. */
export interface Options {
  readonly terms: readonly Term[];
  /** Those that are values of the choice's cell by construction. */
  readonly members: ReadonlySet<Term>;
}

const opOf = (site: string): string => site.slice(0, site.indexOf(" "));

/** How alike the instructions are that two choices were made for. */
function likeness(a: Choice, b: Choice): number {
  let score = a.trail.length === b.trail.length ? 1 : 0;
  for (let i = 0; i < Math.min(a.trail.length, b.trail.length); i++) {
    if (a.trail[i] === b.trail[i]) score += 4;
    else if (opOf(a.trail[i]) === opOf(b.trail[i])) score += 2;
  }
  return score;
}

/** Proposes witnesses for the source choices of one condition, which must be asked about oldest first. */
export class Proposer {
  private readonly taken = new Map<Choice, number>();
  private readonly present: ReadonlySet<Choice>;
  private aims?: Map<Term, Term[]>;

  constructor(
    private readonly world: World,
    private readonly sets: ReadSets,
    private readonly condition: Term,
    private readonly choices: readonly Choice[],
    /** The target's choices in the condition. */
    private readonly rivals: readonly Choice[],
    /** Whether a witness may be made of that term. */
    private readonly isLegal: (choice: Choice, term: Term) => boolean,
  ) {
    this.present = new Set(rivals);
  }

  /** `firstGuesses` holds the witnesses of the older choices. */
  options(choice: Choice, firstGuesses: ReadonlyMap<Term, Term>): Options {
    const legal = (terms: Term[]): Term[] => [...new Set(terms)].filter((term) => this.isLegal(choice, term));
    if (!choice.cell) return { terms: legal(this.freeOptions(choice, firstGuesses)), members: new Set() };
    const { t } = this.world;
    const { base } = choice.cell;
    const found = this.sets.members(choice.cell).filter(({ read }) => this.isLegal(choice, read.variable));
    const sure = new Set(found.filter(({ when }) => when === t.true).map(({ read }) => read));
    const ranked = this.rank(
      choice,
      found.map(({ read }) => read),
      (read) => sure.has(read),
    );
    const conditions = new Map(found.map(({ read, when }) => [read, when]));
    const members = new Set([...ranked.map((read) => t.ite(conditions.get(read)!, read.variable, base)), base]);
    if (!this.sets.whole) return { terms: [...members], members };
    return { terms: [...new Set([...members, ...legal(this.freeOptions(choice, firstGuesses))])], members };
  }

  /** Among equals, those not yet taken come first, which matches reads in their order. */
  private rank(choice: Choice, rivals: Choice[], preferred: (rival: Choice) => boolean): Choice[] {
    if (rivals.length < 2) return rivals;
    const score = (rival: Choice): number =>
      (preferred(rival) ? 2e6 : 0) +
      (this.present.has(rival) ? 1e6 : 0) +
      4 * likeness(choice, rival) -
      5 * (this.taken.get(rival) ?? 0);
    const ranked = rivals
      .map((rival) => ({ rival, score: score(rival) }))
      .sort((a, b) => b.score - a.score)
      .map(({ rival }) => rival);
    this.taken.set(ranked[0], (this.taken.get(ranked[0]) ?? 0) + 1);
    return ranked;
  }

  private freeOptions(choice: Choice, firstGuesses: ReadonlyMap<Term, Term>): Term[] {
    const { t } = this.world;
    const { variable, kind, about, hints = [] } = choice;
    const { width } = variable;
    if (kind === "call") return [...hints];
    const subject = about && t.substitute([about[0]], firstGuesses)[0];
    const isTwin = (rival: Choice): boolean =>
      subject ? rival.about?.[0] === subject : rival.trail[0] === choice.trail[0];
    const alike = this.rank(
      choice,
      this.rivals.filter((rival) => rival.kind === kind && rival.variable.width === width && !rival.cell),
      isTwin,
    );
    const variablesOf = (rivals: Choice[]): Term[] => rivals.map((rival) => rival.variable);

    const free = this.choices.filter((each) => !each.cell || this.sets.whole);
    const aims = (this.aims ??= aim(t, this.condition, new Set(variablesOf(free))));
    const own = aims.get(variable) ?? [];
    const neighbours = free.filter((each) => each.kind === kind && each.variable.width === width).slice(-4);
    const borrowed = neighbours.flatMap((each) => aims.get(each.variable) ?? []);
    const constants = [t.zero(width), t.ones(width), t.one(width)];
    // One bit is better tried at each value than solved for.
    const solved = width === 1 ? [...hints, ...constants, ...own] : [...own, ...hints];
    return [...variablesOf(alike.filter(isTwin)), ...solved, ...variablesOf(alike), ...borrowed, ...constants];
  }
}
