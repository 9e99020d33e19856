import type { Value } from "../ir/code";
import type { Condition, Rule } from "../ir/rule";
import { boolean, type Type } from "../ir/types";
import { partsOf } from "../ir/walk";
import { instructions } from "../semantics/instructions";

const at = { file: "", line: 1, column: 1 };

export const literal = (value: bigint | number, type: Type): Value => ({ kind: "integer", value: BigInt(value), type });

/** The constant that has these bits in each lane. `scalar` is the type of a lane. */
export function constantOf(bits: bigint, scalar: Type, type = scalar): Value {
  return scalar.kind === "integer"
    ? literal(BigInt.asIntN(scalar.width, bits), type)
    : { kind: "encoding", bits, type };
}

export function applied(op: string, operands: Value[], type = operands[0].type, more: object = {}): Value {
  return { kind: "expression", type, operation: { op, flags: [], type, operands, at, ...more } };
}

/** `i1`, in the shape of the type. */
export const booleanLike = (type: Type): Type => (type.kind === "vector" ? { ...type, element: boolean } : boolean);

export const compared = (predicate: string, left: Value, right: Value, op = "icmp"): Value =>
  applied(op, [left, right], booleanLike(left.type), { predicate });

export const test = (value: Value): Condition => ({ kind: "test", value });

export const conjunctsOf = (condition: Condition | undefined): readonly Condition[] =>
  !condition ? [] : condition.kind === "and" ? condition.parts : [condition];

export function mapTests(condition: Condition, change: (value: Value) => Value): Condition {
  if (condition.kind === "test") return test(change(condition.value));
  if (condition.kind === "not") return { kind: "not", part: mapTests(condition.part, change) };
  if (condition.kind === "flag") return condition;
  return { kind: condition.kind, parts: condition.parts.map((part) => mapTests(part, change)) };
}

export const symbolsOf = ({ symbols }: Rule): Value[] =>
  symbols.map(({ name, type }) => ({ kind: "symbol", name, type }));

/** Whether it is the same whatever the registers hold. */
export function isConstant(value: Value): boolean {
  if (value.kind === "expression" && instructions[value.operation.op].typesOnly) return true;
  return value.kind !== "register" && value.kind !== "global" && partsOf(value).every(isConstant);
}

export function mentions(value: Value, name: string): boolean {
  if (value.kind === "expression" && instructions[value.operation.op].typesOnly) return false;
  return "name" in value ? value.name === name : partsOf(value).some((part) => mentions(part, name));
}
