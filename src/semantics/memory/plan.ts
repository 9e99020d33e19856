import type { Func, Global, Instruction, Operation } from "../../ir/code";
import { unsupported } from "../../ir/position";
import { scalarOf, typeName, type Type } from "../../ir/types";
import { essenceOf, instructionsOf, valuesIn } from "../../ir/walk";
import type { World } from "../world";
import { allocatorOf } from "./allocators";
import { firstOwnObject } from "./pointer";

/** How the objects of the two sides correspond, which is settled before either runs. */
export interface MemoryPlan {
  /** Those of either side. The number of each is its place here, plus one. */
  readonly globals: readonly Global[];
  /** An allocation of the target for each of the source that can take its place and its address, and the reverse. */
  readonly partners: ReadonlyMap<Operation, Operation>;
  readonly hasPointers: boolean;
  /** Memory is addressed by offset, since one object may have an address in each of several address spaces. */
  readonly byOffset: boolean;
}

/** The target may raise the alignment of a global that it defines, and may add constants. */
function mergeGlobals(source: Func, target: Func, named: ReadonlySet<string>): Global[] {
  const globalsOf = (func: Func): Global[] => func.globals.filter(({ name }) => named.has(name));
  const merged = new Map(globalsOf(source).map((global) => [global.name, global]));
  for (const global of globalsOf(target)) {
    const before = merged.get(global.name);
    const isRaised = before?.final && !before.pinned && (global.align ?? 0) > (before.align ?? 0);
    if (before && essenceOf(isRaised ? { ...before, align: global.align } : before) !== essenceOf(global)) {
      unsupported(`@${global.name} differs between the source and the target`, target.at);
    }
    merged.set(global.name, global);
  }
  if (merged.size >= firstOwnObject / 2) unsupported(`more than ${firstOwnObject / 2} globals`, source.at);
  return [...merged.values()];
}

export function stackAlignment(world: World, { align, elementType }: Operation): number {
  return align ?? world.layout.alignment(world.resolve(elementType!)).preferred;
}

function staticSize(world: World, { elementType, operands: [count] }: Operation): number | undefined {
  if (count && count.kind !== "integer") return undefined;
  return world.layout.stride(world.resolve(elementType!)) * Number(count?.value ?? 1n);
}

function mayTakePlace(world: World, source: Operation, target: Operation): boolean {
  if (source.op !== target.op || typeName(source.type) !== typeName(target.type)) return false;
  if (source.op !== "alloca") return true;
  const isSmaller = (staticSize(world, target) ?? Infinity) < (staticSize(world, source) ?? 0);
  return !isSmaller && stackAlignment(world, target) >= stackAlignment(world, source);
}

/** By name, and then in order. */
function pairAllocations(world: World, source: Func, target: Func): Map<Operation, Operation> {
  const allocations = (func: Func): Instruction[] =>
    instructionsOf(func).filter((each) => each.op === "alloca" || allocatorOf(world, each)?.allocates);
  const partners = new Map<Operation, Operation>();
  const candidates = allocations(target);
  for (const byName of [true, false]) {
    for (const own of allocations(source)) {
      const fits = (other: Instruction): boolean =>
        !partners.has(other) && (!byName || other.result === own.result) && mayTakePlace(world, own, other);
      const partner = partners.has(own) ? undefined : candidates.find(fits);
      if (partner) partners.set(own, partner).set(partner, own);
    }
  }
  return partners;
}

function spacesIn(type: Type): number[] {
  const scalar = scalarOf(type);
  if (scalar.kind === "struct") return scalar.fields.flatMap(spacesIn);
  return scalar.kind === "array" ? spacesIn(scalar.element) : scalar.kind === "pointer" ? [scalar.space] : [];
}

export function planMemory(world: World): MemoryPlan {
  const { source, target } = world.rule;
  const instructions = [source, target].flatMap(instructionsOf);
  const roots = [
    ...instructions.flatMap(({ operands, bundles = [], call }) => [
      ...operands,
      ...bundles.flatMap((bundle) => bundle.operands),
      ...(call && call.callee.kind !== "global" ? [call.callee] : []),
    ]),
    ...[...source.globals, ...target.globals].flatMap(({ initializer }) => initializer ?? []),
  ];
  const values = roots.flatMap((root) => [...valuesIn(root)]);
  const named = new Set(values.flatMap((value) => (value.kind === "global" ? [value.name] : [])));
  const spaces = new Set([...instructions, ...values].flatMap(({ type }) => spacesIn(type)));
  return {
    globals: mergeGlobals(source, target, named),
    partners: pairAllocations(world, source, target),
    hasPointers: spaces.size > 0,
    byOffset: spaces.size > 1,
  };
}
