import type { Rule } from "../../ir/rule";
import { resolveType, type Type, type Typing } from "../../ir/types";
import { sizeInRules, typeDemands } from "../../rules/type-demands";
import { TooManyReads } from "../../semantics/choices";
import { encode, type Encoding } from "../../semantics/refinement";
import { stopped } from "../../smt/budget";
import type { Term } from "../../smt/term";
import { decideEveryWidth, satisfyingWidths, type Allowance, type WidthAnswer } from "../../smt/widths/decide";
import { GenericTerms, isOpen, NotGeneric } from "../../smt/widths/generic-terms";
import type { PeriodicSet } from "../../smt/widths/runs";
import type { CheckOptions } from "../options";
import { OutOfTime, type Prover } from "../prover";
import { violation } from "../refine";
import { settingsFor } from "../typing-loop";
import { goalsOf, isLarge, mirroredGoals, type Goals } from "../witness/goals";

/** Steps of the decision diagrams for one query: some milliseconds, and about a hundred. */
export const modestSteps = 40_000;
export const ampleSteps = 600_000;
const witnessRounds = 32;
/** No solver looks for a witness here, so more of the combinations are tried than at a fixed width. */
const exhaustedWitnesses = 600;
/** A type that only the precondition has is taken to be at least this much wider than its literals need. */
const headroom = 4;

/** The result of the work, or undefined if the rule has no encoding with open widths, or time runs out. */
export function ifGeneric<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (thrown) {
    // A RangeError comes from computing a number with as many bits as an open width's stand-in.
    const gaveUp = [NotGeneric, TooManyReads, OutOfTime, RangeError].some((kind) => thrown instanceof kind);
    if (gaveUp || thrown === stopped) return undefined;
    throw thrown;
  }
}

/** A rule encoded at a typing whose integer types have open widths. Throws `NotGeneric` if it cannot be. */
export class GenericRule {
  readonly t: GenericTerms;
  readonly encoding: Encoding;
  readonly goals: Goals;
  /** The open widths, except those of the types that only the precondition has. */
  readonly widths: readonly number[];
  /** Each `width()` fits its type. */
  private readonly fits: Term;
  private readonly allowance: Allowance;

  constructor(
    rule: Rule,
    readonly typing: Typing,
    options: CheckOptions,
    private readonly prover: Prover,
    steps = ampleSteps,
  ) {
    this.allowance = { ...prover.withShare(0.5).options, steps };
    const sizeOf = (type: Type): number => sizeInRules(resolveType(type, typing));
    const { leastWidths, widthValues } = typeDemands(rule);
    const isWide = (index: number): boolean => rule.openTypes[index].wide === true;
    const sizes = typing.map(sizeInRules);
    this.widths = sizes.filter((size, index) => isOpen(size) && !isWide(index));
    const order = rule.constraints.map(({ left, right }): [number, number] => [sizeOf(left), sizeOf(right)]);
    sizes.forEach((size, index) => {
      if (!isOpen(size)) return;
      const below = isWide(index) ? [leastWidths[index] + headroom, ...this.widths] : [leastWidths[index] - 1];
      for (const width of below) if (width > 0) order.push([width, size]);
    });
    const t = (this.t = new GenericTerms(order));
    const holds = (holder: number, of: number): Term => {
      if (!isOpen(of)) return t.narrower(31 - Math.clz32(of), holder);
      if (holder === of || t.isNarrower(of, holder)) return t.true;
      return t.eq(t.resize(t.widthValue(of, holder), of), t.widthValue(of, of));
    };
    this.fits = t.all(widthValues.map(({ holder, of }) => holds(sizeOf(holder), sizeOf(of))));
    this.encoding = encode(t, rule, settingsFor(rule, options, typing), prover.checkTime);
    const { excuses } = this.encoding.world;
    this.goals = isLarge(this.encoding)
      ? mirroredGoals(this.encoding, excuses)
      : goalsOf(this.encoding, options.undef === "whole", excuses);
  }

  /** Whether a violation of the known witnesses is a counterexample, because the source has no other choice. */
  get isExact(): boolean {
    const { excuses, groups, sets } = this.goals;
    const all = [...excuses, ...groups.map(({ goal }) => goal)];
    return (
      !isLarge(this.encoding) &&
      this.encoding.world.doubts.length === 0 &&
      all.every(({ choices }) => choices.every(({ cell }) => sets.onlyValue(cell)))
    );
  }

  /** True where no known witness serves. */
  get violation(): Term {
    return this.t.and(this.fits, violation(this.encoding, this.goals));
  }

  ask(condition: Term): WidthAnswer {
    const { t, widths, prover } = this;
    const answer = decideEveryWidth({ t, formula: t.and(this.fits, condition), widths }, this.allowance);
    if (answer.status !== "unknown") prover.engines.widths = (prover.engines.widths ?? 0) + 1;
    return answer;
  }

  /** `unsat` proves the rule at all widths that meet `where`. `sat` gives widths at which no witness was found. */
  refine(where: Term = this.t.true): WidthAnswer {
    const { t, goals } = this;
    for (let round = 0; round < witnessRounds; round++) {
      const answer = this.ask(t.and(where, this.violation));
      if (answer.status !== "sat") return answer;
      const { assignment } = answer;
      if (goals.excuses.some((goal) => goal.learn(assignment))) continue;
      if (
        !goals.groups.every(
          ({ goal }) =>
            assignment.holds(goal.met) || goal.learn(assignment) || goal.learn(assignment, exhaustedWitnesses),
        )
      )
        return answer;
    }
    return { status: "unknown", reason: "too many witnesses" };
  }

  /** Lowers each width in turn as far as the rule still seems to fail, and gives them. */
  smallestSuspect(suspect: ReadonlyMap<number, number>): number[] {
    const { t } = this;
    let bounds = t.true;
    for (const width of this.widths.toSorted((a, b) => suspect.get(b)! - suspect.get(a)!)) {
      for (;;) {
        const answer = this.refine(t.and(bounds, t.narrower(width, suspect.get(width)!)));
        if (answer.status !== "sat") break;
        suspect = answer.assignment.widths;
      }
      bounds = t.and(bounds, t.narrower(width, suspect.get(width)! + 1));
    }
    return this.widths.map((width) => suspect.get(width)!);
  }

  /** The greatest width of each typing at which the known witnesses do not suffice. */
  suspectWidths(): PeriodicSet | undefined {
    return satisfyingWidths({ t: this.t, formula: this.violation, widths: this.widths }, this.allowance);
  }
}
