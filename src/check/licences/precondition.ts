import type { Func, Value } from "../../ir/code";
import type { Condition, Rule } from "../../ir/rule";
import { boolean } from "../../ir/types";
import { expressionsIn, instructionsOf, leavesOf } from "../../ir/walk";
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

/** What is still known after the steps. An analysis spoke of a register's old value, and says nothing of its new one. */
export function preconditionAfter(steps: readonly Step[], { precondition, source }: Rule): Condition | undefined {
  const changed = changedBy(steps, source);
  const isChanged = (value: Value): boolean => value.kind === "register" && changed.includes(value.name);
  const asksAboutChanged = (value: Value): boolean =>
    [...expressionsIn(value)].some(({ op, operands }) => instructions[op].analysis && operands.some(isChanged));
  const weakened = (condition: Condition): Condition => {
    if (condition.kind === "and") return { ...condition, parts: condition.parts.map(weakened) };
    const isStale = leavesOf(condition).some((leaf) => leaf.kind === "test" && asksAboutChanged(leaf.value));
    return isStale ? truth(true) : withFlagsKnown(condition, source);
  };
  return precondition && weakened(precondition);
}
