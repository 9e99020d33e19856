import type { Operation, Value } from "../../ir/code";
import { limits } from "../../ir/limits";
import { illFormed, type Position } from "../../ir/position";
import { scalarOf, typeName, type Type } from "../../ir/types";
import type { Signature } from "../../semantics/signature";
import { didYouMean } from "../nearest";
import { sizeInRules } from "../type-demands";
import type { Inference, Typed } from "./inference";
import { numberLiteral, wordLiteral, type Literal } from "./literals";
import { tooDeep } from "./parser";
import type { Scope } from "./scope";
import { aggregateSlot, isFloat, Kind, laneOf, openSlot, type Slot } from "./slots";
import { isChain, isConstantName, literalWords, type Expression, type Operand, type Statement } from "./syntax";
import { flagTests, floatMeanings, infixOperators, mayUseMemory, namesIn } from "./vocabulary";

/** A value whose type is still being inferred. */
export interface Draft extends Typed {
  /** Only for use once inference is over. */
  readonly finish: () => Value;
  /** Of the tree, with the definitions of constants written out. */
  readonly size: number;
  readonly depth: number;
}

/** Definitions that use one another twice would otherwise grow without bound as they are written out. */
const largestExpression = 4 * limits.lanes;

const unary: Signature = { result: "int", operands: ["int"] };
const binary: Signature = { result: "int", operands: ["int", "int"] };
const comparison: Signature = { result: "bool", operands: ["int", "int"] };

/** A short form of an expression, for messages and to name its type. */
function spell({ kind, text, operands }: Expression, depth = 0): string {
  if (depth > 2 && operands.length > 0) return "...";
  const parts = operands.slice(0, 3).map(({ value }) => (value ? spell(value, depth + 1) : "..."));
  if (kind === "infix") return depth > 0 ? `(${parts.join(` ${text} `)})` : parts.join(` ${text} `);
  if (kind === "function") return `${text}(${parts.join(", ")})`;
  if (kind === "aggregate") return "this literal";
  return kind === "register" ? `%${text}` : text + parts.join("");
}

export function requireCount(name: string, wanted: number, found: number, at: Position): void {
  if (found !== wanted) illFormed(`${name} takes ${wanted} operand${wanted === 1 ? "" : "s"}, not ${found}`, at);
}

/** As a literal must, `width()` and `fpMantissaWidth()` of a named type must fit a named type. */
function requireRoom(call: Expression, of: Type, holder: Type): void {
  if (holder.kind !== "integer" || (of.kind !== "integer" && of.kind !== "float")) return;
  const value = call.text !== "width" && of.kind === "float" ? of.format.fraction + 1 : sizeInRules(of);
  if (value >= 2 ** holder.width)
    illFormed(`${spell(call)} is ${value}, which does not fit in ${typeName(holder)}`, call.at);
}

export const valueOf = ({ value, at }: Operand): Expression => value ?? illFormed("a value must follow this type", at);

/** Reads the operands and constant expressions of one rule. */
export class ExpressionReader {
  private readonly definitions = new Map<string, { statement: Statement; inTarget: boolean; draft?: Draft | "open" }>();
  private nesting = 0;

  constructor(
    private readonly inference: Inference,
    private readonly scope: Scope,
  ) {}

  /** Notes `C3 = ...`, to be read where it is first used. */
  define(name: string, statement: Statement, inTarget: boolean): void {
    if (!isConstantName(name)) illFormed(`a register's name starts with %, and a constant's with C`, statement.at);
    if (this.definitions.has(name)) illFormed(`${name} is defined twice`, statement.at);
    if (
      statement.opcode ||
      statement.operands.length !== 1 ||
      statement.to ||
      statement.align ||
      statement.attributes[0]
    ) {
      illFormed(`${name} must be defined by a constant expression, such as C1 + 1`, statement.at);
    }
    this.definitions.set(name, { statement, inTarget });
  }

  /** An operand of an instruction. */
  operand(operand: Operand): Draft {
    return this.read(operand, (name) => this.scope.use(name));
  }

