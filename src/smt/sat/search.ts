import { pause, type Clock } from "../budget";
import { readAssignment, type Blasted, type Outcome } from "../circuit/blast";
import { FALSE, STRIDE } from "../circuit/circuit";
import { Cdcl } from "./cdcl";

/** Work between looks at the clock. */
const SLICE = 500_000;

function encodeGate(solver: Cdcl, out: number, selector: number, set: number, clear: number): void {
  solver.add(out ^ 1, selector, clear);
  solver.add(out, selector ^ 1, set ^ 1);
  if (clear === FALSE) return solver.add(out ^ 1, set);
  solver.add(out ^ 1, selector ^ 1, set);
  solver.add(out, selector, clear ^ 1);
  if (set === (clear ^ 1)) return;
  // Implied by the others, but they let equal branches propagate before the selector is known.
  solver.add(out ^ 1, set, clear);
  solver.add(out, set ^ 1, clear ^ 1);
}

/** A SAT search for inputs that make a circuit true. Each call goes on where the last one stopped. */
export class Search {
  private readonly solver: Cdcl;

  constructor(private readonly blasted: Blasted) {
    const { circuit, root } = blasted;
    const { nodes } = circuit;
    this.solver = new Cdcl(circuit.size);
    const used = circuit.cone(root);
    for (let node = 1; node < circuit.size; node++) {
      const at = STRIDE * node;
      if (used[node] && nodes[at] !== 0) encodeGate(this.solver, 2 * node, nodes[at], nodes[at + 1], nodes[at + 2]);
    }
    this.solver.add(root);
  }

  async run(work: number, clock: Clock): Promise<Outcome> {
    const { solver } = this;
    for (let left = work; left > 0; left -= SLICE) {
      const satisfiable = solver.solve(Math.min(left, SLICE));
      if (satisfiable === false) return "unsat";
      if (satisfiable) return readAssignment(this.blasted, (node) => solver.isSet(node));
      await pause(clock);
    }
    return undefined;
  }
}
