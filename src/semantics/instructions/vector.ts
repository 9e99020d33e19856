import type { Value } from "../../ir/code";
import { illFormed } from "../../ir/position";
import { scalarOf, typeName, type Type, type VectorType } from "../../ir/types";
import { literalOf } from "../../ir/walk";
import type { Term } from "../../smt/term";
import { fastMathFlags, type Description, type Signature } from "../signature";
import type { Site } from "../site";
import { anyPoison, poisonIf, selectLane, type Lane } from "../values";
import { immediate, type Definition, type Formula } from "./definition";
import { floatLane, product, sum, type FloatFormula } from "./float";
import { langrefNumber, propagating, settingNumber } from "./float-extremes";
import { extremes } from "./integer-intrinsics";

const poisonLane = (site: Site): Lane => ({ bits: site.t.zero(site.width), poison: site.t.true });

/** For each lane, whether the index names it; and whether the index is poison or names none. */
function locate(site: Site, index: Lane, count: number): { hits: Term[]; bad: Term } {
  const { t } = site;
  const width = Math.max(index.bits.width, 32);
  const position = t.resize(index.bits, width);
  const outside = site.poison(t.not(t.ult(position, t.constant(BigInt(count), width))), "the index is out of range");
  const isAt = (i: number): Term =>
    position.op === "const" ? t.boolean(position.value === BigInt(i)) : t.eq(position, t.constant(BigInt(i), width));
  return { hits: Array.from({ length: count }, (_, i) => isAt(i)), bad: t.or(index.poison, outside) };
}

function extractElement(site: Site): Lane[] {
  const [{ lanes }, index] = site.operands;
  const { hits, bad } = locate(site, index.lanes[0], lanes.length);
  const found = lanes.reduce((rest, lane, i) => selectLane(site.t, hits[i], lane, rest));
  return [poisonIf(site.t, found, bad)];
}

function insertElement(site: Site): Lane[] {
  const [{ lanes }, element, index] = site.operands;
  const { hits, bad } = locate(site, index.lanes[0], lanes.length);
  return lanes.map((lane, i) => poisonIf(site.t, selectLane(site.t, hits[i], element.lanes[0], lane), bad));
}

/** Where a lane of a shuffle comes from. An undef or poison mask element names no lane. */
function maskElement(mask: Value, lane: number): number | undefined {
  if (mask.kind === "aggregate") return maskElement(mask.elements[lane], 0);
  if (mask.kind === "splat") return maskElement(mask.element, 0);
  if (mask.kind === "undef" || mask.kind === "poison") return undefined;
  if (mask.kind === "zero") return 0;
  return mask.kind === "integer" ? Number(mask.value) : illFormed("a shuffle's mask must be a literal");
}

function shuffle(site: Site): Lane[] {
  const [first, second, mask] = site.operands;
  const lanes = [...first.lanes, ...second.lanes];
  return mask.lanes.map((_, i) => {
    const lane = lanes[maskElement(site.operation.operands[2], i) ?? -1];
    if (!lane) site.poison(site.t.true, "a mask element names no lane");
    return lane ?? poisonLane(site);
  });
}

/** The first lane of the member that the indices name. */
function memberStart(site: Site): number {
  let type: Type = site.operands[0].type;
  let start = 0;
  for (const index of site.operation.indices!) {
    if (type.kind === "struct") {
      start += site.world.laneCount({ ...type, fields: type.fields.slice(0, index) });
      type = type.fields[index];
    } else if (type.kind === "array") {
      start += index * site.world.laneCount(type.element);
      type = type.element;
    }
  }
  return start;
}

function replaceLanes(lanes: readonly Lane[], start: number, part: readonly Lane[]): Lane[] {
  return lanes.map((lane, i) => part[i - start] ?? lane);
}

/** The first lane of a subvector. Its index counts in units of `vscale` if the subvector is scalable. */
function subvectorStart(site: Site, part: Type, indexOperand: number): number {
  return immediate(site, indexOperand) * ((part as VectorType).scalable ? site.world.settings.vscale : 1);
}

function subvectorNeeds(whole: Type, part: Type, index: Value): Record<string, boolean> {
  const { element, length, scalable } = whole as VectorType;
  if (part.kind !== "vector" || typeName(part.element) !== typeName(element))
    return { "vectors with one element type": false };
  const start = Number(literalOf(index));
  return {
    [`an i64 index that ${part.length} divides`]: typeName(index.type) === "i64" && start % part.length === 0,
    "a part that lies within the vector": part.scalable === scalable ? start + part.length <= length : scalable,
  };
}

function extractSubvector(site: Site): readonly Lane[] {
  const [start, count] = [subvectorStart(site, site.type, 1), site.world.laneCount(site.type)];
  const part = site.operands[0].lanes.slice(start, start + count);
  return part.length === count ? part : new Array<Lane>(count).fill(poisonLane(site));
}

function insertSubvector(site: Site): Lane[] {
  const [{ lanes }, part] = site.operands;
  const start = subvectorStart(site, part.type, 2);
  if (start + part.lanes.length > lanes.length) return lanes.map(() => poisonLane(site));
  return replaceLanes(lanes, start, part.lanes);
}

function integerReduction(name: string, combine: Formula): [string, Definition] {
  const run = (site: Site): Lane[] => {
    const { lanes } = site.operands[0];
    const bits = lanes.map((lane) => lane.bits).reduce((a, b) => combine(site.t, [a, b], site));
    return [{ bits, poison: anyPoison(site.t, lanes) }];
  };
  const signature: Signature = { result: "element", operands: ["intVector"] };
  return [
    `llvm.vector.reduce.${name}`,
    { syntax: "intrinsic", signature, flags: [], aliases: [`reduce_${name}`], run },
  ];
}

