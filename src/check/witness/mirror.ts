import type { Choice } from "../../semantics/choices";
import type { Term } from "../../smt/term";
import type { Terms } from "../../smt/terms";
import type { Twins } from "./twins";

/** The target's choice is made at the same time and from the same values, so the source may always copy it. */
const mayCopy = (own: Choice, other: Choice | undefined): boolean =>
  other?.side === "target" &&
  other.timing === own.timing &&
  other.cell?.base === own.cell?.base &&
  other.variable.width === own.variable.width;

/**
 * Whether the condition is plainly true once the source copies the target's choices, in their order or by their place
 * in equal terms. `choices` are those of both sides, oldest first.
 */
export function isMirrored(t: Terms, twins: Twins, condition: Term, choices: readonly Choice[]): boolean {
  const [own, others] = ["source", "target"].map((side) => choices.filter((choice) => choice.side === side));
  const holdsWith = (copied: readonly (Choice | undefined)[]): boolean =>
    own.every((choice, i) => mayCopy(choice, copied[i])) &&
    t.substitute([condition], new Map(own.map(({ variable }, i) => [variable, copied[i]!.variable])))[0] === t.true;
  if (holdsWith(others)) return true;
  const matched = twins.match(condition, twins.index([condition]));
  const byVariable = new Map<Term | undefined, Choice>(others.map((choice) => [choice.variable, choice]));
  return holdsWith(own.map(({ variable }) => byVariable.get(matched.get(variable))));
}
