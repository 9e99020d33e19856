import type { Term } from "../term";
import type { Blasted } from "./blast";
import { FALSE, STRIDE, type Circuit, type Literal } from "./circuit";

/** The literals of the conditions that the formula is a conjunction of, oldest first. */
export function conjunctsOf({ terms, wordOf }: Blasted): Literal[] {
  const conjuncts = new Set<Literal>();
  const signs = new Map<Term, number>().set(terms[terms.length - 1], 0);
  for (const [term, sign] of signs) {
    if (term.op !== "not" && term.op !== (sign ? "or" : "and")) {
      conjuncts.add(wordOf.get(term)![0] ^ sign);
      continue;
    }
    const inner = term.op === "not" ? sign ^ 1 : sign;
    for (const arg of term.args) {
      if (signs.get(arg) === (inner ^ 1)) return [FALSE];
      signs.set(arg, inner);
    }
  }
  return [...conjuncts].sort((a, b) => a - b);
}

/** Fills in each gate's value from those of the inputs. */
export function evaluate({ nodes, size }: Circuit, values: Int8Array): void {
  for (let node = 1; node < size; node++) {
    const selector = nodes[STRIDE * node];
    if (selector === 0) continue;
    const chosen = nodes[STRIDE * node + 2 - (values[selector >> 1] ^ (selector & 1))];
    values[node] = values[chosen >> 1] ^ (chosen & 1);
  }
}

/** Marks the nodes that depend on any of the inputs. */
export function reachedBy({ nodes, size }: Circuit, inputs: readonly Literal[]): Int8Array {
  const reached = new Int8Array(size);
  for (const input of inputs) reached[input >> 1] = 1;
  for (let node = 1, at = STRIDE; node < size; node++, at += STRIDE) {
    reached[node] |= reached[nodes[at] >> 1] | reached[nodes[at + 1] >> 1] | reached[nodes[at + 2] >> 1];
  }
  return reached;
}
