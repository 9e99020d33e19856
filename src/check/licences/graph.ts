import type { Func, Operation, Value } from "../../ir/code";
import { scalarOf, typeName, type Type } from "../../ir/types";
import { essenceOf, instructionsOf } from "../../ir/walk";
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
  /** The operand of `fneg x`, or of `fsub -0.0, x` where no subnormal is flushed. */
  readonly negates?: Node;
}

/** `place` is equal for roots of the two sides that plainly stand for each other, as stores to one address do. */
export interface Root {
  readonly node: Node;
  readonly place: string;
}

const rootOf = (node: Node): Root => ({ node, place: `${node.op} ${node.args.map((arg) => !arg.format && arg.key)}` });

const commutative = new Set(["fadd", "fmul", "llvm.fma", "llvm.fmuladd"]);

/** Whether the result may not follow from the operands. */
export const isFromOutside = ({ op, operands }: Operation): boolean =>
  op === "call" || op === "phi" || op === "alloca" || operands.some(({ type }) => scalarOf(type).kind === "pointer");

/** Numbers the shapes of values, for both sides of a rule. A shape comes after those of its operands. */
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

export const has = (node: Node, flag: string): boolean => node.operation?.flags.includes(flag) ?? false;

export const nameOf = ({ value, op }: Node): string =>
  value.kind === "register" ? `%${value.name.replace(/ step .*/, "")}` : `a constant ${op}`;

/** The values of one side. */
export class Graph {
  /** The instructions that something observed depends on, and their operands, latest first. */
  readonly live: readonly Node[];
  /** What is observed or has an effect, and what is used above its definition. */
  readonly roots: Root[] = [];
  readonly byKey = new Map<number, Node>();
  private readonly named = new Map<string, Node>();
  private readonly flushes: boolean;

  constructor(
    private readonly world: World,
    readonly keys: Keys,
    func: Func,
  ) {
    const { denormal, denormalFloat32 } = func.attributes;
    this.flushes = [denormal, denormalFloat32].some(
      (mode) => mode && (mode.input !== "ieee" || mode.output !== "ieee"),
    );
    func.parameters.forEach(({ name, type, attributes }, index) => {
      const mayBeUndef = world.settings.undefInputs && !attributes.noundef;
      this.named.set(`%${name}`, this.input({ kind: "register", name, type }, `argument ${index}`, mayBeUndef));
    });
    const { roots } = this;
    const all = instructionsOf(func).map((instruction) => {
      const { result = "", type } = instruction;
      const node = this.ofOperation({ kind: "register", name: result, type }, instruction);
      this.named.set(`%${result}`, node);
      if (world.rule.observed.includes(result)) roots.push({ node, place: `%${result}` });
      else if (type.kind === "void" || isFromOutside(instruction)) roots.push(rootOf(node));
      return node;
    });
    const reached = new Set(roots.map(({ node }) => node));
    for (const node of reached) {
      // An operand may be defined further down, as in a loop.
      const later = this.named.get(node.value.kind === "register" ? `%${node.value.name}` : "");
      if (later && later !== node) roots.push(rootOf(later));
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
    const mayBeUndef = !isDefined && (isFromOutside(operation) || args.some((arg) => arg.mayBeUndef));
    const format = this.formatOf(type);
    const subtractsFromZero = op === "fsub" && args[0].bits?.every((bits) => bits === signBit(format!));
    const negates = op === "fneg" ? args[0] : subtractsFromZero && !this.flushes ? args[1] : undefined;
    return { key, op, args, value, operation, format, mayBeUndef, negates };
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
    return this.input(value, essenceOf(value), value.kind !== "integer" && value.kind !== "zero");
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
