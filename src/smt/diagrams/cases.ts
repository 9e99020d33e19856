import { pause, withinBudget, type Clock } from "../budget";
import { blast, type Blasted, type Outcome } from "../circuit/blast";
import { Circuit, FALSE, STRIDE, TRUE, type Literal, type Word } from "../circuit/circuit";
import type { Term } from "../term";
import { decideByDiagrams, unusedSteps } from "./decide";
import { steeringBits } from "./order";

/** One case may take this many diagram steps for each of its gates. */
const STEPS_PER_GATE = 12;
/** One case may take this many times its equal share of the steps, so that a hopeless split ends early. */
const UNEVENNESS = 4;
/** Steps between looks at the clock. */
const SLICE = 500_000;

/** The variables' bits, with a constant for each input that the formula plainly forces. */
function withForcedBits({ circuit, root, inputs }: Blasted): Map<Term, Word> {
  const { nodes } = circuit;
  const forced = new Set<Literal>([root]);
  for (const literal of forced) {
    const at = STRIDE * (literal >> 1);
    const isConjunction = (literal & 1) === 0 && nodes[at] !== 0 && nodes[at + 2] === FALSE;
    if (isConjunction) forced.add(nodes[at]).add(nodes[at + 1]);
  }
  const fix = (bit: Literal): Literal =>
    bit <= TRUE ? bit : forced.has(bit) ? TRUE : forced.has(bit ^ 1) ? FALSE : bit;
  return new Map([...inputs].map(([variable, word]) => [variable, word.map(fix)]));
}

/**
 * Tries each value of the bits that steer shifts. No one order of the inputs suits `(x >> n) + y` for every `n`,
 * but each `n` has its own.
 */
export async function decideByCases(whole: Blasted, steps: number, clock: Clock): Promise<Outcome> {
  const amounts = [...steeringBits(whole.terms)].filter(([term]) => term.op === "var");
  let nextPause = steps - SLICE;

  /** Gives up when only `floor` steps are left. */
  async function split(parent: Blasted, index: number, floor: number): Promise<Outcome> {
    if (index === amounts.length) return undefined;
    const [variable, count] = amounts[index];
    const fixed = withForcedBits(parent);
    const word = fixed.get(variable)!;
    const open = word.slice(0, count).flatMap((bit, place) => (bit > TRUE ? [place] : []));
    for (let value = 0; value < 2 ** open.length; value++) {
      if (steps < nextPause) {
        nextPause = steps - SLICE;
        await pause(clock);
      }
      const chosen = word.slice();
      open.forEach((place, i) => (chosen[place] = (value >> i) & 1));
      const blasted = withinBudget(() => blast(new Circuit(clock, steps), whole.terms, fixed.set(variable, chosen)));
      if (!blasted || steps <= floor) return undefined;
      const share = (steps - floor) * Math.min(1, UNEVENNESS / (2 ** open.length - value));
      const caseFloor = steps - share;
      const allowed = Math.min(steps, STEPS_PER_GATE * blasted.circuit.size);
      const direct = decideByDiagrams(blasted, [], allowed, clock);
      steps -= 4 * whole.terms.length + blasted.circuit.requests + allowed - unusedSteps();
      const outcome = direct ?? (await split(blasted, index + 1, caseFloor));
      if (outcome !== "unsat") return outcome;
    }
    return "unsat";
  }
  return split(whole, 0, 0);
}
