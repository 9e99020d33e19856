import { checkRule } from "../check/check";
import { decide } from "../check/decide";
import type { CheckHooks, CheckOptions } from "../check/options";
import { Prover } from "../check/prover";
import type { Result, Suggestion } from "../check/result";
import { settingsFor } from "../check/typing-loop";
import { variantsOf } from "../check/variants";
import { InputProblem } from "../ir/position";
import type { Rule } from "../ir/rule";
import type { Typing } from "../ir/types";
import { typingsOf } from "../rules/typings";
import type { Answer } from "../smt/solver";
import type { Term } from "../smt/term";
import type { Terms } from "../smt/terms";
import { witnessOf, type Witness } from "./reach";
import { diffOf, ruleOf, textOf, unlessRefused } from "./text";

/** No literal in a precondition that is made here rules out a wider type than these. */
const smallWidths = [1, 2, 3, 4, 5, 6, 7, 8];

const sideQueries = 300;

/** A candidate that is proved from its text, and is not vacuous. */
export interface Proof {
  readonly rule: Rule;
  readonly text: string;
  readonly witness: Witness;
}

const sentence = (clause: string): string => `${clause[0].toUpperCase()}${clause.slice(1)}.`;

/** One search for changes to a rule: its budget, and the tests that a candidate must pass. */
export class Search {
  readonly options: CheckOptions;
  readonly prover: Prover;
  /** Where candidates have failed, the latest first. Trying these rejects most others cheaply. */
  readonly telling: Typing[];

  constructor(
    readonly rule: Rule,
    private readonly result: Result,
    options: CheckOptions,
    seconds: number,
    private readonly hooks: CheckHooks,
  ) {
    this.options = { ...options, crossCheck: false, allWidths: false, skipProfile: true };
    const { engines, solverPath } = options;
    this.prover = new Prover({ ...hooks, deadline: performance.now() + 1000 * seconds, engines, solverPath });
    this.telling = [result.counterexample?.typing ?? this.sampleTypings(rule)[0]];
  }

  /** A search on a rule with the same open types, in a share of the time that is left. */
  about(rule: Rule, share = 1): Search {
    return new Search(rule, this.result, this.options, share * this.secondsLeft, this.hooks);
  }

  private get secondsLeft(): number {
    return (this.prover.options.deadline - performance.now()) / 1000;
  }

  get isOver(): boolean {
    return this.prover.isOutOfTime;
  }

  /** For side questions, which are not worth the costly rungs. */
  cheapProver(): Prover {
    return this.prover.withShare(0.3).with({ allowance: this.hooks.allowance ?? { queries: sideQueries } });
  }

  ask(t: Terms, formula: Term): Promise<Answer> {
    return this.cheapProver().ask({ t, formula });
  }

  /** The rule's typings with small widths if it has any, since a wide rule can have very many. */
  sampleTypings(rule: Rule): Typing[] {
    const { widths } = this.options;
    const small = typingsOf(rule, widths?.toSorted((a, b) => a - b).slice(0, smallWidths.length) ?? smallWidths);
    return small.length > 0 ? small : this.allTypings(rule);
  }

  allTypings(rule: Rule): Typing[] {
    return typingsOf(rule, this.options.widths);
  }

  /** Whether the candidate, which has the rule's open types, holds at the telling typings. */
  async passesScreen(candidate: Rule): Promise<boolean> {
    const { options } = this;
    try {
      for (const typing of this.telling) {
        for (const { rule } of variantsOf(candidate)) {
          if (this.isOver) return false;
          const task = { rule, settings: settingsFor(rule, options, typing), undef: options.undef, rewriting: true };
          if ((await decide(task, this.prover.withShare(0.3))).status !== "proved") return false;
        }
      }
      return true;
    } catch (problem) {
      if (problem instanceof InputProblem) return false;
      throw problem;
    }
  }

  /** Checks a rule under the original's options, within a share of the time that is left. */
  check(rule: Rule, share = 0.65): Promise<Result> {
    return checkRule(rule, { ...this.options, timeout: share * this.secondsLeft }, this.hooks);
  }

  /** Prints the candidate, and proves what that text says. A refutation adds to the telling typings. */
  async prove(candidate: Rule, onFailure?: (result: Result) => void): Promise<Proof | undefined> {
    const text = textOf(candidate);
    const rule = text && ruleOf(text, candidate.language);
    const typings = rule && unlessRefused(() => this.sampleTypings(rule));
    if (!typings || typings.length < this.sampleTypings(this.rule).length || this.isOver) return undefined;
    const result = await this.check(rule);
    if (result.counterexample) this.addTelling(rule, result.counterexample.typing);
    if (result.verdict !== "proved") return void onFailure?.(result);
    if (this.result.widths === "all" && result.widths !== "all") return undefined;
    const witness = await witnessOf(this, rule, typings);
    return witness && { rule, text, witness };
  }

  /** Reading a text back may number its open types anew, and add some that only its precondition has. */
  private addTelling(reread: Rule, typing: Typing): void {
    const own = this.rule.openTypes.map(({ label }) => typing[reread.openTypes.findIndex((of) => of.label === label)]);
    if (own.every(Boolean)) this.telling.unshift(own);
  }

  suggestion(kind: string, summary: string, { text }: Proof): Suggestion {
    return { kind, summary: sentence(summary), rule: text, diff: diffOf(textOf(this.rule) ?? "", text) };
  }
}
