import type { Encoding } from "../semantics/refinement";
import { Model } from "../smt/model";
import type { Term } from "../smt/term";
import type { Prover } from "./prover";
import { applies } from "./refine";
import type { Goals } from "./witness/goals";

/** What a proof may be worth nothing for. Each is worse than the next. */
export const vacuities = ["precondition", "ub", "poison"] as const;
export type Vacuity = (typeof vacuities)[number];

/** Whether a formula of the encoding can be shown to be false throughout. */
export type ImpossibilityTest = (formula: Term) => boolean | Promise<boolean>;

export const impossibilityBy =
  (prover: Prover, { world: { t } }: Encoding): ImpossibilityTest =>
  async (formula) =>
    !new Model().holds(formula) && (await prover.ask({ t, formula })).status === "unsat";

/** Why the proof of an encoding says nothing, if that can be shown. */
export async function vacuityOf(
  encoding: Encoding,
  goals: Goals,
  isImpossible: ImpossibilityTest,
): Promise<Vacuity | undefined> {
  const { world, precondition, sourceResult, source } = encoding;
  const { t } = world;
  const runs = applies(encoding, goals);
  const allPoison =
    sourceResult?.lanes.length && source.calls.length === 0 && !source.hasMemory
      ? t.all(sourceResult.lanes.map((lane) => lane.poison))
      : t.false;
  if (!(await isImpossible(t.and(runs, t.not(allPoison))))) return undefined;
  if (!(await isImpossible(runs))) return "poison";
  return (await isImpossible(precondition)) ? "precondition" : "ub";
}
