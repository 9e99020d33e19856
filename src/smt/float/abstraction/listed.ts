import { operandsOf } from "../../parts";
import type { Term } from "../../term";
import type { Terms } from "../../terms";

const mostCases = 64;

/** The variable that a condition confines to a list of constants, and that list. */
function listedValues(t: Terms, condition: Term): [Term, Term[]] | undefined {
  const options = operandsOf(t, condition, "or");
  const [variable] = options[0].args;
  const isListed = options.every(
    ({ op, args }) => (op === "eq" || op === "feq") && args[0] === variable && args[1].op === "const",
  );
  if (!isListed || variable.op !== "var") return undefined;
  // A float that equals a zero may be the other zero. For any other constant, the second case folds to false.
  const values = options.flatMap(({ op, args: [, value] }) =>
    op === "feq" ? [value, t.xor(value, t.signedMin(value.width))] : [value],
  );
  return [variable, values];
}

/** The same formula, case by case over the variables that it confines to a few constants. Their arithmetic then folds. */
export function expandListed(t: Terms, formula: Term): Term {
  let cases: [Term, Term][][] = [[]];
  for (const conjunct of operandsOf(t, formula, "and")) {
    const [variable, values = []] = listedValues(t, conjunct) ?? [];
    if (!variable || cases.length * values.length > mostCases) continue;
    cases = cases.flatMap((start) => values.map((value): [Term, Term][] => [...start, [variable, value]]));
  }
  const under = (fixed: [Term, Term][]): Term =>
    t.and(t.all(fixed.map(([variable, value]) => t.eq(variable, value))), t.substitute([formula], new Map(fixed))[0]);
  return t.any(cases.map(under));
}
