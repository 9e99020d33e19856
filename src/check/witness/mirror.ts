import type { Choice } from "../../semantics/choices";
import { append } from "../../smt/arrays";
import type { Term } from "../../smt/term";
import type { Terms } from "../../smt/terms";
import type { Twins } from "./twins";

/** The source may always copy a choice that the target makes at the same time and from the same values. */
const partOf = ({ timing, variable }: Choice, base: Term | undefined): string =>
  `${timing} ${variable.width} ${base?.id}`;

/**
 * One witness for all the source's choices, in time that is linear in their number. Each copies the target's choice at
 * its place in an equal term, or else the next in order, or the first again. `choices` are those of both sides, oldest first.
 */
export function mirror(
  t: Terms,
  twins: Twins,
  conditions: readonly Term[],
  choices: readonly Choice[],
): Map<Term, Term> {
  const matched = twins.match(conditions, twins.index(conditions));
  const claimed = new Set(matched.values());
  const others = new Map<Term | undefined, string>();
  const firsts = new Map<string, Term>();
  const spare = new Map<string, Term[]>();
  for (const other of choices.filter(({ side }) => side === "target").reverse()) {
    const part = partOf(other, other.cell?.base);
    others.set(other.variable, part);
    firsts.set(part, other.variable);
    if (!claimed.has(other.variable)) append(spare, part, other.variable);
  }
  const witness = new Map<Term, Term>();
  for (const own of choices.filter(({ side }) => side === "source")) {
    const { variable, cell } = own;
    // Which byte of memory is read may itself be chosen.
    const base = cell?.key && twins.holdsSourceChoice(cell.key) ? t.substitute([cell.base], witness)[0] : cell?.base;
    const [part, twin] = [partOf(own, base), matched.get(variable)];
    const copied = others.get(twin) === part ? twin : (spare.get(part)?.pop() ?? firsts.get(part));
    witness.set(variable, copied ?? base ?? t.zero(variable.width));
  }
  return witness;
}
