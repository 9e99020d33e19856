import { cheapRungs, climb, quickRungs, type Rung } from "../ladder";
import { Problem } from "../problem";
import type { Answer, SolveOptions } from "../solver";
import { postOrder, type Term } from "../term";
import type { Terms } from "../terms";
import { assumeConjuncts } from "./assume";
import { refuteOverIntegers } from "./integers";
import { multiplyOut, shiftForPowers } from "./normalize";
import { abstractions, isCostly, isOpaque, isVariableShift } from "./opaque";
import { atFewPlaces } from "./places";
import { conditionToSplit } from "./splits";

interface Effort {
  /** For formulas that are weaker than the query, and for those that have a solution just when it has. */
  readonly weaker: readonly Rung[];
  readonly exact: readonly Rung[];
  /** For formulas with products or quotients, and for those without. */
  readonly integerWork: number;
  readonly linearWork: number;
  readonly splits: number;
}

const quick: Effort = {
  weaker: [
    ["diagrams", 30_000],
    ["sat", 30_000],
  ],
  exact: [],
  integerWork: 6_000, linearWork: 0,
  splits: 2,
};
const patient: Effort = {
  weaker: [
    ["diagrams", 30_000],
    ["sat", 1_000_000],
  ],
  exact: cheapRungs,
  integerWork: 150_000, linearWork: 10_000,
  splits: 5,
};

/**
 * Word-level reasoning on a formula without quantifiers or functions. Each step keeps every solution, and may add some,
 * so all that it can show is that there is none. The formula comes with its conjuncts already assumed.
 */
export class WordReasoning {
  private hasSolution = false;

  constructor(
    private readonly t: Terms,
    private readonly original: Term,
    private readonly options: SolveOptions,
  ) {}

  /** A few milliseconds' work. */
  async refuteQuickly(): Promise<boolean> {
    const formula = this.original;
    // Often the costly operations are the same on both sides, and nothing needs to be known of them.
    const [bare] = abstractions(this.t, formula, isCostly);
    return (bare && (await this.decideBits(bare, quickRungs)) === "unsat") || this.refute(formula, quick);
  }

  refutePatiently(): Promise<boolean> {
    return this.refute(this.original, patient);
  }

  private async refute(formula: Term, effort: Effort): Promise<boolean> {
    const { t } = this;
    if (formula.op === "const" || this.hasSolution) return formula === t.false;
    const condition = effort.splits > 0 && conditionToSplit(formula);
    if (!condition) return this.refuteCase(formula, effort);
    for (const side of [condition, t.not(condition)]) {
      if (!(await this.refute(assumeConjuncts(t, t.and(formula, side)), { ...effort, splits: effort.splits - 1 })))
        return false;
    }
    return true;
  }

  private async refuteCase(formula: Term, { weaker, exact, integerWork, linearWork }: Effort): Promise<boolean> {
    const { t, options } = this;
    const withShifts = shiftForPowers(t, formula);
    const shifted = withShifts === formula ? formula : assumeConjuncts(t, withShifts);
    const terms = postOrder([shifted]);
    const hard = terms.some(isOpaque);
    const exactly = async (rungs: readonly Rung[]): Promise<boolean> => {
      const status = hard || shifted === this.original ? undefined : await this.decideBits(shifted, rungs);
      this.hasSolution ||= status === "sat";
      return status === "unsat";
    };
    const overIntegers = (work: number): boolean => work > 0 && refuteOverIntegers(t, formula, work, options);
    const attempts = [
      () => exactly(quickRungs),
      () => this.refuteAny(atFewPlaces(t, shifted), weaker),
      () => terms.some(isVariableShift) && this.refuteAny(abstractions(t, shifted, isCostly), weaker),
      () => this.refuteAny(abstractions(t, shifted), weaker),
      () => {
        const expanded = multiplyOut(t, shifted);
        return expanded !== shifted && (expanded === t.false || this.refuteAny(abstractions(t, expanded), weaker));
      },
      () => overIntegers(hard ? integerWork : linearWork),
      () => exactly(exact),
    ];
    for (const attempt of attempts) if (!this.hasSolution && (await attempt())) return true;
    return false;
  }

  private async refuteAny(formulas: Iterable<Term>, rungs: readonly Rung[]): Promise<boolean> {
    for (const formula of formulas) if ((await this.decideBits(formula, rungs)) === "unsat") return true;
    return false;
  }

  private async decideBits(formula: Term, rungs: readonly Rung[]): Promise<Answer["status"] | undefined> {
    const { t, options } = this;
    if (formula.op === "const") return formula === t.false ? "unsat" : "sat";
    const answer = await climb(new Problem(t, formula, [], options), rungs, options);
    return answer?.status;
  }
}
