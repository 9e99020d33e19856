import { InputProblem } from "../ir/position";
import type { Rule } from "../ir/rule";
import { typeName, type Typing } from "../ir/types";
import { probeWidths } from "../rules/landmarks";
import { defaultWidths, floatTypes, typingsOf, upTo } from "../rules/typings";
import type { Term } from "../smt/term";
import { outOfSteps } from "../smt/widths/decide";
import type { CheckOptions } from "./options";
import type { Prover } from "./prover";
import type { WidthProfile } from "./result";
import { vscalePlan } from "./scalable";
import { widthsIn } from "./scope";
import { TypingLoop, type Finding } from "./typing-loop";
import { vacuityOf } from "./vacuity";
import { variantsOf, type Variant } from "./variants";
import { ampleSteps, GenericRule, ifGeneric, modestSteps } from "./widths/generic-rule";
import { genericTypings } from "./widths/generic-typings";
import { MaskedProofs } from "./widths/masked-proofs";
import { provedProfile, seenProfile } from "./widths/profile";

/** The typing loop soon comes to widths up to this one. */
const smallWidth = 8;
/** With more open types than this, the typings are too many to search for one at which the rule says something. */
const enumerableTypes = 3;
const mostProbes = 24;

/**
 * How a try at all widths ended. `suspect` is a seeming failure at small widths, and a list gives the smallest widths of
 * one that the typing loop would be slow to reach.
 */
type Outcome = "proved" | "costly" | "undecided" | "suspect" | number[];

/** A limit that a further search runs into takes nothing from the verdict. */
function unlessLimit(problem: unknown): undefined {
  if (!(problem instanceof InputProblem)) throw problem;
}

/** Checks a rule with open integer types: for all widths at once if it can, and otherwise typing by typing. */
class EveryWidth {
  private readonly loop: TypingLoop;
  private readonly variants: readonly Variant[];
  private readonly typings?: readonly Typing[];
  /** The rule with integers throughout, once for each variant that was reached. */
  private encoded: GenericRule[] = [];

  constructor(
    private readonly rule: Rule,
    private readonly options: CheckOptions,
    private readonly prover: Prover,
  ) {
    this.loop = new TypingLoop(rule, options, prover);
    this.variants = variantsOf(rule);
    this.typings = genericTypings(rule);
  }

  async run(): Promise<Finding> {
    const { rule, options, loop } = this;
    let finding = (await this.runGeneric()) ?? (await loop.run(typingsOf(rule, options.widths), this.maskedProofs()));
    if (finding.verdict === "proved" && Array.isArray(finding.widths) && !options.widths)
      finding = (await this.refuteBeyond(finding.widths).catch(unlessLimit)) ?? finding;
    if (finding.verdict !== "refuted" || options.skipProfile) return finding;
    return (await this.withProfile(finding).catch(unlessLimit)) ?? finding;
  }

  /** A quick look for a counterexample at a few widths that a proof does not cover. */
  private async refuteBeyond(covered: readonly number[]): Promise<Finding | undefined> {
    const { rule, options, prover } = this;
    const widths = probeWidths(rule).filter((width) => !covered.includes(width));
    if (widths.length === 0 || rule.openTypes.filter(({ wide }) => !wide).length > enumerableTypes) return undefined;
    const typings = typingsOf(rule, [smallWidth, ...widths]).filter((typing) =>
      widthsIn(rule, typing).some((width) => widths.includes(width)),
    );
    const quick = prover.withShare(0.2).cheap();
    for (const typing of typings.slice(0, mostProbes)) {
      const outcome = await new TypingLoop(rule, options, quick.briefly()).checkTyping(typing);
      if ("verdict" in outcome) return outcome;
    }
    return undefined;
  }

  private async runGeneric(): Promise<Finding | undefined> {
    const { rule, options, typings } = this;
    if (!typings || options.widths || options.engines) return undefined;
    let outcome = ifGeneric(() => this.proveAll(typings, modestSteps));
    if (outcome === "costly") {
      const refuted = await this.refuteAt(typingsOf(rule, upTo(smallWidth))[0]);
      if (refuted) return refuted;
      outcome = ifGeneric(() => this.proveAll(typings, ampleSteps));
    }
    if (outcome === "proved") return this.conclude(typings);
    if (outcome === "suspect" && rule.openTypes.length > 2) {
      // Listing all the typings would cost more than refuting one.
      const small = typingsOf(rule, upTo(smallWidth));
      const finding = small.length > 0 ? await this.loop.run(small) : undefined;
      return finding?.verdict === "refuted" ? finding : undefined;
    }
    if (!Array.isArray(outcome)) return undefined;
    return this.refuteAt(typingsOf(rule, outcome).find((each) => String(widthsIn(rule, each)) === String(outcome)));
  }

  /** A proof for any sets of values serves under `whole` too, and is cheaper. */
  private encode(variant: Rule, typing: Typing, steps?: number): GenericRule {
    const undef = this.options.undef === "none" ? "none" : "any";
    return new GenericRule(variant, typing, { ...this.options, undef }, this.prover, steps);
  }

