import { withinBudget, type Clock } from "../budget";
import { readAssignment, type Blasted, type Outcome } from "../circuit/blast";
import { FALSE, STRIDE, TRUE, type Circuit, type Literal } from "../circuit/circuit";
import type { Term } from "../term";
import { Diagrams, type Diagram } from "./diagrams";
import { orderInputs } from "./order";

let shared: Diagrams | undefined;
const PENDING = -1;

/** Builds only the gates that matter: a branch that its selector rules out is never visited. */
function build(diagrams: Diagrams, { nodes, size }: Circuit, root: Literal, levels: Int32Array): Diagram {
  const built = new Int32Array(size).fill(PENDING, 1);
  const stack = [root >> 1];
  while (stack.length > 0) {
    const node = stack[stack.length - 1];
    const selector = nodes[STRIDE * node];
    const set = nodes[STRIDE * node + 1];
    const clear = nodes[STRIDE * node + 2];
    if (built[node] !== PENDING) {
      stack.pop();
    } else if (selector === 0) {
      built[node] = diagrams.variable(levels[node]);
    } else if (built[selector >> 1] === PENDING) {
      stack.push(selector >> 1);
    } else {
      const condition = built[selector >> 1] ^ (selector & 1);
      const ifSet = condition === FALSE ? FALSE : set;
      const ifClear = condition === TRUE ? FALSE : clear;
      if (built[ifSet >> 1] === PENDING) stack.push(ifSet >> 1);
      else if (built[ifClear >> 1] === PENDING) stack.push(ifClear >> 1);
      else built[node] = diagrams.ite(condition, built[ifSet >> 1] ^ (ifSet & 1), built[ifClear >> 1] ^ (ifClear & 1));
    }
  }
  return built[root >> 1] ^ (root & 1);
}

/** What the last decision left of its steps. */
export const unusedSteps = (): number => shared!.stepsLeft;

/** Decides a circuit in at most `steps` steps. */
export function decideByDiagrams(blasted: Blasted, forall: readonly Term[], steps: number, clock: Clock): Outcome {
  const diagrams = (shared ??= new Diagrams());
  diagrams.reset(steps, clock);
  if (blasted.root === FALSE) return "unsat";
  const order = orderInputs(blasted);
  const levels = new Int32Array(blasted.circuit.size);
  for (let level = 0; level < order.length; level++) levels[order[level]] = level;
  return withinBudget(() => {
    let result = build(diagrams, blasted.circuit, blasted.root, levels);
    if (forall.length > 0) {
      const marked = new Int8Array(order.length);
      for (const variable of forall) blasted.inputs.get(variable)?.forEach((bit) => (marked[levels[bit >> 1]] = 1));
      result = diagrams.forall(result, marked);
    }
    if (result === FALSE) return "unsat";
    const set = diagrams.witness(result);
    return readAssignment(blasted, (node) => set.has(levels[node]));
  });
}
