import type { Value } from "../../ir/code";
import { integer, type Type } from "../../ir/types";
import { readInteger, readFloat } from "./literals";
import { nameOf, stringBytes } from "./names";
import { readExpression } from "./operations";
import type { Scope } from "./scope";
import type { Operand, ValueSyntax } from "./syntax";
import { readSymbol } from "./symbols";
import { pointer, readType, readValueType, sameType, shown } from "./types";

/** A register's type is taken on trust here, and checked against its definition once the body is read. */
export function readValue(scope: Scope, syntax: ValueSyntax, type: Type): Value {
  return syntax.kind === "local"
    ? { kind: "register", name: nameOf(syntax.at), type }
    : readConstant(scope, syntax, type);
}

export function readOperand(scope: Scope, { type, value }: Operand): Value {
  return readValue(scope, value, readValueType(scope.module, type));
}

export function readConstant(scope: Scope, syntax: ValueSyntax, type: Type): Value {
  const { module } = scope;
  const { at } = syntax;
  const mismatch = (what: string): never => module.illFormed(`${what} does not have the type ${shown(type)}`, at);
  switch (syntax.kind) {
    case "local":
      return module.illFormed(`${at.image} is not a constant`, at);
    case "number":
      if (type.kind === "integer") return { kind: "integer", value: readInteger(module, at, type.width), type };
      if (type.kind === "float") return { kind: "encoding", bits: readFloat(module, at, syntax.payload, type), type };
      if (type.kind !== "vector") return mismatch(at.image);
      return module.illFormed(`${at.image} is not a vector; write splat (${shown(type.element)} ${at.image})`, at);
    case "literal":
      if (at.image === "undef" || at.image === "poison") return { kind: at.image, type };
      if (at.image === "zeroinitializer") return { kind: "zero", type };
      if (at.image === "null") return type.kind === "pointer" ? { kind: "zero", type } : mismatch("null");
      if (type.kind !== "integer" || type.width !== 1) return mismatch(at.image);
      return { kind: "integer", value: at.image === "true" ? 1n : 0n, type };
    case "global": {
      const name = nameOf(at);
      const symbol = readSymbol(module.find("@", name) ?? module.illFormed(`${at.image} is not declared`, at));
      if (name.startsWith("llvm.") && symbol.kind === "function") module.illFormed("an intrinsic has no address", at);
      if (symbol.kind !== "alias") {
        scope.globals.add(name);
        return sameType(pointer(symbol.space), type) ? { kind: "global", name, type } : mismatch(at.image);
      }
      for (const reached of symbol.globals) scope.globals.add(reached);
      return sameType(symbol.value.type, type) ? symbol.value : mismatch(at.image);
    }
    case "bytes": {
      if (at.image.includes("\ufffd")) module.illFormed("this string is not UTF-8; write its bytes as \\XX", at);
      const bytes = stringBytes(at.image.slice(2, -1));
      const byte = integer(8);
      if (!sameType(type, { kind: "array", length: bytes.length, element: byte })) {
        mismatch(`a string of ${bytes.length} bytes`);
      }
      const values: Value[] = [];
      const elements = Array.from(
        bytes,
        (code) => (values[code] ??= { kind: "integer", value: BigInt(code), type: byte }),
      );
      return { kind: "aggregate", elements, type };
    }
    case "splat":
      if (type.kind !== "vector") return mismatch("a splat");
      return { kind: "splat", element: readElement(scope, syntax.elements[0], type.element), type };
    case "expression": {
      const operation = readExpression(scope, syntax.operation);
      return sameType(operation.type, type) ? { kind: "expression", operation, type } : mismatch("this expression");
    }
    default: {
      const { kind, elements } = syntax;
      const what = `this ${kind === "packed" ? "packed struct" : kind} of ${elements.length}`;
      if (type.kind === "struct" && kind === (type.packed ? "packed" : "struct")) {
        if (type.fields.length !== elements.length) mismatch(what);
        return {
          kind: "aggregate",
          elements: elements.map((each, i) => readElement(scope, each, type.fields[i])),
          type,
        };
      }
      if (!(type.kind === "array" || (type.kind === "vector" && !type.scalable))) return mismatch(what);
      if (type.kind !== kind || type.length !== elements.length) mismatch(what);
      return { kind: "aggregate", elements: elements.map((each) => readElement(scope, each, type.element)), type };
    }
  }
}

function readElement(scope: Scope, element: Operand, expected: Type): Value {
  const type = readType(scope.module, element.type);
  if (!sameType(type, expected)) {
    scope.module.illFormed(`expected an element of type ${shown(expected)}, found ${shown(type)}`, element.type.at);
  }
  return readConstant(scope, element.value, expected);
}
