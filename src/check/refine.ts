import type { Encoding } from "../semantics/refinement";
import type { Model } from "../smt/model";
import type { Answer } from "../smt/solver";
import type { Term } from "../smt/term";
import type { Prover } from "./prover";
import type { Ask, Goal } from "./witness/goal";
import { goalsOf, isLarge, mirroredGoals, type Goals, type Group } from "./witness/goals";

/** Inputs and target choices under which no source choice meets the group, and none gives an excuse. */
export interface Refutation {
  readonly status: "refuted";
  readonly encoding: Encoding;
  readonly goals: Goals;
  readonly group: Group;
  readonly model: Model;
  readonly notes?: readonly string[];
}

export type Outcome =
  | { readonly status: "proved"; readonly goals: Goals }
  | Refutation
  | { readonly status: "unknown"; readonly reason: string };

/** What to search for. By default, any sets of values and the encoding's own excuses. */
export interface Search {
  readonly whole?: boolean;
  readonly excuses?: readonly Term[];
  readonly rounds?: number;
  /** See `goalsOf`. */
  readonly lenient?: boolean;
}

/** Once a group has this many witnesses that each serve one model, its choices are quantified, with ever more effort. */
const escalation: readonly { readonly after: number; readonly prover: (prover: Prover) => Prover }[] = [
  { after: 1, prover: (prover) => prover.briefly() },
  { after: 10, prover: (prover) => prover },
];

/** Where the rule applies, and no known witness gives an excuse. */
export function applies({ world, precondition }: Encoding, goals: Goals): Term {
  const { t } = world;
  return t.all([precondition, goals.sets.facts(), ...goals.excuses.map((goal) => t.not(goal.met))]);
}

/** Satisfiable where no known witness serves one of the groups. */
export function violation(encoding: Encoding, goals: Goals, groups = goals.groups): Term {
  const { t } = encoding.world;
  return t.and(applies(encoding, goals), t.any(groups.map(({ goal }) => t.not(goal.met))));
}

/** Whether the source can meet one of the goals in the model. It keeps the witness if so. */
async function meetsAny(goals: readonly Goal[], model: Model, ask: Ask): Promise<Answer["status"]> {
  for (const goal of goals) {
    const answer = await goal.solve(model, ask);
    if (answer.status === "sat") await goal.adopt(model, answer.model, ask);
    if (answer.status !== "unsat") return answer.status;
  }
  return "unsat";
}

/** Checks a model as `refine` checks its own, and learns nothing from it. */
export async function isCounterexample(
  { encoding, goals, group }: Refutation,
  model: Model,
  prover: Prover,
): Promise<boolean> {
  if (!model.holds(violation(encoding, goals, [group]))) return false;
  const ask: Ask = (formula) => prover.ask({ t: encoding.world.t, formula });
  for (const goal of [group.goal, ...goals.excuses])
    if ((await goal.solve(model, ask)).status !== "unsat") return false;
  return true;
}

function askQuantified(encoding: Encoding, goals: Goals, group: Group, prover: Prover): Promise<Answer> {
  const { t } = encoding.world;
  const parts = [group.goal, ...goals.excuses].map((goal) => goal.quantified());
  const bound = new Map(
    parts.flatMap(({ variables }) => variables).map((each) => [each, t.variable(each.name, each.width)]),
  );
  const unmet = t.substitute(
    parts.map(({ met }) => t.not(met)),
    bound,
  );
  return prover.ask({
    t,
    formula: t.all([violation(encoding, goals, [group]), ...unmet]),
    forall: [...bound.values()],
  });
}

/**
 * Decides an encoding. Each round asks for a model that no known witness serves, and then either finds a witness
 * for it or shows that there is none.
 */
export async function refine(encoding: Encoding, prover: Prover, search: Search = {}): Promise<Outcome> {
  const { whole = false, excuses = encoding.world.excuses, rounds = 300 } = search;
  const { t } = encoding.world;
  const mirrored = isLarge(encoding) && mirroredGoals(encoding, excuses);
  if (mirrored && (await prover.withShare(0.3).ask({ t, formula: violation(encoding, mirrored) })).status === "unsat")
    return { status: "proved", goals: mirrored };
  const goals = goalsOf(encoding, whole, excuses, search.lenient);
  const ask: Ask = (formula) => prover.ask({ t, formula });
  const quantifierTries = new Map<Group, number>();
  const narrowCount = ({ goal }: Group): number =>
    [goal, ...goals.excuses].reduce((sum, each) => sum + each.narrowWitnesses, 0);
  // UB in the target that is the very UB of the source needs no solver.
  const excused = new Set(goals.excuses.map((goal) => goal.met));
  let open: readonly Group[] = goals.groups.filter(({ goal }) => !excused.has(t.not(goal.met)));
  let failing: readonly Group[] = [];

  for (let round = 0; round < rounds; round++) {
    let answer: Answer | undefined;
    const triesOf = (group: Group): number => quantifierTries.get(group) ?? 0;
    const stuck = failing.find(
      (group) => narrowCount(group) + Number(whole) >= (escalation[triesOf(group)]?.after ?? Infinity),
    );
    if (stuck) {
      const { prover: stronger } = escalation[triesOf(stuck)];
      quantifierTries.set(stuck, triesOf(stuck) + 1);
      answer = await askQuantified(encoding, goals, stuck, stronger(prover.withShare(0.5)));
      if (answer.status === "unsat") open = open.filter((group) => group !== stuck);
    }
    if (answer?.status !== "sat") answer = await ask(violation(encoding, goals, open));
    if (answer.status === "unsat") return { status: "proved", goals };
    if (answer.status === "unknown") return answer;

    const { model } = answer;
    failing = open.filter(({ goal }) => !model.holds(goal.met));
    if (goals.excuses.filter((goal) => goal.learn(model)).length > 0) continue;
    for (const group of failing) {
      if (prover.isOutOfTime) return { status: "unknown", reason: "out of time" };
      group.goal.addClosestMatching();
      if (model.holds(group.goal.met) || group.goal.learn(model)) continue;
      const status = await meetsAny([group.goal, ...goals.excuses], model, ask);
      if (status === "unsat") return { status: "refuted", encoding, goals, group, model };
      if (status === "unknown") return { status, reason: "out of time while matching the source's choices" };
      if (goals.excuses.some((goal) => model.holds(goal.met))) break;
    }
  }
  return { status: "unknown", reason: "no way was found for the source's choices to match the target's" };
}
