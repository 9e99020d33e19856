import { isCounterexample, refine, violation } from "../../check/refine";
import { goalsOf, type Goals } from "../../check/witness/goals";
import type { Value } from "../../ir/code";
import type { Condition } from "../../ir/rule";
import { preconditionHolds } from "../../semantics/precondition";
import { anyPoison } from "../../semantics/values";
import type { Model } from "../../smt/model";
import type { Term } from "../../smt/term";
import type { Terms } from "../../smt/terms";
import { asExpression } from "../assume";
import type { Instance } from "../reach";
import type { Search } from "../search";
import { test } from "../values";
import type { Point } from "./block";

/** A counterexample, or whether there is none. */
export type Ruling = Model | "holds" | "unknown";

/** An expression's first lane, and where it is poison or UB. */
export interface Computed {
  readonly bits: Term;
  readonly fault: Term;
}

/** Answers questions on one encoding of a rule, for parts of its input space. */
export class Judge {
  readonly t: Terms;
  /** True where the rule fails. Unless `isExact`, also where another source choice or a licence would save it. */
  readonly violation: Term;
  readonly isExact: boolean;
  readonly variables: readonly Term[];
  private readonly goals: Goals;
  private readonly computed = new Map<Value, Computed>();

  constructor(
    private readonly search: Search,
    readonly instance: Instance,
    withInputs: boolean,
  ) {
    const { encoding, symbols, inputs } = instance;
    const { world, obligations } = encoding;
    this.t = world.t;
    this.goals = goalsOf(encoding, search.options.undef === "whole", world.excuses);
    this.violation = violation(encoding, this.goals);
    const choices = world.choices.within([...obligations.map(({ holds }) => holds), ...world.excuses]);
    this.isExact = world.doubts.length === 0 && choices.every(({ side }) => side === "target");
    this.variables = [...symbols, ...(withInputs ? inputs : [])].flatMap(({ lanes }) => lanes);
  }

  pointIn(model: Model): Point {
    return this.variables.map((variable) => model.value(variable));
  }

  /** The formula with the point's values in place. */
  at(point: Point, formula: Term): Term {
    const { t, variables } = this;
    return t.substitute([formula], new Map(variables.map((each, i) => [each, t.constant(point[i], each.width)])))[0];
  }

  isAt(point: Point): Term {
    const { t, variables } = this;
    return t.all(variables.map((each, i) => t.eq(each, t.constant(point[i], each.width))));
  }

  /** Where the condition holds. An analysis that it requires counts as true wherever it could be. */
  truthOf(condition: Condition): Term {
    const { source, world } = this.instance.encoding;
    const { t } = this;
    const before = world.excuses.length;
    const holds = preconditionHolds(source, world.rule.language === "ll" ? test(asExpression(condition)) : condition);
    return t.and(holds, t.not(t.any(world.excuses.splice(before))));
  }

  compute(value: Value): Computed {
    let computed = this.computed.get(value);
    if (computed) return computed;
    const { source } = this.instance.encoding;
    const before = source.ub.length;
    const { lanes } = source.evaluate(value, source.pseudoSite("precondition", "precondition"));
    computed = { bits: lanes[0].bits, fault: this.t.any([anyPoison(this.t, lanes), ...source.ub.splice(before)]) };
    this.computed.set(value, computed);
    return computed;
  }

  /** Decides the rule where `within` holds. */
  async ruleWithin(within: Term, isThorough = false): Promise<Ruling> {
    const { encoding } = this.instance;
    const narrowed = { ...encoding, precondition: this.t.and(encoding.precondition, within) };
    const prover = isThorough ? this.search.prover.withShare(0.3) : this.search.cheapProver();
    const outcome = await refine(narrowed, prover, { whole: this.search.options.undef === "whole" });
    return outcome.status === "refuted" ? outcome.model : outcome.status === "proved" ? "holds" : "unknown";
  }

  /** Decides the rule at a point. With the values folded in, one small query usually does. */
  async ruleAt(point: Point): Promise<Ruling> {
    const { search, goals, instance } = this;
    const answer = await search.ask(this.t, this.at(point, this.violation));
    if (answer.status !== "sat") return answer.status === "unsat" ? "holds" : "unknown";
    const model = answer.model.with(this.variables.map((each, i) => [each, point[i]]));
    if (this.isExact) return model;
    for (const group of goals.groups) {
      const refutation = { status: "refuted", encoding: instance.encoding, goals, group, model } as const;
      if (await isCounterexample(refutation, model, search.cheapProver())) return model;
    }
    return this.ruleWithin(this.isAt(point));
  }
}
