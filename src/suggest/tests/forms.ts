import type { Func, Instruction, Value } from "../../ir/code";
import { boolean, typeName, voidType, type Type } from "../../ir/types";
import { instructionsOf, mapInstructions } from "../../ir/walk";
import { instructions } from "../../semantics/instructions";
import { insertAfter, patternOf, register, resultsOf } from "../rewriting";

const commutative =
  /^(?:f?add|f?mul|and|or|xor|[if]cmp|llvm\.(?:[su]m(?:in|ax)|m(?:in|ax)(?:imum|num|imumnum)|[su](?:add|mul)\.\w+(?:\.overflow)?))$/;

/** The function with the operands of one instruction exchanged, for each that allows it. Constants stay on the right. */
export function commutedForms(func: Func): Func[] {
  const exchanged = ({ operands, predicate, ...rest }: Instruction): Instruction => ({
    ...rest,
    operands: operands.toReversed(),
    predicate: predicate?.replace(/[gl](?=[te]$)/, (letter) => (letter === "g" ? "l" : "g")),
  });
  return patternOf(func)
    .filter(
      ({ op, operands: [a, b] }) =>
        commutative.test(op) && a.kind === "register" && b.kind === "register" && a.name !== b.name,
    )
    .map((chosen) => mapInstructions(func, (each) => (each === chosen ? exchanged(each) : each)));
}

/** The function with a call that uses each of the registers, by default all but the root. */
export function multiUseForm(func: Func, names?: readonly string[]): Func | undefined {
  const inner = resultsOf(patternOf(func)).slice(0, -1);
  const used = inner.filter(({ name }) => names?.includes(name) ?? true);
  return used.length === 0
    ? undefined
    : used.reduce((grown, value) => {
        const name = `use.${typeName(value.type).replace(/\W+/g, "")}`;
        const call = { callee: { kind: "global", name, type: { kind: "pointer", space: 0 } }, attributes: {} } as const;
        return insertAfter(grown, value.name, [
          { op: "call", flags: [], type: voidType, operands: [value], call, at: func.at },
        ]);
      }, func);
}

const pairOf = (element: Type): Type =>
  element.kind === "void" ? element : { kind: "vector", length: 2, scalable: false, element };

/**
 * The function on vectors of two lanes, if all that it does goes lane by lane. `second` gives a literal's second lane,
 * by its instruction's place and its own.
 */
export function vectorForm(
  func: Func,
  second?: (literal: Value, place: number, index: number) => Value,
): Func | undefined {
  const code = instructionsOf(func);
  const isScalar = ({ type, kind }: { type: Type; kind?: string }): boolean =>
    kind !== "expression" && ["integer", "float", "void"].includes(type.kind);
  const goesByLane = ({ op }: Instruction): boolean =>
    instructions[op].lanewise || ["select", "freeze", "ret", "llvm.assume"].includes(op);
  const typed = [...func.parameters, ...code, ...code.flatMap(({ operands }) => operands)];
  if (func.blocks.length > 1 || !code.every(goesByLane) || !typed.every(isScalar)) return undefined;
  const widened = code.flatMap((instruction, place): Instruction[] => {
    const operands = instruction.operands.map((operand, index): Value => {
      if (instructions[instruction.op].signature?.immediates?.includes(index)) return operand;
      const type = pairOf(operand.type);
      const other = second && operand.kind !== "register" && second(operand, place, index);
      return other ? { kind: "aggregate", elements: [operand, other], type } : { ...operand, type };
    });
    if (instruction.op !== "llvm.assume") return [{ ...instruction, operands, type: pairOf(instruction.type) }];
    const all = { ...instruction, op: "llvm.vector.reduce.and", operands, type: boolean, result: `all.lanes.${place}` };
    return [all, { ...instruction, operands: [register(all.result, boolean)] }];
  });
  return {
    ...func,
    parameters: func.parameters.map((each) => ({ ...each, type: pairOf(each.type) })),
    returnType: pairOf(func.returnType),
    blocks: [{ ...func.blocks[0], instructions: widened }],
  };
}
