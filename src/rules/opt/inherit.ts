import type { Instruction, Value } from "../../ir/code";
import { illFormed } from "../../ir/position";
import { scalarOf, typeName } from "../../ir/types";

/** Ends the name of a source register's copy if the target goes on to define that register anew. */
export const earlierMark = "'";

const registersOf = ({ operands }: Instruction): string[] =>
  operands.flatMap((operand) => (operand.kind === "register" ? [operand.name] : []));

const mayWrite = (instruction: Instruction): boolean => instruction.type.kind === "void" || instruction.op === "call";

const readsMemory = ({ op, operands }: Instruction): boolean =>
  (op === "load" || op.startsWith("llvm.masked.")) && operands.some(({ type }) => scalarOf(type).kind === "pointer");

/**
 * Copies into the target the source instructions that it uses, each ahead of its first use. As in Alive, a name means
 * the target's definition once there is one, also in the operands of a copy; until then it means the source's.
 */
export function withInherited(source: readonly Instruction[], target: readonly Instruction[]): Instruction[] {
  const places = new Map(source.map(({ result }, index) => [result, index]));
  const redefined = new Map(target.map((instruction) => [instruction.result, instruction]));
  const written = new Set([...source, ...target].flatMap((each) => [each.result, ...registersOf(each)]));
  const firstWrite = source.findIndex(mayWrite);
  /** For each register that the target has so far, its name there. */
  const names = new Map<string, string>();
  const complete: Instruction[] = [];
  let hasWritten = false;

  const rename = (operand: Value): Value =>
    operand.kind === "register" && names.has(operand.name) ? { ...operand, name: names.get(operand.name)! } : operand;
  const append = (instruction: Instruction, name: string | undefined, inherited: boolean): void => {
    const operands = instruction.operands.map(rename);
    complete.push(inherited ? { ...instruction, operands, result: name, inherited } : { ...instruction, operands });
    if (instruction.result !== undefined && name !== undefined) names.set(instruction.result, name);
    hasWritten ||= mayWrite(instruction);
  };

  for (const instruction of target) {
    const needed = new Set<number>();
    const pending = registersOf(instruction);
    for (const name of pending) {
      const place = places.get(name);
      if (place === undefined || names.has(name) || needed.has(place)) continue;
      needed.add(place);
      for (const operand of registersOf(source[place])) pending.push(operand);
    }
    for (const place of [...needed].sort((a, b) => a - b)) {
      const { result } = source[place];
      if (readsMemory(source[place]) && (hasWritten || (firstWrite >= 0 && firstWrite < place))) {
        illFormed(
          `the target must load %${result} itself, since memory may have changed before it is used`,
          instruction.at,
        );
      }
      // With `ret`, the two sides may give one name two types.
      for (const operand of source[place].operands) {
        const anew =
          operand.kind === "register" && names.get(operand.name) === operand.name && redefined.get(operand.name);
        if (anew && typeName(anew.type) !== typeName(operand.type))
          illFormed(`%${result} reads %${anew.result}, so the target must give that the source's type`, anew.at);
      }
      const name = redefined.has(result) ? result + earlierMark : result;
      if (name !== result && written.has(name))
        illFormed(`the name %"${name}" is needed for the source's %${result}`, instruction.at);
      append(source[place], name, true);
    }
    append(instruction, instruction.result, false);
  }
  return complete;
}
