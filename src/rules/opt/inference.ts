import { illFormed, unsupported, type Position } from "../../ir/position";
import type { TypeConstraint } from "../../ir/rule";
import { bitSize, boolean, integer, scalarOf, typeName, voidType, type Type } from "../../ir/types";
import type { Signature, TypePattern } from "../../semantics/signature";
import { aggregateSlot, describe, find, isSettled, isVector, Kind, openSlot, Resolver } from "./slots";
import { scalarShape, slotOf, unify, type Shape, type Slot } from "./slots";
import type { Annotation } from "./syntax";

/** Something that has a type, with what a message needs to point at it. */
export interface Typed {
  readonly slot: Slot;
  readonly label: () => string;
  readonly at: Position;
}

interface Cast {
  readonly size: NonNullable<Signature["size"]>;
  readonly from: Typed;
  readonly to: Typed;
}

/** Gathers what one rule says of its types, and then solves for them. */
export class Inference {
  private readonly implied: { readonly annotation: Annotation; readonly openShape?: Shape }[] = [];
  readonly resolver = new Resolver();
  /** Each returns false while it does not know enough. */
  private steps: { readonly run: () => boolean; readonly waitsFor: Typed }[] = [];
  private readonly selects: { readonly condition: Typed; readonly result: Slot }[] = [];
  private readonly casts: Cast[] = [];
  private readonly exponents: Slot[] = [];

  require(value: Typed, expected: Slot): void {
    if (unify(value.slot, expected)) return;
    illFormed(`${value.label()} is ${describe(value.slot)}, but ${describe(expected)} is needed here`, value.at);
  }

  annotate(value: Typed, annotation: Annotation | undefined): void {
    if (!annotation) return;
    this.defer(value, () => {
      const shape = find(value.slot.shape);
      if (isSettled(value.slot, annotation.type))
        this.implied.push({ annotation, openShape: shape.form ? undefined : shape });
      if (unify(value.slot, slotOf(annotation.type))) return true;
      const [written, inferred] = [typeName(annotation.type), describe(value.slot)];
      return illFormed(
        `${value.label()} is written as ${written}, but the rest of the rule makes it ${inferred}`,
        annotation.at,
      );
    });
  }

  /** Runs `run` after the types written so far are applied, and again until it succeeds. */
  defer(waitsFor: Typed, run: () => boolean): void {
    this.steps.push({ run, waitsFor });
  }

  /** `intKinds` widens what the signature calls `int`, for operators that serve floats too. */
  apply(signature: Signature, operands: readonly Typed[], result: Typed, intKinds: number = Kind.integer): void {
    const slots = new Map<string, Slot>();
    const shape: Shape = {};
    const element = { kinds: Kind.lane };
    const vector: Shape = { form: "vector" };
    const create = (word: string): Slot => {
      switch (word.endsWith("2") ? word.slice(0, -1) : word) {
        case "int":
          return openSlot(intKinds, shape);
        case "float":
          return openSlot(Kind.float, shape);
        case "ptr":
          return openSlot(Kind.pointer, shape);
        case "comparable":
          return openSlot(Kind.integer | Kind.pointer, shape);
        case "bool":
          return slotOf(boolean, shape);
        case "condition":
          return slotOf(boolean, {});
        case "any":
          return openSlot();
        case "scalarInt":
          return openSlot(Kind.integer, scalarShape());
        case "scalarPtr":
          return openSlot(Kind.pointer, scalarShape());
        case "element":
          return { shape: scalarShape(), element };
        case "vector":
        case "intVector":
        case "floatVector": {
          const slot = { shape: vector, element };
          if (word !== "vector") unify(slot, openSlot(word === "intVector" ? Kind.integer : Kind.float));
          return slot;
        }
        default:
          return slotOf(word === "void" ? voidType : integer(Number(word.slice(1))));
      }
    };
    const slotFor = (pattern: TypePattern): Slot => {
      if (typeof pattern !== "string") return aggregateSlot({ kind: "struct", fields: pattern.map(slotFor) });
      let slot = slots.get(pattern);
      if (!slot) slots.set(pattern, (slot = create(pattern)));
      return slot;
    };
    signature.operands.forEach((pattern, index) => {
      this.require(operands[index], slotFor(pattern));
      if (pattern === "condition") this.selects.push({ condition: operands[index], result: result.slot });
    });
    if (typeof signature.result !== "string" && signature.result.includes("int") && !slots.has("int")) {
      this.exponents.push(slotFor("int"));
    }
    this.require(result, slotFor(signature.result));
    if (!signature.size) return;
    this.casts.push({ size: signature.size, from: operands[0], to: result });
    for (const side of [operands[0], result]) this.require(side, openSlot(Kind.lane));
  }

