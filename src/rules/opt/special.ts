import { functionPromises, type Access, type FunctionAttributes } from "../../ir/attributes";
import type { Operation } from "../../ir/code";
import { illFormed, unsupported } from "../../ir/position";
import { integer, voidType, type Type } from "../../ir/types";
import { requireCount, valueOf, type Draft, type ExpressionReader } from "./expressions";
import type { Inference, Typed } from "./inference";
import type { Scope } from "./scope";
import { describe, find, isVector, Kind, openSlot, scalarShape, slotOf, type Slot } from "./slots";
import type { Name, Operand, Statement } from "./syntax";
import { naturalNumber } from "./type-syntax";

export interface Readers {
  readonly inference: Inference;
  readonly scope: Scope;
  readonly expressions: ExpressionReader;
}

/** An instruction's operands, and the fields that are particular to it. */
export interface Parts {
  readonly operands: readonly Draft[];
  readonly fields?: Partial<Operation>;
}

type Form = (statement: Statement, result: Typed, readers: Readers) => Parts;

const pointer = (): Slot => openSlot(Kind.pointer, scalarShape());

function counted({ opcode, operands, at }: Statement, count: number, { expressions }: Readers): Draft[] {
  requireCount(opcode!.text, count, operands.length, at);
  return operands.map((operand) => expressions.operand(operand));
}

/** Takes a leading type that has no value, as in `load i8, ptr %p`. */
function leadingType(statement: Statement): [Operand["annotation"], Statement] {
  const [first, ...operands] = statement.operands;
  return first && !first.value ? [first.annotation, { ...statement, operands }] : [undefined, statement];
}

function elementTypeOf(statement: Statement, example: string): [Type, Statement] {
  const [annotation, rest] = leadingType(statement);
  if (!annotation || annotation.type.kind === "void")
    illFormed(`a type must come first, as in '${example}'`, statement.at);
  return [annotation.type, rest];
}

/** Reads the indices that follow `count` operands, and ties the member that they select to `member`. */
function member(statement: Statement, count: number, readers: Readers, member: (operands: Draft[]) => Typed): Parts {
  const operands = counted({ ...statement, operands: statement.operands.slice(0, count) }, count, readers);
  const written = statement.operands.slice(count).map(valueOf);
  if (written.length === 0) illFormed(`${statement.opcode!.text} needs an index`, statement.at);
  const indices = written.map((index) =>
    naturalNumber(index.kind === "number" ? index : { ...index, text: `%${index.text}` }),
  );
  readers.inference.defer(operands[0], () => {
    let { slot } = operands[0];
    for (const [place, index] of indices.entries()) {
      const { members, kinds } = find(slot.element);
      if (!members && kinds & Kind.aggregate) return false;
      const next = members?.kind === "array" ? index < members.length && members.element : members?.fields[index];
      slot = next || illFormed(`${describe(slot)} has no member ${index}`, written[place].at);
    }
    readers.inference.require(member(operands), slot);
    return true;
  });
  return { operands, fields: { indices } };
}

const memoryAttributes = new Map<string, Access>([
  ["memory(none)", "none"],
  ["readnone", "none"],
  ["memory(read)", "read"],
  ["readonly", "read"],
  ["memory(write)", "write"],
  ["writeonly", "write"],
  ["memory(readwrite)", "readwrite"],
]);

function callAttributes(written: readonly Name[]): FunctionAttributes {
  let attributes: FunctionAttributes = {};
  for (const { text, at } of written) {
    const access = memoryAttributes.get(text);
    if (access && !attributes.memory)
      attributes = { ...attributes, memory: { argument: access, inaccessible: access, other: access } };
    else if (functionPromises.some((promise) => promise === text)) attributes = { ...attributes, [text]: true };
    else unsupported(`the attribute '${text}' in an .opt rule`, at);
  }
  return attributes;
}

