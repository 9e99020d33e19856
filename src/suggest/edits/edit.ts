import type { Instruction } from "../../ir/code";
import type { Rule } from "../../ir/rule";

/** One small change to a rule. Any two can be applied in turn. */
export interface Edit {
  readonly kind: string;
  /** An imperative clause, such as `drop nsw from %r in the target`. */
  readonly summary: string;
  /** The flag, attribute or register that it is about. */
  readonly subject: string;
  readonly instruction?: Instruction;
  readonly apply: (rule: Rule) => Rule;
}

export const applyAll = (rule: Rule, edits: readonly Edit[]): Rule =>
  edits.reduce((edited, { apply }) => apply(edited), rule);

/** Edits that differ only in their flag share a clause. */
export function summaryOf(edits: readonly Edit[]): string {
  const clauses = edits.flatMap((edit) => {
    const alike = edits.filter(
      (each) => each === edit || (edit.instruction && each.instruction === edit.instruction && each.kind === edit.kind),
    );
    return alike[0] === edit
      ? [edit.summary.replace(edit.subject, () => alike.map(({ subject }) => subject).join(" and "))]
      : [];
  });
  return clauses.join(", and ");
}

export const nameOf = ({ result, op }: Instruction): string => (result === undefined ? `the ${op}` : `%${result}`);
