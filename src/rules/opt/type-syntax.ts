import { limits } from "../../ir/limits";
import { illFormed, unsupported, type Position } from "../../ir/position";
import { float, integer, typeName, voidType, type FloatName, type Type } from "../../ir/types";
import type { Name } from "./syntax";

/** A count, an index or an alignment. */
export function naturalNumber({ text, at }: Name): number {
  if (!/^\d{1,15}$/.test(text)) illFormed(`expected a whole number but found '${text}'`, at);
  return Number(text);
}

export function scalarType({ text, at }: Name, addressSpace?: Name): Type {
  if (text === "ptr") return { kind: "pointer", space: addressSpace ? naturalNumber(addressSpace) : 0 };
  if (text === "void") return voidType;
  if (!text.startsWith("i")) return float(text as FloatName);
  const width = Number(text.slice(1));
  if (width === 0) illFormed("an integer type has at least one bit", at);
  if (width > limits.integerWidth) unsupported(`an integer of more than ${limits.integerWidth} bits`, at);
  return integer(width);
}

/** `opening` is the text up to the `x`, such as `<vscale x 4 x` or `[2 x`. */
export function sequenceType(opening: Name, element: Type): Type {
  const { text, at } = opening;
  const length = Number(/\d+/.exec(text)?.[0]);
  if (text.startsWith("[")) return checked({ kind: "array", length, element }, [element], at);
  if (element.kind !== "integer" && element.kind !== "float" && element.kind !== "pointer") {
    illFormed(`a vector cannot hold ${typeName(element)}`, at);
  }
  if (length > limits.lanes) unsupported(`a vector of more than ${limits.lanes} lanes`, at);
  return { kind: "vector", length, scalable: text.includes("vscale"), element };
}

export const structType = (fields: readonly Type[], at: Position): Type =>
  checked({ kind: "struct", fields, packed: false }, fields, at);

function checked(aggregate: Type, members: readonly Type[], at: Position): Type {
  if (members.some((member) => member.kind === "void")) illFormed("an aggregate cannot hold void", at);
  return aggregate;
}
