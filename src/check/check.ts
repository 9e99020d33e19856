import { InputProblem, unsupported } from "../ir/position";
import type { Entry, Rule } from "../ir/rule";
import { operationsOfRule } from "../ir/walk";
import { crossChecked } from "./cross-check";
import { checkAllTypings } from "./every-width";
import type { CheckHooks, CheckOptions } from "./options";
import { Prover } from "./prover";
import type { Result } from "./result";
import { minnumOf, type Finding } from "./typing-loop";
import { lift, placedAt, type Lifted } from "./widths/lift";

const usesMinnum = (rule: Rule): boolean =>
  operationsOfRule(rule).some(({ op }) => /^llvm\.(m(in|ax)num|vector\.reduce\.fm(in|ax)|amdgcn\.fmed3)$/.test(op));

function proverFor(options: CheckOptions, hooks: CheckHooks, engines: Record<string, number>): Prover {
  const deadline = performance.now() + 1000 * options.timeout;
  return new Prover({ ...hooks, deadline, engines: options.engines, solverPath: options.solverPath }, engines);
}

function reversed(rule: Rule): Rule {
  if (rule.precondition) unsupported("a rule with a precondition cannot be checked in both directions", rule.at);
  return { ...rule, source: rule.target, target: rule.source };
}

async function findingFor(rule: Rule, options: CheckOptions, newProver: () => Prover): Promise<Finding> {
  const prover = newProver();
  let forward = await checkAllTypings(rule, options, prover);
  if (forward.verdict !== "proved") return forward;
  if (options.bidirectional) {
    const backward = await checkAllTypings(reversed(rule), options, prover);
    const note = "The rule holds as written. This is about its reverse, with source and target exchanged.";
    if (backward.verdict !== "proved") return { ...backward, notes: [note, ...(backward.notes ?? [])] };
    if (backward.widths !== "all") forward = { ...forward, scope: backward.scope, widths: backward.widths };
  }
  if (!options.crossCheck) return forward;
  return crossChecked(options.bidirectional ? [rule, reversed(rule)] : [rule], options, forward, newProver());
}

/** A proof of the lifted rule must not hide a fault in what lifting left out, or at a width that the proof did not reach. */
async function liftedFinding(
  rule: Rule,
  lifted: Lifted,
  options: CheckOptions,
  newProver: () => Prover,
): Promise<Finding> {
  const finding = await findingFor(lifted.rule, options, newProver);
  if (finding.verdict === "proved" && (lifted.mayOmit || finding.widths !== "all")) {
    const asWritten = await findingFor(rule, options, newProver);
    const note = "The lifted rule holds. This is about the rule as written.";
    if (asWritten.verdict !== "proved") return { ...asWritten, notes: [note, ...(asWritten.notes ?? [])] };
  }
  return placedAt(finding, rule.at);
}

/** Decides a rule. It throws only if it is aborted. */
export async function checkRule(rule: Rule, options: CheckOptions, hooks: CheckHooks = {}): Promise<Result> {
  const start = performance.now();
  const engines: Record<string, number> = {};
  const minnum = usesMinnum(rule) ? minnumOf(rule, options) : undefined;
  let finding: Finding;
  let lifted: Lifted | undefined;
  try {
    if (options.allWidths) lifted = lift({ ...rule, minnum });
    const newProver = (): Prover => proverFor(options, hooks, engines);
    finding = await (lifted ? liftedFinding(rule, lifted, options, newProver) : findingFor(rule, options, newProver));
  } catch (problem) {
    hooks.signal?.throwIfAborted();
    finding =
      problem instanceof InputProblem
        ? { verdict: problem.verdict, message: problem.message, at: problem.at ?? rule.at }
        : { verdict: "unknown", message: `the checker failed: ${(problem as Error).message}` };
  }
  const { name, at, expectRefuted } = rule;
  return {
    file: at.file,
    name,
    at,
    expectRefuted,
    notes: [],
    minnum,
    lifted: lifted?.text,
    ...finding,
    engines,
    ms: performance.now() - start,
  };
}

export async function checkEntry(entry: Entry, options: CheckOptions, hooks?: CheckHooks): Promise<Result> {
  if (entry.kind === "rule") return checkRule(entry.rule, options, hooks);
  const { name, verdict, message, at } = entry;
  return { file: at.file, name, verdict, message, at, expectRefuted: false, notes: [], engines: {}, ms: 0 };
}
