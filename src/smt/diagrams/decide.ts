import { withinBudget, type Clock } from "../budget";
import { readAssignment, type Blasted, type Outcome } from "../circuit/blast";
import { FALSE, STRIDE, TRUE, type Circuit, type Literal } from "../circuit/circuit";
import { conjunctsOf, evaluate, reachedBy } from "../circuit/queries";
import type { Term } from "../term";
import { Diagrams, type Diagram } from "./diagrams";
import { orderInputs } from "./order";

let shared: Diagrams | undefined;
const PENDING = -1;

/** Builds only the gates that matter: a branch that its selector rules out is never visited. */
function build(diagrams: Diagrams, { nodes }: Circuit, root: Literal, levels: Int32Array, built: Int32Array): Diagram {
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

/**
 * Decides a circuit in at most `steps` steps. A conjunct gets a diagram only once a solution of those before it
 * breaks it, so conditions that do not matter cost nothing.
 */
export function decideByDiagrams(blasted: Blasted, forall: readonly Term[], steps: number, clock: Clock): Outcome {
  const diagrams = (shared ??= new Diagrams());
  diagrams.reset(steps, clock);
  if (blasted.root === FALSE) return "unsat";
  const { circuit } = blasted;
  const order = orderInputs(blasted);
  const levels = new Int32Array(circuit.size);
  for (let level = 0; level < order.length; level++) levels[order[level]] = level;
  const built = new Int32Array(circuit.size).fill(PENDING, 1);
  const diagramOf = (literal: Literal): Diagram => build(diagrams, circuit, literal, levels, built);

  return withinBudget(() => {
    let conjuncts = conjunctsOf(blasted);
    let solutions = TRUE;
    if (forall.length > 0) {
      const bound = reachedBy(
        circuit,
        forall.flatMap((variable) => blasted.inputs.get(variable) ?? []),
      );
      const marked = Int8Array.from(order, (node) => bound[node]);
      for (const conjunct of conjuncts.filter((each) => bound[each >> 1])) {
        if (solutions !== FALSE)
          solutions = diagrams.ite(solutions, diagrams.forall(diagramOf(conjunct), marked), FALSE);
      }
      conjuncts = conjuncts.filter((each) => !bound[each >> 1]);
    }
    const values = new Int8Array(circuit.size);
    for (let round = 0; solutions !== FALSE; round++) {
      values.fill(0);
      for (const level of diagrams.witness(solutions)) values[order[level]] = 1;
      evaluate(circuit, values);
      const broken = conjuncts.filter((each) => values[each >> 1] === (each & 1));
      if (broken.length === 0) return readAssignment(blasted, (node) => values[node] === 1);
      diagrams.spend(circuit.size >> 4);
      for (const conjunct of broken.slice(0, 1 + (round >> 3)))
        solutions = diagrams.ite(solutions, diagramOf(conjunct), FALSE);
    }
    return "unsat";
  });
}
