import type { FloatLiteral, Instruction, Operation, Value } from "../../ir/code";
import { floatFormats, resolveType, scalarOf, typeName, type FloatType, type Type, type Typing } from "../../ir/types";
import { floatLiteralBits } from "../../semantics/constants";
import { instructions } from "../../semantics/instructions";
import { fastMathFlags, type TypePattern } from "../../semantics/signature";
import { widthOf } from "../../smt/float/format";
import { convertExactly, hexText } from "../float-bits";
import { encodeName } from "./names";
import { printFunctionAttributes, printMetadata, printValueAttributes, spaced } from "./print-attributes";

/** An operand as LLVM spells it, without its type. */
export function printValue(value: Value, typing: Typing = []): string {
  const type = resolveType(value.type, typing);
  const typed = (each: Value): string => printOperand(each, typing);
  switch (value.kind) {
    case "register":
      return `%${encodeName(value.name)}`;
    case "global":
      return `@${encodeName(value.name)}`;
    case "symbol":
      return value.name;
    case "undef":
    case "poison":
      return value.kind;
    case "zero":
      return type.kind === "pointer" ? "null" : "zeroinitializer";
    case "splat":
      return `splat (${typed(value.element)})`;
    case "aggregate": {
      const elements = value.elements.map(typed).join(", ");
      if (type.kind !== "struct") return type.kind === "vector" ? `<${elements}>` : `[${elements}]`;
      return type.packed ? `<{ ${elements} }>` : `{ ${elements} }`;
    }
    case "expression":
      return printExpression(value.operation, typing);
    default:
      return type.kind === "vector" ? `splat (${typed({ ...value, type: type.element })})` : printScalar(value, type);
  }
}

function printOperand(value: Value, typing: Typing = []): string {
  return `${typeName(resolveType(value.type, typing))} ${printValue(value, typing)}`;
}

function printScalar(value: Value & { kind: "integer" | "float" | "encoding" }, type: Type): string {
  if (type.kind === "float") {
    if (value.kind === "encoding") return printFloat(value.bits, type);
    const literal: FloatLiteral =
      value.kind === "float"
        ? value.literal
        : { negative: value.value < 0n, numerator: value.value < 0n ? -value.value : value.value, denominator: 1n };
    return printFloat(floatLiteralBits(literal, type.format), type);
  }
  if (value.kind !== "integer") return "<float>";
  if (type.kind !== "integer") return String(value.value);
  const signed = BigInt.asIntN(type.width, value.value);
  return String(type.width === 1 ? signed !== 0n : signed);
}

/** A short decimal where LLVM 22 reads it back exactly, and otherwise the bits. */
function printFloat(bits: bigint, type: FloatType): string {
  if (widthOf(type.format) > 64) return hexText(bits, type);
  const double = convertExactly(bits, type.format, floatFormats.double)!;
  const number = new Float64Array(BigUint64Array.of(double).buffer)[0];
  const decimal = Object.is(number, -0) ? "-0" : String(number);
  if (Number.isFinite(number) && decimal.length <= 10) return decimal.replace(/^(-?\d+)(?=e|$)/, "$1.0");
  return type.name === "float" ? hexText(double, { name: "double", format: floatFormats.double }) : hexText(bits, type);
}

export function printFlags({ flags }: Operation): string {
  if (!fastMathFlags.every((flag) => flags.includes(flag))) return flags.join(" ");
  return spaced(...flags.filter((flag) => !(fastMathFlags as readonly string[]).includes(flag)), "fast");
}

function printExpression(operation: Operation, typing: Typing): string {
  const { op, elementType, predicate } = operation;
  const { syntax } = instructions[op];
  const operands = operation.operands.map((operand) => printOperand(operand, typing));
  if (elementType) operands.unshift(typeName(resolveType(elementType, typing)));
  if (syntax === "function") return `${op}(${operands.join(", ")})`;
  const destination = syntax === "cast" ? ` to ${typeName(resolveType(operation.type, typing))}` : "";
  return `${spaced(op, printFlags(operation), predicate)} (${operands.join(", ")}${destination})`;
}

/** One line of LLVM IR. What only an `.opt` rule can say, such as `C1` or `log2(C)`, is left as it is. */
export function printInstruction(instruction: Instruction, typing: Typing = []): string {
  const { op, result, align, resultAttributes } = instruction;
  const type = resolveType(instruction.type, typing);
  const isCall = op === "call" || intrinsicOf(op) !== undefined;
  const parts = [
    isCall ? printCall(instruction, typing) : spaced(op, printFlags(instruction), printRest(instruction, typing)),
  ];
  if (align !== undefined) parts.push(`align ${align}`);
  if (op === "alloca" && type.kind === "pointer" && type.space !== 0) parts.push(`addrspace(${type.space})`);
  const text = [...parts, ...printMetadata(resultAttributes, type, isCall)].join(", ");
  return result === undefined ? text : `%${encodeName(result)} = ${text}`;
}

