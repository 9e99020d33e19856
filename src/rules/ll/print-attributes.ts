import {
  functionPromises,
  type DenormalMode,
  type FunctionAttributes,
  type Range,
  type ValueAttributes,
} from "../../ir/attributes";
import { scalarOf, typeName, type Type } from "../../ir/types";
import { maskOfClasses } from "./attributes";
import { scalarSize } from "./signatures";

/** The parts that are not empty, with spaces between. */
export const spaced = (...parts: readonly (string | false | 0 | undefined)[]): string =>
  parts.filter(Boolean).join(" ");

const signed = (value: bigint, type: Type): bigint => BigInt.asIntN(scalarSize(type), value);

/** An attribute holds one range. `printMetadata` takes a further list. */
const rangeAttribute = ({ ranges }: ValueAttributes): readonly Range[] | undefined =>
  ranges?.find((list) => list.length === 1);

export function printValueAttributes(attributes: ValueAttributes | undefined, type: Type): string {
  if (attributes === undefined) return "";
  const { access, align, byval, captures, dereferenceable, dereferenceableOrNull, nofpclass } = attributes;
  const range = rangeAttribute(attributes)?.[0];
  return spaced(
    ...(attributes.abi ?? []),
    ...(["noalias", "noundef", "nonnull", "returned"] as const).filter((name) => attributes[name]),
    access && { none: "readnone", read: "readonly", write: "writeonly", readwrite: "" }[access],
    byval && `byval(${typeName(byval)})`,
    align && `align ${align}`,
    captures && `captures(${captures})`,
    dereferenceable && `dereferenceable(${dereferenceable})`,
    dereferenceableOrNull && `dereferenceable_or_null(${dereferenceableOrNull})`,
    nofpclass && `nofpclass(${nofpclass.join(" ")})`,
    range && `range(${typeName(scalarOf(type))} ${signed(range.low, type)}, ${signed(range.high, type)})`,
  );
}

/** For an instruction that takes no attributes, or with `isCall`, for what a call's attributes leave over. */
export function printMetadata(attributes: ValueAttributes | undefined, type: Type, isCall: boolean): string[] {
  if (attributes === undefined) return [];
  const lane = typeName(scalarOf(type));
  const ranges = attributes.ranges?.find((list) => !isCall || list !== rangeAttribute(attributes));
  const bounds = ranges?.flatMap(({ low, high }) => [low, high]).map((bound) => `${lane} ${signed(bound, type)}`);
  const { align, dereferenceable, dereferenceableOrNull, nofpclass, nonnull, noundef } = isCall
    ? ({} as ValueAttributes)
    : attributes;
  return [
    bounds && `!range !{${bounds.join(", ")}}`,
    noundef && "!noundef !{}",
    nonnull && "!nonnull !{}",
    align && `!align !{i64 ${align}}`,
    dereferenceable && `!dereferenceable !{i64 ${dereferenceable}}`,
    dereferenceableOrNull && `!dereferenceable_or_null !{i64 ${dereferenceableOrNull}}`,
    nofpclass && `!nofpclass !{i32 ${maskOfClasses(nofpclass)}}`,
  ].filter((text) => typeof text === "string");
}

/** All but the calling convention, which is written elsewhere. */
export function printFunctionAttributes(attributes: FunctionAttributes): string {
  const { memory, denormal, denormalFloat32, vscaleRange } = attributes;
  const mode = ({ output, input }: DenormalMode): string => `"${output},${input}"`;
  const places = memory && Object.entries({ argmem: memory.argument, inaccessiblemem: memory.inaccessible });
  const exceptions = places
    ?.filter(([, access]) => access !== memory!.other)
    .map(([place, access]) => `, ${place}: ${access}`);
  return spaced(
    ...functionPromises.filter((name) => attributes[name]),
    attributes.nobuiltin && "nobuiltin",
    attributes.convergent && "convergent",
    attributes.nullPointerIsValid && "null_pointer_is_valid",
    memory && `memory(${memory.other}${exceptions!.join("")})`,
    vscaleRange && `vscale_range(${vscaleRange.min},${vscaleRange.max ?? 0})`,
    denormal && `"denormal-fp-math"=${mode(denormal)}`,
    denormalFloat32 && `"denormal-fp-math-f32"=${mode(denormalFloat32)}`,
  );
}
