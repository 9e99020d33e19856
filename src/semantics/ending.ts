import type { Term } from "../smt/term";
import { runBlocks } from "./control-flow";
import type { Machine } from "./machine";
import { bindParameters } from "./parameters";
import { mergeStates } from "./state";
import { selectAmong, selectDatum, type Datum } from "./values";
import type { Input } from "./world";

export const returnedName = "the returned value";

/** How one side ends. */
export interface Ending {
  readonly pastBound: Term;
  readonly returns: Term;
  readonly howStopped?: Term;
  readonly callCount: Term;
  readonly observed: ReadonlyMap<string, Datum>;
}

export function runSide(machine: Machine, inputs: Input[][]): Ending {
  const { t, rule, settings, doubts } = machine.world;
  bindParameters(machine, inputs);
  const pastLoopBound = runBlocks(machine);
  const reason = `the ${machine.side} can go round a loop more than ${settings.unroll[machine.side]} times, which is the bound`;
  if (pastLoopBound !== t.false) doubts.push({ kind: "bound", when: pastLoopBound, reason });
  const pastBound = t.or(pastLoopBound, machine.pastBound);
  const observed = new Map<string, Datum>();
  if (rule.language === "opt" && machine.returns.length === 0)
    machine.returns.push({ when: machine.state.reached, state: machine.state });
  const root = rule.source.blocks[0].instructions.at(-1)?.result;
  for (const name of rule.observed.filter((each) => !settings.rootOnly || each === root)) {
    observed.set(`%${name}`, machine.registers.get(name)!(machine.pseudoSite("observe", `observe ${name}`)));
  }
  const { returns, stops } = machine;
  if (returns[0]?.value) {
    observed.set(
      returnedName,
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
