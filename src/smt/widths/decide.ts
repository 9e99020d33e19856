import { withinBudget, type Clock } from "../budget";
import { postOrder, variablesOf, type Op, type Term } from "../term";
import { Assignment } from "./assignment";
import { assume } from "./assume";
import { factsBetween, factsOn } from "./facts";
import { NotGeneric, signedValue, type GenericTerms } from "./generic-terms";
import { Lowering } from "./lower";
import { Machine } from "./machine";
import { Relations } from "./relations";
import { Runs, type PeriodicSet } from "./runs";

/** Are there widths, within the builder's order, and values that make the formula true? */
export interface WidthQuery {
  readonly t: GenericTerms;
  readonly formula: Term;
  /** The open widths. One that is never the narrower in the order may be left out. */
  readonly widths: readonly number[];
}

export interface Allowance extends Clock {
  /** Of the decision diagrams. Being a count, it gives the same answers on every machine. */
  readonly steps: number;
}

export type WidthAnswer =
  | { readonly status: "unsat" }
  /** In no other solution is the greatest width smaller, counting the formula's fixed widths. */
  | { readonly status: "sat"; readonly assignment: Assignment }
  | { readonly status: "unknown"; readonly reason: string };

export const outOfSteps = "too many states";
const applicationLimit = 40;
const factsPerRound = 2;
const costs: Partial<Record<Op, number>> = { var: 3, ite: 2, add: 1, sub: 1, eq: 1, ult: 1, slt: 1 };

let shared: Relations | undefined;

/** Runs `work` within the budget, or says why it could not. */
function attempt<T>(allowance: Allowance, work: (d: Relations) => T): T | string {
  const d = (shared ??= new Relations());
  d.reset(allowance.steps, allowance);
  try {
    return withinBudget(() => work(d)) ?? outOfSteps;
  } catch (error) {
    if (error instanceof NotGeneric) return error.message;
    throw error;
  }
}

/** The conditions, with the definition of each variable that they reach, and whether an opaque one is left. */
function withDefinitions({ definitions, meanings }: Lowering, conditions: readonly Term[]): [Term[], boolean] {
  const variables = new Set(variablesOf(conditions));
  const defining: Term[] = [];
  let opaque = false;
  for (const variable of variables) {
    const definition = definitions.get(variable);
    opaque ||= !definition && meanings.has(variable);
    if (!definition) continue;
    defining.push(definition);
    for (const each of variablesOf([definition])) variables.add(each);
  }
  return [[...conditions, ...defining], opaque];
}

/** Yields the lowered facts on each application, and then on each pair. Facts may bring further applications. */
export function* factsOf(lowering: Lowering, formula: Term): Generator<Term> {
  const { t, applications } = lowering;
  const constants = postOrder([formula]).filter((term) => term.op === "const");
  const literals = [...new Set(constants.map((term) => Number(signedValue(term))))].filter((n) => n > 2 && n < 1024);
  const bounds = literals.flatMap((literal) => [literal - 1, literal]);
  const single: Term[] = [];
  for (let index = 0; index < Math.min(applications.length, applicationLimit); index++) {
    const application = applications[index];
    const facts = factsOn(t, application, bounds);
    // Lowering would turn the facts on a width into conditions on the width itself, and so lose them.
    single.push(...(application.kind === "width" ? facts : facts.map((fact) => lowering.lower(fact))));
  }
  yield* single;
  const paired = applications.slice(0, applicationLimit);
  for (const [index, later] of paired.entries()) {
    for (const earlier of paired.slice(0, index)) {
      for (const fact of [...factsBetween(t, earlier, later), ...factsBetween(t, later, earlier)]) {
        yield lowering.lower(fact);
      }
    }
  }
}

/** The facts that add least to the machine. */
function cheapest(facts: readonly Term[], conditions: readonly Term[]): Term[] {
  const present = new Set(postOrder(conditions));
  const costOf = (fact: Term): number =>
    postOrder([fact], (term) => present.has(term)).reduce((sum, { op }) => sum + (costs[op] ?? 0), 0);
  const priced = facts.map((fact) => ({ fact, cost: costOf(fact) })).sort((a, b) => a.cost - b.cost);
  return priced.slice(0, factsPerRound).map(({ fact }) => fact);
}

/**
 * Decides a formula for all widths at once. Opaque variables let the machine accept too much, so a run is
 * checked against the formula itself; if it is false there, the machine is given facts that the run breaks.
 */
export function decideEveryWidth({ t, formula, widths }: WidthQuery, allowance: Allowance): WidthAnswer {
  const answer = attempt(allowance, (d): WidthAnswer | string => {
    const lowering = new Lowering(t);
    const conditions = assume(lowering, formula);
    let facts: Term[] | undefined;
    for (;;) {
      const run = new Runs(new Machine(t, d, widths, withDefinitions(lowering, conditions)[0])).shortest();
      if (!run) return { status: "unsat" };
      const assignment = new Assignment(t, run.widths, run.values, (variable) => lowering.meanings.get(variable));
      if (assignment.holds(formula)) return { status: "sat", assignment };
      const broken = (facts ??= [...factsOf(lowering, formula)]).filter((fact) => !assignment.holds(fact));
      if (broken.length === 0) return `too little is known of ${opaqueKinds(lowering)}`;
      conditions.push(...cheapest(broken, conditions));
    }
  });
  return typeof answer === "string" ? { status: "unknown", reason: answer } : answer;
}

const opaqueKinds = ({ applications }: Lowering): string =>
  [...new Set(applications.map(({ kind }) => kind))].join(", ");

/** Exactly the values that the greatest open width takes in the formula's solutions, if they can be found. */
export function satisfyingWidths({ t, formula, widths }: WidthQuery, allowance: Allowance): PeriodicSet | undefined {
  const answer = attempt(allowance, (d) => {
    const lowering = new Lowering(t);
    const [conditions, opaque] = withDefinitions(lowering, assume(lowering, formula));
    if (opaque) return "opaque";
    const machine = new Machine(t, d, widths, conditions);
    const outlasts =
      machine.openWidths.size > widths.length || widths.every((width) => t.least(width) < machine.shortestRun);
    return outlasts ? "runs outlast the widths" : new Runs(machine).lengths();
  });
  return typeof answer === "string" ? undefined : answer;
}
