import type { Choice } from "../../semantics/choices";
import type { World } from "../../semantics/world";
import { variablesOf, type Term } from "../../smt/term";
import { aim } from "./aim";
import type { ReadSets } from "./read-sets";
import type { Timing } from "./timing";

/** The terms to try for a source choice, best first. */
export interface Options {
  readonly terms: readonly Term[];
  /** Those that are values of the choice's cell by construction. */
  readonly members: ReadonlySet<Term>;
}

/** Further reads are reached through the solver, if they are needed at all. */
const optionLimit = 16;

const inputNames = new WeakMap<Choice, string>();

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

/** A condition, and what is known around it. */
export interface GoalSetting {
  readonly world: World;
  readonly sets: ReadSets;
  readonly condition: Term;
  /** The source choices that it depends on, oldest first. */
  readonly choices: readonly Choice[];
  /** The target's choices that it may be matched with. */
  readonly rivals: readonly Choice[];
  readonly isExcuse: boolean;
  /** The target's variable at the same place in a term that both sides have. */
  twinOf(choice: Choice): Term | undefined;
}

/** Proposes witnesses for the source choices of one condition, which must be asked about oldest first. */
export class Proposer {
  private readonly taken = new Map<Choice, number>();
  private readonly present: ReadonlySet<Choice>;
  /** The twins of all the choices. Another choice is better matched with what is left. */
  private claimed?: ReadonlySet<Term | undefined>;
  private aims?: Map<Term, Term[]>;

  constructor(
    private readonly setting: GoalSetting,
    private readonly timing: Timing,
  ) {
    this.present = new Set(setting.rivals);
  }

  /** `firstGuesses` holds the witnesses of the older choices. */
  options(choice: Choice, firstGuesses: ReadonlyMap<Term, Term>): Options {
    const { sets, world } = this.setting;
    world.checkTime();
    const { t } = world;
    const free = (): Term[] =>
      [...new Set(this.freeOptions(choice, firstGuesses))].filter((term) => this.timing.isLegal(choice, term));
    if (!choice.cell) return { terms: free(), members: new Set() };
    const only = sets.onlyValue(choice.cell);
    if (only) return { terms: [only], members: new Set([only]) };
    const { base, key } = choice.cell;
    const found = sets.members(choice.cell).filter(({ read }) => this.timing.isLegal(choice, read.variable));
    const guessedKey = key && t.substitute([key], firstGuesses)[0];
    const conditions = new Map(found.map(({ read, when }) => [read, when]));
    const ranked = this.rank(choice, [...conditions.keys()], (read) => read.cell!.key === guessedKey).slice(
      0,
      optionLimit,
    );
    const members = new Set([...ranked.map((read) => t.ite(conditions.get(read)!, read.variable, base)), base]);
    return { terms: [...new Set(sets.whole ? [...members, ...free()] : members)], members };
  }

  /** Among equals, those not yet taken come first, which matches reads in their order. */
  private rank(choice: Choice, rivals: Choice[], preferred: (rival: Choice) => boolean): Choice[] {
    if (rivals.length < 2) return rivals;
    const { choices, twinOf } = this.setting;
    const twin = twinOf(choice);
    const claimed = (this.claimed ??= new Set(choices.map(twinOf)));
    const score = (rival: Choice): number =>
      (preferred(rival) ? 4e6 : 0) +
      (rival.variable === twin ? 2e6 : claimed.has(rival.variable) ? -1e3 : 0) +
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
    const { world, sets, condition, choices, rivals } = this.setting;
    const { t } = world;
    const { variable, kind, about, hints = [] } = choice;
    const { width } = variable;
    const subject = about && t.substitute([about[0]], firstGuesses)[0];
    const isAlike = (other: Choice): boolean => other.kind === kind && other.variable.width === width && !other.cell;
    const isTwin = (rival: Choice): boolean =>
      subject ? rival.about?.[0] === subject : rival.variable === this.setting.twinOf(choice);
    const alike = this.rank(choice, rivals.filter(isAlike), isTwin).slice(0, optionLimit);
    const termsFor = (some: readonly Choice[]): Term[] => some.map((each) => each.variable);

    const aims = (this.aims ??= aim(
      t,
      condition,
      new Set(termsFor(choices.filter((each) => !each.cell || sets.whole))),
    ));
    const own = choice.format ? this.nanAims(choice, aims) : (aims.get(variable) ?? []);
    const borrowed = choices
      .filter(isAlike)
      .slice(-4)
      .flatMap((each) => aims.get(each.variable) ?? []);
    const constants = [t.zero(width), t.ones(width), t.one(width)];
    const isZeroSign = kind === "zero sign";
    const cousins =
      subject && (width > 1 || isZeroSign)
        ? alike.filter((rival) => this.inputsOf(rival) === this.inputsOf(choice))
        : [];
    const related = [...termsFor(cousins), ...(isZeroSign ? this.inputSigns(choice) : [])];
    const usual = isZeroSign
      ? [...hints, ...related, ...related.map((sign) => t.not(sign)), ...constants]
      : [...related, ...hints];
    // One bit is better tried at each value than solved for, unless it is a float's sign.
    // An early choice seldom shows in the result as it is.
    const solved =
      width === 1 && !kind.endsWith("sign")
        ? [...hints, ...constants, ...own]
        : this.timing.early.has(choice)
          ? [...usual, ...own]
          : [...own, ...usual];
    return [...termsFor(alike.filter(isTwin)), ...solved, ...termsFor(alike), ...borrowed, ...constants];
  }

  /** Names the inputs that a NaN is computed from. Choices about the same inputs tend to have the same options. */
  private inputsOf(choice: Choice): string {
    let names = inputNames.get(choice);
    if (names !== undefined) return names;
    const inputs = variablesOf(choice.about!.slice(0, 1)).flatMap((variable) => {
      const used = this.setting.world.choices.get(variable);
      return used && !used.cell ? [] : [(used?.cell?.base ?? variable).id];
    });
    inputNames.set(choice, (names = [...new Set(inputs)].sort().join()));
    return names;
  }

  /** The signs of the reads that a zero comes from. It often has to cancel or keep one of them. */
  private inputSigns({ about = [] }: Choice): Term[] {
    const { t, choices } = this.setting.world;
    const reads = choices.within(about).filter(({ cell, variable }) => cell && variable.width === about[0].width);
    return reads.slice(-2).map(({ variable }) => t.isNegative(variable));
  }

  /** A NaN that only feeds another is best the one that the last must be. If it cannot be, another operand has to. */
  private nanAims(choice: Choice, aims: ReadonlyMap<Term, Term[]>): Term[] {
    const f = this.setting.world.t.float(choice.format!);
    // The others were worked back from a payload alone.
    const whole = ({ variable }: Choice): Term[] =>
      (aims.get(variable) ?? []).filter(({ op }) => op !== "zext" && op !== "concat" && op !== "const");
    const users = this.setting.choices.filter((each) => each.format && each.variable.id >= choice.variable.id);
    return users.flatMap((user) => whole(user).map((nan) => f.adoptNaN(nan, user.format!))).slice(0, 3);
  }
}
