import { climb, type Rung } from "../ladder";
import { Problem } from "../problem";
import type { SolveOptions } from "../solver";
import { postOrder, type Term } from "../term";
import type { Terms } from "../terms";
import { assumeConjuncts } from "./assume";
import { deeperDifferences } from "./differences";
import { refuteOverIntegers, suitsIntegers } from "./integers";
import { multiplyOut, shiftForPowers } from "./normalize";
import { abstractions, isCostly, isOpaque, isVariableShift } from "./opaque";
import { atFewPlaces } from "./places";
import { conditionToSplit } from "./splits";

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

const deepest = 7;

/** Tells whether it has refuted the formula. It remembers what is not worth trying again with more effort. */
type Method = (effort: Effort) => Promise<boolean> | boolean;

/**
 * Word-level reasoning on a formula without quantifiers or functions, whose conjuncts are already assumed. Each method
 * keeps every solution, and may add some, so all that it can show is that there is none.
 */
export class WordReasoning {
  private readonly bare: Method;
  private methods?: Method[];
  /** The cases that are still open, once the formula has been split. */
  private cases?: WordReasoning[];

  constructor(
    private readonly t: Terms,
    private readonly formula: Term,
    private readonly options: SolveOptions,
    private readonly depth = 0,
  ) {
    this.bare = this.anyOf(() => {
      const [first] = abstractions(t, formula, isCostly);
      return first ? [first] : [];
    });
  }

  /** Whether the formula is shown to have no solution. Each stage goes on from the one before. */
  async refute(stage: number): Promise<boolean> {
    const { t, formula, depth } = this;
    if (formula.op === "const" || stage >= efforts.length) return formula === t.false;
    const effort = efforts[stage];
    // Often the costly operations are the same on both sides, and nothing needs to be known of them.
    if (depth === 0 && (await this.bare(effort))) return true;

    const condition = !this.cases && depth < effort.splits && conditionToSplit(formula);
    if (condition) this.cases = [condition, t.not(condition)].map((side) => this.nested(t.and(formula, side)));
    if (this.cases) {
      while (this.cases.length > 0 && (await this.cases[0].refute(stage))) this.cases.shift();
      return this.cases.length === 0;
    }
    for (const method of (this.methods ??= this.listMethods())) if (await method(effort)) return true;
    return false;
  }

  private nested(formula: Term): WordReasoning {
    return new WordReasoning(this.t, assumeConjuncts(this.t, formula), this.options, this.depth + 1);
  }

  private listMethods(): Method[] {
    const { t, formula, options } = this;
    const withShifts = shiftForPowers(t, formula);
    const shifted = withShifts === formula ? formula : assumeConjuncts(t, withShifts);
    const terms = postOrder([shifted]);
    const hasProducts = terms.some(isOpaque);
    let deeper: WordReasoning[] | undefined;
    let overIntegers: boolean | undefined;
    return [
      this.anyOf(() => (hasProducts || (shifted === formula && this.depth === 0) ? [] : [shifted])),
      this.anyOf(() => (hasProducts ? [] : atFewPlaces(t, shifted))),
      this.anyOf(() => (terms.some(isVariableShift) ? abstractions(t, shifted, isCostly) : [])),
      this.anyOf(() => abstractions(t, shifted)),
      async (effort) => {
        deeper ??= [...deeperDifferences(t, formula)].map((each) => this.nested(each));
        for (const each of this.depth < deepest ? deeper : [])
          if (await each.refute(efforts.indexOf(effort))) return true;
        return false;
      },
      ({ integerWork, unsuitedWork }) => {
        const work = suitsIntegers(formula) ? integerWork : unsuitedWork;
        return work > 0 && (overIntegers ??= refuteOverIntegers(t, formula, work, options)) === true;
      },
      this.anyOf(() => (hasProducts ? atFewPlaces(t, shifted) : [])),
      this.anyOf(() => {
        const expanded = multiplyOut(t, shifted);
        return expanded === shifted
          ? []
          : postOrder([expanded]).some(isOpaque)
            ? abstractions(t, expanded)
            : [expanded];
      }),
    ];
  }

  /** Gives weaker formulas to the engines that work on bits, and keeps those that they leave open for more effort. */
  private anyOf(weaker: () => Iterable<Term>): Method {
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
