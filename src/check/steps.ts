import type { Instruction } from "../ir/code";
import { printInstruction } from "../rules/ll/print";
import { printOptInstruction } from "../rules/opt/print";
import type { Machine } from "../semantics/machine";
import type { Site } from "../semantics/site";
import type { Replay } from "./replay";
import type { NamedValue, Step } from "./result";

function textOf({ operation, world, label }: Site): string {
  if (operation.op === "parameter") return `the parameter %${label}`;
  return (world.rule.language === "opt" ? printOptInstruction : printInstruction)(operation, world.settings.typing);
}

function stepOf(replay: Replay, site: Site): Step {
  const { operation, result } = site;
  const register = (operation as Instruction).result;
  const reads: NamedValue[] = [];
  const poisonFrom: string[] = [];
  site.operands.forEach((datum, i) => {
    const operand = operation.op === "phi" ? undefined : operation.operands[i];
    const name = operand?.kind === "register" ? `%${operand.name}` : operand?.kind === "poison" ? "poison" : "undef";
    if (operand && replay.isPoison(datum) && name !== "undef") poisonFrom.push(name);
    else if (operand && replay.isUndef(datum)) reads.push({ name, value: replay.show(datum) });
  });
  const active = site.causes.filter(({ when }) => replay.model.holds(when));
  const isPoison = result !== undefined && replay.isPoison(result);
  const isOwn = (text: string): boolean =>
    poisonFrom.length === 0 || /^(range|nofpclass|nonnull|align): (%|argument)/.test(text);
  const cause =
    active.find(({ kind }) => kind === "ub") ?? (isPoison ? active.find(({ text }) => isOwn(text)) : undefined);
  return {
    text: textOf(site),
    at: operation.at,
    register: register === undefined ? undefined : `%${register}`,
    value: result && result.lanes.length > 0 && cause?.kind !== "ub" ? replay.show(result) : undefined,
    reads,
    cause: cause && { kind: cause.kind, text: cause.text },
    poisonFrom: isPoison && !cause ? [...new Set(poisonFrom)] : [],
  };
}

/** The instructions that one side ran, up to the first that is UB. */
export function stepsOf(replay: Replay, machine: Machine): Step[] {
  const steps: Step[] = [];
  for (const site of machine.sites) {
    if (!replay.model.holds(site.reached)) continue;
    const step = stepOf(replay, site);
    const isUb = step.cause?.kind === "ub";
    if (isUb || site.operation.op !== "parameter") steps.push(step);
    if (isUb) break;
  }
  return steps;
}
