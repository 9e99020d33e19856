import { countBits } from "./block";

/** For one block of examples: each atom's truth, the points to cover, and those to exclude. */
export interface Row {
  readonly truths: Int32Array;
  readonly good: number;
  readonly bad: number;
}

/** A conjunction of atoms, with how many good and bad points it admits. */
interface Draft {
  readonly atoms: readonly number[];
  readonly cost: number;
  readonly good: number;
  readonly bad: number;
}

const mostAtoms = 4;
/** A unit of cost has to buy this share of the good points. */
const price = 0.008;
const poolSize = 400;
const cheapCost = 4.5;

/** Ways to judge a draft by the shares of good and bad points that it admits. Each leads the search its own way. */
const outlooks: readonly ((good: number, bad: number) => number)[] = [
  (good, bad) => 50 * good - bad,
  (good, bad) => good - bad,
  (good, bad) => good * Math.log((good + 0.01) / (bad + 0.01)),
];

/** How many of the rows' good and bad points each of the atoms admits. */
function tally(rows: readonly Row[], atoms: Int32Array): [Int32Array, Int32Array] {
  const [goods, bads] = [new Int32Array(atoms.length), new Int32Array(atoms.length)];
  for (const { truths, good, bad } of rows) {
    if (good) for (let i = 0; i < atoms.length; i++) goods[i] += countBits(truths[atoms[i]] & good);
    if (bad) for (let i = 0; i < atoms.length; i++) bads[i] += countBits(truths[atoms[i]] & bad);
  }
  return [goods, bads];
}

function under(rows: readonly Row[], atoms: readonly number[]): Row[] {
  return rows.map(({ truths, good, bad }) => {
    const mask = atoms.reduce((all, atom) => all & truths[atom], -1);
    return { truths, good: good & mask, bad: bad & mask };
  });
}

/** The draft with one more atom, in each way that helps. Of those with the same counts, only the cheapest. */
function extensions(rows: readonly Row[], costs: Float64Array, draft: Draft, pool: Int32Array): Draft[] {
  const [goods, bads] = tally(under(rows, draft.atoms), pool);
  const cheapest = new Map<number, number>();
  for (let i = 0; i < pool.length; i++) {
    if (goods[i] === 0 || bads[i] === draft.bad) continue;
    const key = goods[i] * draft.bad + bads[i];
    const rival = cheapest.get(key);
    if (rival === undefined || costs[pool[i]] < costs[pool[rival]]) cheapest.set(key, i);
  }
  return [...cheapest.values()].map((i) => ({
    atoms: [...draft.atoms, pool[i]],
    cost: draft.cost + costs[pool[i]],
    good: goods[i],
    bad: bads[i],
  }));
}

/** By beam search, a short conjunction from the pool that admits no bad point and many good ones. */
export function bestConjunction(
  rows: readonly Row[],
  costs: Float64Array,
  pool: Int32Array,
): readonly number[] | undefined {
  const total = (kind: "good" | "bad"): number => rows.reduce((sum, row) => sum + countBits(row[kind]), 0);
  const start: Draft = { atoms: [], cost: 0, good: total("good"), bad: total("bad") };
  const worth = ({ good, cost }: Draft): number => good / start.good - price * cost;
  const leaders = (drafts: readonly Draft[], count: number): Draft[] => {
    const chosen = outlooks.flatMap((outlook) =>
      drafts
        .map((draft) => ({
          draft,
          score: outlook(draft.good / start.good, draft.bad / start.bad) - price * draft.cost,
        }))
        .sort((a, b) => b.score - a.score)
        .slice(0, count),
    );
    return [...new Set(chosen.map(({ draft }) => draft))];
  };

  let [beam, best]: [Draft[], Draft?] = [[start]];
  for (let size = 1; size <= mostAtoms && beam.length > 0; size++) {
    const drafts = beam.flatMap((draft) => extensions(rows, costs, draft, pool));
    for (const draft of drafts) if (draft.bad === 0 && (!best || worth(draft) > worth(best))) best = draft;
    if (size === 1) {
      const promising = leaders(drafts, poolSize).map(({ atoms }) => atoms[0]);
      pool = Int32Array.from(new Set([...pool.filter((atom) => costs[atom] <= cheapCost), ...promising]));
    }
    const open = drafts.filter((draft) => draft.bad > 0 && (!best || worth(draft) > worth(best)));
    beam = leaders(open, 3);
  }
  return best && withoutIdle(rows, best.atoms);
}

/** Later atoms can leave an earlier one nothing to exclude. */
function withoutIdle(rows: readonly Row[], atoms: readonly number[]): readonly number[] {
  return atoms.reduce((kept, atom) => {
    const others = kept.filter((each) => each !== atom);
    return under(rows, others).every(({ bad }) => bad === 0) ? others : kept;
  }, atoms);
}
