import { limits } from "../../ir/limits";
import { float, floatFormats, integer, typeName, voidType, type FloatName, type Type } from "../../ir/types";
import type { Entity } from "./entities";
import { readOnce, type Module } from "./module";
import { encodeName, nameOf } from "./names";
import { parse } from "./parse";
import type { Source, Spelling } from "./source";
import type { TypeSyntax } from "./syntax";

const widestInteger = 2 ** 23;
/** Named structs can double a type's size with each line, so its parts are counted. */
const mostParts = 2 ** 17;

export const pointer = (space: number): Type => ({ kind: "pointer", space });

const typesByWord = new Map<string, Type>();
const structNames = new WeakMap<Type, string>();
let depth = 0;

/** As LLVM compares them: a named struct is unlike any other struct. */
export function sameType(a: Type, b: Type): boolean {
  if (a === b) return true;
  if (a.kind === "vector" && b.kind === "vector") {
    return a.length === b.length && a.scalable === b.scalable && sameType(a.element, b.element);
  }
  if (a.kind === "array" && b.kind === "array") return a.length === b.length && sameType(a.element, b.element);
  if (a.kind === "struct" && b.kind === "struct") {
    if (structNames.has(a) || structNames.has(b)) return false;
    return a.packed === b.packed && sameTypes(a.fields, b.fields);
  }
  return a.kind === b.kind && typeName(a) === typeName(b);
}

export function sameTypes(a: readonly Type[], b: readonly Type[]): boolean {
  return a.length === b.length && a.every((type, index) => sameType(type, b[index]));
}

/** For messages: a named struct goes by its name. */
export const shown = (type: Type): string => structNames.get(type) ?? typeName(type);

export function readCount(source: Source, token: Spelling, most = 2 ** 64): number {
  if (!/^\d+$/.test(token.image) || Number(token.image) > most) {
    source.illFormed(`expected a whole number up to ${BigInt(most)}, found '${token.image}'`, token);
  }
  if (!Number.isSafeInteger(Number(token.image))) source.unsupported(`a size of ${token.image}`, token);
  return Number(token.image);
}

export function readAddressSpace(source: Source, token: Spelling): number {
  if (token.image[0] === '"') source.unsupported("an address space given by name", token);
  return readCount(source, token, 2 ** 24 - 1);
}

function typeOfWord(source: Source, at: Spelling): Type {
  const word = at.image;
  if (word === "void") return voidType;
  if (word === "ptr") return pointer(0);
  if (word in floatFormats) return float(word as FloatName);
  if (word[0] !== "i") return { kind: "opaque", name: word };
  const width = Number(word.slice(1));
  if (width < 1 || width > widestInteger) source.illFormed(`an integer has 1 to ${widestInteger} bits`, at);
  return integer(width);
}

export const readNamedType = readOnce((entity, module): Type => {
  const syntax = parse("typeDefinition", entity);
  if (syntax === undefined) return { kind: "opaque", name: `%${encodeName(entity.name)}` };
  const type = readType(module, syntax);
  if (syntax.kind === "struct") structNames.set(type, `%${entity.name}`);
  return type;
});

/** Any valid type, modelled or not. */
export function readType(module: Module, syntax: TypeSyntax): Type {
  const { at } = syntax;
  switch (syntax.kind) {
    case "word": {
      let type = typesByWord.get(at.image);
      if (type === undefined) typesByWord.set(at.image, (type = typeOfWord(module, at)));
      return type;
    }
    case "named":
      return readNamedType(definitionOf(module, at));
    case "target":
      return { kind: "opaque", name: "a target extension type" };
    case "function":
      for (const part of [syntax.result, ...syntax.parameters.map(({ type }) => type)]) readNested(module, part);
      return { kind: "opaque", name: "a function type" };
    case "pointer": {
      const base = syntax.base.kind === "word" ? syntax.base.at.image : "";
      if (syntax.starred ? ["ptr", "void", "label", "metadata"].includes(base) : base !== "ptr") {
        module.illFormed("write this pointer type as 'ptr' or 'ptr addrspace(N)'", syntax.base.at);
      }
      // A named struct may point to itself, so it only has to exist.
      if (syntax.base.kind === "named") definitionOf(module, syntax.base.at);
      else readNested(module, syntax.base);
      return pointer(syntax.space === undefined ? 0 : readAddressSpace(module, syntax.space));
    }
    case "struct": {
      const fields = syntax.fields.map((field) => readPart(module, field));
      return withinLimits(module, { kind: "struct", fields, packed: syntax.packed }, at);
    }
    case "array": {
      if (syntax.scalable) module.illFormed("only a vector can be scalable", at);
      const element = readPart(module, syntax.element);
      return withinLimits(module, { kind: "array", length: readCount(module, syntax.length), element }, at);
    }
    case "vector": {
      const [length, element] = [readCount(module, syntax.length, 2 ** 32 - 1), readPart(module, syntax.element)];
      if (length === 0) module.illFormed("a vector needs at least one lane", at);
      if (["vector", "array", "struct"].includes(element.kind)) {
        module.illFormed(`a vector's lanes are integers, floats or pointers, not ${shown(element)}`, syntax.element.at);
      }
      return { kind: "vector", length, scalable: syntax.scalable, element };
    }
  }
}

