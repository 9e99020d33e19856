import { checkClock, withinBudget, type Clock } from "./budget";
import { blast, type Blasted, type Outcome } from "./circuit/blast";
import { Circuit } from "./circuit/circuit";
import { decideByCases } from "./diagrams/cases";
import { decideByDiagrams } from "./diagrams/decide";
import { enumerate } from "./enumeration";
import { lowerFloat } from "./float/lower";
import { isFloatOp } from "./float/operations";
import { narrowCircuit } from "./sat/narrow";
import { Search } from "./sat/search";
import { postOrder, type Term } from "./term";
import type { Terms } from "./terms";
import { Tester } from "./testing";

const MOST_GATES = 1_000_000;
/** Any rung may build this many gates, and a larger budget allows more. */
const FEW_GATES = 60_000;

/** One formula without functions, and what the engines have made of it so far. Each takes a budget of work. */
export class Problem {
  private tester?: Tester;
  private lowered?: readonly Term[];
  private gates?: Blasted;
  /** The limit of the last try at a circuit. */
  private exceeds = 0;
  private search?: Search;

  constructor(
    readonly t: Terms,
    readonly formula: Term,
    readonly forall: readonly Term[],
    private readonly clock: Clock,
    readonly terms: readonly Term[] = postOrder([formula]),
  ) {}

  testing(rounds: number): Outcome {
    return (this.tester ??= new Tester(this.terms)).run(rounds, this.clock);
  }

  diagrams(steps: number): Outcome {
    const gates = this.blast(steps / 2);
    return gates && decideByDiagrams(gates, this.forall, steps, this.clock);
  }

  async cases(steps: number): Promise<Outcome> {
    const gates = this.blast(steps / 50);
    return gates && decideByCases(gates, steps, this.clock);
  }

  async sat(work: number): Promise<Outcome> {
    const gates = this.blast(work / 30);
    return gates && (this.search ??= new Search(gates)).run(work, this.clock);
  }

  /** Searches among values whose middle bits are all alike. That can find a solution, but not show that there is none. */
  async narrowed(work: number): Promise<Outcome> {
    const narrow = narrowCircuit((this.lowered ??= this.withoutFloats()), FEW_GATES, this.clock);
    const outcome = narrow && (await new Search(narrow).run(work, this.clock));
    return outcome === "unsat" ? undefined : outcome;
  }

  async enumeration(work: number): Promise<Outcome> {
    const gates = this.blast(0);
    return gates && enumerate(gates, work, this.clock);
  }

  /** The circuit, unless it has more gates than the rung can afford. */
  private blast(affordable: number): Blasted | undefined {
    const limit = Math.min(FEW_GATES + affordable, MOST_GATES);
    if (!this.gates && limit > 2 * this.exceeds) {
      const terms = (this.lowered ??= this.withoutFloats());
      this.gates = withinBudget(() => blast(new Circuit(this.clock, limit), terms));
      this.exceeds = limit;
    }
    return this.gates && this.gates.circuit.size <= limit ? this.gates : undefined;
  }

  private withoutFloats(): readonly Term[] {
    const { t, terms } = this;
    if (!terms.some((term) => isFloatOp(term.op))) return terms;
    const images = new Map<Term, Term>();
    const lower = (order: readonly Term[]): void => {
      for (const term of order) {
        if (images.has(term)) continue;
        if (isFloatOp(term.op)) {
          checkClock(this.clock);
          const lowered = lowerFloat(t, term);
          lower(postOrder([lowered], (each) => images.has(each)));
          images.set(term, images.get(lowered)!);
        } else {
          images.set(
            term,
            t.rebuild(
              term,
              term.args.map((arg) => images.get(arg)!),
            ),
          );
        }
      }
    };
    lower(terms);
    return postOrder([images.get(this.formula)!]);
  }
}
