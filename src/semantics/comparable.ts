import type { Func, Operation } from "../ir/code";
import { unsupported } from "../ir/position";
import { scalarOf } from "../ir/types";
import { instructionsOf, operationsIn } from "../ir/walk";
import type { Layout } from "./layout";
import type { World } from "./world";

const conventionOf = ({ attributes, parameters, returnAttributes }: Func): string =>
  [
    attributes.convention,
    returnAttributes.abi,
    ...parameters.map(({ attributes: { abi, byval, align } }) => [abi, byval && align]),
  ].join(";");

function narrowsVscale(source: Func, target: Func): boolean {
  const [before, after] = [source, target].map(({ attributes }) => ({
    min: 1,
    max: Infinity,
    ...attributes.vscaleRange,
  }));
  return after.min > before.min || after.max < before.max;
}

/** Each convergent call as its block and callee. */
const convergentCalls = ({ blocks }: Func): string[] =>
  blocks.flatMap(({ label, instructions }, place) =>
    instructions.flatMap(({ call }) =>
      call?.attributes.convergent ? `${place && label} ${call.callee.kind === "global" && call.callee.name}` : [],
    ),
  );

/** Which threads make such a call together is part of its meaning, and only one thread is modelled. */
function movesConvergentCall(source: Func, target: Func): boolean {
  const before = new Set(convergentCalls(source));
  const branches = source.blocks.length > 1 || target.blocks.length > 1;
  return branches && before.size > 0 && convergentCalls(target).some((call) => !before.has(call));
}

/** The casts that look at the bits of a non-integral pointer, or make one from bits. */
function nonIntegralCasts(func: Func, layout: Layout): number {
  const isCast = ({ op, type, operands }: Operation): boolean =>
    ["ptrtoint", "ptrtoaddr", "inttoptr", "llvm.ptrmask"].includes(op) &&
    [type, operands[0].type]
      .map(scalarOf)
      .some((each) => each.kind === "pointer" && layout.nonIntegral.includes(each.space));
  return instructionsOf(func).flatMap((each) => [...operationsIn(each)].filter(isCast)).length;
}

/** Refuses a target that differs from the source in a way that running the two would not show. */
export function requireComparable({ rule: { source, target }, layout }: World): void {
  const refuse = (what: string): never => unsupported(`${what} is not modelled`, target.at);
  if (conventionOf(source) !== conventionOf(target))
    unsupported("the two sides are called in different ways", target.at);
  if (target.returnAttributes.noalias && !source.returnAttributes.noalias) refuse("adding noalias to the result");
  if (target.attributes.speculatable && !source.attributes.speculatable) refuse("adding speculatable");
  if (narrowsVscale(source, target)) refuse("narrowing vscale_range");
  if (layout.nonIntegral.length > 0 && nonIntegralCasts(target, layout) > nonIntegralCasts(source, layout))
    refuse("adding a cast of a non-integral pointer");
  if (movesConvergentCall(source, target)) refuse("moving a convergent call to another block");
}
