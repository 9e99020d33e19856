import type { Rule } from "../ir/rule";
import { TooManyReads } from "../semantics/choices";
import { callsStringFunction } from "../semantics/instructions/c-strings";
import { repeatsPureCall } from "../semantics/pure-calls/source";
import { encode, type Encoding } from "../semantics/refinement";
import type { Doubt, Settings } from "../semantics/world";
import { Terms } from "../smt/terms";
import { decideWithLicences } from "./licences";
import type { UndefMode } from "./options";
import { OutOfTime, type Prover } from "./prover";
import { refine, type Refutation } from "./refine";
import type { Goals } from "./witness/goals";

/** The verdict on a rule at one typing. */
export type Decision =
  | {
      readonly status: "proved";
      readonly encoding: Encoding;
      readonly goals: Goals;
      readonly licences?: readonly string[];
    }
  | Refutation
  | { readonly status: "unknown"; readonly reason: string; readonly doubt?: Doubt };

/** A rule at one typing, and how to decide it. */
export interface Task {
  readonly rule: Rule;
  readonly settings: Settings;
  readonly undef: UndefMode;
  /** Off for a cross-check. */
  readonly rewriting: boolean;
  /** A limit on the search for witnesses, for an attempt that has another after it. */
  readonly rounds?: number;
}

/** The narrower readings of a rule that repeats a pure call. Each can give one verdict only, and gives it sooner. */
async function decideRepeatedCalls(task: Task, prover: Prover): Promise<Decision | undefined> {
  const paired = await decideOnce({ ...task, settings: { ...task.settings, pairsCalls: true } }, prover.withShare(0.4));
  if (paired.status === "proved") return paired;
  // Without undef and poison, each call stands for one other only, and a counterexample is far easier to confirm.
  for (const totalCallees of [false, true]) {
    const settings = { ...task.settings, poisonInputs: false, totalCallees };
    const plain = await decideOnce({ ...task, undef: "none", settings }, prover.withShare(0.4));
    if (plain.status === "refuted") return plain;
    if (plain.status === "proved" || !plain.doubt) break;
  }
  return undefined;
}

/** Decides under exactly the given model of undef. String functions are run only if matching their calls fails. */
export async function decideExactly(task: Task, prover: Prover): Promise<Decision> {
  const early = repeatsPureCall(task.rule) && (await decideRepeatedCalls(task, prover));
  if (early) return early;
  const matched = await decideOnce(task, prover);
  if (matched.status !== "unknown" || matched.doubt?.kind !== "unmodelled" || !callsStringFunction(task.rule))
    return matched;
  return decideOnce({ ...task, settings: { ...task.settings, stringFunctions: true } }, prover);
}

async function decideOnce(task: Task, prover: Prover): Promise<Decision> {
  try {
    const settings = { ...task.settings, undefInputs: task.undef !== "none" };
    return await decideEncoding(encode(new Terms(task.rewriting), task.rule, settings, prover.checkTime), task, prover);
  } catch (problem) {
    if (problem instanceof TooManyReads) return { status: "unknown", reason: "undef is read too many times over" };
    if (problem instanceof OutOfTime) return { status: "unknown", reason: "out of time" };
    throw problem;
  }
}

/** A counterexample counts only if it is clear of every doubt. */
async function decideEncoding(encoding: Encoding, task: Task, prover: Prover): Promise<Decision> {
  const { doubts, impossible } = encoding.world;
  const excuses = [...encoding.world.excuses, ...impossible];
  const search = { whole: task.undef === "whole", rounds: task.rounds };
  let outcome = await refine(encoding, prover, search);
  if (outcome.status === "refuted" && impossible.length > 0)
    outcome = await refine(encoding, prover, { ...search, excuses });
  if (outcome.status === "proved") return { ...outcome, encoding };
  if (outcome.status === "unknown") return outcome;
  const { model, group } = outcome;
  const asksTooMuch = group.obligations.length > 1 && group.obligations.some(({ standsAlone }) => standsAlone);
  if (doubts.length === 0 && !asksTooMuch) return outcome;
  // Staying within a bound is something that a proof needs, and not something that the target owes.
  const owed = { ...encoding, obligations: encoding.obligations.filter(({ kind }) => kind !== "bound") };
  const doubted = doubts.flatMap(({ kind, when }) => (kind === "gap" ? [] : [when]));
  const trusted = await refine(owed, prover, { ...search, excuses: [...excuses, ...doubted], lenient: true });
  if (trusted.status === "refuted" || (trusted.status === "unknown" && task.rounds)) return trusted;
  const present = doubts.filter(({ when }) => model.holds(when));
  const doubt = present.find(({ kind }) => kind === "unmodelled") ?? present.at(-1) ?? doubts[0];
  return {
    status: "unknown",
    reason: doubt?.reason ?? "the source makes one of the target's calls only in another run",
    doubt,
  };
}

export const usesUndef = ({ goals, model }: Refutation): boolean =>
  goals.sets.reads().some(({ cell }) => goals.sets.varies(cell!, model));

/** Whether trying other inputs could neither change the decision nor make it plainer. */
function isFinal(decision: Decision): boolean {
  return decision.status === "refuted" ? !usesUndef(decision) : decision.status === "proved" || !!decision.doubt;
}

/** A proof for any sets of values serves under `whole`, and is cheaper. Inputs that are never undef refute under both. */
async function decideStrictly(task: Task, prover: Prover): Promise<Decision> {
  if (task.undef === "none") return decideExactly(task, prover);
  const isWhole = task.undef === "whole";
  let decision = await decideExactly({ ...task, undef: "any", rounds: isWhole ? 3 : undefined }, prover.withShare(0.9));
  if (isWhole && !isFinal(decision)) decision = await decideExactly(task, prover.withShare(0.9));
  if (isFinal(decision)) return decision;
  const defined = await decideExactly({ ...task, undef: "none" }, prover);
  if (defined.status === "refuted") return defined;
  if (decision.status !== "unknown" || defined.status !== "proved") return decision;
  return { ...decision, reason: `${decision.reason}; it holds where no input is undef` };
}

export async function decide(task: Task, prover: Prover): Promise<Decision> {
  return decideWithLicences(task, prover, decideStrictly);
}
