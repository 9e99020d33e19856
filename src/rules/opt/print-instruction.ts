import { functionPromises } from "../../ir/attributes";
import type { Instruction, Value } from "../../ir/code";
import { instructions } from "../../semantics/instructions";
import type { Description } from "../../semantics/signature";
import { printFlags, printInstruction } from "../ll/print";
import { spaced } from "../ll/print-attributes";
import { sigilled, typedValue, valueText, writtenType, type Style } from "./print-value";
import { spelling } from "./vocabulary";

/** With every type that is known. What `.opt` lacks, such as `phi`, is written as in LLVM IR. */
export function instructionText(instruction: Instruction, style: Style): string {
  if (instruction.labels) return printInstruction(instruction, style.typing);
  const { op, result, predicate } = instruction;
  const align = instruction.align ?? instruction.operandAttributes?.find((of) => of.align)?.align;
  return spaced(
    result !== undefined && `${sigilled("%", style.rename?.(result) ?? result)} =`,
    op !== "copy" && spelling(op, "instruction"),
    printFlags(instruction),
    !predicate?.startsWith("%") && predicate,
    operandsText(instruction, style, align === undefined ? "" : `, align ${align}`),
  );
}

function operandsText(instruction: Instruction, style: Style, align: string): string {
  const { op, operands, call } = instruction;
  const typed = (value: Value): string => typedValue(value, style);
  const type = writtenType(instruction.type, style);
  switch (op) {
    case "call": {
      const { memory, ...promises } = call!.attributes;
      const isUniform = memory?.argument === memory?.other && memory?.inaccessible === memory?.other;
      return spaced(
        type,
        `${valueText(call!.callee, style)}(${operands.map(typed).join(", ")})`,
        memory && isUniform && `memory(${memory.other})`,
        ...functionPromises.filter((promise) => promises[promise]),
      );
    }
    case "ret":
      return operands.length === 0 ? "void" : typed(operands[0]);
  }
  const { syntax, signature }: Partial<Description> = instructions[op] ?? {};
  const typesFirstOnly = syntax === "operator" || syntax === "compare";
  const leading = op === "load" ? type : instruction.elementType && writtenType(instruction.elementType, style);
  const items = [
    ...(leading ? [leading] : []),
    ...operands.map((value, index) => (typesFirstOnly && index > 0 ? valueText(value, style) : typed(value))),
    ...(instruction.indices ?? []),
  ];
  return spaced(
    items.join(", ") + align,
    op !== "load" && signature && hasFreeResult(signature) && type && `to ${type}`,
  );
}

/** Whether the operands' types leave the result's open, as with a cast. */
function hasFreeResult({ result, operands }: NonNullable<Description["signature"]>): boolean {
  const isFree = (pattern: typeof result): boolean =>
    typeof pattern === "string"
      ? /^(?:int|float|ptr|any|scalar)/.test(pattern) && !operands.includes(pattern)
      : pattern.some(isFree);
  return isFree(result);
}
