import { bothAccesses, type Range, type ValueAttributes } from "../../ir/attributes";
import { scalarOf, typeName, type Type } from "../../ir/types";
import { floatClasses, type FloatClass } from "../../smt/float/format";
import { didYouMean } from "../nearest";
import { readInteger } from "./literals";
import type { OmissionKind, Scope } from "./scope";
import type { Source, Spelling } from "./source";
import type { AttributeSyntax } from "./syntax";
import { readCount, readSizedType, readType, shown } from "./types";

export const noAttributes: ValueAttributes = {};

export function holdsFloats(type: Type): boolean {
  if (type.kind === "array") return holdsFloats(type.element);
  if (type.kind !== "struct") return scalarOf(type).kind === "float";
  const [first] = type.fields;
  return (
    type.fields.length > 0 && type.fields.every((f) => scalarOf(f).kind === "float" && typeName(f) === typeName(first))
  );
}

const fits = {
  any: (type: Type) => type.kind !== "void",
  integer: (type: Type) => type.kind === "integer",
  integers: (type: Type) => scalarOf(type).kind === "integer",
  pointer: (type: Type) => type.kind === "pointer",
  pointers: (type: Type) => scalarOf(type).kind === "pointer",
  floats: (type: Type) => holdsFloats(type) || typeName(scalarOf(type)) === "ppc_fp128",
};

interface Meaning {
  readonly on: keyof typeof fits;
  /** Whether a result may have it, and not only a parameter. */
  readonly result?: boolean;
  /** Whether something follows its name. */
  readonly details?: boolean;
  readonly read?: (scope: Scope, syntax: AttributeSyntax, type: Type) => ValueAttributes;
  readonly omitted?: OmissionKind;
}

const abi: Meaning["read"] = ({ module }, { name, details, type }) => {
  const argument = type === undefined ? details[0]?.image : typeName(readType(module, type));
  return { abi: [argument === undefined ? name.image : `${name.image}(${argument})`] };
};

const meanings: Readonly<Record<string, Meaning>> = {
  noundef: { on: "any", result: true, read: () => ({ noundef: true }) },
  returned: { on: "any", read: () => ({ returned: true }) },
  range: {
    on: "integers",
    result: true,
    details: true,
    read: ({ module }, syntax, type) => ({ ranges: [[readRange(module, syntax, type)]] }),
  },
  nofpclass: {
    on: "floats",
    result: true,
    details: true,
    read: ({ module }, syntax) => ({ nofpclass: readClasses(module, syntax) }),
  },
  nonnull: { on: "pointer", result: true, read: () => ({ nonnull: true }) },
  noalias: { on: "pointer", result: true, read: () => ({ noalias: true }) },
  align: {
    on: "pointers",
    result: true,
    details: true,
    read: ({ module }, syntax) => ({ align: readAlignment(module, syntax) }),
  },
  dereferenceable: {
    on: "pointer",
    result: true,
    details: true,
    read: ({ module }, syntax) => ({ dereferenceable: readSize(module, syntax) }),
  },
  dereferenceable_or_null: {
    on: "pointer",
    result: true,
    details: true,
    read: ({ module }, syntax) => ({ dereferenceableOrNull: readSize(module, syntax) }),
  },
  nocapture: { on: "pointer", read: () => ({ captures: "none" }) },
  captures: {
    on: "pointer",
    details: true,
    read: ({ module }, syntax) => ({ captures: readCaptures(module, syntax) }),
  },
  byval: { on: "pointer", read: ({ module }, { type }) => ({ byval: readSizedType(module, type!) }) },
  readnone: { on: "pointer", read: () => ({ access: "none" }) },
  readonly: { on: "pointer", read: () => ({ access: "read" }) },
  writeonly: { on: "pointer", read: () => ({ access: "write" }) },
  zeroext: { on: "integer", result: true, read: abi },
  signext: { on: "integer", result: true, read: abi },
  noext: { on: "any", result: true, read: abi },
  inreg: { on: "any", result: true, read: abi },
  alignstack: { on: "any", result: true, details: true, read: abi },
  nest: { on: "pointer", read: abi },
  swiftself: { on: "any", read: abi },
  swiftasync: { on: "any", read: abi },
  elementtype: { on: "pointer", read: abi },
  sret: { on: "pointer", read: abi, omitted: "shared" },
  byref: { on: "pointer", read: abi, omitted: "shared" },
  immarg: { on: "any" },
  nofree: { on: "any", omitted: "inert" },
  allocalign: { on: "integer", omitted: "shared" },
  allocptr: { on: "pointer", omitted: "shared" },
  writable: { on: "pointer", omitted: "shared" },
  dead_on_unwind: { on: "pointer", omitted: "shared" },
  dead_on_return: { on: "pointer", omitted: "shared" },
  initializes: { on: "pointer", omitted: "local" },
};

