import type { Global, Value } from "../../ir/code";
import { illFormed } from "../../ir/position";
import { isScalable, type Type } from "../../ir/types";
import { readAlignment } from "./attributes";
import type { Entity } from "./entities";
import { afterLinkage, describesVariable, named, replaceable } from "./linkage";
import { placeOf, readOnce, type Module } from "./module";
import { parse } from "./parse";
import { Scope } from "./scope";
import { programSpace } from "./settings";
import type { AttributeSyntax, HeaderSyntax, VariableSyntax } from "./syntax";
import { pointer, readAddressSpace, readSizedType, readType } from "./types";
import { readConstant } from "./values";

/** The linker may merge such a symbol with another, or replace it by an alias of one. */
const mayShareAddress = ["unnamed_addr", "weak", "linkonce", "common", "extern_weak"];

const pinning = ["linkonce_odr", "weak_odr", "available_externally", "section"];

/** A flag of the module lets the loader replace whatever is not local to the shared object. */
function isReplaceable(module: Module, attributes: readonly AttributeSyntax[]): boolean {
  const isLocal = named(attributes, "dso_local", "private", "internal", "hidden", "protected");
  return !!named(attributes, ...replaceable) || (!isLocal && (module.outer ?? module).allowsInterposition);
}

/** What a name that starts with `@` stands for. */
type ModuleSymbol =
  | { readonly kind: "function"; readonly space: number; readonly syntax: HeaderSyntax }
  | { readonly kind: "variable"; readonly space: number; readonly syntax: VariableSyntax }
  | { readonly kind: "alias"; readonly value: Value; readonly globals: ReadonlySet<string> };

function wordsOf(symbol: ModuleSymbol): readonly AttributeSyntax[] {
  if (symbol.kind === "alias") return [];
  return symbol.kind === "variable" ? symbol.syntax.attributes : [...symbol.syntax.leading, ...symbol.syntax.trailing];
}

function spaceOf(module: Module, attributes: readonly AttributeSyntax[], otherwise: number): number {
  const space = named(attributes, "addrspace");
  return space === undefined ? otherwise : readAddressSpace(module, space.details[0]);
}

export const readSymbol = readOnce((entity, module): ModuleSymbol => {
  if (entity.kind !== "variable") {
    const syntax = parse("header", entity);
    return { kind: "function", space: spaceOf(module, syntax.trailing, programSpace(module)), syntax };
  }
  const syntax = parse("variable", entity);
  const { keyword, attributes, value } = syntax;
  const stray = afterLinkage(module, attributes, value !== undefined).find((each) => !describesVariable(each));
  if (stray) module.illFormed(`'${stray.name.image}' does not apply to a global`, stray.name);
  if (keyword.image === "global" || keyword.image === "constant") {
    return { kind: "variable", space: spaceOf(module, attributes, 0), syntax };
  }
  if (keyword.image === "ifunc") module.unsupported("'ifunc'", keyword);
  readType(module, syntax.type);
  if (syntax.pointerType === undefined && value!.kind === "global") module.illFormed("expected a type", value!.at);
  const scope = new Scope(module);
  const type = syntax.pointerType === undefined ? pointer(0) : readType(module, syntax.pointerType);
  const aliasee = readConstant(scope, value!, type);
  // It stays with this module's definition, even where another takes the aliasee's name.
  const aliased = [...scope.globals].flatMap((name) => module.find("@", name) ?? []).map(readSymbol);
  if ([attributes, ...aliased.map(wordsOf)].some((each) => isReplaceable(module, each)))
    module.unsupported("an alias that the linker may replace, or whose aliasee it may", keyword);
  // An alias is replaced by its value, which must not grow with each link of a chain.
  if (
    aliasee.kind === "expression" &&
    aliasee.operation.operands.some(({ kind }) => kind === "expression" || kind === "aggregate")
  ) {
    module.unsupported("an alias of a nested expression", keyword);
  }
  return { kind: "alias", value: aliasee, globals: scope.globals };
});

interface ReadGlobal {
  readonly global: Global;
  /** The globals that its initializer names. */
  readonly reaches: Iterable<string>;
}

export const readGlobal = readOnce((entity, module): ReadGlobal => {
  const symbol = readSymbol(entity);
  if (symbol.kind === "alias") return illFormed(`@${entity.name} is an alias`, placeOf(entity));
  const attributes = wordsOf(symbol);
  const align = named(symbol.kind === "variable" ? attributes : symbol.syntax.trailing, "align");
  const absolute = symbol.syntax.attachments.find(({ name }) => name.image === "!absolute_symbol");
  if (absolute !== undefined) module.unsupported("'!absolute_symbol'", absolute.name);
  const common = {
    name: entity.name,
    space: symbol.space,
    ...(align && { align: readAlignment(module, align) }),
    ...(named(attributes, "thread_local") && { threadLocal: true }),
    ...(named(attributes, "prefix") && { prefixed: true }),
    ...(named(attributes, "extern_weak") && { mayBeNull: true }),
    ...(mayShareAddress.some((word) => named(attributes, word)) && { mergeable: true }),
  };
  if (symbol.kind === "function") return { global: { ...common, constant: true }, reaches: [] };

  const { keyword, value, name } = symbol.syntax;
  if ((value === undefined) !== (named(attributes, "external", "extern_weak") !== undefined)) {
    module.illFormed(`${name.image} needs either an initializer or the linkage 'external'`, name);
  }
  const type = variableType(module, symbol.syntax);
  if (isScalable(type)) module.illFormed("a global cannot have a scalable type", name);
  const constant = keyword.image === "constant";
  const scope = new Scope(module);
  const initializer = value && readConstant(scope, value, type);
  const final = initializer !== undefined && !isReplaceable(module, attributes);
  const variable = {
    ...common,
    type,
    constant,
    ...(final && { final }),
    ...(final && named(attributes, ...pinning) && { pinned: true }),
  };
  // A variable may have been written before the function runs, so its first value says nothing.
  if (!final || !constant) return { global: variable, reaches: [] };
  return { global: { ...variable, initializer }, reaches: scope.globals };
});

/** An external variable may be of an opaque struct. Nothing is known of its size, as for an array of none. */
function variableType(module: Module, { type, value }: VariableSyntax): Type {
  const isOpaque = value === undefined && type.kind === "named" && readType(module, type).kind === "opaque";
  return isOpaque ? { kind: "array", length: 0, element: { kind: "integer", width: 8 } } : readSizedType(module, type);
}

/** The globals with these names, and all that their initializers lead to. A callee needs no declaration. */
export function reachedGlobals(module: Module, names: Iterable<string>): Global[] {
  const reached = new Set(names);
  const globals: Global[] = [];
  for (const name of reached) {
    const entity: Entity | undefined = module.find("@", name);
    const { global, reaches } = entity
      ? readGlobal(entity)
      : { global: { name, space: 0, constant: true }, reaches: [] };
    globals.push(global);
    for (const other of reaches) reached.add(other);
  }
  return globals;
}
