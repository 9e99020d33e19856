import type { Instruction, Operation, Value } from "../../ir/code";
import type { Position } from "../../ir/position";
import { instructions } from "../../semantics/instructions";
import { didYouMean } from "../nearest";
import { readAlignment } from "./attributes";
import { checkFloatResult, readFlags } from "./flags";
import { nameOf } from "./names";
import type { Scope } from "./scope";
import type { OperationSyntax } from "./syntax";
import { typeOperation } from "./typecheck";
import { pointer, readAddressSpace, readCount, readSizedType, readValueType } from "./types";
import { readConstant, readOperand } from "./values";

/** An instruction that is still being put together. */
export type Unfinished = { -readonly [Key in keyof Instruction]: Instruction[Key] };

/** Has every field from the start, so that all instructions share one shape. The type is left for the caller. */
export function startInstruction(
  op: string,
  flags: readonly string[],
  operands: readonly Value[],
  at: Position,
): Unfinished {
  const none = undefined;
  // prettier-ignore
  return {
    op, flags, operands, at, type: none!, result: none, predicate: none, indices: none, labels: none, elementType: none,
    align: none, call: none, bundles: none, resultAttributes: none, operandAttributes: none,
  };
}

/** LLVM has removed every other constant expression. */
const constantOperations = new Set(
  "add sub xor trunc ptrtoint ptrtoaddr inttoptr bitcast addrspacecast getelementptr extractelement insertelement shufflevector".split(
    " ",
  ),
);

export function readExpression(scope: Scope, syntax: OperationSyntax): Operation {
  const { module } = scope;
  const { opcode } = syntax;
  if (!constantOperations.has(opcode.image)) {
    module.illFormed(`LLVM has no '${opcode.image}' constant expression; write it as an instruction`, opcode);
  }
  if (instructions[opcode.image].syntax === "cast" && (syntax.type === undefined || syntax.words.length > 0)) {
    module.illFormed(`expected ${opcode.image} (TYPE VALUE to TYPE)`, opcode);
  }
  if (opcode.image === "getelementptr" && syntax.type === undefined) module.illFormed("expected a type", opcode);
  const operands = syntax.operands.map(({ type, value }) => readConstant(scope, value, readValueType(module, type)));
  return assemble(scope, syntax, operands, module.position(opcode.startOffset));
}

/** Any instruction but a call. */
export function readOperation(scope: Scope, syntax: OperationSyntax, at: Position): Unfinished {
  const operands = syntax.operands.map((operand) => readOperand(scope, operand));
  return assemble(scope, syntax, operands, at);
}

function assemble({ module }: Scope, syntax: OperationSyntax, operands: Value[], at: Position): Unfinished {
  const { opcode, type, labels, indices, options } = syntax;
  const op = opcode.image;
  const { predicates } = instructions[op];
  const words = predicates ? syntax.words.slice(0, -1) : syntax.words;
  const made = startInstruction(op, readFlags(module, op, words), operands, at);

  if (predicates) {
    const word = syntax.words.at(-1) ?? opcode;
    if (!predicates.includes(word.image)) {
      const hint = didYouMean(word.image, predicates);
      module.illFormed(`'${op}' needs one of the predicates ${predicates.join(", ")}${hint}`, word);
    }
    made.predicate = word.image;
  }
  if (type && (op === "getelementptr" || op === "alloca")) made.elementType = readSizedType(module, type);
  else if (type) made.type = readValueType(module, type);
  if (labels) made.labels = labels.map(nameOf);
  if (indices && !op.endsWith("value")) module.illFormed("expected a type", indices[0]);
  if (indices) made.indices = indices.map((index) => readCount(module, index, 2 ** 32 - 1));
  for (const option of options ?? []) {
    const word = option.name.image;
    if (word === "align" && /^(?:load|store|alloca)$/.test(op)) made.align = readAlignment(module, option);
    else if (word === "addrspace" && op === "alloca") made.type = pointer(readAddressSpace(module, option.details[0]));
    else module.illFormed(`'${word}' does not apply to '${op}'`, option.name);
  }
  made.type = typeOperation(made);
  if (op === "select" || op === "phi") checkFloatResult(module, words, made.type);
  return made;
}
