import { widthOf, type FloatFormat } from "../smt/float/format";

export const floatFormats = {
  half: { exponent: 5, fraction: 10 },
  bfloat: { exponent: 8, fraction: 7 },
  float: { exponent: 8, fraction: 23 },
  double: { exponent: 11, fraction: 52 },
  /** Held without its explicit integer bit, so only the canonical encodings exist. */
  x86_fp80: { exponent: 15, fraction: 63 },
  fp128: { exponent: 15, fraction: 112 },
} as const satisfies Record<string, FloatFormat>;
export type FloatName = keyof typeof floatFormats;

export interface IntegerType {
  readonly kind: "integer";
  readonly width: number;
}
export interface FloatType {
  readonly kind: "float";
  readonly name: string;
  readonly format: FloatFormat;
}
export interface PointerType {
  readonly kind: "pointer";
  readonly space: number;
}
export interface VectorType {
  readonly kind: "vector";
  /** A scalable vector has `vscale` times as many lanes. */
  readonly length: number;
  readonly scalable: boolean;
  readonly element: Type;
}
export interface ArrayType {
  readonly kind: "array";
  readonly length: number;
  readonly element: Type;
}
export interface StructType {
  readonly kind: "struct";
  readonly fields: readonly Type[];
  readonly packed: boolean;
}
/** A valid type that is not modelled, such as `token`, `metadata`, `ppc_fp128` or an opaque struct. */
export interface OpaqueType {
  readonly kind: "opaque";
  readonly name: string;
}
/** A scalar type that a rule leaves open. It stands for `typing[index]`. */
export interface OpenType {
  readonly kind: "open";
  readonly index: number;
}

export type Type =
  | IntegerType
  | FloatType
  | PointerType
  | VectorType
  | ArrayType
  | StructType
  | OpaqueType
  | OpenType
  | { readonly kind: "void" };

/** A type for each of a rule's open types. */
export type Typing = readonly Type[];

export const integer = (width: number): IntegerType => ({ kind: "integer", width });
export const float = (name: FloatName): FloatType => ({ kind: "float", name, format: floatFormats[name] });
export const boolean = integer(1);
export const voidType: Type = { kind: "void" };

export const scalarOf = (type: Type): Type => (type.kind === "vector" ? type.element : type);

/** Whether the type is open, or holds one that is. */
export const isOpen = (type: Type): boolean =>
  type.kind === "open" ||
  ("element" in type && isOpen(type.element)) ||
  (type.kind === "struct" && type.fields.some(isOpen));

export function isScalable(type: Type): boolean {
  if (type.kind === "struct") return type.fields.some(isScalable);
  return type.kind === "array" ? isScalable(type.element) : type.kind === "vector" && type.scalable;
}

/** The size of an integer or float as LLVM counts it. */
export function bitSize(type: IntegerType | FloatType): number {
  if (type.kind === "integer") return type.width;
  return type.name === "x86_fp80" ? 80 : widthOf(type.format);
}

export function resolveType(type: Type, typing: Typing): Type {
  if (typing.length === 0) return type;
  if (type.kind === "open") return typing[type.index];
  if (type.kind === "vector" || type.kind === "array") return { ...type, element: resolveType(type.element, typing) };
  if (type.kind === "struct") return { ...type, fields: type.fields.map((field) => resolveType(field, typing)) };
  return type;
}

/** The type as LLVM spells it. Equal types have equal names. */
export function typeName(type: Type): string {
  switch (type.kind) {
    case "integer":
      return `i${type.width}`;
    case "float":
    case "opaque":
      return type.name;
    case "pointer":
      return type.space === 0 ? "ptr" : `ptr addrspace(${type.space})`;
    case "vector":
      return `<${type.scalable ? "vscale x " : ""}${type.length} x ${typeName(type.element)}>`;
    case "array":
      return `[${type.length} x ${typeName(type.element)}]`;
    case "struct": {
      const body = type.fields.length === 0 ? "{}" : `{ ${type.fields.map(typeName).join(", ")} }`;
      return type.packed ? `<${body}>` : body;
    }
    case "open":
      return `T${type.index + 1}`;
    case "void":
      return "void";
  }
}