function definitionOf(module: Module, at: Spelling): Entity {
  return module.find("%", nameOf(at)) ?? module.illFormed(`unknown type ${at.image}`, at);
}

function readPart(module: Module, syntax: TypeSyntax): Type {
  if (syntax.kind === "function" || (syntax.kind === "word" && /^(void|label|metadata)$/.test(syntax.at.image))) {
    module.illFormed("this type cannot be part of another", syntax.at);
  }
  return readNested(module, syntax);
}

function readNested(module: Module, syntax: TypeSyntax): Type {
  if (depth >= limits.nesting) module.illFormed(`nesting is past the limit of ${limits.nesting}`, syntax.at);
  depth++;
  try {
    return readType(module, syntax);
  } finally {
    depth--;
  }
}

interface Measures {
  readonly parts: number;
  readonly depth: number;
  readonly scalars: number;
  /** A part that is not modelled, if there is one. */
  readonly unmodelled?: string;
}

const measuresOfAggregates = new WeakMap<Type, Measures>();
const plainScalar: Measures = { parts: 1, depth: 0, scalars: 1 };

function measure(type: Type): Measures {
  if (type.kind === "opaque") return { ...plainScalar, unmodelled: type.name };
  if (type.kind === "integer" && type.width > limits.integerWidth) {
    return { ...plainScalar, unmodelled: `an integer wider than the limit of ${limits.integerWidth} bits` };
  }
  if (type.kind === "vector") return { ...measure(type.element), scalars: type.length };
  if (type.kind !== "array" && type.kind !== "struct") return plainScalar;
  let measures = measuresOfAggregates.get(type);
  if (measures === undefined) {
    const inner = (type.kind === "array" ? [type.element] : type.fields).map(measure);
    const scalars = inner.reduce((sum, part) => sum + part.scalars, 0);
    measures = {
      parts: inner.reduce((sum, part) => sum + part.parts, 1),
      depth: inner.reduce((deepest, part) => Math.max(deepest, part.depth + 1), 1),
      // An empty element counts too, since a value of the array holds one for each place.
      scalars: type.kind === "array" ? type.length * Math.max(scalars, 1) : scalars,
      unmodelled: inner.find((part) => part.unmodelled)?.unmodelled,
    };
    measuresOfAggregates.set(type, measures);
  }
  return measures;
}

function withinLimits(source: Source, type: Type, at: Spelling): Type {
  const measures = measure(type);
  if (measures.depth > limits.nesting) source.illFormed(`nesting is past the limit of ${limits.nesting}`, at);
  if (measures.parts > mostParts) source.unsupported(`a type with more than ${mostParts} parts`, at);
  return type;
}

/** The type of something in memory, which may be as large as it likes. */
export function readSizedType(module: Module, syntax: TypeSyntax): Type {
  const type = readType(module, syntax);
  if (type.kind === "void" || syntax.kind === "function") module.illFormed(`${shown(type)} has no size`, syntax.at);
  const { unmodelled } = measure(type);
  if (unmodelled !== undefined) module.unsupported(unmodelled, syntax.at);
  return type;
}

/** The type of a value, or `void`. */
export function readResultType(module: Module, syntax: TypeSyntax): Type {
  const type = readType(module, syntax);
  const { unmodelled, scalars } = measure(type);
  if (syntax.kind === "function") module.illFormed("a value cannot have a function type", syntax.at);
  if (unmodelled !== undefined) module.unsupported(unmodelled, syntax.at);
  if (scalars > limits.lanes) module.unsupported(`a value with more than ${limits.lanes} lanes`, syntax.at);
  return type;
}

export function readValueType(module: Module, syntax: TypeSyntax): Type {
  const type = readResultType(module, syntax);
  return type.kind === "void" ? module.illFormed("a value cannot have the type void", syntax.at) : type;
}
