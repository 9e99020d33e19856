import type { Instruction, Operation } from "../../ir/code";
import { illFormed, unsupported } from "../../ir/position";
import { isOpen, scalarOf, typeName } from "../../ir/types";
import { fastMathFlags, type Signature } from "../../semantics/signature";
import { typeOperation } from "../ll/typecheck";
import { didYouMean, nearestName } from "../nearest";
import { requireCount, type Draft } from "./expressions";
import type { Typed } from "./inference";
import { find, Kind, openSlot } from "./slots";
import { specialForms, type Parts, type Readers } from "./special";
import type { Name, Operand, Statement } from "./syntax";
import { naturalNumber } from "./type-syntax";
import { intrinsicNamed, mayUseMemory, namesIn, type Entry } from "./vocabulary";

/** An instruction whose types are still being inferred. */
export interface InstructionDraft {
  readonly entry: Entry;
  readonly result: Typed;
  readonly operands: readonly Draft[];
  readonly finish: () => Instruction;
}

export function readStatement(written: Statement, readers: Readers): InstructionDraft {
  const { inference, scope } = readers;
  const [entry, statement] = entryOf(written);
  const { result: name, at } = statement;
  const label = name ? `%${name.text}` : `the result of ${entry.key}`;
  const result: Typed = { slot: openSlot(Kind.value | Kind.void), label: () => label, at };
  const { flags, predicate } = readModifiers(statement, entry, readers);
  if (entry.key !== "call" && statement.attributes[0])
    illFormed(`unexpected '${statement.attributes[0].text}'`, statement.attributes[0].at);
  let parts: Parts;
  if (Object.hasOwn(specialForms, entry.key)) parts = specialForms[entry.key](statement, result, readers);
  else if (entry.signature) parts = bySignature(entry, entry.signature, statement, result, readers);
  else return unsupported(`'${entry.key}' in an .opt rule; write the rule as LLVM IR`, at);
  inference.annotate(result, statement.to);
  requireTypeFor(flags, { entry, result }, readers);
  if (name) {
    if (find(result.slot.element).kinds === Kind.void) illFormed(`${entry.key} gives no value to name`, at);
    inference.require(result, openSlot());
    scope.define(name, result);
  }
  const finish = (): Instruction => {
    const type = inference.typeOf(result);
    const operands = parts.operands.map((operand) => operand.finish());
    let instruction: Instruction = { op: entry.key, flags, type, operands, ...parts.fields, at };
    if (name) instruction = { ...instruction, result: name.text };
    else if (type.kind !== "void" && entry.key !== "call") illFormed(`${label} needs a name, as in '%r = ...'`, at);
    const [scalar, multiple] = [scalarOf(type), entry.signature?.widthMultiple ?? 1];
    if (scalar.kind === "integer" && scalar.width % multiple !== 0)
      illFormed(`${entry.key} needs a multiple of ${multiple} bits`, at);
    if (predicate !== undefined) instruction = { ...instruction, predicate };
    if (isPlainLlvm(instruction, entry)) typeOperation(instruction);
    return statement.align ? aligned(instruction, statement.align) : instruction;
  };
  return { entry, result, operands: parts.operands, finish };
}

/** An instruction that serves any type takes fast-math flags only on floats. */
export function requireTypeFor(
  flags: readonly string[],
  { entry: { signature }, result }: Pick<InstructionDraft, "entry" | "result">,
  { inference }: Readers,
): void {
  const servesAnyType = signature === undefined || signature.result === "any";
  if (servesAnyType && fastMathFlags.some((flag) => flags.includes(flag)))
    inference.require(result, openSlot(Kind.float));
}

/** Instructions that people expect, and LLVM lacks. */
const idioms = new Map([
  ["not", "; write 'xor %x, -1'"],
  ["neg", "; write 'sub 0, %x'"],
  ["div", "; write udiv, sdiv or fdiv"],
  ["rem", "; write urem, srem or frem"],
  ["shr", "; write lshr or ashr"],
]);

/** A call of an intrinsic is rewritten as the plain instruction. */
function entryOf(statement: Statement): [Entry, Statement] {
  const { opcode = { text: "copy", at: statement.at }, operands } = statement;
  if (opcode.text === "tail" && statement.modifiers[0]?.text === "call") {
    const [call, ...modifiers] = statement.modifiers;
    const found = entryOf({ ...statement, opcode: call, modifiers });
    // `tail` promises only that the callee leaves the caller's stack alone.
    return mayUseMemory(found[0])
      ? unsupported("'tail' on a call that may use memory, in an .opt rule", opcode.at)
      : found;
  }
  const names = namesIn("instruction");
  const entry = names.get(opcode.text) ?? intrinsicNamed(opcode.text);
  if (!entry) {
    const hint = namesIn("expression").has(opcode.text)
      ? `; write ${opcode.text}(...) with no space`
      : (idioms.get(opcode.text) ?? didYouMean(opcode.text, names.keys()));
    return illFormed(`unknown instruction '${opcode.text}'${hint}`, opcode.at);
  }
  if (entry.key !== "call") return [entry, statement];
  const callee = operands[0]?.value;
  if (operands.length !== 1 || callee?.kind !== "callee")
    return illFormed("expected a call such as 'call i8 @f(%x)'", opcode.at);
  if (!callee.text.startsWith("llvm.")) return [entry, statement];
  const intrinsic =
    intrinsicNamed(callee.text) ??
    unsupported(`the intrinsic @${callee.text}${didYouMean(callee.text, names.keys())}`, callee.at);
  if (operands[0].annotation && statement.to) illFormed("the result's type is written twice", statement.to.at);
  return [
    intrinsic,
    { ...statement, opcode: callee, operands: callee.operands, to: operands[0].annotation ?? statement.to },
  ];
}

