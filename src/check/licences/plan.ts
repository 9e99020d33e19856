import type { Func, Instruction, Value } from "../../ir/code";
import { boolean, typeName, type Type } from "../../ir/types";
import type { World } from "../../semantics/world";
import { Graph, has, Keys, type Node } from "./graph";
import { localSteps } from "./local";
import { finalFabs, isAlgebraic, onlySetsSign, Region } from "./region";
import { regroup } from "./regroup";
import type { Step } from "./step";

/** The source after some steps toward the target. */
export interface Plan {
  readonly steps: readonly Step[];
  /** With the target's instructions in place of those that the steps replace. */
  readonly rewritten: Func;
  /** The same, but each replaced instruction still runs, so that its poison and UB stay as they were. */
  readonly guarded: Func;
}

const mostSteps = 32;
/** Of each side, from the end. */
const mostValues = 96;

export const lacking = ({ needs }: Step): [flag: string, nodes: Node[]][] =>
  Object.entries(needs)
    .map(([flag, nodes]): [string, Node[]] => [flag, nodes.filter((node) => !has(node, flag))])
    .filter(([, nodes]) => nodes.length > 0);

const faultsOf = (step: Step): number => (step.obstacle ? 1 : lacking(step).flatMap(([, nodes]) => nodes).length);

/** With `wishful`, also the steps that the source's flags do not allow. */
function* stepsFrom(world: World, source: Node, targets: Graph, wishful: boolean): Generator<Step> {
  const mayRegroup = (node: Node): boolean =>
    isAlgebraic(node) && (wishful || onlySetsSign(node) || has(node, "reassoc"));
  yield* localSteps(source, targets);
  if (!mayRegroup(source)) return;
  const typeOf = ({ value }: Node): string => typeName(world.resolve(value.type));
  const alike = targets.live
    .filter((target) => target.format && typeOf(target) === typeOf(source))
    .slice(0, mostValues);
  // What the target computes too is first taken as given, since it then needs no flags.
  for (const keepsShared of [true, false]) {
    const region = Region.of(source, (node) => !mayRegroup(node) || (keepsShared && targets.byKey.has(node.key)));
    if (!region || region.operations.length === 0) continue;
    for (const target of alike) {
      const step = regroup(source, region, target);
      if (step) yield step;
    }
  }
}

function nextStep(world: World, sources: Graph, targets: Graph, wishful: boolean): Step | undefined {
  const differing = sources.live.filter(
    ({ value, operation, key }) => value.kind === "register" && operation && !targets.byKey.has(key),
  );
  for (const source of differing.slice(0, mostValues)) {
    let best: Step | undefined;
    for (const step of stepsFrom(world, source, targets, wishful)) {
      if (faultsOf(step) === 0) return step;
      if (!best || faultsOf(step) < faultsOf(best)) best = step;
    }
    if (wishful && best) return best;
  }
  return undefined;
}

/** The target's instructions on the source's values. A licence passes on if every instruction involved had it, as does `nsz`. */
function copyTarget(
  { source, target, leaves, involved }: Step,
  prefix: string,
): { added: Instruction[]; value: Value } {
  const added: Instruction[] = [];
  const copies = new Map<Node, Value>();
  const fabs = finalFabs(source);
  const withheld = fabs && !has(fabs, "nsz") ? ["nnan", "ninf", "nsz"] : ["nnan", "ninf"];
  const passesOn = (flag: string): boolean => !withheld.includes(flag) && involved.every((node) => has(node, flag));
  const copy = (node: Node): Value => {
    const known = node.bits ? node.value : (leaves.get(node.key)?.value ?? copies.get(node));
    if (known) return known;
    const { op, flags, type, at } = node.operation!;
    const operands = node.args.map(copy);
    const result = `${prefix} ${added.length}`;
    added.push({ op, flags: flags.filter(passesOn), type, operands, at, result });
    copies.set(node, { kind: "register", name: result, type });
    return copies.get(node)!;
  };
  return { added, value: copy(target) };
}

function replace(func: Func, name: string, by: (old: Instruction) => Instruction[]): Func {
  const change = (instruction: Instruction): Instruction[] =>
    instruction.result === name ? by(instruction) : [instruction];
  return {
    ...func,
    blocks: func.blocks.map((block) => ({ ...block, instructions: block.instructions.flatMap(change) })),
  };
}

/** Gives `value` under the old instruction's name, or poison where that instruction gave poison. */
function guard(old: Instruction, value: Value, prefix: string): Instruction[] {
  const { type, at, result } = old;
  const bool: Type = type.kind === "vector" ? { ...type, element: boolean } : boolean;
  const zero: Value = { kind: "zero", type };
  const [was, isValue] = [`${prefix} was`, `${prefix} is a value`];
  return [
    { ...old, result: was },
    {
      op: "fcmp",
      predicate: "true",
      flags: [],
      type: bool,
      operands: [{ kind: "register", name: was, type }, zero],
      at,
      result: isValue,
    },
    {
      op: "select",
      flags: [],
      type,
      operands: [{ kind: "register", name: isValue, type: bool }, value, zero],
      at,
      result,
    },
  ];
}

/** Rewrites the source toward the target for as long as some step applies. */
export function plan(world: World, wishful: boolean): Plan {
  const keys = new Keys();
  const targets = new Graph(world, keys, world.rule.target);
  const steps: Step[] = [];
  let [rewritten, guarded] = [world.rule.source, world.rule.source];
  while (steps.length < mostSteps) {
    const step = nextStep(world, new Graph(world, keys, rewritten), targets, wishful);
    if (!step || step.source.value.kind !== "register") break;
    const { name } = step.source.value;
    const prefix = `${name} step ${steps.push(step)}`;
    const { added, value } = copyTarget(step, prefix);
    rewritten = replace(rewritten, name, ({ type, at }) => [
      ...added,
      { op: "copy", flags: [], type, operands: [value], at, result: name },
    ]);
    guarded = replace(guarded, name, (old) => [...added, ...guard(old, value, prefix)]);
  }
  return { steps, rewritten, guarded };
}
