import { illFormed } from "../../ir/position";
import { placeOf, readOnce, type Module } from "./module";
import { parse } from "./parse";

const isSize = (bits: number): boolean => bits > 0 && bits < 2 ** 24;
const isAlignment = (bits: number): boolean => bits >= 8 && bits < 2 ** 16 && Number.isInteger(Math.log2(bits));
const areAlignments = (abi: number, preferred = abi): boolean =>
  [abi, preferred].every(isAlignment) && abi <= preferred;

/** Each form that a part of a layout may have, and what its numbers must meet. */
const layoutParts: readonly (readonly [RegExp, (numbers: number[]) => boolean])[] = [
  [/^(?:[eE]|m:[aelmowx]|s.*|S0)$/, () => true],
  [/^(?:S|F[in])(\d+)$/, ([bits]) => isAlignment(bits)],
  [/^[PAG](\d+)$/, ([space]) => space < 2 ** 24],
  [/^n(?:i:)?(\d+(?::\d+)*)$/, (sizes) => sizes.every(isSize)],
  [/^i0*8:(\d+(?::\d+)?)$/, ([abi, preferred]) => abi === 8 && areAlignments(abi, preferred)],
  [/^[ifv](\d+(?::\d+){1,2})$/, ([size, abi, preferred]) => isSize(size) && areAlignments(abi, preferred)],
  [/^a0*:(\d+(?::\d+)?)$/, ([abi, preferred]) => areAlignments(abi || 8, preferred)],
  [
    /^p(?:[ue]*[1-9]\d{0,6}|0?)(?:\(\w+\))?:(\d+(?::\d+){1,3})$/,
    ([size, abi, preferred, index = size]) =>
      isSize(size) && areAlignments(abi, preferred) && index > 0 && index <= size,
  ],
];

function isLayoutPart(part: string): boolean {
  const [form, isValid] = layoutParts.find(([form]) => form.test(part)) ?? [];
  return isValid?.(form!.exec(part)![1]?.split(":").map(Number)) ?? false;
}

/** The first part that no data layout can have. */
export const strayInLayout = (layout: string): string | undefined =>
  layout === "" ? undefined : layout.split("-").find((part) => !isLayoutPart(part));

const openingKinds = ["preamble", "datalayout", "triple", "source"];

const firstDefinition = readOnce((_, module) => module.entities.find(({ kind }) => !openingKinds.includes(kind)));

export const readSetting = readOnce((entity, module) => {
  const first = firstDefinition(module.entities[0]);
  if (openingKinds.includes(entity.kind) && first && first.offset < entity.offset) {
    illFormed(`this must come before line ${placeOf(first).line}, at the top of the module`, placeOf(entity));
  }
  const token = parse("setting", entity);
  const text = token.image.slice(1, -1);
  const stray = entity.kind === "datalayout" ? strayInLayout(text) : undefined;
  return stray === undefined ? text : module.illFormed(`'${stray}' is no part of a data layout`, token);
});

/** Empty if the module has none. */
export function setting(module: Module, kind: "datalayout" | "triple"): string {
  const entity = (module.outer ?? module).ofKind(kind).at(-1);
  return entity ? readSetting(entity) : "";
}

/** Where functions lie unless they say otherwise. */
export function programSpace(module: Module): number {
  return Number(/(?:^|-)P(\d+)/.exec(setting(module, "datalayout"))?.[1] ?? 0);
}