/** `holder` names the parameter, argument or result, as an `Omission` does. */
export function readValueAttributes(
  scope: Scope,
  list: readonly AttributeSyntax[],
  type: Type,
  place: "parameter" | "result",
  holder: string,
): ValueAttributes {
  const { module } = scope;
  let attributes = noAttributes;
  for (const syntax of list) {
    const { name } = syntax;
    if (name.image[0] === '"') continue;
    if (!Object.hasOwn(meanings, name.image)) {
      module.illFormed(
        `'${name.image}' is no attribute of a ${place}${didYouMean(name.image, Object.keys(meanings))}`,
        name,
      );
    }
    const meaning = meanings[name.image];
    if (place === "result" && !meaning.result) module.illFormed(`'${name.image}' does not apply to a result`, name);
    if (!fits[meaning.on](type)) module.illFormed(`'${name.image}' does not apply to ${shown(type)}`, name);
    if (meaning.omitted) attributes = bothAttributes(attributes, scope.omitAttribute(meaning.omitted, syntax, holder));
    if (meaning.read === undefined) continue;
    if (syntax.details.length > 0 !== !!meaning.details) {
      module.illFormed(`'${name.image}' ${meaning.details ? "needs an argument" : "takes no argument"}`, name);
    }
    const added = meaning.read(scope, syntax, type);
    if (added.access && attributes.access && added.access !== attributes.access) {
      module.illFormed("'readnone', 'readonly' and 'writeonly' exclude each other", name);
    }
    // As in LLVM, the last of two alike wins.
    attributes = { ...attributes, ...added, ...(added.abi && { abi: union(attributes.abi, added.abi).sort() }) };
  }
  if (attributes.abi?.includes("signext") && attributes.abi.includes("zeroext")) {
    module.illFormed("'signext' and 'zeroext' exclude each other", list[0].name);
  }
  return attributes;
}

export const union = <T>(a: readonly T[] = [], b: readonly T[] = []): T[] => [...new Set([...a, ...b])];

/** All that either set promises. */
export function bothAttributes(a: ValueAttributes, b: ValueAttributes): ValueAttributes {
  if (a === noAttributes || b === noAttributes) return a === noAttributes ? b : a;
  const both = { ...a, ...b };
  for (const key of ["align", "dereferenceable", "dereferenceableOrNull"] as const) {
    if (a[key] && b[key]) both[key] = Math.max(a[key], b[key]);
  }
  if (a.ranges && b.ranges) both.ranges = [...a.ranges, ...b.ranges];
  if (a.nofpclass && b.nofpclass)
    both.nofpclass = floatClasses.filter((each) => union(a.nofpclass, b.nofpclass).includes(each));
  if (a.unmodelled && b.unmodelled) both.unmodelled = union(a.unmodelled, b.unmodelled);
  if (a.abi && b.abi) both.abi = union(a.abi, b.abi).sort();
  if (a.access && b.access) both.access = bothAccesses(a.access, b.access);
  if (a.captures && b.captures) both.captures = capturesText(captureMask(a.captures) & captureMask(b.captures));
  return both;
}

