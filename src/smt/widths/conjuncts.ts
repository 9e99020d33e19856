import type { Term } from "../term";

/** A term that must have that value. */
export interface Conjunct {
  readonly term: Term;
  readonly value: boolean;
}

/** Splits conditions that must all hold as far as they go. */
export function conjunctsOf(conditions: readonly Term[]): Conjunct[] {
  const conjuncts: Conjunct[] = [];
  const seen = new Set<number>();
  const split = (term: Term, value: boolean): void => {
    const key = 2 * term.id + Number(value);
    if (seen.has(key)) return;
    seen.add(key);
    if (term.op === "not") split(term.args[0], !value);
    else if (term.op !== (value ? "and" : "or")) conjuncts.push({ term, value });
    else for (const arg of term.args) split(arg, value);
  };
  for (const condition of conditions) split(condition, true);
  return conjuncts;
}
