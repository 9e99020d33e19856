import type { Value } from "../ir/code";
import { InputProblem } from "../ir/position";
import { isScalable, scalarOf } from "../ir/types";
import { printModule } from "../rules/ll/print-module";
import { symbolLanes } from "../semantics/constants";
import { returnedName } from "../semantics/ending";
import { objectWidth } from "../semantics/memory/pointer";
import type { Obligation } from "../semantics/refinement";
import type { Datum } from "../semantics/values";
import type { Refutation } from "./refine";
import { Replay } from "./replay";
import type { Counterexample, NamedValue, Step } from "./result";
import { stepsOf } from "./steps";

type Finding = Pick<Counterexample, "failure" | "summary" | "mismatch">;

function symbolsOf({ world }: Replay): { name: string; datum: Datum }[] {
  return world.rule.symbols.map(({ name, type: written }) => {
    const type = world.resolve(written);
    return { name, datum: { type, lanes: symbolLanes(world, name, type) } };
  });
}

function inputsOf(replay: Replay): NamedValue[] {
  const { world, refutation } = replay;
  const { encoding, goals, model } = refutation;
  const parameters = world.rule.source.parameters.map(({ name, type: written }, index) => {
    const type = world.resolve(written);
    const scalars = world.scalars(type).map((scalar, lane) => {
      const { bits, poison, cell } = encoding.inputs[index][lane];
      const values = cell ? goals.sets.values(cell, model) : [model.value(bits)];
      // A wholly undef input may have been read as one value only.
      if (cell && values.length === 1 && goals.sets.varies(cell, model)) values.push(values[0] ^ 1n);
      const own = encoding.source.parameterObjects.get(index);
      const inObject = (value: bigint): bigint => {
        const size = world.widthOf(scalar) - objectWidth;
        return (
          (own!.id.value << BigInt(size)) | (own!.extent ? model.value(own!.extent.base) : BigInt.asUintN(size, value))
        );
      };
      return replay.scalar(scalar, model.holds(poison), own ? values.map(inObject) : values);
    });
    return { name: `%${name}`, value: { type, scalars } };
  });
  return [...parameters, ...symbolsOf(replay).map(({ name, datum }) => ({ name, value: replay.show(datum) }))];
}

const stepName = (step: Step): string => step.register ?? `\`${step.text}\``;

/** Follows poison back from a register to where it began. */
function poisonOrigin(steps: readonly Step[], name: string): string {
  let register = name;
  let step =
    steps.findLast((each) => each.register === name) ??
    steps.findLast((each) => each.poisonFrom.length > 0 || each.cause);
  while (step && !step.cause && step.poisonFrom.length > 0) {
    register = step.poisonFrom[0];
    step = steps.slice(0, steps.indexOf(step)).findLast((each) => each.register === register);
  }
  if (step?.cause) return `${stepName(step) === name ? "" : `, starting at ${stepName(step)}`} (${step.cause.text})`;
  if (step || register === name) return "";
  return register === "poison"
    ? ", which comes from a poison operand"
    : `, which comes from the poison input ${register}`;
}

function valueFinding(
  replay: Replay,
  obligation: Extract<Obligation, { kind: "value" }>,
  steps: readonly Step[],
): Finding {
  const { name, source, target, lane } = obligation;
  const mismatch = { name, source: replay.show(source), target: replay.show(target, replay.models) };
  const subject =
    source.lanes.length > 1 ? `${source.type.kind === "vector" ? "lane" : "scalar"} ${lane} of ${name}` : name;
  if (mismatch.target.scalars[lane].poison) {
    const summary = `The target makes ${subject} poison${poisonOrigin(steps, name)}, and the source does not.`;
    return { failure: "poison", summary, mismatch };
  }
  if (mismatch.target.scalars.some(({ bits }) => bits.length > 1)) {
    const summary = `The target leaves ${name} more undef: it can be read as values that no one run of the source gives together.`;
    return { failure: "undef", summary, mismatch };
  }
  const { goal } = replay.refutation.group;
  const choosing = goal.choices.some(({ kind }) => kind === "freeze") || replay.isUndef(source);
  const lead =
    name === returnedName
      ? `The target returns${subject === name ? "" : `, in ${subject.replace(` of ${name}`, "")},`}`
      : `The target gives ${subject}`;
  const summary = `${lead} ${choosing ? "a value that the source cannot give, however it chooses" : "a value that the source does not allow"}.`;
  return { failure: "value", summary, mismatch };
}