  constant(operand: Operand): Draft {
    return this.read(operand, ({ text, at }) =>
      illFormed(`%${text} is not a constant; here a register can only be given to an analysis or to width()`, at),
    );
  }

  private read(operand: Operand, lookUp: (register: Expression) => Typed): Draft {
    const expression = valueOf(operand);
    if (++this.nesting > limits.nesting) tooDeep(expression.at);
    const draft =
      expression.kind === "register"
        ? this.node(expression, lookUp(expression).slot, [], (type) => ({
            kind: "register",
            name: expression.text,
            type,
          }))
        : this.expression(expression);
    this.nesting--;
    this.inference.annotate(draft, operand.annotation);
    return draft;
  }

  private expression(expression: Expression): Draft {
    const { kind, text, at } = expression;
    if (kind === "number") return this.literal(expression, numberLiteral(text, false, at));
    if (kind === "word") return this.word(expression);
    if (kind === "aggregate") return this.aggregate(expression);
    if (kind === "function") return this.call(expression);
    if (kind === "callee") return illFormed(`@${text} can only follow 'call'`, at);
    if (text === "!" || text === "&&" || text === "||") return illFormed(`'${text}' can only join conditions`, at);
    return kind === "prefix" ? this.prefix(expression) : this.infix(expression);
  }

  private node(expression: Expression, slot: Slot, parts: readonly Draft[], build: (type: Type) => Value): Draft {
    let [size, depth] = [1, 1];
    for (const part of parts) [size, depth] = [size + part.size, Math.max(depth, part.depth + 1)];
    if (depth > limits.nesting) tooDeep(expression.at);
    if (size > largestExpression) illFormed(`an expression of more than ${largestExpression} parts`, expression.at);
    let value: Value | undefined;
    const finish = (): Value => (value ??= build(this.inference.typeOf(draft)));
    const draft: Draft = { slot, label: () => spell(expression), at: expression.at, size, depth, finish };
    return draft;
  }

  private literal(expression: Expression, literal: Literal): Draft {
    return this.node(expression, literal.slot, [], literal.at);
  }

  private word(expression: Expression): Draft {
    const { text: name, at } = expression;
    const literal = wordLiteral(name);
    if (literal) return this.literal(expression, literal);
    if (!isConstantName(name)) {
      const hint = didYouMean(name, literalWords) || "; a register's name starts with %, and a constant's with C";
      illFormed(`unknown value '${name}'${hint}`, at);
    }
    const definition = this.definitions.get(name);
    if (!definition)
      return this.node(expression, this.scope.symbol(expression).slot, [], (type) => ({ kind: "symbol", name, type }));
    if (definition.draft === "open") illFormed(`${name} is defined in terms of itself`, at);
    if (definition.inTarget && this.scope.section === "source") {
      illFormed(`${name} is a constant of the source, so the target cannot define it`, definition.statement.at);
    }
    if (!definition.draft) {
      definition.draft = "open";
      definition.draft = this.constant(definition.statement.operands[0]);
    }
    return { ...definition.draft, label: () => name, at };
  }

  private aggregate(expression: Expression): Draft {
    const parts = expression.operands.map((operand) => this.constant(operand));
    const { length } = parts;
    let slot = aggregateSlot({ kind: "struct", fields: parts.map((part) => part.slot) });
    if (expression.text !== "{") {
      const isVector = expression.text === "<";
      if (isVector && (length === 0 || length > limits.lanes))
        illFormed(`a vector has 1 to ${limits.lanes} lanes`, expression.at);
      slot = isVector ? openSlot(Kind.lane, { form: { length, scalable: false } }) : openSlot();
      const element = isVector ? laneOf(slot) : slot;
      for (const part of parts) this.inference.require(part, element);
      if (!isVector) slot = aggregateSlot({ kind: "array", length, element });
    }
    return this.node(expression, slot, parts, (type) => ({
      kind: "aggregate",
      elements: parts.map((part) => part.finish()),
      type,
    }));
  }

