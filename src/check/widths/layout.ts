import type { Operation } from "../../ir/code";
import { scalarOf } from "../../ir/types";
import { instructions } from "../../semantics/instructions";

/**
 * Whether the operation's meaning rests on sizes in memory or on the places of lanes. Those are computed as numbers,
 * which cannot be done with an open width.
 */
export function dependsOnLayout({ op, type, operands }: Operation): boolean {
  const types = [type, ...operands.map((operand) => operand.type)];
  const crossesLanes = !instructions[op]?.lanewise && op !== "ret" && types.some(({ kind }) => kind === "vector");
  return op === "bitcast" || crossesLanes || types.some((each) => scalarOf(each).kind === "pointer");
}