  solve(): void {
    while (this.steps.length > 0) {
      const waiting = this.steps.filter((step) => !step.run());
      if (waiting.length === this.steps.length) {
        illFormed(`the type of ${waiting[0].waitsFor.label()} must be written`, waiting[0].waitsFor.at);
      }
      this.steps = waiting;
    }
    // The integer beside a float in a struct, as from `frexp`, is C's `int` unless it is named.
    for (const slot of this.exponents) unify(slot, slotOf(integer(32), {}));
    this.solveConditions();
  }

  /** A condition that nothing else shapes has a lane for each lane that it selects. */
  private solveConditions(): void {
    const tie = ({ condition, result }: Inference["selects"][number]): void =>
      this.require(condition, { shape: result.shape, element: condition.slot.element });
    const tied = new Set<unknown>();
    for (let before = -1; before < tied.size;) {
      before = tied.size;
      for (const select of this.selects) {
        if (tied.has(select) || !isVector(select.condition.slot)) continue;
        tie(select);
        tied.add(select);
      }
    }
    for (const { condition, result } of this.selects)
      if (!isVector(result)) find(condition.slot.shape).form ??= "scalar";
    for (const select of this.selects) if (find(select.condition.slot.shape).form !== "scalar") tie(select);
  }

  /** The written types that the rest of the rule, and the written types before them, already imply. */
  redundant(): Annotation[] {
    // An open shape becomes a scalar, except in the condition of a `select` of vectors.
    const ofVectors = this.selects.filter(({ result }) => isVector(result));
    const conditions = new Set(ofVectors.map(({ condition }) => find(condition.slot.shape)));
    return this.implied
      .filter(({ openShape }) => !openShape || !conditions.has(find(openShape)))
      .map(({ annotation }) => annotation);
  }

  typeOf({ slot, label, at }: Typed): Type {
    return this.resolver.resolve(slot, label, at);
  }

  /** What the casts ask of open types. A cast between known types is checked here. */
  constraints(): TypeConstraint[] {
    const constraints = new Map<string, TypeConstraint>();
    for (const cast of this.casts) {
      const constraint = constraintOf(cast, this.typeOf(cast.from), this.typeOf(cast.to));
      if (!constraint) continue;
      constraints.set(`${typeName(constraint.left)} ${constraint.relation} ${typeName(constraint.right)}`, constraint);
    }
    return [...constraints.values()];
  }
}

const sizeOf = (type: Type): number | undefined =>
  type.kind === "integer" || type.kind === "float" ? bitSize(type) : undefined;

function constraintOf(cast: Cast, from: Type, to: Type): TypeConstraint | undefined {
  const refuse = (): never => {
    const needed = cast.size === "sameSize" ? "of the same size as" : `${cast.size} than`;
    const types =
      typeName(from) === typeName(to)
        ? "both have one type"
        : `they are ${describe(cast.to.slot)} and ${describe(cast.from.slot)}`;
    return illFormed(`${cast.to.label()} must be ${needed} ${cast.from.label()}, but ${types}`, cast.to.at);
  };
  if (cast.size === "sameSize") return sameSize(from, to, refuse, cast.to.at);
  const [left, right] = (cast.size === "wider" ? [from, to] : [to, from]).map(scalarOf);
  const [low, high] = [sizeOf(left), sizeOf(right)];
  if (typeName(left) === typeName(right)) refuse();
  if (low === undefined || high === undefined) return { relation: "narrower", left, right };
  return low < high ? undefined : refuse();
}

function sameSize(from: Type, to: Type, refuse: () => never, at: Position): TypeConstraint | undefined {
  const [left, right] = [scalarOf(from), scalarOf(to)];
  const [leftLanes, rightLanes] = [from, to].map((type) => (type.kind === "vector" ? type.length : 1));
  const [leftSize, rightSize] = [sizeOf(left), sizeOf(right)];
  if ((from.kind === "vector" && from.scalable) !== (to.kind === "vector" && to.scalable)) refuse();
  if (left.kind === "pointer" || right.kind === "pointer") {
    return typeName(left) === typeName(right) && leftLanes === rightLanes ? undefined : refuse();
  }
  if (leftSize === undefined && rightSize !== undefined) return sameSize(to, from, refuse, at);
  if (leftSize === undefined) {
    if (leftLanes !== rightLanes) unsupported("a cast that changes the number of lanes, with both types open", at);
    return typeName(left) === typeName(right) ? undefined : { relation: "sameSize", left, right };
  }
  const laneSize = (leftSize * leftLanes) / rightLanes;
  if (rightSize !== undefined) return rightSize === laneSize ? undefined : refuse();
  return Number.isInteger(laneSize) ? { relation: "sameSize", left: integer(laneSize), right } : refuse();
}
