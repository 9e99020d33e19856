import { readOnce, type Module } from "./module";
import { parse } from "./parse";

const layoutPart =
  /^(?:[eE]|m:[aelmowx]|(?:[SPAG]|F[in])\d+|n(?:i:)?\d+(?::\d+)*|(?:p[a-z]*\d*(?:\(\w+\))?|[ifv]\d+|[as]\d*)(?::\d+){1,4})$/;

/** The first part that no data layout can have. */
export const strayInLayout = (layout: string): string | undefined =>
  layout === "" ? undefined : layout.split("-").find((part) => !layoutPart.test(part));

export const readSetting = readOnce((entity, module) => {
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
