import type { Result } from "../check/result";
import type { Label } from "./protocol";

/** Takes results in any order, and hands them on in the order of the input. */
export class Ledger {
  private readonly labels: (readonly Label[] | undefined)[] = [];
  private readonly results: (readonly Result[] | undefined)[][];
  private input = 0;
  private task = 0;
  /** How many results have come, and what share of the run that is if all inputs weigh the same. */
  readonly progress = { results: 0, share: 0 };

  constructor(
    inputs: number,
    private readonly onResult: (result: Result) => void,
  ) {
    this.results = Array.from({ length: inputs }, () => []);
  }

  get isComplete(): boolean {
    return this.input === this.results.length;
  }

  labelOf(input: number, task: number): Label | undefined {
    return this.labels[input]?.[task];
  }

  open(input: number, labels: readonly Label[]): void {
    this.labels[input] = labels;
    if (labels.length === 0) this.progress.share += 1 / this.results.length;
    this.advance();
  }

  /** A task keeps the first results that it gets. */
  record(input: number, task: number, results: readonly Result[]): void {
    if (this.results[input][task]) return;
    this.results[input][task] = results;
    this.progress.results += results.length;
    this.progress.share += 1 / this.results.length / (this.labels[input]?.length ?? Infinity);
    this.advance();
  }

  /** Hands on what is finished, without waiting for what comes before it. */
  flush(): void {
    for (; !this.isComplete; this.input++, this.task = 0) {
      for (const results of this.results[this.input].slice(this.task)) results?.forEach(this.onResult);
    }
  }

  private advance(): void {
    for (let labels; (labels = this.labels[this.input]); this.input++, this.task = 0) {
      for (; this.task < labels.length; this.task++) {
        const results = this.results[this.input][this.task];
        if (!results) return;
        results.forEach(this.onResult);
      }
    }
  }
}
