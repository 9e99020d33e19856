import type { Func } from "../../ir/code";
import { instructionsOf, mapInstructions } from "../../ir/walk";
import { isLicence } from "../../semantics/licences";
import { World } from "../../semantics/world";
import { Terms } from "../../smt/terms";
import { describeCounterexample } from "../counterexample";
import type { Decision, Task } from "../decide";
import type { Prover } from "../prover";
import { gainedLicence } from "./gains";
import { nameOf } from "./graph";
import { lacking, plan, type Plan } from "./plan";

/** Decides under IEEE arithmetic, where no licence has a meaning. */
type Strictly = (task: Task, prover: Prover) => Promise<Decision>;

const hasLicence = (func: Func): boolean => instructionsOf(func).some(({ flags }) => flags.some(isLicence));
const computesFloats = (func: Func): boolean =>
  instructionsOf(func).some(({ op }) => /^f(add|sub|mul|div)$|^llvm\.(fm|sqrt)/.test(op));

const asSentence = (text: string): string => `${text[0].toUpperCase()}${text.slice(1).replace(/\.$/, "")}.`;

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
    const strict = await strictly(task, licensed.steps.length > 0 ? prover.withShare(0.3) : prover);
    if (strict.status === "proved") return this.unlessGained(strict, source);
    let reason: string | undefined;
    if (licensed.steps.length > 0) {
      const decision = await this.follow(licensed, prover.withShare(0.6));
      const licences = [...new Set(licensed.steps.flatMap(({ needs }) => Object.keys(needs).filter(isLicence)))];
      if (decision.status === "proved") return this.unlessGained({ ...decision, licences }, licensed.rewritten);
      const failure = decision.status === "unknown" ? decision.reason : describeCounterexample(decision, []).summary;
      reason = `${licences.join(" and ")} allow${licences.length > 1 ? "" : "s"} the new arithmetic, but the rest is not proved: ${failure}`;
    }
    reason = (await this.whatIsMissing()) ?? reason;
    let decision = strict;
    if (strict.status === "unknown" && (strict.doubt?.kind === "licence" || licensed.steps.length > 0)) {
      const settings = { ...task.settings, anyLicensedResult: true };
      const loose = await strictly({ ...task, settings }, prover.withShare(0.5));
      if (loose.status === "refuted") decision = loose;
    }
    if (!reason) return decision;
    return decision.status === "unknown" ? { status: "unknown", reason } : { ...decision, notes: [asSentence(reason)] };
  }

  /** Checks the rewritten source against the target. Its licences are spent, so they cast no doubt. */
  private follow({ guarded }: Plan, prover: Prover): Promise<Decision> {
    const source = mapInstructions(guarded, (each) => ({
      ...each,
      flags: each.flags.filter((flag) => !isLicence(flag)),
    }));
    return this.strictly({ ...this.task, rule: { ...this.task.rule, source } }, prover);
  }

  private unlessGained(proof: Decision, source: Func): Decision {
    const reason = gainedLicence(this.world, source);
    return reason ? { status: "unknown", reason } : proof;
  }

  /** What stands between the rule and a proof by licence, if that is only flags or undef. */
  async whatIsMissing(): Promise<string | undefined> {
    const wished = plan(this.world, true);
    const obstacle = wished.steps.find((step) => step.obstacle)?.obstacle;
    const missing = wished.steps.flatMap(lacking).map(([flag, nodes]) => `${flag} on ${nodes.map(nameOf).join(", ")}`);
    if (!obstacle && missing.length === 0) return undefined;
    if ((await this.follow(wished, this.prover.withShare(0.2))).status !== "proved") return undefined;
    return `the two sides are equal as algebra, but ${obstacle ?? `the source lacks ${missing.join(", and ")}`}`;
  }
}

export async function decideWithLicences(task: Task, prover: Prover, strictly: Strictly): Promise<Decision> {
  const { source, target } = task.rule;
  if (hasLicence(source) || hasLicence(target)) return new Licensing(task, strictly, prover).decide();
  const strict = await strictly(task, prover);
  const missing =
    strict.status === "refuted" &&
    computesFloats(source) &&
    (await new Licensing(task, strictly, prover).whatIsMissing());
  return missing ? { ...strict, notes: [asSentence(missing)] } : strict;
}
