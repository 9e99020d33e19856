import type { Operation } from "../../ir/code";
import { illFormed } from "../../ir/position";
import { bitSize, boolean, integer, scalarOf, voidType, type Type } from "../../ir/types";
import type { Signature, TypePattern } from "../../semantics/signature";
import { sameType, shown } from "./types";

/** An operation whose result type may be left to work out. */
export type Draft = Omit<Operation, "type"> & { readonly type?: Type };

type Word = Exclude<TypePattern, readonly TypePattern[]>;

interface Demand {
  readonly text: string;
  readonly scalar?: readonly Type["kind"][];
  readonly shape?: "shared" | "scalar" | "vector";
  readonly exactly?: Type;
}

const integers: Demand = { text: "an integer or a vector of them", scalar: ["integer"], shape: "shared" };
const floats: Demand = { text: "a float or a vector of them", scalar: ["float"], shape: "shared" };
const pointers: Demand = { text: "a pointer or a vector of them", scalar: ["pointer"], shape: "shared" };
const oneInteger: Demand = { text: "an integer", scalar: ["integer"], shape: "scalar" };
const onePointer: Demand = { text: "a pointer", scalar: ["pointer"], shape: "scalar" };
const exactly = (type: Type): Demand => ({ text: shown(type), exactly: type });

const demands: Readonly<Record<Word, Demand>> = {
  int: integers,
  int2: integers,
  float: floats,
  float2: floats,
  ptr: pointers,
  ptr2: pointers,
  any: { text: "a value" },
  any2: { text: "a value" },
  scalarInt: oneInteger,
  scalarInt2: oneInteger,
  scalarPtr: onePointer,
  scalarPtr2: onePointer,
  bool: { ...integers, text: "i1 or a vector of it" },
  condition: { text: "i1 or a vector of it", scalar: ["integer"] },
  comparable: { text: "integers or pointers", scalar: ["integer", "pointer"], shape: "shared" },
  vector: { text: "a vector", shape: "vector" },
  intVector: { text: "a vector of integers", scalar: ["integer"], shape: "vector" },
  floatVector: { text: "a vector of floats", scalar: ["float"], shape: "vector" },
  element: { text: "the vector's element type" },
  i1: exactly(boolean),
  i8: exactly(integer(8)),
  i32: exactly(integer(32)),
  void: exactly(voidType),
};

/** `element` in the shape of `like`. */
export const shapedLike = (like: Type, element: Type): Type =>
  like.kind === "vector" ? { ...like, element } : element;

export function sameShape(a: Type, b: Type): boolean {
  if (a.kind !== "vector" || b.kind !== "vector") return a.kind !== "vector" && b.kind !== "vector";
  return a.length === b.length && a.scalable === b.scalable;
}

/** The types that the words of one signature stand for in one operation. */
class Bindings {
  readonly types = new Map<Word, Type>();
  private shape?: Type;

  constructor(private readonly draft: Draft) {}

  refuse(expected: string, found: Type): never {
    return illFormed(`'${this.draft.op}' needs ${expected} here, not ${shown(found)}`, this.draft.at);
  }

  bind(pattern: TypePattern, type: Type): void {
    if (typeof pattern !== "string") {
      if (type.kind !== "struct" || type.packed || type.fields.length !== pattern.length) {
        this.refuse(`a struct of ${pattern.length} fields`, type);
      }
      return pattern.forEach((field, index) => this.bind(field, type.fields[index]));
    }
    const demand = demands[pattern];
    const bound = demand.exactly ?? this.types.get(pattern);
    if (bound !== undefined) return sameType(bound, type) ? undefined : this.refuse(shown(bound), type);

    const isVector = type.kind === "vector";
    const fits =
      type.kind !== "void" &&
      (demand.scalar?.includes(scalarOf(type).kind) ?? true) &&
      demand.shape !== (isVector ? "scalar" : "vector") &&
      ((pattern !== "bool" && pattern !== "condition") || sameType(scalarOf(type), boolean));
    if (!fits) this.refuse(demand.text, type);
    if (demand.shape === "shared" && !sameShape((this.shape ??= type), type)) {
      this.refuse(`as many lanes as ${shown(this.shape)} has`, type);
    }
    this.types.set(pattern, type);
    if (demand.shape === "vector") this.bind("element", scalarOf(type));
  }

  /** The type of a result that is not written. */
  instantiate(pattern: TypePattern): Type {
    if (typeof pattern !== "string")
      return { kind: "struct", packed: false, fields: pattern.map((each) => this.instantiate(each)) };
    if (pattern === "bool") return shapedLike(this.shape!, boolean);
    return demands[pattern].exactly ?? this.types.get(pattern)!;
  }
}

export function checkOperandCount({ op, operands, at }: Draft, count: number): void {
  if (operands.length !== count) {
    illFormed(`'${op}' takes ${count} operand${count === 1 ? "" : "s"}, not ${operands.length}`, at);
  }
}

/** Checks an operation against its signature, and gives the type of its result. */
export function applySignature(draft: Draft, signature: Signature): Type {
  const { op, operands, at } = draft;
  checkOperandCount(draft, signature.operands.length);
  const bindings: Bindings = new Bindings(draft);
  operands.forEach((operand, index) => bindings.bind(signature.operands[index], operand.type));
  if (draft.type !== undefined) bindings.bind(signature.result, draft.type);
  const result = draft.type ?? bindings.instantiate(signature.result);

  const condition = bindings.types.get("condition");
  if (condition?.kind === "vector" && !sameShape(condition, bindings.types.get("any")!)) {
    bindings.refuse(`as many lanes as ${shown(condition)} has`, bindings.types.get("any")!);
  }
  for (const index of signature.immediates ?? []) {
    if (!["integer", "encoding", "zero"].includes(operands[index].kind)) {
      illFormed(`operand ${index + 1} of '${op}' must be a literal`, at);
    }
  }
  if (signature.widthMultiple && scalarSize(result) % signature.widthMultiple !== 0) {
    bindings.refuse(`a width that is a multiple of ${signature.widthMultiple}`, result);
  }
  const leastWidth = signature.leastWidth?.(operands) ?? 0;
  if (scalarSize(result) < leastWidth) bindings.refuse(`a width of at least ${leastWidth}`, result);
  if (signature.size && !sizesAgree(signature.size, operands[0].type, result)) {
    const relation = signature.size === "sameSize" ? "of the same size and kind as" : `${signature.size} than`;
    bindings.refuse(`a type ${relation} ${shown(operands[0].type)}`, result);
  }
  return result;
}

/** Zero for anything but an integer, a float or a vector of them. */
export function scalarSize(type: Type): number {
  const scalar = scalarOf(type);
  return scalar.kind === "integer" || scalar.kind === "float" ? bitSize(scalar) : 0;
}

function sizesAgree(relation: NonNullable<Signature["size"]>, from: Type, to: Type): boolean {
  if (relation === "wider") return scalarSize(to) > scalarSize(from);
  if (relation === "narrower") return scalarSize(to) < scalarSize(from);
  const lanes = (type: Type): number => (type.kind === "vector" ? type.length : 1);
  if ((from.kind === "vector" && from.scalable) !== (to.kind === "vector" && to.scalable)) return false;
  if (scalarOf(from).kind === "pointer") return sameType(scalarOf(from), scalarOf(to)) && lanes(from) === lanes(to);
  return scalarSize(from) > 0 && scalarSize(from) * lanes(from) === scalarSize(to) * lanes(to);
}
