import type { Shape } from "../operations";
import type { Op, Term } from "../term";
import type { Terms } from "../terms";

/** A simpler term equal to the one described, if a rewrite applies. */
export function simplify(t: Terms, op: Op, { args, width }: Shape): Term | undefined {
  const [a, b, c] = args;
  if (op === "ite") return a === t.true || b === c ? b : a === t.false ? c : undefined;
  if (op === "eq" && a === b) return t.true;
  if (op === "not" && a.op === "not") return a.args[0];
  if (op !== "and" && op !== "or") return undefined;
  const [identity, absorber] = op === "and" ? [t.ones(width), t.zero(width)] : [t.zero(width), t.ones(width)];
  if (a === absorber || b === absorber) return absorber;
  return a === identity || a === b ? b : b === identity ? a : undefined;
}
