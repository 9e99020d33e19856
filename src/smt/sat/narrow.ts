import { withinBudget, type Clock } from "../budget";
import { blast, type Blasted } from "../circuit/blast";
import { Circuit, FALSE, type Word } from "../circuit/circuit";
import { steeringBits } from "../diagrams/order";
import type { Term } from "../term";

const LOW_BITS = 2;

/** The circuit for values with a few free bits at each end and one for all between. Most of its gates fold away. */
export function narrowCircuit({ circuit, terms, inputs }: Blasted, clock: Clock): Blasted | undefined {
  const steering = steeringBits(terms);
  const patterns = new Map<Term, Word>();
  for (const [variable, word] of inputs) {
    const isAmount = steering.has(variable);
    const narrow = (bit: number, i: number): number =>
      i < LOW_BITS || i === word.length - 1 ? bit : isAmount ? FALSE : word[LOW_BITS];
    patterns.set(variable, word.map(narrow));
  }
  return withinBudget(() => blast(new Circuit(clock, circuit.requests), terms, patterns));
}