/** What follows the opcode and its flags. */
function printRest(operation: Operation, typing: Typing): string {
  const { op, operands, labels = [], indices = [], predicate } = operation;
  const type = typeName(resolveType(operation.elementType ?? operation.type, typing));
  const typed = operands.map((operand) => printOperand(operand, typing));
  const blocks = labels.map((label) => `%${encodeName(label)}`);
  const destinations = blocks.map((block) => `label ${block}`);
  switch (op) {
    case "phi":
      return `${type} ${operands.map((operand, i) => `[ ${printValue(operand, typing)}, ${blocks[i]} ]`).join(", ")}`;
    case "switch": {
      const [head, ...cases] = typed.map((operand, i) => `${operand}, ${destinations[i]}`);
      return spaced(head, "[", cases.join(" "), "]");
    }
    case "ret":
      return typed[0] ?? "void";
    case "load":
    case "alloca":
    case "getelementptr":
      return [type, ...typed].join(", ");
  }
  const { syntax } = instructions[op];
  if (syntax === "cast") return `${typed[0]} to ${type}`;
  if (syntax !== "operator" && syntax !== "compare") return [...typed, ...destinations, ...indices].join(", ");
  return spaced(predicate, [typed[0], ...operands.slice(1).map((operand) => printValue(operand, typing))].join(", "));
}

export function intrinsicOf(op: string): string | undefined {
  const { syntax, llvmName } = instructions[op];
  return llvmName ?? (syntax === "intrinsic" ? op : undefined);
}

function mangle(type: Type): string {
  if (type.kind === "vector") return `${type.scalable ? "nx" : ""}v${type.length}${mangle(type.element)}`;
  if (type.kind === "pointer") return `p${type.space}`;
  if (type.kind !== "float") return typeName(type);
  return type.name === "bfloat" ? "bf16" : type.name === "x86_fp80" ? "f80" : `f${widthOf(type.format)}`;
}

/** The callee. An intrinsic gets a suffix for each type that its signature leaves open. */
export function printCallee(operation: Operation, typing: Typing = []): string {
  const name = intrinsicOf(operation.op);
  if (name === undefined) return printValue(operation.call!.callee, typing);
  const signature = instructions[operation.op].signature!;
  const suffixes = new Map<TypePattern, string>();
  const add = (pattern: TypePattern, type: Type): void => {
    if (typeof pattern !== "string")
      pattern.forEach((field, i) => type.kind === "struct" && add(field, type.fields[i]));
    else if (!/^(?:bool|condition|element|void|i\d+)$/.test(pattern)) suffixes.set(pattern, `.${mangle(type)}`);
  };
  add(signature.result, resolveType(operation.type, typing));
  operation.operands.forEach(
    ({ type }, i) => signature.immediates?.includes(i) || add(signature.operands[i], resolveType(type, typing)),
  );
  return `@${name}${[...suffixes.values()].join("")}`;
}

/** The types of a callee's parameters, in parentheses. */
export function printParameterTypes({ operands, call }: Operation, typing: Typing = []): string {
  const types = operands.slice(0, call?.fixedArguments).map(({ type }) => typeName(resolveType(type, typing)));
  return `(${(call?.fixedArguments === undefined ? types : [...types, "..."]).join(", ")})`;
}

function printCall(operation: Operation, typing: Typing): string {
  const { call, operands, operandAttributes, bundles = [] } = operation;
  const type = resolveType(operation.type, typing);
  const list = operands.map((operand, i) => {
    const operandType = resolveType(operand.type, typing);
    return spaced(
      typeName(operandType),
      printValueAttributes(operandAttributes?.[i], operandType),
      printValue(operand, typing),
    );
  });
  const bundled = bundles.map(
    ({ tag, operands }) => `"${tag}"(${operands.map((each) => printOperand(each, typing)).join(", ")})`,
  );
  const callee = call && scalarOf(call.callee.type);
  return spaced(
    call?.notail ? "notail" : call?.tail,
    "call",
    printFlags(operation),
    call?.attributes.convention,
    printValueAttributes(operation.resultAttributes, type),
    callee?.kind === "pointer" && callee.space !== 0 && `addrspace(${callee.space})`,
    typeName(type),
    call?.fixedArguments !== undefined && printParameterTypes(operation, typing),
    `${printCallee(operation, typing)}(${list.join(", ")})`,
    call && printFunctionAttributes(call.attributes),
    bundled.length > 0 && `[ ${bundled.join(", ")} ]`,
  );
}
