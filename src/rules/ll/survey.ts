import { InputProblem } from "../../ir/position";
import type { Entry } from "../../ir/rule";
import { problemEntry } from "../problems";
import { readDeclaration } from "./calls";
import type { Entity, EntityKind } from "./entities";
import { readFunction } from "./function";
import { readAttributeGroup } from "./function-attributes";
import { readMetadataNode } from "./metadata";
import { nameSpaceOf, placeOf, type Module } from "./module";
import { parse } from "./parse";
import { readSetting } from "./rule";
import { readGlobal, readSymbol } from "./symbols";
import { readNamedType } from "./types";

const readers: Readonly<Record<EntityKind, (module: Module, entity: Entity) => unknown>> = {
  define: readFunction,
  declare: readDeclaration,
  variable: (module, entity) => readSymbol(module, entity).kind === "alias" || readGlobal(module, entity),
  type: readNamedType,
  attributes: readAttributeGroup,
  metadata: readMetadataNode,
  datalayout: readSetting,
  triple: readSetting,
  setting: readSetting,
  comdat: (_, entity) => parse("nothing", entity),
  preamble: (_, entity) => parse("nothing", entity),
  annotation: () => undefined,
};

/** An `error` for each of these entities that is ill-formed. One that is only not modelled matters where it is used. */
export function illFormedAmong(module: Module, entities: readonly Entity[]): Entry[] {
  const entries: Entry[] = [];
  for (const entity of entities) {
    try {
      if (nameSpaceOf[entity.kind] === "@" || entity.kind === "type")
        module.find(nameSpaceOf[entity.kind]!, entity.name);
      readers[entity.kind](module, entity);
    } catch (caught) {
      if (caught instanceof InputProblem && caught.verdict === "unsupported") continue;
      entries.push(problemEntry(caught, entity.kind === "define" ? entity.name : "", placeOf(entity)));
    }
  }
  return entries;
}
