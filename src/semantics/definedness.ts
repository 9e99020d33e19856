import type { ValueAttributes } from "../ir/attributes";
import type { Block, Func, Instruction, Value } from "../ir/code";

export const demandsDefined = (attributes: ValueAttributes = {}): boolean =>
  !!(attributes.noundef || attributes.dereferenceable || attributes.dereferenceableOrNull || attributes.byval);

const definedOperand: Record<string, number> = { load: 0, store: 1, br: 0, switch: 0, "llvm.assume": 0 };

function definedOperands({ op, operands, operandAttributes }: Instruction): Value[] {
  return operands.filter((_, i) => definedOperand[op] === i || demandsDefined(operandAttributes?.[i]));
}

const mayStop = ({ op, call }: Instruction): boolean =>
  op === "llvm.trap" || (op === "call" && !(call!.attributes.willreturn && call!.attributes.nounwind));

/** For each instruction, the registers for which undef or poison is sure to be UB once it is reached. */
export function definedAhead({ instructions }: Block): ReadonlySet<string>[] {
  let names = new Set<string>();
  const ahead = instructions.toReversed().map((instruction) => {
    if (mayStop(instruction)) names = new Set();
    // Two different base pointers give two different results at the same indices.
    const isOffset = instruction.op === "getelementptr" && names.has(instruction.result!);
    for (const operand of isOffset ? [instruction.operands[0]] : definedOperands(instruction)) {
      if (operand.kind === "register") names.add(operand.name);
    }
    return names;
  });
  return ahead.reverse();
}

/** The parameters that need not be tried as undef or poison, since that is sure to be UB. */
export function surelyDefined({ parameters, blocks }: Func): Set<string> {
  const declared = parameters.filter(({ attributes }) => demandsDefined(attributes)).map(({ name }) => name);
  return new Set([...declared, ...(definedAhead(blocks[0])[0] ?? [])]);
}
