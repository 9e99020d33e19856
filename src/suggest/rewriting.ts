import type { Func, Instruction, Operation, Value } from "../ir/code";
import type { Rule } from "../ir/rule";
import { scalarOf, type Type } from "../ir/types";
import { instructionsOf, mapInstructions } from "../ir/walk";

export type Register = Extract<Value, { kind: "register" }>;

export const register = (name: string, type: Type): Register => ({ kind: "register", name, type });

export const inputsOf = (func: Func): Register[] => func.parameters.map(({ name, type }) => register(name, type));

export const resultsOf = (code: readonly Instruction[]): Register[] =>
  code.flatMap(({ result, type }) => (result === undefined ? [] : [register(result, type)]));

/** Whether the type's scalars are of this kind at every typing. */
export function isOfKind(rule: Rule, type: Type, kind: "integer" | "float"): boolean {
  const scalar = scalarOf(type);
  return scalar.kind === "open" ? rule.openTypes[scalar.index].kinds.join() === kind : scalar.kind === kind;
}

/** Gives names that neither side has. */
export function namer(rule: Rule): (stem: string) => string {
  const taken = new Set(
    [rule.source, rule.target].flatMap((side) => [
      ...[...inputsOf(side), ...resultsOf(instructionsOf(side))].map(({ name }) => name),
      ...side.blocks.map(({ label }) => label),
    ]),
  );
  return (given) => {
    const stem = given.replace(/^\d/, "v$&").replace(/[^\w.]/g, "");
    let name = stem;
    for (let count = 2; taken.has(name); count++) name = `${stem}${count}`;
    taken.add(name);
    return name;
  };
}

/** Replaces each value that `change` gives another for, and looks inside those that it does not. */
export function mapValue(value: Value, change: (value: Value) => Value | undefined): Value {
  const changed = change(value);
  if (changed) return changed;
  if (value.kind === "expression") return { ...value, operation: mapOperands(value.operation, change) };
  if (value.kind === "splat") return { ...value, element: mapValue(value.element, change) };
  if (value.kind === "aggregate") return { ...value, elements: value.elements.map((each) => mapValue(each, change)) };
  return value;
}

export function mapOperands<T extends Operation>(operation: T, change: (value: Value) => Value | undefined): T {
  return { ...operation, operands: operation.operands.map((operand) => mapValue(operand, change)) };
}

export function mapTypes(value: Value, change: (type: Type) => Type): Value {
  return mapValue(value, (part) => {
    const type = change(part.type);
    if (part.kind !== "expression") return { ...part, type };
    const operands = part.operation.operands.map((operand) => mapTypes(operand, change));
    return { ...part, type, operation: { ...part.operation, type, operands } };
  });
}

const isNamed = (value: Value, name: string): boolean => value.kind === "register" && value.name === name;

export const uses = ({ operands }: Instruction, name: string): boolean => operands.some((each) => isNamed(each, name));

/** The instructions that the outcome comes from, as opposed to those that only state an assumption. */
export function patternOf(func: Func): Instruction[] {
  const code = instructionsOf(func);
  const needed = new Set([code.at(-1)?.result]);
  return code
    .toReversed()
    .filter(({ op, result, operands }) => {
      if (result === undefined ? op === "llvm.assume" : !needed.has(result)) return false;
      for (const operand of operands) if (operand.kind === "register") needed.add(operand.name);
      return true;
    })
    .reverse();
}

/** An instruction keeps its position through every edit, and shares it with its copy in an `.opt` rule's target. */
export const isSameInstruction = (a: Operation, b: Operation): boolean => a.at === b.at && a.op === b.op;

type Change = (instruction: Instruction) => Instruction;

export function changeInSource(rule: Rule, which: Instruction, change: Change): Rule {
  return {
    ...rule,
    source: mapInstructions(rule.source, (each) => (isSameInstruction(each, which) ? change(each) : each)),
    target: mapInstructions(rule.target, (each) =>
      each.inherited && isSameInstruction(each, which) ? change(each) : each,
    ),
  };
}

export function changeInTarget(rule: Rule, which: Instruction, change: Change): Rule {
  const target = mapInstructions(rule.target, (each) =>
    isSameInstruction(each, which) ? { ...change(each), inherited: undefined } : each,
  );
  return { ...rule, target };
}

/** Puts instructions as early as they can stand once `name` is defined, which for a parameter is the start. */
export function insertAfter(func: Func, name: string | undefined, added: readonly Instruction[]): Func {
  const defines = ({ result }: Instruction): boolean => name !== undefined && result === name;
  const home = func.blocks.find(({ instructions }) => instructions.some(defines)) ?? func.blocks[0];
  let place = home.instructions.findIndex(defines) + 1;
  while (home.instructions[place]?.op === "phi") place++;
  const block = { ...home, instructions: home.instructions.toSpliced(place, 0, ...added) };
  return { ...func, blocks: func.blocks.map((each) => (each === home ? block : each)) };
}

/** Makes all that saw the target's `value` see `op` of it instead. */
export function wrapInTarget(rule: Rule, value: Register, op: string, suffix: string): Rule {
  const { name, type } = value;
  const fresh = register(namer(rule)(`${name}.${suffix}`), type);
  const isObserved = rule.observed.includes(name);
  const [inner, outer] = isObserved ? [fresh, value] : [value, fresh];
  const wrapper: Instruction = {
    op,
    flags: [],
    type,
    operands: [inner],
    result: outer.name,
    at: { ...rule.target.at },
  };
  const target = mapInstructions(rule.target, (each) => {
    if (isObserved) return each.result === name ? { ...each, result: inner.name } : each;
    if (!uses(each, name)) return each;
    return { ...mapOperands(each, (operand) => (isNamed(operand, name) ? outer : undefined)), inherited: undefined };
  });
  return { ...rule, target: withoutCopyInto(insertAfter(target, inner.name, [wrapper]), wrapper) };
}

/** `%t = %x` and then `%r = freeze %t` is better written as `%r = freeze %x`. */
function withoutCopyInto(func: Func, wrapper: Instruction): Func {
  const [block] = func.blocks;
  const place = block.instructions.indexOf(wrapper);
  const copy = block.instructions[place - 1];
  if (copy?.op !== "copy" || !uses(wrapper, copy.result!)) return func;
  const merged = { ...wrapper, operands: copy.operands };
  return { ...func, blocks: [{ ...block, instructions: block.instructions.toSpliced(place - 1, 2, merged) }] };
}
