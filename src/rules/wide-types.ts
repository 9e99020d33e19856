import type { Operation, Value } from "../ir/code";
import { limits } from "../ir/limits";
import { unsupported } from "../ir/position";
import type { OpenTypeInfo, Rule } from "../ir/rule";
import { integer, resolveType, scalarOf, type Type } from "../ir/types";
import { instructionsOf, operationsOfCondition, partsOf, testsOf, visitValue } from "../ir/walk";
import { instructions } from "../semantics/instructions";
import { bitLength } from "../smt/bits";
import { biasOf } from "../smt/float/format";
import { sizeInRules } from "./type-demands";

/** These give another result at each width, or can overflow at any, so no width is wide enough for them. */
const dependsOnWidth = ({ op }: Operation): boolean =>
  /^(width|isSignBit|countLeadingZeros|ComputeNumSignBits|WillNotOverflow\w+)$/.test(op) ||
  (op.startsWith("llvm.") && !/^llvm\.([su]m(in|ax)|abs)$/.test(op));

/**
 * Marks the open types that only the precondition has. One that must be narrower than another cannot just grow, and
 * nor can one whose width shows.
 */
export function markWideTypes(rule: Rule): readonly OpenTypeInfo[] {
  if (!rule.precondition) return rule.openTypes;
  const enumerated = new Set<number>();
  const note = (type: Type): void => {
    if (type.kind === "open") enumerated.add(type.index);
    if (type.kind === "vector" || type.kind === "array") note(type.element);
    if (type.kind === "struct") type.fields.forEach(note);
  };
  for (const { type, operands } of [...instructionsOf(rule.source), ...instructionsOf(rule.target)]) {
    note(type);
    for (const operand of operands) visitValue(operand, (value) => note(value.type));
  }
  for (const { type } of [...rule.symbols, ...rule.source.parameters]) note(type);
  for (const { op, type, operands } of operationsOfCondition(rule.precondition).filter(dependsOnWidth)) {
    if (op.startsWith("llvm.")) note(type);
    for (const operand of operands) note(operand.type);
  }
  for (const { relation, left, right } of rule.constraints)
    (relation === "sameSize" ? [left, right] : [left]).forEach(note);
  return rule.openTypes.map((info, index) => (enumerated.has(index) ? info : { ...info, wide: true }));
}

/** Gives a function that sets each wide integer type of a typing to a width at which the precondition cannot wrap. */
export function widener(rule: Rule): (typing: Type[]) => void {
  const tests = testsOf(rule.precondition);
  const isWide = (type: Type): type is Type & { kind: "open" } =>
    type.kind === "open" &&
    rule.openTypes[type.index].wide === true &&
    rule.openTypes[type.index].kinds.includes("integer");
  const tooWide = (): never =>
    unsupported(`a precondition that may need more than ${limits.integerWidth} bits; name the type in it`, rule.at);

  return (typing) => {
    const grow = (type: Type, width: number): void => {
      if (!isWide(type) || width <= sizeInRules(typing[type.index])) return;
      typing[type.index] = integer(width > limits.integerWidth ? tooWide() : width);
    };
    /** No less than the size of the value, signed or unsigned. */
    const bound = (value: Value): bigint => {
      const operands = partsOf(value).map(bound);
      const type = scalarOf(value.type);
      if (!isWide(type)) return rangeOf(resolveType(type, typing));
      let most = operands.reduce((total, part) => total + part, 1n);
      if (value.kind === "integer") most += value.value < 0n ? -value.value : value.value;
      if (value.kind === "expression") most = boundOf(value.operation, operands, typing) ?? tooWide();
      grow(type, bitLength(most) + 1);
      return most;
    };
    for (const { left, right } of rule.constraints) grow(right, sizeInRules(resolveType(left, typing)) + 1);
    tests.forEach(bound);
  };
}

const rangeOf = (type: Type): bigint =>
  1n << BigInt(type.kind === "float" ? biasOf(type.format) + 1 : sizeInRules(type));

function boundOf({ op, type, operands }: Operation, bounds: readonly bigint[], typing: Type[]): bigint | undefined {
  const sum = bounds.reduce((total, bound) => total + bound, 0n);
  const [operand, result] = [operands[0].type, type].map(scalarOf);
  const keepsType = operand.kind === "open" && result.kind === "open" && operand.index === result.index;
  // A function into another type counts bits.
  if (instructions[op].syntax === "function" && !keepsType) return BigInt(sizeInRules(resolveType(operand, typing)));
  if (op === "mul") return bounds[0] * bounds[1];
  // A shift in either direction needs a type that is wider than its amount.
  if (op === "shl" || op === "lshr" || op === "ashr") {
    return bounds[1] > limits.integerWidth ? undefined : bounds[0] << bounds[1];
  }
  return op === "and" || op === "or" || op === "xor" ? 2n * sum : sum;
}
