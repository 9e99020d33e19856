import type { Func, Instruction, Operation, Value } from "./code";
import type { Condition } from "./rule";

export const instructionsOf = (func: Func): Instruction[] => func.blocks.flatMap((block) => block.instructions);

/** The value, then every value inside it. */
export function* valuesIn(value: Value): Generator<Value> {
  yield value;
  if (value.kind === "splat") yield* valuesIn(value.element);
  else if (value.kind === "aggregate") for (const element of value.elements) yield* valuesIn(element);
  else if (value.kind === "expression") for (const operand of value.operation.operands) yield* valuesIn(operand);
}

/** The operation, then the constant expressions inside it. */
export function* operationsIn(operation: Operation): Generator<Operation> {
  yield operation;
  for (const { operands } of [operation, ...(operation.bundles ?? [])])
    for (const operand of operands) yield* expressionsIn(operand);
}

export function* expressionsIn(value: Value): Generator<Operation> {
  for (const each of valuesIn(value)) if (each.kind === "expression") yield each.operation;
}

export function leavesOf(condition: Condition | undefined): Extract<Condition, { kind: "test" | "flag" }>[] {
  if (!condition) return [];
  if (condition.kind === "not") return leavesOf(condition.part);
  return condition.kind === "test" || condition.kind === "flag" ? [condition] : condition.parts.flatMap(leavesOf);
}

export function mapInstructions(func: Func, change: (instruction: Instruction) => Instruction): Func {
  return { ...func, blocks: func.blocks.map((block) => ({ ...block, instructions: block.instructions.map(change) })) };
}
