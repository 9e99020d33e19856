import { illFormed, unsupported } from "../../ir/position";
import type { Entry } from "../../ir/rule";
import { listed, type Listed } from "../problems";
import type { SourceFile } from "../text";
import { listChecks } from "./checks";
import { hasDirectives, hasLabels, isGenerated } from "./directives";
import type { Entity } from "./entities";
import { Module, placeOf } from "./module";
import { readFunction } from "./function";
import { decodeName } from "./names";
import { makeRule } from "./rule";
import { illFormedAmong } from "./survey";

/** As in `alive-tv`. Names carry no `@`. */
export interface ReadOptions {
  /** Check only the functions with these names. */
  readonly func?: readonly string[];
  /** What the names of sources start with; `src` by default. */
  readonly srcFn?: string;
  /** What the names of targets start with; `tgt` by default. */
  readonly tgtFn?: string;
}

/** A source or a target, and the name of its partner. */
interface Side {
  readonly entity: Entity;
  readonly isSource: boolean;
  readonly partnerName: string;
  readonly partner: Entity | undefined;
}

const definitionOf = (module: Module, name: string): Entity | undefined =>
  module.findAll("@", name).find(({ kind }) => kind === "define");

function sidesOf(module: Module, { srcFn = "src", tgtFn = "tgt" }: ReadOptions): Side[] {
  return module.ofKind("define").flatMap((entity) => {
    const [isSource, isTarget] = [entity.name.startsWith(srcFn), entity.name.startsWith(tgtFn)];
    if (!isSource && !isTarget) return [];
    const [own, other] = isSource && !(isTarget && tgtFn.length > srcFn.length) ? [srcFn, tgtFn] : [tgtFn, srcFn];
    const partnerName = other + entity.name.slice(own.length);
    return { entity, isSource: own === srcFn, partnerName, partner: definitionOf(module, partnerName) };
  });
}

export function holdsPairsOrChecks(file: SourceFile, options: ReadOptions): boolean {
  if (hasLabels(file.text)) return true;
  return (
    file.text.includes(options.tgtFn ?? "tgt") && sidesOf(new Module(file), options).some(({ partner }) => partner)
  );
}

/** A function such as `@fold_src`, which nothing uses, was meant to be checked. */
function listMisnamed(module: Module, sides: readonly Side[], { srcFn = "src", tgtFn = "tgt" }: ReadOptions): Listed[] {
  const paired = new Set(sides.map(({ entity }) => entity));
  const suspects = module.ofKind("define").filter((entity) => {
    const words = entity.name.split(/[^a-zA-Z]+|(?<=[a-z])(?=[A-Z])/).map((word) => word.toLowerCase());
    return !paired.has(entity) && (words.includes(srcFn) || words.includes(tgtFn));
  });
  if (suspects.length === 0) return [];
  const mentions = new Map<string, number>();
  for (const [, written] of module.text.matchAll(/;.*|@([-\w$.]+|"[^"\n]*")/g)) {
    const name = decodeName(written ?? "");
    mentions.set(name, (mentions.get(name) ?? 0) + 1);
  }
  const advice = `the names of a pair start with '${srcFn}' and '${tgtFn}'`;
  return suspects
    .filter(({ name }) => mentions.get(name) === 1)
    .map((entity) =>
      listed(entity.name, placeOf(entity), () => illFormed(`@${entity.name} is not checked: ${advice}`)),
    );
}

/** The entries for whatever is ill-formed outside the functions that `checked` holds. */
function listRest(module: Module, checked: ReadonlySet<Entity>): Listed {
  return {
    name: "",
    read: (): Entry[] => illFormedAmong(module.entities.filter((entity) => !checked.has(entity))),
  };
}

function select(list: Listed[], rest: Listed[], { func = [] }: ReadOptions): Listed[] {
  if (func.length === 0) return [...list, ...rest];
  return list.filter(({ name }) => func.includes(name) || func.includes(name.replace(/ \[[^[]+\]$/, "")));
}

export function listModule(file: SourceFile, options: ReadOptions): Listed[] {
  const module = new Module(file);
  const allSides = sidesOf(module, options);
  const hasPairs = allSides.some(({ partner }) => partner);
  const hasChecks = hasPairs ? isGenerated(file.text) : isGenerated(file.text) || hasDirectives(file.text);
  const sides = allSides.filter(({ partner }) => partner || !hasChecks);
  if (sides.length === 0 && !hasChecks) {
    const { srcFn = "src", tgtFn = "tgt" } = options;
    const advice = "give a second module to compare it with, or passes to run on it";
    const problem = (): never => illFormed(`the module has no @${srcFn} and @${tgtFn} and no CHECK lines; ${advice}`);
    return [listed("", module.position(0), problem), listRest(module, new Set())];
  }
  const pairs = sides
    .filter(({ isSource, partner }) => isSource || !partner)
    .map(({ entity, partner, partnerName }) =>
      listed(entity.name, placeOf(entity), () => {
        if (!partner) illFormed(`@${entity.name} has no partner: @${partnerName} is not defined`);
        return { kind: "rule", rule: makeRule(entity.name, readFunction(entity), readFunction(partner), "person") };
      }),
    );
  const strays = hasChecks ? [] : listMisnamed(module, sides, options);
  const checked = hasChecks ? module.ofKind("define") : sides.map(({ entity }) => entity);
  const list = hasChecks ? [...pairs, ...listChecks(module)] : [...pairs, ...strays];
  return select(list, [listRest(module, new Set(checked))], options);
}

export function listBeforeAndAfter(beforeFile: SourceFile, afterFile: SourceFile, options: ReadOptions): Listed[] {
  const [before, after] = [new Module(beforeFile), new Module(afterFile)];
  const [sources, targets] = [before.ofKind("define"), after.ofKind("define")];
  const alone = (entity: Entity, other: SourceFile): Entry =>
    illFormedAmong([entity])[0] ??
    unsupported(`@${entity.name} is not defined in ${other.path}, so there is nothing to compare`);
  const list = sources.map((entity) =>
    listed(entity.name, placeOf(entity), () => {
      const partner = definitionOf(after, entity.name);
      if (!partner) return alone(entity, afterFile);
      return { kind: "rule", rule: makeRule(entity.name, readFunction(entity), readFunction(partner), "pass") };
    }),
  );
  for (const entity of targets) {
    if (!definitionOf(before, entity.name))
      list.push(listed(entity.name, placeOf(entity), () => alone(entity, beforeFile)));
  }
  return select(list, [listRest(before, new Set(sources)), listRest(after, new Set(targets))], options);
}
