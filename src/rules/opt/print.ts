import type { Instruction, Value } from "../../ir/code";
import type { Condition } from "../../ir/rule";
import type { Typing } from "../../ir/types";
import { instructionText } from "./print-instruction";
import { conditionText, valueText } from "./print-value";

export { printOptRule } from "./print-rule";

/** One line, with the types that are known. A typing makes them all known. */
export const printOptInstruction = (instruction: Instruction, typing: Typing = []): string =>
  instructionText(instruction, { typing });

export const printOptValue = (value: Value, typing: Typing = []): string => valueText(value, { typing }, 0);

/** What follows `Pre:`. */
export const printCondition = (condition: Condition): string => conditionText(condition, { typing: [] });
