import type { Environment, Picker } from "./environment";
import type { Inputs } from "./inputs";
import type { Memory } from "./memory";
import { combinations, everyValue, int, noOpinion, undefinedBehaviour, type Instruction, type Type } from "./program";
import { distinct, type Tuple } from "./step";

/** What can be seen of an execution. The target's must have the same `shape`, and sets within the source's. */
export interface Behaviour {
  shape: string;
  readonly sets: (readonly Tuple[])[];
}

export const neverReturns = Symbol("never returns");

/** What each kind of callee promises. A callee's name starts with its kind. */
export const promises: Record<string, string> = {
  any: "nofree nosync",
  sure: "nofree nosync willreturn nounwind",
  frees: "",
  borrows: "memory(argmem: readwrite) nofree nosync",
  pure: "memory(none) willreturn nounwind",
  reads: "memory(argmem: read) willreturn nounwind",
  peeks: "memory(read) willreturn nounwind",
};

export const kindOf = (callee: string): string => callee.split(".")[0];

const isOneValue = (tuples: readonly Tuple[]): boolean => tuples.length === 1 && !tuples[0].includes(null);

/** Each value that a `freeze` could make of the set. */
const frozen = (tuples: readonly Tuple[], { width }: Type): readonly Tuple[] =>
  distinct(tuples.flatMap((tuple) => combinations(tuple.map((lane) => (lane === null ? everyValue(width) : [lane])))));

/** The functions that one execution calls. Each is one of a few real functions that keep their promises. */
export class Callees {
  private count = 0;

  constructor(
    private readonly environment: Environment,
    private readonly inputs: Inputs,
    private readonly picker: Picker,
    private readonly behaviour: Behaviour,
    private readonly memory: Memory | undefined,
  ) {}

  call(instruction: Instruction, argument: readonly Tuple[]): readonly Tuple[] {
    const { detail, args } = instruction;
    if (args[0].type.name === "ptr") this.inputs.complete = false;
    if (/^(reads|peeks)/.test(detail!) && this.environment.ask(`${detail} is UB`, [false, true], true))
      throw undefinedBehaviour;
    switch (kindOf(detail!)) {
      case "pure":
        return this.compute(instruction, argument);
      case "reads":
        return this.memory!.loadNear(argument, this.environment.ask(`${detail} reads at`, [0, 0, 1]));
      case "peeks":
        return this.memory!.loadKnown(this.environment.ask(`${detail} reads object`, [0, 1, 2]));
      default:
        return this.act(instruction, argument);
    }
  }

  private freeze(argument: readonly Tuple[], type: Type): Tuple {
    const options = frozen(argument, type);
    return options[this.picker.below(options.length)];
  }

  /** It branches on its argument, computes with it, or freezes it first. There are other functions. */
  private compute({ detail, type }: Instruction, argument: readonly Tuple[]): readonly Tuple[] {
    const { environment, inputs } = this;
    inputs.complete &&= isOneValue(argument);
    const style = isOneValue(argument) ? "computes" : environment.ask(`${detail}`, ["computes", "branches", "freezes"]);
    if (style === "branches") throw undefinedBehaviour;
    const tuples = style === "freezes" ? [this.freeze(argument, type)] : argument;
    const isUndefined = (each: Tuple): boolean => environment.ask(`${detail}(${each}) is UB`, [false, true], true);
    if (frozen(tuples, type).some(isUndefined)) throw undefinedBehaviour;
    // The other modes rule out a result that is partly undef.
    if (tuples.length > 1 && inputs.undef !== "any") throw noOpinion;
    return distinct(
      tuples.flatMap((tuple) =>
        tuple.includes(null) ? [tuple.map(() => null)] : inputs.value(environment, `${detail}(${tuple})`, type),
      ),
    );
  }

  /** It shows what it is given and what it can read. What it then does may depend on its argument. */
  private act({ detail, type, args }: Instruction, argument: readonly Tuple[]): readonly Tuple[] {
    const { environment, memory, behaviour } = this;
    const kind = kindOf(detail!);
    let key = `call ${this.count++} of ${detail}`;
    let borrowed: bigint | undefined;
    if (args[0].type.name === "ptr") {
      if (!isOneValue(argument)) throw noOpinion;
      const pointer = argument[0][0]!;
      if (kind === "borrows") borrowed = pointer;
      else memory!.letOut(pointer);
      behaviour.sets.push([[memory!.publicName(pointer)]]);
    } else {
      behaviour.sets.push(argument);
      const looks = args[0].type.width < int(8).width && environment.ask(`${detail} looks`, [true, false]);
      if (looks) key += `(${this.freeze(argument, args[0].type)})`;
    }
    const used = memory?.usedBy(key, borrowed) ?? [];
    behaviour.sets.push(...(memory?.show(used) ?? []));
    behaviour.shape += `${key} after ${behaviour.sets.length} values, `;
    if (kind !== "sure" && environment.ask(`${key} hangs`, [false, true])) throw neverReturns;
    memory?.clobber(used);
    if (kind === "frees") memory!.lose(used[environment.ask(`${key} frees`, [Infinity, 0, 2])]);
    return this.inputs.value(environment, key, type);
  }
}