  /** With several open widths, one query with masks stands in for all the typings up to a size. */
  private maskedProofs(): ((typing: Typing) => Promise<boolean>) | undefined {
    const { rule, prover, typings } = this;
    if (typings?.length !== 1 || rule.openTypes.length < 2 || rule.openTypes.some(({ wide }) => wide)) return undefined;
    const encodeAll = (): GenericRule[] =>
      this.variants.map((each, i) => this.encoded[i] ?? this.encode(each.rule, typings[0]));
    const encoded = ifGeneric(encodeAll);
    const proofs = encoded && new MaskedProofs(encoded, prover);
    return proofs && ((typing) => proofs.covers(Math.max(...widthsIn(rule, typing))));
  }

  private proveAll(typings: readonly Typing[], steps: number): Outcome {
    this.encoded = [];
    for (const typing of typings.filter((each) => widthsIn(this.rule, each).length > 0)) {
      for (const { rule } of this.variants) {
        const generic = this.encode(rule, typing, steps);
        if (typing === typings[0]) this.encoded.push(generic);
        const answer = generic.refine();
        if (answer.status === "unsat") continue;
        if (answer.status === "unknown") return answer.reason === outOfSteps ? "costly" : "undecided";
        if (typing !== typings[0]) return "undecided";
        const isWhole = this.options.undef === "whole" && !generic.isExact;
        if (isWhole && new GenericRule(rule, typing, this.options, this.prover).refine().status === "unsat") continue;
        const { widths } = answer.assignment;
        return generic.widths.some((width) => widths.get(width)! > smallWidth)
          ? generic.smallestSuspect(widths)
          : "suspect";
      }
    }
    return "proved";
  }

  /** Completes a proof with the typings that have only floats, and with whether it says anything. */
  private async conclude(typings: readonly Typing[]): Promise<Finding | undefined> {
    const { rule, loop } = this;
    const floatsOnly = typings.length > 1 ? typingsOf(rule, []) : [];
    for (const typing of floatsOnly) {
      const outcome = await loop.checkTyping(typing);
      if ("verdict" in outcome) return outcome;
      if (outcome.status !== "proved") return undefined;
    }
    if (!(await this.noteVacuity())) return undefined;
    const scope = ["every width", ...(typings.length > 1 ? floatTypes.map(typeName) : [])].join(", ");
    return loop.conclude({ scope, widths: "all" });
  }

  /** Tells the loop whether the proof is vacuous. False if no widths meet the types, which the loop then reports. */
  private async noteVacuity(): Promise<boolean> {
    const { rule, loop } = this;
    let isSettled = true;
    for (const generic of this.encoded) {
      const isImpossible = (formula: Term): boolean => {
        const status = ifGeneric(() => generic.ask(formula).status) ?? "unknown";
        isSettled &&= status !== "unknown";
        return status === "unsat";
      };
      if (!loop.seemsVacuous) break;
      const vacuity = await vacuityOf(generic.encoding, generic.goals, isImpossible);
      if (vacuity === "precondition" && !rule.precondition) return false;
      if (isSettled) loop.noteVacuity(vacuity);
    }
    if (!isSettled && rule.openTypes.length > enumerableTypes) loop.noteVacuity(undefined);
    else if (!isSettled) await loop.settleVacuity();
    return true;
  }

  private async refuteAt(typing: Typing | undefined): Promise<Finding | undefined> {
    const outcome = typing && (await this.loop.checkTyping(typing));
    return outcome && "verdict" in outcome ? outcome : undefined;
  }

  /** Adds where the rule fails. If that is not everywhere, the counterexample moves to the smallest such width. */
  private async withProfile(finding: Finding): Promise<Finding> {
    const { rule } = this;
    const shown = finding.counterexample!.typing;
    if (!shown.every(({ kind }, index) => kind === "integer" || rule.openTypes[index].wide)) return finding;
    const widest = Math.max(...widthsIn(rule, shown));
    const widthProfile = await this.profile(widthsIn(rule, shown));
    if (!widthProfile) return finding;
    const [smallest] = widthProfile.fails;
    if (widthProfile.holds.length === 0 || smallest >= widest) return { ...finding, widthProfile };
    const allowed = this.options.widths ?? upTo(smallest);
    const typings = typingsOf(rule, allowed).filter((typing) => Math.max(...widthsIn(rule, typing)) === smallest);
    const smaller = await this.loop.run(typings);
    return { ...(smaller.verdict === "refuted" ? smaller : finding), widthProfile };
  }

  private async profile(failing: readonly number[]): Promise<WidthProfile | undefined> {
    const { rule, options, prover } = this;
    const generic = this.variants.length === 1 ? this.encoded[0] : undefined;
    const defined = (upper: GenericRule): GenericRule =>
      upper.isExact ? upper : new GenericRule(rule, upper.typing, { ...options, undef: "none" }, prover);
    const proved = generic && ifGeneric(() => provedProfile(generic, defined(generic)));
    if (proved || failing.length > 1 || vscalePlan(rule)) return proved;
    const widths = options.widths ?? upTo(Math.max(defaultWidths.length, ...failing));
    const typings = typingsOf(rule, widths)
      .filter((typing) => widthsIn(rule, typing).length === 1)
      .sort((a, b) => widthsIn(rule, a)[0] - widthsIn(rule, b)[0]);
    return seenProfile(rule, typings, options, prover, generic);
  }
}

/** Checks a rule at all its typings. */
export function checkAllTypings(rule: Rule, options: CheckOptions, prover: Prover): Promise<Finding> {
  const hasOpenWidths = rule.openTypes.some(({ kinds, wide }) => !wide && kinds.includes("integer"));
  return (hasOpenWidths ? new EveryWidth(rule, options, prover) : new TypingLoop(rule, options, prover)).run();
}
