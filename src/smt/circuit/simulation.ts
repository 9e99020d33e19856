import { STRIDE, type Circuit, type Literal } from "./circuit";

/** Evaluates the gates that one literal depends on, for 32 assignments a word. */
export class Simulation {
  readonly inputs: number[] = [];
  readonly gates: number[] = [];
  /** Each node's words, side by side. The caller fills in those of the inputs. */
  readonly values: Int32Array;

  constructor(
    private readonly circuit: Circuit,
    root: Literal,
    readonly words: number,
  ) {
    const used = circuit.cone(root);
    for (let node = 1; node < used.length; node++) {
      if (used[node]) (circuit.isInput(node) ? this.inputs : this.gates).push(node);
    }
    this.values = new Int32Array(words * circuit.size);
  }

  run(gates: readonly number[] = this.gates): void {
    const { values, words } = this;
    const { nodes } = this.circuit;
    for (let i = 0; i < gates.length; i++) {
      const at = STRIDE * gates[i];
      const out = words * gates[i];
      const selector = words * (nodes[at] >> 1);
      const set = words * (nodes[at + 1] >> 1);
      // Only the selector and the branch it selects can be negated.
      const clear = words * (nodes[at + 2] >> 1);
      const flipSelector = -(nodes[at] & 1);
      const flipSet = -(nodes[at + 1] & 1);
      for (let k = 0; k < words; k++) {
        const otherwise = values[clear + k];
        values[out + k] = otherwise ^ ((values[selector + k] ^ flipSelector) & (values[set + k] ^ flipSet ^ otherwise));
      }
    }
  }

  word(literal: Literal, index: number): number {
    return this.values[this.words * (literal >> 1) + index] ^ -(literal & 1);
  }
}
