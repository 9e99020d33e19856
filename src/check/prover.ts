import { solve } from "../smt/solve";
import type { Answer, Engine, Query, SolveOptions } from "../smt/solver";

export class OutOfTime extends Error {}

/** The solver as one rule uses it: under one deadline, with a count of what each rung decided. */
export class Prover {
  constructor(
    readonly options: SolveOptions,
    readonly engines: Record<string, number> = {},
  ) {}

  get isOutOfTime(): boolean {
    this.options.signal?.throwIfAborted();
    return performance.now() >= this.options.deadline || (this.options.allowance?.queries ?? 1) <= 0;
  }

  /** For work outside the solver. It throws `OutOfTime`. */
  readonly checkTime = (): void => {
    if (this.isOutOfTime) throw new OutOfTime();
  };

  /** A prover with only a share of the time that is left. */
  withShare(share: number): Prover {
    const now = performance.now();
    return this.with({ deadline: now + share * (this.options.deadline - now) });
  }

  private only(wanted: readonly Engine[]): Prover {
    return this.with({ engines: wanted.filter((engine) => this.options.engines?.includes(engine) ?? true) });
  }

  /** A prover without the rungs that can take long. */
  cheap(withSat = false): Prover {
    return this.only(["terms", "testing", "abstraction", "diagrams", ...(withSat ? ["sat" as const] : [])]);
  }

  /** A prover for one query, with just enough effort for small diagrams. */
  briefly(): Prover {
    return this.with({ allowance: this.options.allowance ?? { queries: 250 } });
  }

  with(changes: Partial<SolveOptions>): Prover {
    return new Prover({ ...this.options, ...changes }, this.engines);
  }

  async ask(query: Query): Promise<Answer> {
    const answer = await solve(query, this.options);
    if (answer.status !== "unknown") this.engines[answer.engine] = (this.engines[answer.engine] ?? 0) + 1;
    return answer;
  }
}
