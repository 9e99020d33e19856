import type { Func, Instruction, Operation, Value } from "./code";
import type { Condition, Rule } from "./rule";
import { scalarOf, type IntegerType } from "./types";

export const instructionsOf = (func: Func): Instruction[] => func.blocks.flatMap((block) => block.instructions);

/** An integer literal, or a vector that holds one in every lane, as unsigned. */
export function literalOf(value: Value): bigint | undefined {
  if (value.kind === "zero") return 0n;
  if (value.kind === "integer") return BigInt.asUintN((scalarOf(value.type) as IntegerType).width, value.value);
  if (value.kind === "splat") return literalOf(value.element);
  const lanes = value.kind === "aggregate" ? value.elements.map(literalOf) : [];
  return lanes.every((lane) => lane === lanes[0]) ? lanes[0] : undefined;
}

/** The values directly inside a value. */
export function partsOf(value: Value): readonly Value[] {
  if (value.kind === "splat") return [value.element];
  if (value.kind === "aggregate") return value.elements;
  return value.kind === "expression" ? value.operation.operands : [];
}

/** The value, then every value inside it. */
export function* valuesIn(value: Value): Generator<Value> {
  yield value;
  for (const part of partsOf(value)) yield* valuesIn(part);
}

/** Visits a value and all that is inside it, operands first. */
export function visitValue(value: Value, visit: (value: Value) => void): void {
  for (const part of partsOf(value)) visitValue(part, visit);
  visit(value);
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

export const testsOf = (condition: Condition | undefined): Value[] =>
  leavesOf(condition).flatMap((leaf) => (leaf.kind === "test" ? [leaf.value] : []));

/** The instructions of both sides, and every constant expression in them. */
export const operationsOfSides = ({ source, target }: Rule): Operation[] =>
  [source, target].flatMap(instructionsOf).flatMap((each) => [...operationsIn(each)]);

export const operationsOfCondition = (condition: Condition | undefined): Operation[] =>
  testsOf(condition).flatMap((test) => [...expressionsIn(test)]);

export const operationsOfRule = (rule: Rule): Operation[] => [
  ...operationsOfSides(rule),
  ...operationsOfCondition(rule.precondition),
];

export function mapInstructions(func: Func, change: (instruction: Instruction) => Instruction): Func {
  return { ...func, blocks: func.blocks.map((block) => ({ ...block, instructions: block.instructions.map(change) })) };
}

/** Equal for parts of two sides that are written alike, but for the given fields. */
export const essenceOf = (part: unknown, ...omitted: string[]): string =>
  JSON.stringify(part, (field, inner) =>
    field === "at" || omitted.includes(field) ? undefined : typeof inner === "bigint" ? `${inner}` : inner,
  );
