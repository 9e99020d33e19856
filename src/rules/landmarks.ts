import type { Operation, Value } from "../ir/code";
import { limits } from "../ir/limits";
import type { Rule } from "../ir/rule";
import { scalarOf, type Type } from "../ir/types";
import { operationsOfRule, partsOf } from "../ir/walk";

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
  return [
    ...rule.constraints
      .filter(({ relation, left, right }) => relation === "narrower" && (left.kind === "open" || right.kind === "open"))
      .flatMap(({ left, right }) => [...namedWidth(left, 1), ...namedWidth(right, -1)]),
    ...leastWidths.filter((_, index) => !rule.openTypes[index].wide),
    ...operationsOfRule(rule)
      .flatMap(boundsIn)
      .map((bound) => bound + 1)
      .filter((width) => width <= limits.integerWidth),
  ].reduce((a, b) => Math.max(a, b), 0);
}

const usualProbes = [65, 128, 256];
const widestProbe = 1024;

/**
 * Wide types that are worth a quick try. A bound that is computed, or that reaches a shift through a constant, is no
 * landmark, but it comes from a literal, and seldom from 0, 1 or 2. The size of a float is such a bound too.
 */
export function probeWidths(rule: Rule): number[] {
  const operations = operationsOfRule(rule);
  const literals = operations
    .flatMap(({ operands }) => operands.filter(({ type }) => scalarOf(type).kind === "open"))
    .flatMap(literalsIn)
    .map(Math.abs);
  const meetsFloats = operations.some(({ op }) => /^([su]itofp|fpto[su]i)$/.test(op));
  if (!meetsFloats && literals.every((literal) => literal <= 2)) return [];
  const near = literals.flatMap((literal) => [literal, literal + 1]);
  return [...new Set([...usualProbes, ...near.filter((width) => width > usualProbes[0] && width <= widestProbe)])];
}
