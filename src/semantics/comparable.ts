import type { Func } from "../ir/code";
import { unsupported } from "../ir/position";

const conventionOf = ({ attributes, parameters, returnAttributes }: Func): string =>
  [attributes.convention, returnAttributes.abi, ...parameters.map((each) => each.attributes.abi)].join(";");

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

/** Refuses a target that differs from the source in a way that running the two would not show. */
export function requireComparable(source: Func, target: Func): void {
  const refuse = (what: string): never => unsupported(`${what} is not modelled`, target.at);
  if (conventionOf(source) !== conventionOf(target))
    unsupported("the two sides are called in different ways", target.at);
  if (target.returnAttributes.noalias && !source.returnAttributes.noalias) refuse("adding noalias to the result");
  if (target.attributes.speculatable && !source.attributes.speculatable) refuse("adding speculatable");
  if (narrowsVscale(source, target)) refuse("narrowing vscale_range");
  if (movesConvergentCall(source, target)) refuse("moving a convergent call to another block");
}
