import type { Term } from "../smt/term";
import { decideExactly, usesUndef, type Task } from "./decide";
import { OutOfTime, type Prover } from "./prover";
import { refine, type Refutation } from "./refine";
import { shrink } from "./shrink";

/** The same failure with small objects at round addresses, if there is one. */
async function withTidyObjects(found: Refutation, prover: Prover): Promise<Refutation> {
  const { encoding, goals } = found;
  const { t } = encoding.world;
  const objects = [encoding.source, encoding.target].flatMap((side) =>
    side.hasMemory ? [...side.memory.objects.unknown.values()] : [],
  );
  const untidy = objects.flatMap(({ base, size }): Term[] => {
    const hasOnly = (value: Term, mask: bigint): Term => t.isZero(t.and(value, t.constant(~mask, value.width)));
    return [t.not(hasOnly(base, 0xf000n)), t.not(hasOnly(size, 0x1fn))];
  });
  if (untidy.length === 0) return found;
  const excuses = [...goals.excuses.map(({ condition }) => condition), ...untidy];
  try {
    const outcome = await refine(encoding, prover.withShare(0.3).cheap(true), {
      whole: goals.sets.whole,
      excuses,
      rounds: 10,
      lenient: true,
    });
    return outcome.status === "refuted" ? outcome : found;
  } catch (problem) {
    if (problem instanceof OutOfTime) return found;
    throw problem;
  }
}

const tidy = async (found: Refutation, prover: Prover): Promise<Refutation> =>
  shrink(await withTidyObjects(found, prover), prover);

export interface Explained {
  readonly refutation: Refutation;
  /** The rule holds if each input is one value or wholly undef, as in Alive2. */
  readonly needsPartialUndef: boolean;
}

/** The plainest counterexample that can be found: on an ordinary machine and without poison, if there is one. */
export async function plainest(task: Task, found: Refutation, prover: Prover): Promise<Explained> {
  let refutation = await tidy(found, prover);
  let { settings } = found.encoding.world;
  const undef = usesUndef(refutation) ? task.undef : "none";
  const isSet = (pattern: RegExp): boolean =>
    [...refutation.model.variables].some(([variable, value]) => value !== 0n && pattern.test(variable.name)) ||
    [...refutation.model.functions.keys()].some((name) => pattern.test(name));
  const oddities = [
    { present: /own NaN|single NaN/, without: { extraNaNs: false } },
    { present: /is poison$/, without: { poisonInputs: false } },
  ];
  for (const { present, without } of oddities) {
    const plainer = { ...settings, ...without };
    const decision = isSet(present)
      ? await decideExactly({ ...task, undef, settings: plainer }, prover.withShare(0.3))
      : undefined;
    if (decision?.status === "refuted") refutation = await tidy(decision, prover);
    if (!decision || decision.status === "refuted") settings = plainer;
  }
  const inWhole = undef === "any" ? await decideExactly({ ...task, undef: "whole" }, prover.withShare(0.3)) : undefined;
  return { refutation, needsPartialUndef: inWhole?.status === "proved" };
}
