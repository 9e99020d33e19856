import { cheapRungs, climb, quickRungs, type Rung } from "../ladder";
import { Problem } from "../problem";
import type { SolveOptions } from "../solver";
import { postOrder, type Term } from "../term";
import type { Terms } from "../terms";
import { assumeConjuncts } from "./assume";
import { refuteOverIntegers } from "./integers";
import { multiplyOut, shiftForPowers } from "./normalize";
import { abstractions, isOpaque } from "./opaque";

const isOpaqueAnywhere = (formula: Term): boolean => postOrder([formula]).some(isOpaque);

/**
 * Word-level reasoning on a formula without quantifiers or functions. Each step keeps every solution, and may add some,
 * so all that it can show is that there is none.
 */
export class WordReasoning {
  private simplified?: Term;

  constructor(
    private readonly t: Terms,
    private readonly original: Term,
    private readonly options: SolveOptions,
  ) {}

  /** About a millisecond's work. */
  refuteQuickly(): Promise<boolean> {
    return this.refute(quickRungs, 3_000);
  }

  refutePatiently(): Promise<boolean> {
    return this.refute(cheapRungs, 150_000);
  }

  private async refute(rungs: readonly Rung[], integerWork: number): Promise<boolean> {
    const { t, options } = this;
    const formula = (this.simplified ??= assumeConjuncts(t, this.original));
    if (formula.op === "const") return formula === t.false;
    const shifted = shiftForPowers(t, formula);
    if (!isOpaqueAnywhere(shifted) && shifted !== this.original && (await this.refuteBits(shifted, rungs))) return true;
    if (refuteOverIntegers(t, formula, integerWork, options)) return true;
    for (const each of new Set([shifted, multiplyOut(t, shifted)])) {
      for (const abstraction of abstractions(t, each)) if (await this.refuteBits(abstraction, rungs)) return true;
    }
    return false;
  }

  private async refuteBits(formula: Term, rungs: readonly Rung[]): Promise<boolean> {
    const { t, options } = this;
    if (formula.op === "const") return formula === t.false;
    const answer = await climb(new Problem(t, formula, [], options), rungs, options);
    return answer?.status === "unsat";
  }
}
