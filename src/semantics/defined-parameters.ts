import type { ValueAttributes } from "../ir/attributes";
import type { Func, Instruction, Value } from "../ir/code";

export const demandsDefined = (attributes: ValueAttributes = {}): boolean =>
  !!(attributes.noundef || attributes.dereferenceable || attributes.dereferenceableOrNull || attributes.byval);

const definedOperand: Record<string, number> = { load: 0, store: 1, br: 0, switch: 0, "llvm.assume": 0 };

function definedOperands({ op, operands, operandAttributes }: Instruction): Value[] {
  return operands.filter((_, i) => definedOperand[op] === i || demandsDefined(operandAttributes?.[i]));
}

const mayStop = ({ op, call }: Instruction): boolean =>
  op === "llvm.trap" || (op === "call" && !(call!.attributes.willreturn && call!.attributes.nounwind));

/** The registers for which undef or poison is sure to be UB. Leaving those cases out saves matching their reads. */
export function surelyDefined(func: Func): Set<string> {
  const names = new Set(func.parameters.filter(({ attributes }) => demandsDefined(attributes)).map(({ name }) => name));
  const { instructions } = func.blocks[0];
  const end = instructions.findIndex(mayStop);
  for (const instruction of (end < 0 ? instructions : instructions.slice(0, end + 1)).toReversed()) {
    // Two different base pointers give two different results at the same indices.
    const isOffset = instruction.op === "getelementptr" && names.has(instruction.result!);
    for (const operand of isOffset ? [instruction.operands[0]] : definedOperands(instruction)) {
      if (operand.kind === "register") names.add(operand.name);
    }
  }
  return names;
}