/** Each index into a struct is a literal, and each other one an integer. */
function checkIndices(
  elementType: Type,
  indices: readonly Draft[],
  written: readonly Operand[],
  inference: Inference,
): void {
  let type = elementType;
  for (let place = 1; place < indices.length; place++) {
    const index = valueOf(written[place]);
    if (type.kind === "struct") {
      inference.require(indices[place], slotOf(integer(32)));
      type =
        (index.kind === "number" && type.fields[Number(index.text)]) ||
        illFormed("this must be the number of a field", index.at);
    } else if (type.kind === "array" || type.kind === "vector") type = type.element;
    else illFormed("too many indices for this type", index.at);
  }
}

/** The instructions whose types follow a rule of their own. */
export const specialForms: Readonly<Record<string, Form>> = {
  extractvalue: (statement, result, readers) => member(statement, 1, readers, () => result),

  insertvalue(statement, result, readers) {
    const parts = member(statement, 2, readers, (operands) => operands[1]);
    readers.inference.require(result, parts.operands[0].slot);
    return parts;
  },

  shufflevector(statement, result, readers) {
    const operands = counted(statement, 3, readers);
    const [first, second, mask] = operands;
    if (valueOf(statement.operands[2]).kind === "register") illFormed("the mask must be a literal", mask.at);
    readers.inference.require(first, openSlot(Kind.lane, { form: "vector" }));
    readers.inference.require(second, first.slot);
    readers.inference.require(mask, slotOf(integer(32), { form: "vector" }));
    readers.inference.require(result, { shape: mask.slot.shape, element: first.slot.element });
    return { operands };
  },

  load(statement, result, readers) {
    const [annotation, rest] = leadingType(statement);
    const operands = counted(rest, 1, readers);
    readers.inference.require(operands[0], pointer());
    readers.inference.require(result, openSlot());
    readers.inference.annotate(result, annotation);
    return { operands };
  },

  alloca(statement, result, readers) {
    const [elementType, rest] = elementTypeOf(statement, "alloca i32");
    const operands = counted(rest, Math.min(rest.operands.length, 1), readers);
    for (const count of operands) readers.inference.require(count, openSlot(Kind.integer, scalarShape()));
    readers.inference.require(result, pointer());
    return { operands, fields: { elementType } };
  },

  getelementptr(statement, result, readers) {
    const { inference } = readers;
    const [elementType, rest] = elementTypeOf(statement, "getelementptr i8, %p, %i");
    const operands = counted(rest, Math.max(rest.operands.length, 1), readers);
    const [base, ...indices] = operands;
    inference.require(base, openSlot(Kind.pointer));
    inference.require(result, { shape: {}, element: base.slot.element });
    for (const index of indices) inference.require(index, openSlot(Kind.integer));
    checkIndices(elementType, indices, rest.operands.slice(1), inference);
    inference.defer(base, () => {
      const vectors = operands.filter(({ slot }) => isVector(slot));
      for (const operand of vectors)
        inference.require(operand, { shape: result.slot.shape, element: operand.slot.element });
      for (const value of [...operands, ...(vectors.length > 0 ? [] : [result])]) {
        if (!vectors.includes(value as Draft)) inference.require(value, openSlot(Kind.lane, scalarShape()));
      }
      return true;
    });
    return { operands, fields: { elementType } };
  },

  call({ operands: [{ annotation, value }], attributes, result: name }, result, { inference, expressions }) {
    inference.annotate(result, annotation);
    if (!annotation && !name) inference.require(result, slotOf(voidType));
    const callee = { kind: "global", name: value!.text, type: { kind: "pointer", space: 0 } } as const;
    const operands = value!.operands.map((operand) => expressions.operand(operand));
    return { operands, fields: { call: { callee, attributes: callAttributes(attributes) } } };
  },

  ret(statement, result, readers) {
    readers.inference.require(result, slotOf(voidType));
    const [annotation, rest] = leadingType(statement);
    const isVoid = annotation?.type.kind === "void" || statement.operands.length === 0;
    return { operands: isVoid ? counted(rest, 0, readers) : counted(statement, 1, readers) };
  },
};
