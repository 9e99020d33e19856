import type { Func, Operation, Value } from "../../ir/code";
import { scalarOf, typeName, type Type } from "../../ir/types";
import { instructionsOf } from "../../ir/walk";
import { literalLanes } from "../../semantics/constants";
import type { World } from "../../semantics/world";
import { signBit } from "../../smt/float/arithmetic";
import type { FloatFormat } from "../../smt/float/format";

/** A value of one side, with the values that it is computed from. */
export interface Node {
  /** Equal for values that are written alike, flags aside. Two such values may still differ, as two calls do. */
  readonly key: number;
  /** An operation, `literal` for a float literal, or `input`. */
  readonly op: string;
  readonly args: readonly Node[];
  readonly value: Value;
  readonly operation?: Operation;
  /** Of a literal, for each lane or for all. */
  readonly bits?: readonly bigint[];
  /** Of a float or a vector of floats. */
  readonly format?: FloatFormat;
  readonly mayBeUndef: boolean;
}

const commutative = new Set(["fadd", "fmul", "llvm.fma", "llvm.fmuladd"]);
/** Their results do not follow from their operands. */
const fromOutside = new Set(["call", "load", "phi", "alloca"]);

/** Numbers the shapes of values, for both sides of a rule. */
export class Keys {
  private readonly numbers = new Map<string, number>();

  of(text: string): number {
    if (!this.numbers.has(text)) this.numbers.set(text, this.numbers.size);
    return this.numbers.get(text)!;
  }

  operation(op: string, args: readonly number[]): number {
    return this.of(`${op} ${commutative.has(op) && args[0] > args[1] ? [args[1], args[0], ...args.slice(2)] : args}`);
  }

  literal(format: FloatFormat, bits: readonly bigint[]): number {
    return this.of(`${format.exponent}.${format.fraction} ${new Set(bits).size === 1 ? bits[0] : bits}`);
  }
}

/** The operand of `fneg x` or of `fsub -0.0, x`. */
export function negated({ op, args, format }: Node): Node | undefined {
  if (op === "fneg") return args[0];
  return op === "fsub" && args[0].bits?.every((bits) => bits === signBit(format!)) ? args[1] : undefined;
}

export const has = (node: Node, flag: string): boolean => node.operation?.flags.includes(flag) ?? false;

export const nameOf = ({ value, op }: Node): string =>
  value.kind === "register" ? `%${value.name.replace(/ step .*/, "")}` : `a constant ${op}`;

/** The values of one side. */
export class Graph {
  /** The instructions that something observed depends on, and their operands, latest first. */
  readonly live: readonly Node[];
  readonly byKey = new Map<number, Node>();
  private readonly named = new Map<string, Node>();

  constructor(
    private readonly world: World,
    readonly keys: Keys,
    func: Func,
  ) {
    func.parameters.forEach(({ name, type, attributes }, index) => {
      const mayBeUndef = world.settings.undefInputs && !attributes.noundef;
      this.named.set(`%${name}`, this.input({ kind: "register", name, type }, `argument ${index}`, mayBeUndef));
    });
    const roots: Node[] = [];
    const all = instructionsOf(func).map((instruction) => {
      const { result = "", type, op } = instruction;
      const node = this.ofOperation({ kind: "register", name: result, type }, instruction);
      this.named.set(`%${result}`, node);
      if (type.kind === "void" || fromOutside.has(op) || world.rule.observed.includes(result)) roots.push(node);
      return node;
    });
    const reached = new Set(roots);
    for (const node of reached) {
      // An operand may be defined further down, as in a loop.
      const later = this.named.get(node.value.kind === "register" ? `%${node.value.name}` : "");
      for (const next of later ? [later, ...node.args] : node.args) reached.add(next);
    }
    this.live = [...new Set([...all.reverse().filter((node) => reached.has(node)), ...reached])];
    for (const node of this.live) this.byKey.set(node.key, node);
  }

  private formatOf(type: Type): FloatFormat | undefined {
    const scalar = scalarOf(this.world.resolve(type));
    return scalar.kind === "float" ? scalar.format : undefined;
  }

  private input(value: Value, text: string, mayBeUndef: boolean): Node {
    return { key: this.keys.of(text), op: "input", args: [], value, format: this.formatOf(value.type), mayBeUndef };
  }

  private ofOperation(value: Value, operation: Operation): Node {
    const { op, predicate = "", indices = "", call, resultAttributes } = operation;
    const args = operation.operands.map((operand) => this.ofValue(operand));
    if (op === "copy") return args[0];
    const type = this.world.resolve(value.type);
    const isUniform = args.every((arg) => typeName(this.world.resolve(arg.value.type)) === typeName(type));
    const callee = op === "call" && call!.callee.kind === "global" ? call!.callee.name : "";
    const shape = `${op}${predicate}${indices}${callee}${isUniform ? "" : typeName(type)}`;
    const key = this.keys.operation(
      shape,
      args.map((arg) => arg.key),
    );
    const isDefined = op === "freeze" || resultAttributes?.noundef;
    const mayBeUndef = !isDefined && (fromOutside.has(op) || args.some((arg) => arg.mayBeUndef));
    return { key, op, args, value, operation, format: this.formatOf(type), mayBeUndef };
  }

  private ofValue(value: Value): Node {
    if (value.kind === "expression") return this.ofOperation(value, value.operation);
    if (value.kind === "register") return this.named.get(`%${value.name}`) ?? this.input(value, `%${value.name}`, true);
    if (value.kind === "symbol") {
      if (!this.named.has(value.name)) this.named.set(value.name, this.input(value, `symbol ${value.name}`, false));
      return this.named.get(value.name)!;
    }
    const format = this.formatOf(value.type);
    const bits = format && this.bitsOf(value);
    if (bits)
      return { key: this.keys.literal(format, bits), op: "literal", args: [], value, bits, format, mayBeUndef: false };
    const text = JSON.stringify(value, (field, part) =>
      field === "at" ? undefined : typeof part === "bigint" ? `${part}` : part,
    );
    return this.input(value, text, value.kind !== "integer" && value.kind !== "zero");
  }

  private bitsOf(value: Value): bigint[] | undefined {
    if (value.kind === "zero") return [0n];
    if (value.kind === "splat") return this.bitsOf(value.element);
    if (value.kind === "aggregate") {
      const lanes = value.elements.flatMap((element) => this.bitsOf(element) ?? []);
      return lanes.length === value.elements.length ? lanes : undefined;
    }
    if (value.kind !== "integer" && value.kind !== "float" && value.kind !== "encoding") return undefined;
    return [literalLanes(this.world, value, scalarOf(this.world.resolve(value.type)))[0].bits.value];
  }
}
