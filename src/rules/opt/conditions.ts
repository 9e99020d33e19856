import { illFormed } from "../../ir/position";
import type { Condition } from "../../ir/rule";
import { boolean } from "../../ir/types";
import { requireCount, valueOf } from "./expressions";
import { slotOf } from "./slots";
import type { Readers } from "./special";
import { requireTypeFor, type InstructionDraft } from "./statements";
import { isChain, type Expression } from "./syntax";
import { everyLane, flagTests } from "./vocabulary";

export function joined(kind: "and" | "or", parts: readonly Condition[]): Condition {
  return parts.length === 1
    ? parts[0]
    : { kind, parts: parts.flatMap((part) => (part.kind === kind ? part.parts : [part])) };
}

/** `source` has the instruction of each source register. Call the result after inference. */
export function readCondition(
  expression: Expression,
  readers: Readers,
  source: ReadonlyMap<string | undefined, InstructionDraft>,
): () => Condition {
  const { kind, text, operands, at } = expression;
  const read = (part: Expression): (() => Condition) => readCondition(part, readers, source);
  const join = (how: "and" | "or", parts: Expression[]): (() => Condition) => {
    const drafts = parts.map(read);
    return () =>
      joined(
        how,
        drafts.map((finish) => finish()),
      );
  };
  if (kind === "infix" && (text === "&&" || text === "||"))
    return join(text === "&&" ? "and" : "or", operands.map(valueOf));
  if (kind === "prefix" && text === "!") {
    const part = read(valueOf(operands[0]));
    return () => ({ kind: "not", part: part() });
  }
  if (isChain(expression)) {
    // `a < b < c` is `a < b && b < c`.
    const left = valueOf(operands[0]);
    return join("and", [left, { ...expression, operands: [left.operands[1], operands[1]] }]);
  }
  const flag = kind === "function" ? flagTests.get(text) : undefined;
  if (flag !== undefined) {
    requireCount(text, 1, operands.length, at);
    const register = valueOf(operands[0]);
    const carrier = register.kind === "register" ? source.get(register.text) : undefined;
    if (!carrier?.entry.flags.includes(flag)) {
      illFormed(`${text} takes a register whose instruction in the source can carry ${flag}`, register.at);
    }
    requireTypeFor([flag], carrier, readers);
    return () => ({ kind: "flag", register: register.text, flag });
  }
  const test = readers.expressions.constant({ value: expression, at });
  readers.inference.require(test, slotOf(boolean, {}));
  return () => {
    const value = test.finish();
    if (value.type.kind !== "vector") return { kind: "test", value };
    const operation = { op: everyLane, flags: [], type: boolean, operands: [value], at };
    return { kind: "test", value: { kind: "expression", operation, type: boolean } };
  };
}
