import { limits } from "../../ir/limits";
import { illFormed, type Position } from "../../ir/position";
import type { OpenTypeInfo } from "../../ir/rule";
import { typeName, type Type } from "../../ir/types";

/** A set of kinds of scalar is a sum of these. */
export const Kind = {
  integer: 1,
  float: 2,
  pointer: 4,
  aggregate: 8,
  void: 16,
  number: 3,
  lane: 7,
  value: 15,
} as const;

interface Cell<T> {
  parent?: T;
}

interface Lanes {
  readonly length: number;
  readonly scalable: boolean;
}

/** `vector` is a vector whose length is not known yet. */
export interface Shape extends Cell<Shape> {
  form?: "scalar" | "vector" | Lanes;
}

type Members =
  | { readonly kind: "struct"; readonly fields: readonly Slot[] }
  | { readonly kind: "array"; readonly length: number; readonly element: Slot };

/** What each lane holds. An aggregate counts as the one lane of a scalar. */
export interface Element extends Cell<Element> {
  kinds: number;
  known?: Type;
  members?: Members;
  /** An integer literal or an operator has it, so it is an integer unless something says otherwise. */
  arithmetic?: boolean;
}

/** A type being inferred, as two union-find cells: a cast shares only the shape, `extractelement` only the element. */
export interface Slot {
  readonly shape: Shape;
  readonly element: Element;
}

export function find<T extends Cell<T>>(cell: T): T {
  let root = cell;
  while (root.parent) root = root.parent;
  for (let next = cell; next.parent && next.parent !== root;) {
    const { parent } = next;
    next.parent = root;
    next = parent;
  }
  return root;
}

export const scalarShape = (): Shape => ({ form: "scalar" });
export const openSlot = (kinds: number = Kind.value, shape: Shape = {}): Slot => ({ shape, element: { kinds } });
export const laneOf = (slot: Slot): Slot => ({ shape: scalarShape(), element: slot.element });
export const isVector = (slot: Slot): boolean => (find(slot.shape).form ?? "scalar") !== "scalar";
export const isFloat = (slot: Slot): boolean => find(slot.element).kinds === Kind.float;

export const aggregateSlot = (members: Members): Slot => ({
  shape: scalarShape(),
  element: { kinds: Kind.aggregate, members },
});

export function slotOf(type: Type, shape: Shape = scalarShape()): Slot {
  switch (type.kind) {
    case "vector":
      return slotOf(type.element, { form: { length: type.length, scalable: type.scalable } });
    case "array":
      return aggregateSlot({ kind: "array", length: type.length, element: slotOf(type.element) });
    case "struct":
      return aggregateSlot({ kind: "struct", fields: type.fields.map((field) => slotOf(field)) });
    default:
      return { shape, element: { kinds: Kind[type.kind as "integer" | "float" | "pointer" | "void"], known: type } };
  }
}

const membersOf = (members: Members): readonly Slot[] =>
  members.kind === "array" ? [members.element] : members.fields;
const sizeOf = (members: Members): number => (members.kind === "array" ? members.length : members.fields.length);

function shapesAgree({ form: a }: Shape, { form: b }: Shape): boolean {
  if (a === undefined || b === undefined || a === b) return true;
  if (a === "scalar" || b === "scalar") return false;
  return a === "vector" || b === "vector" || (a.length === b.length && a.scalable === b.scalable);
}

/** Makes two types equal. If they cannot be, their outermost parts are left as they were, for the message. */
export function unify(left: Slot, right: Slot, depth = 0): boolean {
  const [shape, otherShape] = [find(left.shape), find(right.shape)];
  const [element, other] = [find(left.element), find(right.element)];
  if (depth > limits.nesting || !shapesAgree(shape, otherShape)) return false;
  if (element !== other) {
    if ((element.kinds & other.kinds) === 0) return false;
    if (element.known && other.known && typeName(element.known) !== typeName(other.known)) return false;
    if (element.members && other.members) {
      if (element.members.kind !== other.members.kind || sizeOf(element.members) !== sizeOf(other.members))
        return false;
      const theirs = membersOf(other.members);
      if (!membersOf(element.members).every((member, index) => unify(member, theirs[index], depth + 1))) return false;
    }
    element.kinds &= other.kinds;
    element.known ??= other.known;
    element.members ??= other.members;
    element.arithmetic ||= other.arithmetic;
    other.parent = element;
  }
  if (shape !== otherShape) {
    if (typeof shape.form !== "object") shape.form = otherShape.form ?? shape.form;
    otherShape.parent = shape;
  }
  return true;
}