function readModifiers(statement: Statement, entry: Entry, { scope }: Readers): Pick<Operation, "flags" | "predicate"> {
  const flags = new Set<string>();
  const { predicates, key } = entry;
  let predicate: Name | undefined;
  for (const word of statement.modifiers) {
    const meant = word.text === "fast" ? fastMathFlags : [word.text];
    if (meant.every((flag) => entry.flags.includes(flag))) {
      for (const flag of meant) flags.add(flag);
      continue;
    }
    const known = [...entry.flags, ...(predicates ?? [])];
    if (!predicates || predicate || (!predicates.includes(word.text) && isSlip(word.text, known))) {
      illFormed(
        `'${word.text}' is no flag${predicates ? " or predicate" : ""} of ${key}${didYouMean(word.text, known)}`,
        word.at,
      );
    }
    predicate = word;
  }
  if (!predicates) return { flags: [...flags] };
  const isFixed = predicate !== undefined && predicates.includes(predicate.text);
  return { flags: [...flags], predicate: isFixed ? predicate!.text : scope.openPredicate(key, predicate, statement) };
}

/** Whether a word is more likely a mistake than a name for every predicate: `stl`, or `oeq` after `icmp`. */
function isSlip(word: string, known: readonly string[]): boolean {
  const letters = (text: string): string => [...text].sort().join("");
  if (!/^[a-z]{2,}$/.test(word)) return false;
  return nearestName(word, known) !== undefined || known.some((other) => letters(other) === letters(word));
}

function bySignature(entry: Entry, signature: Signature, statement: Statement, result: Typed, readers: Readers): Parts {
  requireCount(statement.opcode?.text ?? "a copy", signature.operands.length, statement.operands.length, statement.at);
  const operands = statement.operands.map((operand, index) => {
    const { annotation, value } = operand;
    const bare: Operand = { value, at: operand.at };
    const pattern = signature.operands[index];
    // Alive2 lets the type that follows the opcode stand for the whole instruction, also before an `i1` operand.
    const isMisplaced =
      annotation !== undefined &&
      typeName(scalarOf(annotation.type)) !== "i1" &&
      (pattern === "condition" || (pattern === "i1" && (value?.text === "true" || value?.text === "false")));
    if (isMisplaced) readers.inference.annotate(result, annotation);
    const draft = readers.expressions.operand(isMisplaced ? bare : operand);
    if (value?.kind === "register" && signature.immediates?.includes(index)) {
      illFormed(`this operand of ${entry.key} must be a constant`, draft.at);
    }
    return draft;
  });
  readers.inference.apply(signature, operands, result);
  if (entry.key.startsWith("llvm.masked.")) {
    readers.inference.require(
      operands[signature.operands.indexOf("condition")],
      openSlot(Kind.lane, { form: "vector" }),
    );
  }
  return { operands };
}

/** Whether what LLVM's verifier asks beyond a signature, as of a shuffle's mask, can be checked as it is for `.ll`. */
function isPlainLlvm({ op, type, operands }: Instruction, { signature }: Entry): boolean {
  if (op === "shufflevector") return true;
  if (!op.startsWith("llvm.") || isOpen(type) || operands.some((operand) => isOpen(operand.type))) return false;
  return (signature?.immediates ?? []).every((index) => operands[index].kind === "integer");
}

function aligned(instruction: Instruction, written: Name): Instruction {
  const align = naturalNumber(written);
  if (!Number.isInteger(Math.log2(align)) || align > 2 ** 32)
    illFormed("an alignment is a power of two, up to 2^32", written.at);
  if (["load", "store", "alloca"].includes(instruction.op)) return { ...instruction, align };
  const operandAttributes = instruction.operands.map(({ type }) =>
    scalarOf(type).kind === "pointer" ? { align } : {},
  );
  if (!instruction.op.startsWith("llvm.") || !operandAttributes.some((attributes) => attributes.align)) {
    illFormed(`${instruction.op} takes no alignment`, written.at);
  }
  return { ...instruction, operandAttributes };
}
