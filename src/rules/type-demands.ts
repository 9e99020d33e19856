import type { Operation, Value } from "../ir/code";
import type { Rule } from "../ir/rule";
import { bitSize, scalarOf, typeName, type Type } from "../ir/types";
import { instructionsOf, testsOf, visitValue } from "../ir/walk";
import { instructions } from "../semantics/instructions";
import { bitLength } from "../smt/bits";

/** What a typing must meet, beside the rule's constraints, for every literal and `width()` to fit its type. */
interface TypeDemands {
  /** For each open type, the least width that its integer literals and its instructions need. */
  readonly leastWidths: readonly number[];
  /** For each open type, what its width must be a multiple of: 16 for `bswap`, and otherwise 1. */
  readonly multiples: readonly number[];
  /** The scalar type `holder` must hold the size of the scalar type `of`, unsigned. At least one is open. */
  readonly widthValues: readonly { readonly holder: Type; readonly of: Type }[];
}

/** The least width that holds a value, as signed if it is negative and otherwise as unsigned. */
export const leastWidthFor = (value: bigint): number => (value < 0n ? bitLength(~value) + 1 : bitLength(value) || 1);

export function typeDemands(rule: Rule): TypeDemands {
  const leastWidths = rule.openTypes.map(() => 1);
  const multiples = rule.openTypes.map(() => 1);
  const noteSignature = ({ op, type, operands }: Operation): void => {
    const [scalar, { widthMultiple, leastWidth } = {}] = [scalarOf(type), instructions[op].signature];
    if (scalar.kind !== "open") return;
    if (widthMultiple) multiples[scalar.index] = widthMultiple;
    leastWidths[scalar.index] = Math.max(leastWidths[scalar.index], leastWidth?.(operands) ?? 1);
  };
  const widthValues = new Map<string, TypeDemands["widthValues"][number]>();
  const visit = (value: Value): void => {
    const holder = scalarOf(value.type);
    if (value.kind === "expression") noteSignature(value.operation);
    if (value.kind === "integer" && holder.kind === "open") {
      leastWidths[holder.index] = Math.max(leastWidths[holder.index], leastWidthFor(value.value));
    } else if (value.kind === "expression" && value.operation.op === "width") {
      const of = scalarOf(value.operation.operands[0].type);
      if (holder.kind !== "open" && of.kind !== "open") return;
      widthValues.set(`${typeName(holder)} ${typeName(of)}`, { holder, of });
    }
  };
  for (const instruction of [...instructionsOf(rule.source), ...instructionsOf(rule.target)]) {
    noteSignature(instruction);
    for (const operand of instruction.operands) visitValue(operand, visit);
  }
  for (const test of testsOf(rule.precondition)) visitValue(test, visit);
  return { leastWidths, multiples, widthValues: [...widthValues.values()] };
}

/** What `width()` gives for a scalar type that is not open. Rules have the default data layout. */
export const sizeInRules = (type: Type): number =>
  type.kind === "integer" || type.kind === "float" ? bitSize(type) : 64;
