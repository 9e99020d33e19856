import type { Func, Operation, Value } from "../../ir/code";
import type { Condition, Rule } from "../../ir/rule";
import { boolean } from "../../ir/types";
import { instructionsOf, operationsOfCondition, operationsOfSides } from "../../ir/walk";
import { instructions } from "../../semantics/instructions";
import type { Step } from "./step";

const truth = (holds: boolean): Condition => ({
  kind: "test",
  value: { kind: "integer", type: boolean, value: holds ? 1n : 0n },
});

/** A condition with its tests of flags answered, since a rewritten instruction no longer carries its own. */
function withFlagsKnown(condition: Condition, source: Func): Condition {
  if (condition.kind === "test") return condition;
  if (condition.kind === "not") return { kind: "not", part: withFlagsKnown(condition.part, source) };
  if (condition.kind !== "flag")
    return { ...condition, parts: condition.parts.map((part) => withFlagsKnown(part, source)) };
  const holds = instructionsOf(source).some(
    ({ result, flags }) => result === condition.register && flags.includes(condition.flag),
  );
  return truth(holds);
}

/** The registers whose values the steps may change: the first that they replace, and all after it. */
function changedBy(steps: readonly Step[], source: Func): (string | undefined)[] {
  const results = instructionsOf(source).map(({ result }) => result);
  const isReplaced = (name?: string): boolean =>
    steps.some(({ source: { value } }) => value.kind === "register" && value.name === name);
  return results.slice(Math.max(0, results.findIndex(isReplaced)));
}

/** An analysis spoke of a register's old value, and says nothing of its new one. */
function staleAfter(steps: readonly Step[], source: Func): (operation: Operation) => boolean {
  const changed = changedBy(steps, source);
  const isChanged = (value: Value): boolean => value.kind === "register" && changed.includes(value.name);
  return ({ op, operands }) => !!instructions[op].analysis && operands.some(isChanged);
}

/** An analysis whose answer an instruction computes with, though the steps change what it is about. */
export const staleOperand = (steps: readonly Step[], rule: Rule): Operation | undefined =>
  operationsOfSides(rule).find(staleAfter(steps, rule.source));

/** What is still known after the steps. */
export function preconditionAfter(steps: readonly Step[], { precondition, source }: Rule): Condition | undefined {
  const isStale = staleAfter(steps, source);
  const weakened = (condition: Condition): Condition => {
    if (condition.kind === "and") return { ...condition, parts: condition.parts.map(weakened) };
    return operationsOfCondition(condition).some(isStale) ? truth(true) : withFlagsKnown(condition, source);
  };
  return precondition && weakened(precondition);
}
