import { InputProblem } from "../../ir/position";
import type { Entry } from "../../ir/rule";
import { problemEntry } from "../problems";
import { readDeclaration } from "./calls";
import type { Entity, EntityKind } from "./entities";
import { readFunction } from "./function";
import { readAttributeGroup } from "./function-attributes";
import { readMetadataNode } from "./metadata";
import { nameSpaceOf, placeOf } from "./module";
import { isNumbered } from "./names";
import { parse } from "./parse";
import { readSetting } from "./settings";
import { readGlobal, readSymbol } from "./symbols";
import { readNamedType } from "./types";

const readers: Readonly<Record<EntityKind, (entity: Entity) => unknown>> = {
  define: readFunction,
  declare: readDeclaration,
  variable: (entity) => readSymbol(entity).kind === "alias" || readGlobal(entity),
  type: readNamedType,
  attributes: readAttributeGroup,
  metadata: readMetadataNode,
  datalayout: readSetting,
  triple: readSetting,
  source: readSetting,
  assembly: readSetting,
  comdat: (entity) => parse("nothing", entity),
  preamble: (entity) => parse("nothing", entity),
  annotation: () => undefined,
};

/** An `error` for each of these entities that is ill-formed. One that is only not modelled matters where it is used. */
export function illFormedAmong(entities: readonly Entity[]): Entry[] {
  const entries: Entry[] = [];
  for (const entity of entities) {
    try {
      const space = nameSpaceOf[entity.kind];
      if (space === "@" || space === "%" || (space === "!" && isNumbered(entity.name)))
        entity.source.find(space, entity.name);
      readers[entity.kind](entity);
    } catch (caught) {
      if (caught instanceof InputProblem && caught.verdict === "unsupported") continue;
      entries.push(problemEntry(caught, entity.kind === "define" ? entity.name : "", placeOf(entity)));
    }
  }
  return entries;
}
