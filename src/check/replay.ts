import type { Type } from "../ir/types";
import type { Machine } from "../semantics/machine";
import type { Site } from "../semantics/site";
import { termsOf, type Datum, type Lane } from "../semantics/values";
import type { World } from "../semantics/world";
import type { Model } from "../smt/model";
import type { Term } from "../smt/term";
import { MemoryReport } from "./memory-report";
import type { Refutation } from "./refine";
import type { Scalar, ShownValue } from "./result";

const hex = (value: bigint): string => `0x${value.toString(16)}`;

function termsIn(machine: Machine): Term[] {
  const ofSite = ({ operands, result, reached, causes }: Site): Term[] => [
    reached,
    ...causes.map(({ when }) => when),
    ...[...operands, ...(result ? [result] : [])].flatMap(({ lanes }) => termsOf(lanes)),
  ];
  return machine.sites.flatMap(ofSite);
}

/** A counterexample with a value for every choice of both sides, so that each can be run step by step. */
export class Replay {
  readonly world: World;
  readonly memory: MemoryReport;
  /** One for each read of the result that the counterexample needs. The first is the one in which they differ. */
  readonly models: readonly Model[];

  constructor(readonly refutation: Refutation) {
    const { encoding, goals, group } = refutation;
    this.world = encoding.world;
    const guesses = new Map(
      [...goals.excuses, ...goals.groups.map(({ goal }) => goal), group.goal].flatMap((goal) => [...goal.firstGuesses]),
    );
    const live = new Set(this.world.choices.within([group.goal.condition]));
    const choices = this.world.choices.within([
      group.goal.condition,
      ...termsIn(encoding.source),
      ...termsIn(encoding.target),
    ]);
    const models = group.goal.views(refutation.model).map((view) => {
      // A read that does not matter gives the cell's own value.
      const idle = choices.filter(
        (each) => each.cell && !live.has(each) && (each.side === "source" || !view.variables.has(each.variable)),
      );
      const settled = view.with(idle.map(({ variable, cell }) => [variable, goals.sets.values(cell!, view)[0]]));
      const guessed = choices.filter((each) => guesses.has(each.variable) && !idle.includes(each));
      return settled.with(guessed.map(({ variable }) => [variable, view.value(guesses.get(variable)!)]));
    });
    const failing = models.find((model) => !model.holds(group.goal.condition));
    if (!failing) throw new Error("a counterexample did not replay");
    this.models = [failing, ...models.filter((model) => model !== failing)];
    this.memory = new MemoryReport(encoding, failing);
  }

  get model(): Model {
    return this.models[0];
  }

  scalar(type: Type, poison: boolean, values: readonly bigint[]): Scalar {
    if (type.kind === "pointer" && !poison) {
      const pointers = [...new Set(values)].map((value) => this.memory.pointer(value, type));
      return {
        type,
        poison,
        bits: pointers.map(({ bits }) => hex(bits)),
        place: pointers.map(({ place }) => place).join(" or "),
      };
    }
    return { type, poison, bits: poison ? [] : [...new Set(values)].map(hex) };
  }

  show({ type, lanes }: Datum, models: readonly Model[] = [this.model]): ShownValue {
    const scalars = this.world.scalars(type);
    const shown = (lane: Lane, i: number): Scalar =>
      this.scalar(
        scalars[i],
        this.model.holds(lane.poison),
        models.map((model) => model.value(lane.bits)),
      );
    return { type, scalars: lanes.map(shown) };
  }

  isPoison({ lanes }: Datum): boolean {
    return lanes.some((lane) => this.model.holds(lane.poison));
  }

  /** Whether another use of the value could give something else. */
  isUndef({ lanes }: Datum): boolean {
    const { goals, model } = this.refutation;
    const reads = this.world.choices.within(termsOf(lanes)).filter((choice) => choice.timing === "open");
    return reads.some(({ cell }) => !cell || goals.sets.varies(cell, model));
  }
}
