import type { Term } from "../../smt/term";
import { givenTo, type CallRecord, type UnkeyedCall } from "../call-matching";
import type { Site } from "../site";
import { callNumberWidth } from "../state";
import { anyPoison, selectLane, type Lane } from "../values";
import { allLanes, readsNothing } from "./compare";
import { doubtMatching } from "./keys";
import { sourceKey } from "./source";
import { targetKey } from "./target";

// What a pure call does is an input, named by its key. No key may depend on a choice of the source, which could
// otherwise deal the results out among the calls as it likes.

/** Exact for plain values, whatever the source chooses. It cannot say what a callee finds in memory. */
function keyByValue(site: Site, call: UnkeyedCall): Term {
  const { t, world } = site;
  const lanes = allLanes(givenTo(call));
  doubtMatching(site, call, call.view || world.choices.plainRead(lanes) ? t.true : anyPoison(t, lanes));
  const time = readsNothing(call) ? t.zero(callNumberWidth) : call.state.calls;
  return t.apply(`pure call of ${call.shape}`, callNumberWidth, [time, ...lanes.map(({ bits }) => bits)]);
}

export function pureKey(site: Site, call: UnkeyedCall, speculatable: boolean): Term {
  if (site.world.settings.totalCallees) return keyByValue(site, call);
  return site.machine.side === "source" ? sourceKey(site, call) : targetKey(site, call, speculatable);
}

/** The result of the call that the key names. Each number has a cell of its own, which spares the solver a function. */
export function pureResult({ site, shape, key }: CallRecord, read: (cell: number | Term) => Lane): Lane {
  const { t, machine, world } = site;
  if (world.settings.totalCallees) return read(key);
  if (key.op === "const") return read(Number(key.value));
  const calls = machine.side === "source" ? machine.calls : [...machine.source.calls, ...machine.calls];
  const numbers = calls.flatMap((each, number) => (each.pure && each.shape === shape ? [number] : []));
  return numbers
    .slice(1)
    .reduce(
      (rest, number) => selectLane(t, t.eq(key, t.constant(BigInt(number), key.width)), read(number), rest),
      read(numbers[0]),
    );
}