  /** `choose` gives the operation once it is known whether the operands are floats. */
  private operation(
    expression: Expression,
    signature: Signature,
    operands: readonly Draft[],
    takesFloats: boolean,
    choose: (onFloats: boolean, values: Value[]) => Pick<Operation, "op" | "operands" | "predicate">,
  ): Draft {
    const draft = this.node(expression, openSlot(), operands, (type) => {
      const chosen = choose(
        takesFloats && isFloat(operands[0].slot),
        operands.map((operand) => operand.finish()),
      );
      return { kind: "expression", operation: { ...chosen, flags: [], type, at: expression.at }, type };
    });
    this.inference.apply(signature, operands, draft, takesFloats ? Kind.number : Kind.integer);
    if (takesFloats)
      this.inference.require(operands[0], { shape: {}, element: { kinds: Kind.number, arithmetic: true } });
    return draft;
  }

  private prefix(expression: Expression): Draft {
    const { text, operands } = expression;
    const inner = valueOf(operands[0]);
    if (text === "+") return this.constant(operands[0]);
    if (text === "-" && !inner.parenthesized) {
      const literal =
        inner.kind === "number"
          ? numberLiteral(inner.text, true, inner.at)
          : inner.kind === "word" && wordLiteral(inner.text, true);
      if (literal) return this.literal(expression, literal);
    }
    return this.operation(expression, unary, [this.constant(operands[0])], text === "-", (onFloats, [value]) => {
      const { type } = value;
      if (text === "~") return { op: "xor", operands: [value, { kind: "integer", value: -1n, type }] };
      return onFloats
        ? { op: "fneg", operands: [value] }
        : { op: "sub", operands: [{ kind: "integer", value: 0n, type }, value] };
    });
  }

  private infix(expression: Expression): Draft {
    if (isChain(expression)) illFormed("a chain of comparisons can only stand as a condition", expression.at);
    const meanings = infixOperators[expression.text];
    const operands = expression.operands.map((operand) => this.constant(operand));
    const signature = meanings[0].startsWith("icmp") ? comparison : binary;
    return this.operation(expression, signature, operands, meanings[1] !== undefined, (onFloats, values) => {
      const [op, predicate] = meanings[Number(onFloats)]!.split(" ");
      return predicate ? { op, predicate, operands: values } : { op, operands: values };
    });
  }

  private call(expression: Expression): Draft {
    const { text: name, at } = expression;
    if (name === "splat") return this.splat(expression);
    const names = namesIn("expression");
    const entry = names.get(name);
    if (flagTests.has(name)) illFormed(`${name} can only stand as a condition`, at);
    if (!entry?.signature || entry.predicates) {
      return illFormed(`unknown function '${name}'${didYouMean(name, [...names.keys(), ...flagTests.keys()])}`, at);
    }
    if (entry.signature.result === "void" || mayUseMemory(entry))
      illFormed(`${name} is no constant expression; write it as an instruction`, at);
    requireCount(name, entry.signature.operands.length, expression.operands.length, at);
    const operands = expression.operands.map((operand) => {
      if (entry.typesOnly) return this.read(operand, (register) => this.scope.typeOnly(register));
      return entry.analysis ? this.read(operand, (register) => this.scope.inSource(register)) : this.constant(operand);
    });
    const floatMeaning = floatMeanings.get(name);
    const draft = this.operation(
      expression,
      entry.signature,
      operands,
      floatMeaning !== undefined,
      (onFloats, values) => ({
        op: onFloats ? floatMeaning! : entry.key,
        operands: values,
      }),
    );
    if (!entry.typesOnly) return draft;
    // Like a literal, a width fills each lane of a vector.
    return this.node(expression, { shape: {}, element: draft.slot.element }, [draft], (type) => {
      requireRoom(expression, scalarOf(this.inference.typeOf(operands[0])), scalarOf(type));
      return type.kind === "vector" ? { kind: "splat", element: draft.finish(), type } : draft.finish();
    });
  }

  private splat(expression: Expression): Draft {
    requireCount("splat", 1, expression.operands.length, expression.at);
    const element = this.constant(expression.operands[0]);
    const slot = openSlot(Kind.lane, { form: "vector" });
    this.inference.require(element, laneOf(slot));
    return this.node(expression, slot, [element], (type) => ({ kind: "splat", element: element.finish(), type }));
  }
}
