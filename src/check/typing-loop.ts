import { illFormed, unsupported } from "../ir/position";
import type { Rule } from "../ir/rule";
import type { Typing } from "../ir/types";
import { typingsOf } from "../rules/typings";
import type { Settings } from "../semantics/world";
import { describeCounterexample } from "./counterexample";
import { decide, type Decision, type Task } from "./decide";
import { plainest } from "./plainest";
import type { CheckOptions } from "./options";
import type { Prover } from "./prover";
import type { Refutation } from "./refine";
import type { Result } from "./result";
import { servesEveryLane, vscalePlan, type VscalePlan } from "./scalable";
import { scopeOf } from "./scope";
import { impossibilityBy, vacuities, vacuityOf, type Vacuity } from "./vacuity";
import { variantsOf, type Variant } from "./variants";

/** The part of a result that comes from deciding the rule. */
export type Finding = Pick<Result, "verdict"> &
  Partial<Omit<Result, "file" | "name" | "ms" | "engines" | "expectRefuted">>;

export const minnumOf = (rule: Rule, options: CheckOptions): Settings["minnum"] =>
  rule.minnum ?? options.minnum ?? (rule.language === "opt" ? "canonical" : "langref");

export function settingsFor(rule: Rule, options: CheckOptions, typing: Typing, vscale = 1): Settings {
  return {
    typing,
    vscale,
    undefInputs: options.undef !== "none",
    poisonInputs: options.poisonInputs,
    extraNaNs: true,
    minnum: minnumOf(rule, options),
    rootOnly: options.rootOnly,
    unroll: { source: options.sourceUnroll, target: options.targetUnroll },
  };
}

const partialUndefNote =
  "It fails only if an input is partly undef, which Alive2 does not try. A freeze of that input, or noundef on it, mends that.";

const vacuityNotes = {
  ub: "The source always has undefined behaviour, so any target refines it.",
  poison: "The source always gives poison, so any value refines it.",
};

/** Checks a rule typing by typing, up to the first that refutes it. */
export class TypingLoop {
  private readonly variants: readonly Variant[];
  private readonly vscales?: VscalePlan;
  private readonly licences = new Set<string>();
  /** The mildest vacuity so far, until some typing is seen to have none. */
  private vacuity: Vacuity | undefined = vacuities[0];
  private coversEveryVscale = true;

  constructor(
    private readonly rule: Rule,
    private readonly options: CheckOptions,
    private readonly prover: Prover,
    private readonly rewriting = true,
  ) {
    this.variants = variantsOf(rule);
    this.vscales = vscalePlan(rule);
  }

  /** `isProved` may vouch for a typing, which is then skipped. */
  async run(
    typings = typingsOf(this.rule, this.options.widths),
    isProved?: (typing: Typing) => Promise<boolean>,
  ): Promise<Finding> {
    const { rule } = this;
    if (typings.length === 0) illFormed("no typing within the widths fits this rule", rule.at);
    const proved: Typing[] = [];
    let open: Extract<Decision, { status: "unknown" }> | undefined;
    for (const typing of typings) {
      if (isProved && !this.vacuity && (await isProved(typing))) {
        proved.push(typing);
        continue;
      }
      const outcome = this.prover.isOutOfTime
        ? ({ status: "unknown", reason: "out of time" } as const)
        : await this.checkTyping(typing);
      if ("verdict" in outcome) return outcome;
      if (outcome.status === "proved") proved.push(typing);
      else open ??= outcome;
      if (open && (open.doubt || this.prover.isOutOfTime)) break;
    }
    if (!open) return this.conclude(scopeOf(rule, typings, typings.length));
    if (open.doubt?.kind === "unmodelled") unsupported(`${open.reason}, and the verdict may rest on it`, open.doubt.at);
    const done = new Set(proved);
    const ordered = [...proved, ...typings.filter((typing) => !done.has(typing))];
    return { verdict: "unknown", message: open.reason, ...scopeOf(rule, ordered, proved.length) };
  }

  /** A refutation comes back as a finding. */
  async checkTyping(typing: Typing): Promise<Finding | Exclude<Decision, Refutation>> {
    const { options, vscales, rewriting } = this;
    let decision: Decision | undefined;
    for (const { rule, settings } of this.variants) {
      let everyLane = false;
      for (const vscale of vscales?.values ?? [1]) {
        const task = { rule, settings: settingsFor(rule, options, typing, vscale), undef: options.undef, rewriting };
        decision = await decide(task, this.prover);
        if (decision.status === "unknown") return decision;
        if (decision.status === "refuted")
          return this.explain(task, decision, vscales ? [...settings, `vscale is ${vscale}`] : settings);
        await this.noteProof(decision);
        everyLane =
          !!vscales && vscale >= vscales.generalFrom && servesEveryLane(decision.encoding.world, decision.goals);
        if (everyLane) break;
      }
      this.coversEveryVscale &&= everyLane;
    }
    return decision as Exclude<Decision, Refutation>;
  }

  private async noteProof({ encoding, goals, licences = [] }: Extract<Decision, { status: "proved" }>): Promise<void> {
    for (const licence of licences) this.licences.add(licence);
    if (!this.vacuity) return;
    this.noteVacuity(await vacuityOf(encoding, goals, impossibilityBy(this.prover.withShare(0.3), encoding)));
  }

  get seemsVacuous(): boolean {
    return this.vacuity !== undefined;
  }

  noteVacuity(here: Vacuity | undefined): void {
    if (this.vacuity && (!here || vacuities.indexOf(here) > vacuities.indexOf(this.vacuity))) this.vacuity = here;
  }

  /** For a rule that is proved already: looks for a typing at which it says something. */
  async settleVacuity(): Promise<void> {
    for (const typing of typingsOf(this.rule)) {
      if (!this.vacuity) return;
      const outcome = await this.checkTyping(typing);
      if ("verdict" in outcome || outcome.status !== "proved") this.vacuity = undefined;
    }
  }

  private async explain(task: Task, found: Refutation, settings: readonly string[]): Promise<Finding> {
    const { refutation, needsPartialUndef } = await plainest(task, found, this.prover);
    const counterexample = describeCounterexample(refutation, settings);
    return {
      verdict: "refuted",
      counterexample,
      notes: [...(found.notes ?? []), ...(needsPartialUndef ? [partialUndefNote] : [])],
    };
  }

  /** The finding for a rule that holds throughout the scope, at every `vscale` that was tried. */
  conclude({ scope, widths }: Pick<Finding, "scope" | "widths">): Finding {
    const { vacuity, vscales, rule } = this;
    if (vacuity === "precondition")
      illFormed(`the precondition holds at no typing${scope && widths !== "all" ? ` within ${scope}` : ""}`, rule.at);
    if (vacuity === "ub" && this.options.failSourceUb) illFormed("the source always has undefined behaviour", rule.at);
    const notes = vacuity ? [vacuityNotes[vacuity]] : [];
    const licences = this.licences.size > 0 ? [...this.licences] : undefined;
    if (!vscales) return { verdict: "proved", scope, widths, notes, licences };
    const tried = `vscale ${vscales.values.join(", ")}`;
    const covered = [scope, this.coversEveryVscale ? "every vscale" : tried].filter(Boolean).join("; ");
    if (this.coversEveryVscale || vscales.closed) return { verdict: "proved", scope: covered, widths, notes, licences };
    const message = `lanes interact, and no vscale_range bounds vscale by ${vscales.values.at(-1)}`;
    return { verdict: "unknown", scope: covered, message };
  }
}
