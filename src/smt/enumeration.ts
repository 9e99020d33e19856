import { pause, type Clock } from "./budget";
import { readAssignment, type Blasted, type Outcome } from "./circuit/blast";
import { reachedBy } from "./circuit/queries";
import { Simulation } from "./circuit/simulation";

/** The first five inputs take all their values within a word. */
const PATTERNS = [0xaaaaaaaa, 0xcccccccc, 0xf0f0f0f0, 0xff00ff00, 0xffff0000];
const WORDS = 16;
/** The inputs that take all their values within one pass. */
const INNER = PATTERNS.length + Math.log2(WORDS);
const MOST_INPUTS = 36;
/** Words computed between looks at the clock. */
const SLICE = 1 << 23;

/** Tries every value of a circuit's inputs, if that takes at most `work` word operations. */
export async function enumerate(blasted: Blasted, work: number, clock: Clock): Promise<Outcome> {
  const { circuit, root } = blasted;
  if (circuit.cone(root).filter((used, node) => used && circuit.isInput(node)).length > MOST_INPUTS) return undefined;
  const simulation = new Simulation(circuit, root, WORDS);
  const { values } = simulation;
  const { inputs, affected } = rankInputs(blasted, simulation);
  const outer = inputs.slice(INNER);
  const cost = affected.slice(INNER).reduce((sum, gates, i) => sum + gates.length * 2 ** (outer.length - 1 - i), 0);
  if (cost * WORDS > work) return undefined;

  inputs.slice(0, INNER).forEach((node, i) => {
    for (let k = 0; k < WORDS; k++) values[WORDS * node + k] = PATTERNS[i] ?? -((k >> (i - PATTERNS.length)) & 1);
  });
  simulation.run();
  // In Gray code one input changes a pass, so only the gates that it reaches are computed again.
  for (let pass = 1, sincePause = 0; ; pass++) {
    for (let k = 0; k < WORDS; k++) {
      const hits = simulation.word(root, k);
      if (hits !== 0) return readAssignment(blasted, (node) => (values[WORDS * node + k] & hits & -hits) !== 0);
    }
    if (pass === 2 ** outer.length) return "unsat";
    const changed = 31 - Math.clz32(pass & -pass);
    const at = WORDS * outer[changed];
    values.fill(~values[at], at, at + WORDS);
    simulation.run(affected[INNER + changed]);
    if ((sincePause += WORDS * affected[INNER + changed].length) > SLICE) {
      sincePause = 0;
      await pause(clock);
    }
  }
}

/** Orders the inputs so that those that change most often reach the fewest gates, and lists those gates. */
function rankInputs({ circuit }: Blasted, { inputs, gates }: Simulation): { inputs: number[]; affected: number[][] } {
  const reach = inputs.map((input) => {
    const reached = reachedBy(circuit, [2 * input]);
    return { input, affected: gates.filter((gate) => reached[gate]) };
  });
  reach.sort((a, b) => a.affected.length - b.affected.length);
  const ranked = [...reach.splice(-INNER), ...reach];
  return { inputs: ranked.map(({ input }) => input), affected: ranked.map(({ affected }) => affected) };
}
