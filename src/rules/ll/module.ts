import { limits } from "../../ir/limits";
import { illFormed, InputProblem, type Position } from "../../ir/position";
import type { SourceFile } from "../text";
import { splitEntities, type Entity, type EntityKind } from "./entities";
import { Source } from "./source";

/** Functions and variables share one space of names. */
type NameSpace = "@" | "%" | "#" | "!";

export const nameSpaceOf: Partial<Record<EntityKind, NameSpace>> = {
  define: "@",
  declare: "@",
  variable: "@",
  type: "%",
  attributes: "#",
  metadata: "!",
};

/** A module's entities by name. None is parsed until something asks for it. */
export class Module extends Source {
  readonly entities: readonly Entity[] = splitEntities(this);
  private readonly named: Record<NameSpace, Map<string, Entity[]>> = {
    "@": new Map(),
    "%": new Map(),
    "#": new Map(),
    "!": new Map(),
  };
  readonly allowsInterposition: boolean = /!"SemanticInterposition",\s*i32 1\b/.test(this.text);
  private readonly byKind = new Map<EntityKind, Entity[]>();

  /** A function rebuilt from CHECK lines is a module that starts at `firstLine` and sees the names of `outer`. */
  constructor(
    file: SourceFile,
    firstLine = 1,
    readonly outer?: Module,
  ) {
    super(file, firstLine);
    for (const entity of this.entities) {
      const space = nameSpaceOf[entity.kind];
      if (space === undefined || entity.name === "") continue;
      const others = this.named[space].get(entity.name);
      if (others === undefined) this.named[space].set(entity.name, [entity]);
      else others.push(entity);
    }
  }

  /** Only attribute groups and named metadata may be defined in several parts. */
  findAll(space: NameSpace, name: string): readonly Entity[] {
    return this.named[space].get(name) ?? this.outer?.findAll(space, name) ?? [];
  }

  find(space: NameSpace, name: string): Entity | undefined {
    const found = this.findAll(space, name);
    if (found.length > 1) {
      illFormed(`${space}${name} is already defined on line ${placeOf(found[0]).line}`, placeOf(found[1]));
    }
    return found[0];
  }

  ofKind(kind: EntityKind): readonly Entity[] {
    if (!this.byKind.has(kind))
      this.byKind.set(
        kind,
        this.entities.filter((entity) => entity.kind === kind),
      );
    return this.byKind.get(kind)!;
  }
}

export const placeOf = (entity: Entity): Position => entity.source.position(entity.offset);

/** Reads each entity once, remembering a problem as well as a result, and refuses cycles and overlong chains. */
export function readOnce<T>(read: (entity: Entity, module: Module) => T): (entity: Entity) => T {
  const known = new WeakMap<Entity, { value: T } | InputProblem | "started">();
  let depth = 0;
  return (entity) => {
    let outcome = known.get(entity);
    if (outcome === "started") illFormed(`${nameSpaceOf[entity.kind]}${entity.name} contains itself`, placeOf(entity));
    if (outcome === undefined) {
      if (depth >= limits.nesting) illFormed(`nesting is past the limit of ${limits.nesting}`, placeOf(entity));
      known.set(entity, "started");
      depth++;
      try {
        outcome = { value: read(entity, entity.source) };
      } catch (caught) {
        if (!(caught instanceof InputProblem)) throw caught;
        outcome = caught;
      } finally {
        depth--;
      }
      known.set(entity, outcome);
    }
    if (outcome instanceof InputProblem) throw outcome;
    return outcome.value;
  };
}