function findingOf(replay: Replay, targetSteps: readonly Step[]): Finding {
  const last = targetSteps.at(-1);
  if (last?.cause?.kind === "ub") {
    return {
      failure: "ub",
      summary: `The target has undefined behaviour at ${stepName(last)} (${last.cause.text}), and the source has none.`,
    };
  }
  const obligation = replay.refutation.group.obligations.find(({ holds }) => !replay.model.holds(holds))!;
  switch (obligation.kind) {
    case "value":
      return valueFinding(replay, obligation, targetSteps);
    case "call": {
      const [source, target] = [obligation.source.name, obligation.target.name];
      const summary =
        source === target
          ? `The target calls ${target} in another way than the source does, or claims more of it.`
          : `The target calls ${target} where the source calls ${source}.`;
      return { failure: "call", summary };
    }
    case "memory":
      return {
        failure: "memory",
        summary: `The memory that ${obligation.seenBy} sees differs: ${replay.memory.difference(obligation.check)}.`,
      };
    case "callCount": {
      const { source, target } = replay.refutation.encoding;
      const [before, after] = [source, target].map(({ calls }) =>
        calls.filter(({ pure, state }) => !pure && replay.model.holds(state.reached)),
      );
      const summary =
        before.length > after.length
          ? `The target leaves out the source's call of ${before[after.length].name}.`
          : `The target adds a call of ${after.at(-1)!.name}.`;
      return { failure: "call", summary };
    }
    default:
      return {
        failure: "return",
        summary: "The target does not end as the source does: a call on one side never returns.",
      };
  }
}

const shownBytes = 16;

function memoryLines(replay: Replay, inputs: readonly NamedValue[]): string[] {
  const { encoding } = replay.refutation;
  if (!encoding.source.hasMemory && !encoding.target.hasMemory) return [];
  const differing = encoding.obligations.flatMap((each) =>
    each.kind === "memory" && !replay.model.holds(each.holds) ? [each] : [],
  );
  const bytes = differing
    .slice(0, shownBytes)
    .map(({ check, seenBy }) => `As ${seenBy} sees it, ${replay.memory.difference(check)}.`);
  const pointers = inputs.flatMap(({ name, value }) => value.scalars.map(({ place }) => ({ name, place })));
  return [...replay.memory.objects(pointers), ...(bytes.length > 1 ? new Set(bytes) : [])];
}

function concreteModule(replay: Replay, { mismatch }: Finding): string | undefined {
  const { world, model } = replay;
  // A constant that no literal can spell stays a parameter.
  const spelled = symbolsOf(replay).filter(
    ({ datum: { type } }) => !isScalable(type) && ["integer", "float"].includes(scalarOf(type).kind),
  );
  const constants = spelled.map(({ name, datum: { type, lanes } }): [string, Value] => {
    const elements = world.scalars(type).map((scalar, i): Value => {
      const bits = model.value(lanes[i].bits);
      return scalar.kind === "float"
        ? { kind: "encoding", type: scalar, bits }
        : { kind: "integer", type: scalar, value: bits };
    });
    return [name, type.kind === "vector" ? { kind: "aggregate", type, elements } : elements[0]];
  });
  try {
    return printModule(world.rule, world.settings.typing, new Map(constants), {
      observed: world.rule.observed.find((name) => `%${name}` === mismatch?.name),
      isCanonical: world.settings.minnum === "canonical",
    });
  } catch (problem) {
    // Some rules say what LLVM IR cannot.
    if (problem instanceof InputProblem) return undefined;
    throw problem;
  }
}

/** Runs both sides on the model, and puts what happened into words. */
export function describeCounterexample(refutation: Refutation, settings: readonly string[]): Counterexample {
  const replay = new Replay(refutation);
  const { world, model } = replay;
  const inputs = inputsOf(replay);
  const source = stepsOf(replay, refutation.encoding.source);
  const target = stepsOf(replay, refutation.encoding.target);
  const finding = findingOf(replay, target);
  const remarks = world.remarks.filter(({ when }) => model.holds(when)).map(({ text }) => text);
  const ownNaNs = [...model.functions.keys()].some((name) => name.startsWith("own NaN"));
  return {
    ...finding,
    typing: world.settings.typing,
    settings: [...settings, ...new Set(remarks), ...(ownNaNs ? ["the machine has NaN payloads of its own"] : [])],
    inputs,
    source,
    target,
    memory: memoryLines(replay, inputs),
    ll: concreteModule(replay, finding),
  };
}