/** Whether the slot already says all that `type` would. */
export function isSettled(slot: Slot, type: Type): boolean {
  const { known, members } = find(slot.element);
  if (type.kind === "vector") return typeof find(slot.shape).form === "object" && known !== undefined;
  if (type.kind === "array") return members?.kind === "array" && isSettled(members.element, type.element);
  if (type.kind !== "struct") return known !== undefined;
  const fields = members?.kind === "struct" ? members.fields : [];
  return fields.length === type.fields.length && fields.every((field, index) => isSettled(field, type.fields[index]));
}

const kindNames = ["integer", "float", "pointer", "aggregate", "void"] as const;

/** What is known of a type, for a message: `i8`, `a float`, `a vector of integers`. */
export function describe(slot: Slot): string {
  const { form } = find(slot.shape);
  const { kinds, known, members } = find(slot.element);
  if (members) return `${members.kind === "array" ? "an array" : "a struct"} of ${sizeOf(members)}`;
  if (known && form !== "vector") {
    return typeName(typeof form === "object" ? { kind: "vector", ...form, element: known } : known);
  }
  const names = kindNames.filter((name) => kinds & Kind[name]);
  if (isVector(slot)) {
    const lanes = known ? typeName(known) : names.length > 2 ? "lanes" : names.map((name) => `${name}s`).join(" or ");
    return `a vector of ${typeof form === "object" ? `${form.length} ` : ""}${lanes}`;
  }
  if (names.length > 2) return form === "scalar" ? "a scalar" : "a value";
  if (form === "scalar") return `a scalar ${names.join(" or ")}`;
  return `${/^[ai]/.test(names[0]) ? "an" : "a"} ${names.join(" or ")}`;
}

/** Turns slots into types once inference is over, and numbers those that are still open. */
export class Resolver {
  readonly openTypes: OpenTypeInfo[] = [];
  private readonly resolved = new Map<Element, Type>();
  private depth = 0;

  /** `label` names a value of this type, and is only called for an open type that is new. */
  resolve(slot: Slot, label: () => string, at: Position): Type {
    const { form } = find(slot.shape);
    if (form === "vector") illFormed(`the type of ${label()} must be written, since it is a vector`, at);
    const root = find(slot.element);
    let element = root.known ?? this.resolved.get(root);
    if (!element) this.resolved.set(root, (element = this.resolveElement(root, label, at)));
    if (typeof form !== "object") return element;
    if (root.members) illFormed(`${label()} would be a vector of aggregates`, at);
    return { kind: "vector", ...form, element };
  }

  private resolveElement({ kinds, members, arithmetic }: Element, label: () => string, at: Position): Type {
    if (members) {
      if (++this.depth > limits.nesting) illFormed(`the type of ${label()} holds itself or is nested too deep`, at);
      const types = membersOf(members).map((member, index) =>
        this.resolve(member, () => `field ${index} of ${label()}`, at),
      );
      this.depth--;
      if (members.kind === "struct") return { kind: "struct", fields: types, packed: false };
      return { kind: "array", length: members.length, element: types[0] };
    }
    const open = (["integer", "float"] as const).filter((name) => kinds & Kind[name]);
    if (open.length === 0) {
      return kinds & Kind.pointer
        ? { kind: "pointer", space: 0 }
        : illFormed(`the type of ${label()} must be written`, at);
    }
    this.openTypes.push({ label: label(), kinds: arithmetic ? open.slice(0, 1) : open });
    return { kind: "open", index: this.openTypes.length - 1 };
  }
}
