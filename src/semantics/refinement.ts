import type { Func } from "../ir/code";
import { InputProblem, unsupported } from "../ir/position";
import type { Rule } from "../ir/rule";
import type { Term } from "../smt/term";
import type { Terms } from "../smt/terms";
import { mayReplace, type CallRecord } from "./calls";
import type { Side } from "./choices";
import { runBlocks } from "./control-flow";
import { Machine } from "./machine";
import { preconditionHolds } from "./precondition";
import { mergeStates } from "./state";
import { laneRefines, selectAmong, selectDatum, type Datum } from "./values";
import { World, type Input, type Settings } from "./world";

/** One thing that the target owes the source. */
export type Obligation = { readonly holds: Term } & (
  | { readonly kind: "ub" | "bound" | "return" | "callCount" }
  | { readonly kind: "call"; readonly source: CallRecord; readonly target: CallRecord }
  | ({ readonly kind: "value"; readonly lane: number } & Comparison)
);

/** Two values that are observed together. */
export interface Comparison {
  readonly name: string;
  readonly source: Datum;
  readonly target: Datum;
}

/**
 * A rule at one typing. It is correct if, wherever the precondition and the world's facts hold, some source choices
 * make an excuse true or meet every obligation.
 */
export interface Encoding {
  readonly world: World;
  readonly source: Machine;
  readonly target: Machine;
  /** The lanes of each parameter. */
  readonly inputs: readonly (readonly Input[])[];
  readonly precondition: Term;
  /** The source's root or returned value. */
  readonly sourceResult?: Datum;
  readonly obligations: readonly Obligation[];
}

/** How one side ends. */
interface Ending {
  readonly pastBound: Term;
  readonly returns: Term;
  readonly howStopped?: Term;
  readonly callCount: Term;
  readonly observed: ReadonlyMap<string, Datum>;
}

function parameterInputs(world: World): Input[][] {
  const { t, rule } = world;
  return rule.source.parameters.map(({ type, attributes }, index) => {
    try {
      return world.scalars(world.resolve(type)).map((scalar, lane) => {
        const input = world.input(`argument ${index} ${lane}`, world.widthOf(scalar));
        // Undef or poison would be UB in the source.
        return attributes.noundef ? { bits: input.bits, poison: t.false } : input;
      });
    } catch (problem) {
      throw problem instanceof InputProblem
        ? new InputProblem(problem.verdict, problem.message, rule.source.at)
        : problem;
    }
  });
}

function runSide(machine: Machine, inputs: Input[][]): Ending {
  const { t, rule, settings } = machine.world;
  machine.bindParameters(inputs);
  const pastBound = runBlocks(machine);
  const observed = new Map<string, Datum>();
  if (rule.language === "opt" && machine.returns.length === 0)
    machine.returns.push({ when: machine.state.reached, state: machine.state });
  for (const name of settings.rootOnly ? rule.observed.slice(-1) : rule.observed) {
    observed.set(`%${name}`, machine.registers.get(name)!(machine.pseudoSite("observe", `observe ${name}`)));
  }
  const { returns, stops } = machine;
  if (returns[0]?.value) {
    observed.set(
      "the returned value",
      selectAmong(
        returns,
        (each) => each.value!,
        (when, a, b) => selectDatum(t, when, a, b),
      ),
    );
  }
  const ends = [...stops, ...returns].map(({ state }) => state);
  const stopped = stops.map(({ state, how }) => ({ when: state.reached, how }));
  return {
    pastBound,
    // Every other path ends in UB.
    returns: t.not(t.any([pastBound, ...stopped.map(({ when }) => when)])),
    howStopped:
      stops.length > 0
        ? selectAmong(
            stopped,
            ({ how }) => how,
            (when, a, b) => t.ite(when, a, b),
          )
        : undefined,
    callCount: (ends.length > 0 ? mergeStates(t, ends) : machine.state).calls,
    observed,
  };
}

function compare(t: Terms, when: Term, comparison: Comparison): Obligation[] {
  return comparison.source.lanes.map((each, lane) => ({
    kind: "value",
    holds: t.implies(when, laneRefines(t, each, comparison.target.lanes[lane])),
    lane,
    ...comparison,
  }));
}

/** Calls with effects that have the same place in their side's sequence must agree. */
function callObligations(t: Terms, sourceCalls: CallRecord[], targetCalls: CallRecord[]): Obligation[] {
  const obligations: Obligation[] = [];
  for (const source of sourceCalls.filter((call) => !call.pure)) {
    for (const target of targetCalls) {
      if (target.pure || (source.key !== target.key && source.key.op === "const" && target.key.op === "const"))
        continue;
      const together = t.all([t.eq(source.key, target.key), source.state.reached, target.state.reached]);
      if (together === t.false) continue;
      if (!mayReplace(source, target)) {
        obligations.push({ kind: "call", holds: t.not(together), source, target });
        continue;
      }
      source.site.operands.forEach((argument, i) => {
        const name = `argument ${i + 1} of @${source.name}`;
        obligations.push(...compare(t, together, { name, source: argument, target: target.site.operands[i] }));
      });
    }
  }
  return obligations;
}

function boundDoubt(world: World, side: Side, when: Term): void {
  const reason = `the ${side} can go round a loop more than ${world.settings.unroll[side]} times, which is the bound`;
  if (when !== world.t.false) world.doubts.push({ kind: "bound", when, reason });
}

function requireComparable(source: Func, target: Func): void {
  if (target.attributes.speculatable && !source.attributes.speculatable)
    unsupported("adding speculatable is not modelled", target.at);
}

export function encode(t: Terms, rule: Rule, settings: Settings): Encoding {
  requireComparable(rule.source, rule.target);
  const world = new World(t, rule, settings);
  const inputs = parameterInputs(world);
  const source = new Machine(world, "source", rule.source);
  const before = runSide(source, inputs);
  const precondition = rule.precondition ? preconditionHolds(source, rule.precondition) : t.true;
  const target = new Machine(world, "target", rule.target, source);
  const after = runSide(target, inputs);
  for (const ub of source.ub) world.excuses.push(ub);
  boundDoubt(world, "source", before.pastBound);
  boundDoubt(world, "target", after.pastBound);

  const stopsAlike = before.howStopped && after.howStopped ? t.eq(before.howStopped, after.howStopped) : t.true;
  const obligations: Obligation[] = [
    ...target.ub.map((ub): Obligation => ({ kind: "ub", holds: t.not(ub) })),
    { kind: "bound", holds: t.not(t.or(before.pastBound, after.pastBound)) },
    ...callObligations(t, source.calls, target.calls),
    { kind: "callCount", holds: t.eq(before.callCount, after.callCount) },
    { kind: "return", holds: t.and(t.eq(before.returns, after.returns), t.or(before.returns, stopsAlike)) },
    ...[...before.observed].flatMap(([name, value]) => {
      const other = after.observed.get(name);
      return other ? compare(t, t.and(before.returns, after.returns), { name, source: value, target: other }) : [];
    }),
  ];
  return {
    world,
    source,
    target,
    inputs,
    precondition,
    sourceResult: [...before.observed.values()].at(-1),
    obligations: obligations.filter(({ holds }) => holds !== t.true),
  };
}
