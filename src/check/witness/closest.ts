import { countOnes } from "../../smt/bits";
import type { Choice, Choices } from "../../semantics/choices";
import { Model } from "../../smt/model";
import { Random } from "../../smt/random";
import { postOrder, type Term } from "../../smt/term";

const sampleCount = 6;
/** In terms evaluated. */
const workLimit = 150_000;

const differingBits = (a: bigint, b: bigint): number => countOnes(a ^ b);

/**
 * Matches many reads at once. One model says little about which read goes with which, but on random values each
 * right match brings the words that the two sides compare some bits closer. So this changes one match at a time.
 */
export function closestMatching(
  registry: Choices,
  condition: Term,
  start: ReadonlyMap<Choice, Term>,
  optionsOf: (choice: Choice) => readonly Term[],
): Map<Choice, Term> {
  const terms = postOrder([condition]);
  const sidesOf = (term: Term): string => [...new Set(registry.within([term]).map(({ side }) => side))].join();
  const comparisons = terms.filter(
    ({ op, args }) => op === "eq" && args[0].width > 1 && args.map(sidesOf).sort().join(" ") === "source target",
  );
  const random = new Random(0);
  const inputs = postOrder([condition, ...[...start.keys()].flatMap(optionsOf)]).filter(({ op }) => op === "var");
  const samples = Array.from(
    { length: sampleCount },
    () => new Model(new Map(inputs.map((each) => [each, random.bits(each.width)]))),
  );
  let work = 0;
  function distance(matching: ReadonlyMap<Choice, Term>): number {
    work += sampleCount * terms.length;
    return samples.reduce((sum, sample) => {
      const model = sample.with([...matching].map(([{ variable }, term]) => [variable, sample.value(term)]));
      return comparisons.reduce(
        (more, { args }) => more + differingBits(model.value(args[0]), model.value(args[1])),
        sum,
      );
    }, 0);
  }

  let best = new Map(start);
  let least = distance(best);
  for (let before = Infinity; least > 0 && least < before;) {
    before = least;
    for (const choice of start.keys()) {
      for (const term of optionsOf(choice)) {
        if (work > workLimit || least === 0 || term === best.get(choice)) continue;
        const next = new Map(best).set(choice, term);
        const now = distance(next);
        if (now < least) [best, least] = [next, now];
      }
    }
  }
  return best;
}
