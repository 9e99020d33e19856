import { append } from "../arrays";
import { withinBudget, type Clock } from "../budget";
import { blast, type Blasted } from "../circuit/blast";
import { Circuit, FALSE, type Literal, type Word } from "../circuit/circuit";
import { steeringBits } from "../diagrams/order";
import type { Term } from "../term";

const LOW_BITS = 2;
/** A slice of a variable that is this wide is narrowed as a value of its own. */
const FIELD = 8;

/** The circuit for values with a few free bits at each end and one for all between. Most of its gates fold away. */
export function narrowCircuit(terms: readonly Term[], gates: number, clock: Clock): Blasted | undefined {
  const steering = steeringBits(terms);
  const starts = new Map<Term, number[]>();
  for (const { op, args, param, width } of terms) {
    if (op === "extract" && args[0].op === "var" && width >= FIELD) append(starts, args[0], param);
  }
  const patterns = new Map<Term, Word>();
  for (const variable of terms.filter(({ op }) => op === "var")) {
    const word = Array.from({ length: variable.width }, (_, i) => 2 * (i + 1));
    const isAmount = steering.has(variable);
    const fields = new Set(starts.get(variable));
    let start = 0;
    const narrow = (bit: Literal, i: number): Literal => {
      if (fields.has(i)) start = i;
      const isEnd = i < start + LOW_BITS || i === word.length - 1 || fields.has(i + 1);
      return isEnd ? bit : isAmount ? FALSE : word[start + LOW_BITS];
    };
    patterns.set(variable, word.map(narrow));
  }
  return withinBudget(() => blast(new Circuit(clock, gates), terms, patterns));
}
