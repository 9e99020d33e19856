import type { Operation } from "../ir/code";
import type { Condition, Rule } from "../ir/rule";
import { isScalable } from "../ir/types";
import { operationsOfCondition, operationsOfRule, operationsOfSides } from "../ir/walk";
import type { Choice } from "../semantics/choices";
import type { World } from "../semantics/world";
import { instructions } from "../semantics/instructions";
import type { Goals } from "./witness/goals";

/** Which values of `vscale` a rule is checked at. */
export interface VscalePlan {
  readonly values: readonly number[];
  /** `vscale_range` allows no others. */
  readonly closed: boolean;
  /** If no instruction lets lanes interact, a proof at this `vscale` or more may serve for any. */
  readonly generalFrom: number;
}

const searchBound = 16;
const closedBound = 1024;

/** It singles out a lane that exists at every `vscale`, and treats all later lanes alike. */
function namesFixedLane({ op, operands }: Operation): boolean {
  const [{ type }, index] = [operands[0], operands.at(-1)!];
  if (op === "shufflevector") return index.kind === "zero";
  const lane = index.kind === "zero" ? 0n : index.kind === "integer" ? index.value : -1n;
  return type.kind === "vector" && lane >= 0n && lane < type.length;
}

const movesLanes = ({ op }: Operation): boolean => ["extractelement", "insertelement", "shufflevector"].includes(op);

function keepsLanesApart(operation: Operation): boolean {
  const { op, type, operands, call, elementType } = operation;
  if (op === "llvm.vscale" || (elementType && isScalable(elementType))) return false;
  if (instructions[op].lanewise || ![type, ...operands.map((operand) => operand.type)].some(isScalable)) return true;
  if (movesLanes(operation)) return namesFixedLane(operation);
  const from = operands[0]?.type;
  if (op === "bitcast") return type.kind === "vector" && from.kind === "vector" && type.length === from.length;
  return op === "call" && !call!.attributes.memory && !isScalable(type);
}

/** Whether it stays true when lanes are taken away. `!(C == 0)` does not: it asks for some lane. */
function asksOfEachLane(condition: Condition | undefined): boolean {
  if (condition?.kind === "and") return condition.parts.every(asksOfEachLane);
  const operations = operationsOfCondition(condition);
  const isForAll =
    condition?.kind === "test" &&
    operations.length > 0 &&
    (operations[0].op === "llvm.vector.reduce.and" || instructions[operations[0].op].analysis);
  return operations.slice(isForAll ? 1 : 0).every(keepsLanesApart);
}

const mentionsVscale = ({ op, type, operands, elementType }: Operation): boolean =>
  op === "llvm.vscale" || isScalable(elementType ?? type) || operands.some((operand) => isScalable(operand.type));

export function vscalePlan(rule: Rule): VscalePlan | undefined {
  const operations = operationsOfRule(rule);
  if (!operations.some(mentionsVscale)) return undefined;
  const { min = 1, max = Infinity } = rule.source.attributes.vscaleRange ?? {};
  const closed = max <= closedBound;
  const values: number[] = [];
  for (let vscale = min; vscale <= (closed ? max : Math.max(min, searchBound)); vscale *= 2) values.push(vscale);
  // Two lanes must be left over beside those that are singled out, to show what the others share.
  const enough = operations.some(movesLanes) ? 4 : 2;
  const areApart = operationsOfSides(rule).every(keepsLanesApart) && asksOfEachLane(rule.precondition);
  return { values, closed, generalFrom: areApart ? enough : Infinity };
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
