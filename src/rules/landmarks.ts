import type { Operation, Value } from "../ir/code";
import { limits } from "../ir/limits";
import type { Rule } from "../ir/rule";
import { scalarOf, type Type } from "../ir/types";
import { expressionsIn, instructionsOf, operationsIn, partsOf, testsOf } from "../ir/walk";

const namedWidth = (type: Type, step: number): number[] => (type.kind === "integer" ? [type.width + step] : []);

const literalsIn = (value: Value): number[] =>
  value.kind === "integer"
    ? [Number(value.value)]
    : value.kind === "expression"
      ? []
      : partsOf(value).flatMap(literalsIn);

/** Whether the value is computed from an open width, and otherwise from literals alone. */
function isOfWidths(value: Value): boolean {
  if (value.kind !== "expression") return false;
  const { op, operands } = value.operation;
  if (op === "width") return scalarOf(operands[0].type).kind === "open";
  return operands.some(isOfWidths) && operands.every((operand) => operand.kind === "integer" || isOfWidths(operand));
}

/** The literals that an operation compares with an open width, as a shift does with its amount. */
function boundsIn({ op, type, operands }: Operation): number[] {
  if (/^(icmp|add|sub)$|m(in|ax)$/.test(op) && operands.some(isOfWidths)) return operands.flatMap(literalsIn);
  const isShift = /^(shl|[la]shr|llvm\.(fsh[lr]|[us]shl\.sat))$/.test(op) && scalarOf(type).kind === "open";
  return isShift ? literalsIn(operands.at(-1)!) : [];
}

/**
 * The greatest width that a rule singles out for its open types, by a named type, a literal or a shift amount. The rule
 * may act in a new way from there up.
 */
export function greatestLandmark(rule: Rule, leastWidths: readonly number[]): number {
  const operations = [
    ...[rule.source, rule.target].flatMap(instructionsOf).flatMap((each) => [...operationsIn(each)]),
    ...testsOf(rule.precondition).flatMap((test) => [...expressionsIn(test)]),
  ];
  return [
    ...rule.constraints
      .filter(({ relation, left, right }) => relation === "narrower" && (left.kind === "open" || right.kind === "open"))
      .flatMap(({ left, right }) => [...namedWidth(left, 1), ...namedWidth(right, -1)]),
    ...leastWidths.filter((_, index) => !rule.openTypes[index].wide),
    ...operations
      .flatMap(boundsIn)
      .map((bound) => bound + 1)
      .filter((width) => width <= limits.integerWidth),
  ].reduce((a, b) => Math.max(a, b), 0);
}
