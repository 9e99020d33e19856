import {
  bothAccesses,
  functionPromises,
  type Access,
  type DenormalHandling,
  type DenormalMode,
  type FunctionAttributes,
  type MemoryEffects,
} from "../../ir/attributes";
import { didYouMean } from "../nearest";
import { union } from "./attributes";
import { readOnce } from "./module";
import { nameOf } from "./names";
import { parse } from "./parse";
import type { OmissionKind, Scope } from "./scope";
import type { Source } from "./source";
import type { AttributeSyntax } from "./syntax";
import { readCount } from "./types";

/** Hints for the inliner, the code generator and the sanitizers. */
const hints = new Set(
  `alwaysinline builtin cold hot disable_sanitizer_instrumentation fn_ret_thunk_extern hybrid_patchable
  inlinehint jumptable minsize nodivergencesource noimplicitfloat noinline nonlazybind nomerge noredzone
  nocf_check noprofile skipprofile nooutline nosanitize_bounds nosanitize_coverage optdebug optforfuzzing optsize optnone
  safestack shadowcallstack align alignstack ssp sspreq sspstrong sanitize_address sanitize_thread sanitize_type
  sanitize_memory sanitize_hwaddress sanitize_memtag sanitize_numerical_stability sanitize_realtime
  sanitize_realtime_blocking sanitize_alloc_token speculative_load_hardening uwtable coro_only_destroy_when_complete
  coro_elide_safe gc prefix personality flatten`.split(/\s+/),
);

const omitted = new Map<string, OmissionKind>([
  ["norecurse", "inert"],
  ["nocallback", "shared"],
  ["mustprogress", "inert"],
  ["nocreateundeforpoison", "shared"],
  ["allockind", "shared"],
  ["allocsize", "shared"],
  ['"modular-format"', "shared"],
]);

const argumentsOf = new Map([
  ["allockind", /^"(?:(?:alloc|realloc|free|uninitialized|zeroed|aligned)(?:,(?!")|"$))+$/],
  ["allocsize", /^\d+(?:,\d+)?$/],
]);

const unmodelled = ["strictfp", "naked", "returns_twice", "presplitcoroutine", "prologue"];
const relaxesFloats = /^"(?:(?:no-nans|no-infs|no-signed-zeros|unsafe|approx-func)-fp-math|less-precise-fpmad)"$/;

const everywhere = (access: Access): MemoryEffects => ({ argument: access, inaccessible: access, other: access });

/** The spellings that `memory(...)` replaced. */
const olderMemory = new Map<string, MemoryEffects>([
  ["readnone", everywhere("none")],
  ["readonly", everywhere("read")],
  ["writeonly", everywhere("write")],
  ["argmemonly", { ...everywhere("none"), argument: "readwrite" }],
  ["inaccessiblememonly", { ...everywhere("none"), inaccessible: "readwrite" }],
  ["inaccessiblemem_or_argmemonly", { ...everywhere("readwrite"), other: "none" }],
]);

export const readAttributeGroup = readOnce((entity) => parse("attributeGroup", entity));

/** `holder` names the function or call, as an `Omission` does. */
export function readFunctionAttributes(
  scope: Scope,
  list: readonly AttributeSyntax[],
  holder: string,
): FunctionAttributes {
  const { module } = scope;
  // LLVM reads a group that is never defined as empty.
  const expanded = list.flatMap((each) =>
    each.name.image[0] === "#" ? module.findAll("#", nameOf(each.name)).flatMap(readAttributeGroup) : each,
  );
  let attributes: FunctionAttributes = {};
  for (const syntax of expanded) {
    const { name } = syntax;
    const omission = omitted.get(name.image);
    if (hints.has(name.image)) continue;
    if (argumentsOf.get(name.image)?.test(joined(syntax)) === false) {
      module.illFormed(`these are not the arguments of '${name.image}'`, name);
    }
    const added = omission ? scope.omitAttribute(omission, syntax, holder) : readAttribute(scope, syntax, holder);
    attributes = bothFunctionAttributes(attributes, added);
  }
  return attributes;
}