function readSize(source: Source, { name, details }: AttributeSyntax): number {
  const size = details.length === 1 ? readCount(source, details[0]) : 0;
  return size || source.illFormed(`'${name.image}' needs one number above zero`, name);
}

export function checkAlignment(source: Source, align: number, at: Spelling): number {
  const isValid = align <= 2 ** 32 && Number.isInteger(Math.log2(align));
  return isValid ? align : source.illFormed("an alignment is a power of two, up to 2^32", at);
}

export function readAlignment(source: Source, syntax: AttributeSyntax): number {
  return checkAlignment(source, readSize(source, syntax), syntax.name);
}

function readRange(source: Source, { name, details }: AttributeSyntax, type: Type): Range {
  const lane = typeName(scalarOf(type));
  if (details.length !== 4 || details[0].image !== lane || details[2].image !== ",") {
    source.illFormed(`expected range(${lane} LOW, HIGH)`, name);
  }
  const width = Number(lane.slice(1));
  const [low, high] = [details[1], details[3]].map((bound) => {
    const value = readInteger(source, bound, width + 64);
    if (value >> BigInt(width) > 0n || value < -(1n << BigInt(width - 1))) {
      source.illFormed(`${bound.image} does not fit in ${lane}`, bound);
    }
    return BigInt.asUintN(width, value);
  });
  if (low === high && low !== 0n) source.illFormed("the ends of a range must differ, except in the empty 0, 0", name);
  return { low, high };
}

/** LLVM's masks have one bit for each of `floatClasses`, in order. */
export const classesOfMask = (mask: number): FloatClass[] => floatClasses.filter((_, bit) => (mask >> bit) & 1);
export const maskOfClasses = (classes: readonly FloatClass[]): number =>
  classes.reduce((mask, each) => mask + 2 ** floatClasses.indexOf(each), 0);

function readClasses(source: Source, { name, details }: AttributeSyntax): FloatClass[] {
  if (details.length === 1 && /^\d/.test(details[0].image)) {
    const classes = classesOfMask(readCount(source, details[0], 2 ** floatClasses.length - 1));
    return classes.length > 0 ? classes : source.illFormed("'nofpclass' needs at least one class", name);
  }
  const covers = (word: string, each: FloatClass): boolean => word === "all" || word === each || word === each.slice(1);
  const unknown = details.find(({ image }) => !floatClasses.some((each) => covers(image, each)));
  if (unknown) source.illFormed(`'${unknown.image}' is no class of floats`, unknown);
  return floatClasses.filter((each) => details.some(({ image }) => covers(image, each)));
}

/** Each component includes the weaker one before it. Those of the result take the next four bits. */
const captureBits: Readonly<Record<string, number>> = {
  none: 0,
  address_is_null: 1,
  address: 3,
  read_provenance: 4,
  provenance: 12,
};

function captureMask(text: string): number {
  const [other, result = other] = text
    .split("ret:")
    .map((list) => list.split(",").reduce((mask, word) => mask | captureBits[word.trim()], 0));
  return other | (result << 4);
}

function capturesText(mask: number): string {
  const list = (bits: number): string =>
    Object.keys(captureBits)
      .filter((word) => word !== "none" && [bits & 3, bits & 12].includes(captureBits[word]))
      .join(", ") || "none";
  const [other, result] = [list(mask & 15), list(mask >> 4)];
  return other === result ? other : other === "none" ? `ret: ${result}` : `${other}, ret: ${result}`;
}

function readCaptures(source: Source, { name, details }: AttributeSyntax): string {
  const text = details.map(({ image }) => image).join(" ");
  const component = "(?:address_is_null|address|read_provenance|provenance)";
  const list = `(?:none|${component}(?: , ${component})*)`;
  if (!new RegExp(`^(?:${list}(?: , ret: ${list})?|ret: ${list})$`).test(text)) {
    source.illFormed(`'captures' takes a list of ${Object.keys(captureBits).join(", ")}`, name);
  }
  return capturesText(captureMask(text));
}
