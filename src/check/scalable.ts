import type { Func, Instruction } from "../ir/code";
import type { Rule } from "../ir/rule";
import type { Type } from "../ir/types";
import { instructionsOf, operationsIn } from "../ir/walk";
import type { Choice } from "../semantics/choices";
import type { World } from "../semantics/world";
import { instructions } from "../semantics/instructions";
import type { Goals } from "./witness/goals";

/** Which values of `vscale` a rule is checked at. */
export interface VscalePlan {
  readonly values: readonly number[];
  /** `vscale_range` allows no others. */
  readonly closed: boolean;
  /** No instruction lets lanes interact, so a proof at two lanes may serve for any number. */
  readonly lanewise: boolean;
}

const searchBound = 16;
const closedBound = 1024;

function isScalable(type: Type): boolean {
  if (type.kind === "struct") return type.fields.some(isScalable);
  return (type.kind === "vector" && type.scalable) || (type.kind === "array" && isScalable(type.element));
}

/** An `insertelement` at lane 0 that only feeds shuffles of lane 0, or such a shuffle. */
function splatIdioms(func: Func): Set<Instruction> {
  const all = instructionsOf(func);
  const isBroadcast = ({ op, operands }: Instruction): boolean => op === "shufflevector" && operands[2].kind === "zero";
  const reads = (user: Instruction, name?: string): boolean =>
    user.operands.some((operand) => operand.kind === "register" && operand.name === name);
  const idioms = new Set<Instruction>();
  for (const insert of all) {
    const index = insert.operands[2];
    if (insert.op !== "insertelement" || index.kind !== "integer" || index.value !== 0n) continue;
    const users = all.filter((user) => reads(user, insert.result));
    const broadcastsIt = (user: Instruction): boolean =>
      isBroadcast(user) && reads({ ...user, operands: [user.operands[0]] }, insert.result);
    if (users.length > 0 && users.every(broadcastsIt)) for (const each of [insert, ...users]) idioms.add(each);
  }
  return idioms;
}

function keepsLanesApart(instruction: Instruction): boolean {
  return [...operationsIn(instruction)].every(({ op, type, operands, call, elementType }) => {
    if (op === "llvm.vscale" || (elementType && isScalable(elementType))) return false;
    if (instructions[op].lanewise || ![type, ...operands.map((operand) => operand.type)].some(isScalable)) return true;
    const from = operands[0]?.type;
    if (op === "bitcast") return type.kind === "vector" && from.kind === "vector" && type.length === from.length;
    return op === "call" && !call!.attributes.memory && !isScalable(type);
  });
}

function mentionsVscale(func: Func): boolean {
  return instructionsOf(func).some((instruction) =>
    [...operationsIn(instruction)].some(
      ({ op, type, operands, elementType }) =>
        op === "llvm.vscale" || isScalable(elementType ?? type) || operands.some((operand) => isScalable(operand.type)),
    ),
  );
}

export function vscalePlan(rule: Rule): VscalePlan | undefined {
  const sides = [rule.source, rule.target];
  if (!sides.some(mentionsVscale)) return undefined;
  const { min = 1, max = Infinity } = rule.source.attributes.vscaleRange ?? {};
  const closed = max <= closedBound;
  const values: number[] = [];
  for (let vscale = min; vscale <= (closed ? max : Math.max(min, searchBound)); vscale *= 2) values.push(vscale);
  const lanewise = sides.every((func) => {
    const idioms = splatIdioms(func);
    const isObserved = (each: Instruction): boolean =>
      each.op === "insertelement" && rule.observed.includes(each.result!);
    return instructionsOf(func).every((each) => (idioms.has(each) ? !isObserved(each) : keepsLanesApart(each)));
  });
  return { values, closed, lanewise };
}

/**
 * Lanes also interact through a source choice that they share. That is harmless where it is a read of an input and
 * one witness served throughout, since the same witness then serves every further lane.
 */
export function servesEveryLane(world: World, { groups }: Goals): boolean {
  return groups.every(({ obligations, goal }) => {
    const seen = new Set<Choice>();
    for (const obligation of obligations) {
      if (obligation.kind !== "value" || !isScalable(obligation.source.type)) continue;
      for (const choice of world.choices.within([obligation.holds])) {
        if (choice.side === "source" && seen.has(choice) && (!choice.cell || goal.varied.has(choice))) return false;
        seen.add(choice);
      }
    }
    return true;
  });
}