function readAttribute(scope: Scope, syntax: AttributeSyntax, holder: string): FunctionAttributes {
  const { module } = scope;
  const { name, details } = syntax;
  const word = name.image;
  const value = details[0]?.image;
  if ((functionPromises as readonly string[]).includes(word) && value === undefined) return { [word]: true };
  if (olderMemory.has(word)) return { memory: olderMemory.get(word) };
  if (unmodelled.includes(word)) module.unsupported(`'${word}'`, name);
  if (relaxesFloats.test(word) && value === '"true"') module.unsupported(`${word}="true"`, name);
  switch (word) {
    case "memory":
      return readMemory(scope, syntax, holder);
    case "nobuiltin":
    case "convergent":
      return { [word]: true };
    case "noduplicate":
      return { convergent: true };
    case "null_pointer_is_valid":
      return { nullPointerIsValid: true };
    case '"null-pointer-is-valid"':
      return value === '"true"' ? { nullPointerIsValid: true } : {};
    case '"denormal-fp-math"':
      return { denormal: readDenormalMode(module, syntax, value?.slice(1, -1).split(",") ?? []) };
    case '"denormal-fp-math-f32"':
      return { denormalFloat32: readDenormalMode(module, syntax, value?.slice(1, -1).split(",") ?? []) };
    case "denormal_fpenv":
      return readFloatEnvironment(module, syntax);
    case "vscale_range":
      return { vscaleRange: readVscaleRange(module, syntax) };
  }
  if (word[0] === '"') return word.startsWith('"no-builtin') ? { nobuiltin: true } : {};
  const known = [...functionPromises, ...hints, ...omitted.keys(), "memory", "vscale_range"];
  return module.illFormed(`'${word}' is no attribute of a function${didYouMean(word, known)}`, name);
}

/** All that either set promises. Where they give different settings, `b` decides. */
export function bothFunctionAttributes(a: FunctionAttributes, b: FunctionAttributes): FunctionAttributes {
  const all = { ...a, ...b, ...(a.unmodelled && { unmodelled: union(a.unmodelled, b.unmodelled) }) };
  if (!a.memory || !b.memory) return all;
  const both = (place: keyof MemoryEffects): Access => bothAccesses(a.memory![place], b.memory![place]);
  return {
    ...all,
    memory: { argument: both("argument"), inaccessible: both("inaccessible"), other: both("other") },
  };
}

/** The arguments, with spaces only between words. */
const joined = ({ details }: AttributeSyntax): string =>
  details
    .map(({ image }) => image)
    .join(" ")
    .replace(/ ?([,:|]) ?/g, "$1");

function readMemory(scope: Scope, syntax: AttributeSyntax, holder: string): FunctionAttributes {
  const accesses = new Map<string, Access>();
  for (const [index, item] of joined(syntax).split(",").entries()) {
    const match = /^(?:(argmem|inaccessiblemem|errnomem|target_mem[01]):)?(none|read|write|readwrite)$/.exec(item);
    if (match === null || (match[1] === undefined && index > 0)) {
      scope.module.illFormed("expected accesses such as memory(read, argmem: readwrite)", syntax.name);
    }
    accesses.set(match[1] ?? "", match[2] as Access);
  }
  const at = (place: string): Access => accesses.get(place) ?? accesses.get("") ?? "none";
  const either = (a: Access, b: Access): Access => (a === b || b === "none" ? a : a === "none" ? b : "readwrite");
  const hidden = [
    at("inaccessiblemem"),
    ...["target_mem0", "target_mem1"].flatMap((place) => accesses.get(place) ?? []),
  ];
  const memory = { argument: at("argmem"), inaccessible: hidden.reduce(either), other: either(at(""), at("errnomem")) };
  // `errno` and the target's memory are folded into other places, which then promise less than was written.
  const isExact = at("errnomem") === at("") && new Set(hidden).size === 1;
  return { memory, ...(!isExact && scope.omitAttribute("shared", syntax, holder)) };
}

const handlings: readonly DenormalHandling[] = ["ieee", "preserve-sign", "positive-zero", "dynamic"];

function readDenormalMode(source: Source, { name }: AttributeSyntax, words: readonly string[]): DenormalMode {
  const modes = words.map((word) => handlings.find((each) => word === each || word === each.replace("-", "")));
  if (modes.length === 0 || modes.length > 2 || modes.includes(undefined)) {
    source.illFormed(`${name.image} takes one or two of ${handlings.join(", ")}`, name);
  }
  return { output: modes[0]!, input: modes.at(-1)! };
}

/** Such as `denormal_fpenv(ieee, float: preservesign|ieee)`. */
function readFloatEnvironment(source: Source, syntax: AttributeSyntax): FunctionAttributes {
  const settings = joined(syntax)
    .split(",")
    .map((item) => {
      const mode = readDenormalMode(source, syntax, item.replace(/^float:/, "").split("|"));
      return [item.startsWith("float:") ? "denormalFloat32" : "denormal", mode] as const;
    });
  return Object.fromEntries(settings);
}

function readVscaleRange(source: Source, syntax: AttributeSyntax): FunctionAttributes["vscaleRange"] {
  if (!/^\d+(?:,\d+)?$/.test(joined(syntax))) source.illFormed("expected vscale_range(MIN, MAX)", syntax.name);
  const [min, max] = [syntax.details[0], syntax.details.at(-1)!].map((bound) => readCount(source, bound, 2 ** 32 - 1));
  if (![min, max || min].every((bound) => bound >= min && Number.isInteger(Math.log2(bound)))) {
    source.illFormed("the bounds of 'vscale_range' are powers of two, the lower first", syntax.name);
  }
  return max === 0 ? { min } : { min, max };
}
