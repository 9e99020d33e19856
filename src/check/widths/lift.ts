import type { Func, Instruction, Operation, Value } from "../../ir/code";
import { unsupported } from "../../ir/position";
import type { Condition, Rule } from "../../ir/rule";
import { scalarOf, type Type } from "../../ir/types";
import { instructionsOf } from "../../ir/walk";
import { printOptRule } from "../../rules/opt/print";
import { readRules } from "../../rules/read";
import { instructions } from "../../semantics/instructions";
import { topBit } from "../../smt/bits";
import { dependsOnLayout } from "./layout";

/** The printer leaves out any open type, and inference then finds which of them must be the same. */
const unwritten: Type = { kind: "open", index: 0 };

function widthToLift(type: Type): number | undefined {
  const scalar = scalarOf(type);
  return scalar.kind === "integer" && scalar.width > 1 ? scalar.width : undefined;
}

function liftType(type: Type): Type {
  if (type.kind === "struct") return { ...type, fields: type.fields.map(liftType) };
  return widthToLift(type) ? unwritten : type;
}

/** A literal that follows its type, in terms of the width of `peer`, which has that type too. */
function liftLiteral(literal: bigint, width: number, peer: Value | undefined, { at }: Operation): Value {
  const number = (value: bigint): Value => ({ kind: "integer", type: unwritten, value });
  const expression = (op: string, ...operands: Value[]): Value => ({
    kind: "expression",
    type: unwritten,
    operation: { op, flags: [], type: unwritten, operands, at },
  });
  const value = BigInt.asIntN(width, literal);
  if (value === -1n) return number(value);
  if (value === 0n || value === 1n || !peer) return number(literal);
  const size = expression("width", { ...peer, type: unwritten });
  const top = expression("sub", size, number(1n));
  const least = expression("shl", number(1n), top);
  if (value === -topBit(width)) return least;
  if (value === topBit(width) - 1n) return expression("xor", least, number(-1n));
  return value === BigInt(width) ? size : value === BigInt(width - 1) ? top : number(literal);
}

const isNamed = ({ kind }: Value): boolean => kind === "register" || kind === "symbol";

/** `known` holds the named values that the operation may mention, best first. */
function liftOperation<T extends Operation>(operation: T, known: readonly Value[]): T {
  const { op, type, operands, at } = operation;
  const { signature } = instructions[op] ?? {};
  if (dependsOnLayout(operation)) {
    unsupported(`--all-widths cannot lift '${op}' here, since it depends on sizes or on lanes`, at);
  }
  const peers = [...operands.filter(isNamed), ...known];
  const lift = (value: Value): Value => {
    const width = widthToLift(value.type);
    const literal = value.kind === "zero" ? 0n : value.kind === "integer" ? value.value : undefined;
    if (width && literal !== undefined) {
      const peer = peers.find((each) => widthToLift(each.type) === width);
      return liftLiteral(literal, width, peer, operation);
    }
    const lifted = liftType(value.type);
    if (value.kind === "expression")
      return { ...value, type: lifted, operation: liftOperation(value.operation, peers) };
    if (!width || (value.kind !== "splat" && value.kind !== "aggregate")) return { ...value, type: lifted };
    const [first, ...others] = value.kind === "splat" ? [value.element] : value.elements;
    const isSame = (each: Value): boolean => each.kind === "integer" && "value" in first && each.value === first.value;
    return others.every(isSame) ? lift(first) : unsupported("--all-widths cannot lift lanes that differ", at);
  };
  const lifted = operands.map((operand, index) => (signature?.immediates?.includes(index) ? operand : lift(operand)));
  return { ...operation, type: liftType(type), operands: lifted };
}

const resultOf = ({ result, type }: Instruction): Value[] => (result ? [{ kind: "register", name: result, type }] : []);

function inputsOf({ symbols }: Rule, side: Func): Value[] {
  const used = new Set(
    instructionsOf(side)
      .flatMap(({ operands }) => operands)
      .map((each) => "name" in each && each.name),
  );
  return [
    ...side.parameters
      .filter(({ name }) => used.has(name))
      .map(({ name, type }): Value => ({ kind: "register", name, type })),
    ...symbols.map(({ name, type }): Value => ({ kind: "symbol", name, type })),
  ];
}

