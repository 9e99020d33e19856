import type { Func } from "../../ir/code";
import { scalarOf } from "../../ir/types";
import { instructionsOf, mapInstructions } from "../../ir/walk";
import { isLicence } from "../../semantics/licences";
import { World } from "../../semantics/world";
import { topBit } from "../../smt/bits";
import { Terms } from "../../smt/terms";
import { describeCounterexample } from "../counterexample";
import type { Decision, Task } from "../decide";
import type { Prover } from "../prover";
import type { Refutation } from "../refine";
import { gainedLicence } from "./gains";
import { nameOf } from "./graph";
import { lacking, plan, type Plan } from "./plan";
import { preconditionAfter, staleOperand } from "./precondition";

/** Decides under IEEE arithmetic, where no licence has a meaning. */
type Strictly = (task: Task, prover: Prover) => Promise<Decision>;

const hasLicence = (func: Func): boolean => instructionsOf(func).some(({ flags }) => flags.some(isLicence));
const computesFloats = (func: Func): boolean =>
  instructionsOf(func).some(({ op }) => /^f(add|sub|mul|div)$|^llvm\.(fm|sqrt)/.test(op));

const asSentence = (text: string): string => `${text[0].toUpperCase()}${text.slice(1).replace(/\.$/, "")}.`;

/** What keeps the steps from being allowed. */
function whatIsMissing({ steps }: Plan): string | undefined {
  const faults = steps.flatMap((step) => {
    const missing = lacking(step).map(([flag, nodes]) => `${flag} on ${nodes.map(nameOf).toReversed().join(", ")}`);
    const fault = step.obstacle ?? (missing.length > 0 && `the source lacks ${missing.join("; ")}`);
    return fault ? [`the target computes ${nameOf(step.source)} in a way that is equal as algebra, but ${fault}`] : [];
  });
  return faults.join(". Also, ") || undefined;
}

/** Decides one task in the light of the licences to rewrite. docs/fast-math.md gives the criterion. */
class Licensing {
  private readonly world: World;

  constructor(
    private readonly task: Task,
    private readonly strictly: Strictly,
    private readonly prover: Prover,
  ) {
    this.world = new World(new Terms(), task.rule, { ...task.settings, undefInputs: task.undef !== "none" });
  }

  async decide(): Promise<Decision> {
    const { task, strictly, prover } = this;
    const { source } = task.rule;
    const licensed = plan(this.world, false);
    let reason: string | undefined;
    if (licensed.steps.length > 0) {
      const decision = await this.follow(licensed, prover.withShare(0.6));
      const licences = [...new Set(licensed.steps.flatMap(({ needs }) => Object.keys(needs).filter(isLicence)))];
      if (decision.status === "proved") {
        const isPlain = (await strictly(task, this.briefly(1))).status === "proved";
        return this.unlessGained(isPlain ? decision : { ...decision, licences }, licensed.rewritten);
      }
      const failure = decision.status === "unknown" ? decision.reason : describeCounterexample(decision, []).summary;
      reason = `${licences.join(" and ")} allow${licences.length > 1 ? "" : "s"} the new arithmetic, but the rest is not proved: ${failure}`;
    }
    const strict = await strictly(task, prover);
    if (strict.status === "proved") return this.unlessGained(strict, source);
    reason = whatIsMissing(plan(this.world, true)) ?? reason;
    let decision = strict;
    if (strict.status === "unknown" && (strict.doubt?.kind === "licence" || licensed.steps.length > 0)) {
      const settings = { ...task.settings, anyLicensedResult: true };
      const loose = await strictly({ ...task, settings }, this.briefly());
      if (loose.status === "refuted") decision = loose;
    }
    if (!reason) return decision;
    return decision.status === "unknown" ? { status: "unknown", reason } : { ...decision, notes: [asSentence(reason)] };
  }

  /** Checks the rewritten source against the target. Its licences are spent, so they cast no doubt. */
  private async follow({ steps, guarded }: Plan, prover: Prover): Promise<Decision> {
    const { rule } = this.task;
    const stale = staleOperand(steps, rule);
    if (stale) return { status: "unknown", reason: `${stale.op} is about a value from before the rewrite` };
    const source = mapInstructions(guarded, (each) => ({
      ...each,
      flags: each.flags.filter((flag) => !isLicence(flag)),
    }));
    const precondition = preconditionAfter(steps, rule);
    return this.strictly({ ...this.task, rule: { ...rule, source, precondition } }, prover);
  }

  private unlessGained(proof: Decision, source: Func): Decision {
    const reason = gainedLicence(this.world, source);
    return reason ? { status: "unknown", reason } : proof;
  }

  /** For searches that only add to an answer. */
  private briefly(queries = 60): Prover {
    return this.prover.withShare(0.5).with({ allowance: this.prover.options.allowance ?? { queries } });
  }

  /** Of a source without licences: those that would make the rule hold. */
  async wouldHelp(): Promise<string | undefined> {
    const wished = plan(this.world, true);
    const missing = whatIsMissing(wished);
    return missing && (await this.follow(wished, this.briefly())).status === "proved" ? missing : undefined;
  }
}

/** There the reader needs `nsz`, and talk of licences would mislead. */
function isAboutZeroSign({ group, model, encoding: { world } }: Refutation): boolean {
  return group.obligations.some((each) => {
    if (each.kind !== "value" || scalarOf(each.target.type).kind !== "float") return false;
    const [source, target] = world.t.substitute(
      [each.source, each.target].map(({ lanes }) => lanes[each.lane].bits),
      group.goal.firstGuesses,
    );
    return [model.value(source), model.value(target)].sort().join() === `0,${topBit(source.width)}`;
  });
}

export async function decideWithLicences(task: Task, prover: Prover, strictly: Strictly): Promise<Decision> {
  const { source, target } = task.rule;
  if (hasLicence(source) || hasLicence(target)) return new Licensing(task, strictly, prover).decide();
  const strict = await strictly(task, prover);
  const missing =
    strict.status === "refuted" &&
    computesFloats(source) &&
    !isAboutZeroSign(strict) &&
    (await new Licensing(task, strictly, prover).wouldHelp());
  return missing ? { ...strict, notes: [asSentence(missing)] } : strict;
}
