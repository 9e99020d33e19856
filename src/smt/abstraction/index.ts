import { checkClock } from "../budget";
import { climb, type Rung } from "../ladder";
import { Problem } from "../problem";
import type { SolveOptions } from "../solver";
import { postOrder, type Term } from "../term";
import type { Terms } from "../terms";
import { assumeConjuncts } from "./assume";
import { deeperDifferences } from "./differences";
import { refuteOverIntegers, suitsIntegers } from "./integers";
import { multiplyOut, shiftForPowers } from "./normalize";
import { abstractions, hide, isCostly, isOpaque, isVariableShift } from "./opaque";
import { atFewPlaces } from "./places";
import { casesOfDisjunction, conditionToSplit } from "./splits";

interface Effort {
  readonly rungs: readonly Rung[];
  /** For reasoning over the integers, on a formula that suits it and on any other. */
  readonly integerWork: number;
  readonly unsuitedWork: number;
  /** How deep case splits may nest. */
  readonly splits: number;
}

/** One for each stage of the ladder, while they last. */
const efforts: readonly Effort[] = [
  {
    rungs: [
      ["diagrams", 20_000],
      ["sat", 30_000],
    ],
    integerWork: 8_000,
    unsuitedWork: 0,
    splits: 2,
  },
  { rungs: [["sat", 200_000]], integerWork: 100_000, unsuitedWork: 3_000, splits: 3 },
  {
    rungs: [
      ["diagrams", 100_000],
      ["sat", 1_000_000],
    ],
    integerWork: 400_000,
    unsuitedWork: 30_000,
    splits: 6,
  },
];

/** Tells whether it has refuted the formula. It remembers what is not worth trying again with more effort. */
type Method = (effort: Effort) => Promise<boolean> | boolean;

/**
 * Word-level reasoning on a formula without quantifiers or functions, whose conjuncts are already assumed. Each method
 * keeps every solution, and may add some, so all that it can show is that there is none.
 */
export class WordReasoning {
  private opening?: Method[];
  private split?: Method;
  private methods?: Method[];

  constructor(
    private readonly t: Terms,
    private readonly formula: Term,
    private readonly options: SolveOptions,
    private readonly depth = 0,
  ) {}

  /** Whether the formula is shown to have no solution. Each stage goes on from the one before. */
  async refute(stage: number): Promise<boolean> {
    return stage < efforts.length && this.refuteWith(efforts[stage]);
  }

  private async refuteWith(effort: Effort): Promise<boolean> {
    const { t, formula, depth } = this;
    if (formula.op === "const") return formula === t.false;
    checkClock(this.options);
    // Often the costly operations are the same on both sides, and nothing needs to be known of them.
    this.opening ??=
      depth === 0 ? [this.byBits(() => [hide(t, formula, isCostly)].filter((each) => each !== formula))] : [];
    for (const method of this.opening) if (await method(effort)) return true;

    const condition = !this.split && depth < effort.splits && conditionToSplit(formula);
    if (condition)
      this.split = this.inEveryCase(() => [condition, t.not(condition)].map((side) => t.and(formula, side)));
    if (this.split) return this.split(effort);
    for (const method of (this.methods ??= this.listMethods())) if (await method(effort)) return true;
    return false;
  }

  private listMethods(): Method[] {
    const { t, formula, depth } = this;
    const withShifts = shiftForPowers(t, formula);
    const shifted = withShifts === formula ? formula : assumeConjuncts(t, withShifts);
    const terms = postOrder([shifted]);
    const hasProducts = terms.some(isOpaque);
    const isNew = shifted !== formula || depth > 0;
    const places = this.byBits(() => atFewPlaces(t, shifted));
    const byDisjuncts = this.inEveryCase(() => casesOfDisjunction(t, formula));
    return [
      ...(hasProducts ? [] : [this.byBits(() => (isNew ? [shifted] : [])), places]),
      this.byBits(() => (terms.some(isVariableShift) ? abstractions(t, shifted, isCostly) : [])),
      this.byBits(() => abstractions(t, shifted)),
      this.inAnyForm(() => deeperDifferences(t, formula)),
      this.overIntegers(),
      ...(hasProducts ? [places, this.byBits(() => expansions(t, shifted))] : []),
      (effort) => effort !== efforts[0] && depth < effort.splits && byDisjuncts(effort),
    ];
  }

  private nested(formula: Term): WordReasoning {
    return new WordReasoning(this.t, assumeConjuncts(this.t, formula), this.options, this.depth + 1);
  }

  /** Takes cases that together cover the formula, or none if it has no such split. */
  private inEveryCase(cases: () => Term[]): Method {
    let open: WordReasoning[] | undefined;
    return async (effort) => {
      open ??= cases().map((each) => this.nested(each));
      if (open.length === 0) return false;
      while (open.length > 0 && (await open[0].refuteWith(effort))) open.shift();
      return open.length === 0;
    };
  }

  private inAnyForm(weaker: () => Iterable<Term>): Method {
    let forms: WordReasoning[] | undefined;
    return async (effort) => {
      if (this.depth > effort.splits) return false;
      forms ??= [...weaker()].map((each) => this.nested(each));
      for (const form of forms) if (await form.refuteWith(effort)) return true;
      return false;
    };
  }

  private overIntegers(): Method {
    const { t, formula, options } = this;
    let refuted: boolean | undefined;
    return ({ integerWork, unsuitedWork }) => {
      const work = suitsIntegers(formula) ? integerWork : unsuitedWork;
      return work > 0 && (refuted ??= refuteOverIntegers(t, formula, work, options)) === true;
    };
  }

  /** Gives weaker formulas to the engines that work on bits, and keeps those that they leave open for more effort. */
  private byBits(weaker: () => Iterable<Term>): Method {
    const { t, options } = this;
    let open: Problem[] | undefined;
    function* fresh(): Generator<Problem> {
      for (const formula of weaker()) if (formula !== t.true) yield new Problem(t, formula, [], options);
    }
    return async ({ rungs }) => {
      const problems = open ?? fresh();
      open = [];
      for (const problem of problems) {
        const answer = problem.formula === t.false ? { status: "unsat" } : await climb(problem, rungs, options);
        if (answer?.status === "unsat") return true;
        if (!answer) open.push(problem);
      }
      return false;
    };
  }
}

function expansions(t: Terms, formula: Term): Iterable<Term> {
  const expanded = multiplyOut(t, formula);
  if (expanded === formula) return [];
  return postOrder([expanded]).some(isOpaque) ? abstractions(t, expanded) : [expanded];
}