/** The register whose type a literal that the target returns must have, unless the target has one of that name. */
function returnedBySource({ source, target }: Rule): Value[] {
  const taken = [...target.parameters.map(({ name }) => name), ...instructionsOf(target).map(({ result }) => result)];
  const { operands } = instructionsOf(source).at(-1)!;
  return operands.filter((each) => each.kind === "register" && !taken.includes(each.name));
}

function liftSide(rule: Rule, side: Func): Func {
  const known = inputsOf(rule, side);
  const blocks = side.blocks.map((block) => ({
    ...block,
    instructions: block.instructions.map((instruction) => {
      const own = instruction.op === "ret" && side === rule.target ? returnedBySource(rule) : resultOf(instruction);
      const lifted = liftOperation(instruction, [...own, ...known]);
      known.unshift(...resultOf(instruction));
      return lifted;
    }),
  }));
  const parameters = side.parameters.map((parameter, index) => {
    const isKept = rule.source.parameters[index].attributes.noundef;
    return isKept ? { ...parameter, attributes: { ...parameter.attributes, noundef: false } } : parameter;
  });
  return { ...side, blocks, parameters };
}

function liftCondition(condition: Condition, known: readonly Value[]): Condition {
  if (condition.kind === "flag") return condition;
  if (condition.kind === "not") return { ...condition, part: liftCondition(condition.part, known) };
  if (condition.kind !== "test")
    return { ...condition, parts: condition.parts.map((part) => liftCondition(part, known)) };
  const { value } = condition;
  if (value.kind !== "expression") return condition;
  return { ...condition, value: { ...value, operation: liftOperation(value.operation, known) } };
}

/** A copy of plain data in which every place is the given one. The lifted text is in no file. */
export function placedAt<T>(data: T, at: Rule["at"]): T {
  if (typeof data !== "object" || data === null) return data;
  if (Array.isArray(data)) return data.map((each) => placedAt(each, at)) as T;
  const entries = Object.entries(data).map(([key, each]) => [key, key === "at" ? at : placedAt(each, at)]);
  return Object.fromEntries(entries) as T;
}

export interface Lifted {
  readonly rule: Rule;
  readonly text: string;
  /**
   * The text has no attributes of functions, its one lane cannot show lanes that share an undef condition, and a type
   * that only its precondition has no longer wraps.
   */
  readonly mayOmit: boolean;
}

const wideTypeCount = ({ openTypes }: Rule): number => openTypes.filter(({ wide }) => wide).length;

const selectsWholeVector = ({ op, type, operands }: Operation): boolean =>
  op === "select" && type.kind === "vector" && operands[0].type.kind !== "vector";

/**
 * The rule with every integer type but `i1` left open, and its text. The rule is read from that text, so what is
 * printed is what is checked. `.opt` cannot say `noundef`: the text names such inputs in a comment.
 */
export function lift(rule: Rule): Lifted {
  const { source, target, precondition, at } = rule;
  const printed = printOptRule({
    ...rule,
    source: liftSide(rule, source),
    target: liftSide(rule, target),
    precondition: precondition && liftCondition(precondition, inputsOf(rule, source)),
  });
  const [entry] = readRules({ path: "lifted.opt", text: printed });
  if (entry.kind === "problem") return unsupported(`--all-widths cannot lift this rule: ${entry.message}`, at);
  const defined = source.parameters.filter(({ attributes }) => attributes.noundef).map(({ name }) => name);
  const withNoundef = (side: Func): Func => ({
    ...side,
    parameters: side.parameters.map((each) =>
      defined.includes(each.name) ? { ...each, attributes: { noundef: true } } : each,
    ),
  });
  const lifted = { ...entry.rule, name: rule.name, source: withNoundef(entry.rule.source) };
  const comment = defined.length > 0 ? `; noundef: ${defined.map((name) => `%${name}`).join(", ")}\n` : "";
  const mayOmit =
    rule.language === "ll" ||
    instructionsOf(source).some(selectsWholeVector) ||
    wideTypeCount(lifted) > wideTypeCount(rule);
  return { rule: lifted, text: comment + printed, mayOmit };
}