/** Any lane may be the last to meet a signaling NaN that has swallowed the others, since the order is open. */
function inAnyOrder(site: Site, lanes: readonly Lane[], inOrder: Lane, combine: FloatFormula): Lane {
  const { t } = site;
  const f = site.floatOf(site.type);
  const signaling = lanes.reduce((rest, lane) => selectLane(t, f.isSignaling(lane.bits), lane, rest));
  if (lanes.length < 3 || site.has("nnan") || f.isSignaling(signaling.bits) === t.false) return inOrder;
  const about = lanes.map(({ bits }) => bits);
  const comesLast = lanes.map((_, i) => site.choose(1, { kind: `lane ${i} comes last`, about }));
  const last = lanes.reduce((rest, lane, i) => selectLane(t, comesLast[i], lane, rest));
  const isReordered = t.and(f.isSignaling(signaling.bits), t.any(comesLast));
  return { ...inOrder, bits: t.ite(isReordered, floatLane(site, [signaling, last], combine).bits, inOrder.bits) };
}

/** Combines the lanes in order, after the start value if there is one. */
function floatReduction(
  combine: FloatFormula,
  description: Partial<Description>,
  orderShows = (_: Site): boolean => false,
): Definition {
  const run = (site: Site): Lane[] => {
    const lanes = site.operands.flatMap((operand) => operand.lanes);
    if (lanes.length === 1) return [floatLane(site, lanes, (_, [only]) => only)];
    const inOrder = lanes.reduce((a, b) => floatLane(site, [a, b], combine));
    return [orderShows(site) ? inAnyOrder(site, lanes, inOrder, combine) : inOrder];
  };
  const signature: Signature = { result: "element", operands: ["floatVector"] };
  return { syntax: "intrinsic", signature, flags: fastMathFlags, ...description, run };
}

const underLangref = ({ world }: Site): boolean => world.settings.minnum === "langref";

const withStart: Signature = { result: "element", operands: ["element", "floatVector"] };

const plain = (
  syntax: Description["syntax"],
  signature: Signature | undefined,
  run: Definition["run"],
  needs?: Definition["needs"],
): Definition => ({
  syntax,
  signature,
  needs,
  flags: [],
  run,
});

export const vectorInstructions: Record<string, Definition> = {
  extractelement: plain("list", { result: "element", operands: ["vector", "scalarInt"] }, extractElement),
  insertelement: plain("list", { result: "vector", operands: ["vector", "element", "scalarInt"] }, insertElement),
  shufflevector: plain("list", undefined, shuffle),
  extractvalue: {
    ...plain("special", undefined, (site) => {
      const start = memberStart(site);
      return site.operands[0].lanes.slice(start, start + site.world.laneCount(site.type));
    }),
    lanewise: true,
  },
  insertvalue: {
    ...plain("special", undefined, (site) =>
      replaceLanes(site.operands[0].lanes, memberStart(site), site.operands[1].lanes),
    ),
    lanewise: true,
  },
  "llvm.vector.reverse": plain("intrinsic", { result: "vector", operands: ["vector"] }, (site) =>
    site.operands[0].lanes.toReversed(),
  ),
  "llvm.vector.extract": plain(
    "intrinsic",
    { result: "any2", operands: ["vector", "scalarInt"], immediates: [1] },
    extractSubvector,
    ({ type, operands: [whole, index] }) => subvectorNeeds(whole.type, type, index),
  ),
  "llvm.vector.insert": plain(
    "intrinsic",
    { result: "vector", operands: ["vector", "any2", "scalarInt"], immediates: [2] },
    insertSubvector,
    ({ type, operands: [, part, index] }) => subvectorNeeds(type, part.type, index),
  ),
  "llvm.stepvector": plain(
    "intrinsic",
    { result: "intVector", operands: [], leastWidth: () => 8 },
    ({ t, world, type, width }) =>
      world.scalars(type).map((_, i) => ({ bits: t.constant(BigInt(i), width), poison: t.false })),
  ),
  "llvm.vscale": plain("intrinsic", { result: "scalarInt", operands: [] }, ({ t, world, type }) => {
    const { vscale } = world.settings;
    const width = world.widthOf(scalarOf(type));
    return [{ bits: t.constant(BigInt(vscale), width), poison: t.boolean(vscale >= 2 ** width) }];
  }),
  ...Object.fromEntries([
    ...(["add", "mul", "and", "or", "xor"] as const).map((op) => integerReduction(op, (t, [a, b]) => t[op](a, b))),
    ...Object.entries(extremes).map(([name, combine]) => integerReduction(name, combine)),
  ]),
  "llvm.vector.reduce.fadd": floatReduction(sum, { signature: withStart, aliases: ["reduce_fadd"] }),
  "llvm.vector.reduce.fmul": floatReduction(product, { signature: withStart, aliases: ["reduce_fmul"] }),
  "llvm.vector.reduce.fmin": floatReduction(settingNumber(false), {}, underLangref),
  "llvm.vector.reduce.fmax": floatReduction(settingNumber(true), {}, underLangref),
  "llvm.vector.reduce.fminimum": floatReduction(propagating(false), { aliases: ["reduce_fminimum"] }),
  "llvm.vector.reduce.fmaximum": floatReduction(propagating(true), { aliases: ["reduce_fmaximum"] }),
  reduce_fmin: floatReduction(
    langrefNumber(false),
    { syntax: "list", llvmName: "llvm.vector.reduce.fmin" },
    () => true,
  ),
  reduce_fmax: floatReduction(langrefNumber(true), { syntax: "list", llvmName: "llvm.vector.reduce.fmax" }, () => true),
};
