import type { Rule } from "../../ir/rule";
import type { Typing } from "../../ir/types";
import { defaultWidths, upTo } from "../../rules/typings";
import { contains, type PeriodicSet } from "../../smt/widths/runs";
import { decide } from "../decide";
import type { CheckOptions } from "../options";
import type { Prover } from "../prover";
import type { WidthProfile } from "../result";
import { widthsIn } from "../scope";
import { settingsFor } from "../typing-loop";
import { variantsOf } from "../variants";
import { ifGeneric, type GenericRule } from "./generic-rule";
import { summarize, type Outcomes } from "./summary";

function profileOf(outcomes: Outcomes, several = false): WidthProfile | undefined {
  const { holds, fails, period, complete } = outcomes;
  if (fails.length === 0) return undefined;
  const summary = summarize(outcomes) + (several ? ", counting the widest type" : "");
  return { summary, proved: period !== undefined || complete === true, holds, fails };
}

/**
 * The profile for all widths, if the machine gives it. `upper` must include every failure, and `lower` nothing else:
 * where the source has a choice of reads, they are the rule with and without undef inputs.
 */
export function provedProfile(upper: GenericRule, lower: GenericRule): WidthProfile | undefined {
  const suspect = lower.isExact ? upper.suspectWidths() : undefined;
  const certain = upper === lower ? suspect : suspect && lower.suspectWidths();
  if (!suspect || !certain) return undefined;
  const sets: PeriodicSet[] = [suspect, certain];
  const settled = Math.max(...sets.map(({ pattern }) => pattern.length)) + suspect.period * certain.period;
  const { t, widths } = upper;
  const least = Math.max(...widths.map((width) => t.least(width)));
  const possible = (value: number): boolean => value >= least && widths.some((width) => !t.isNarrower(width, value));
  const all = upTo(Math.max(settled + 2 * suspect.period, defaultWidths.length)).filter(possible);
  if (all.some((width) => contains(suspect, width) !== contains(certain, width))) return undefined;
  const fails = all.filter((width) => contains(suspect, width));
  const holds = all.filter((width) => !contains(suspect, width));
  return profileOf({ holds, fails, period: suspect.period }, widths.length > 1);
}

/**
 * The profile of a rule with one open integer type, from its typings in ascending order.
 * `generic` may show that the rule holds, or has no typing, past the last.
 */
export async function seenProfile(
  rule: Rule,
  typings: readonly Typing[],
  options: CheckOptions,
  prover: Prover,
  generic?: GenericRule,
): Promise<WidthProfile | undefined> {
  // The profile is an aside, so it has little time and stops at the first width that is hard.
  const cheap = prover.withShare(0.05).cheap();
  const variants = variantsOf(rule);
  const statusAt = async (typing: Typing): Promise<string> => {
    for (const variant of variants) {
      const settings = settingsFor(variant.rule, options, typing);
      const { status } = await decide({ rule: variant.rule, settings, undef: options.undef, rewriting: true }, cheap);
      if (status !== "proved") return status;
    }
    return "proved";
  };
  const [holds, fails]: number[][] = [[], []];
  for (const typing of typings) {
    const status = cheap.isOutOfTime ? "unknown" : await statusAt(typing);
    if (status === "unknown") break;
    const [width] = widthsIn(rule, typing);
    (status === "proved" ? holds : fails).push(width);
    if (!generic) continue;
    const { t, widths } = generic;
    if (t.isNarrower(widths[0], width + 1)) return profileOf({ holds, fails, complete: true });
    if (status === "proved" && fails.at(-1) === width - 1 && fails.length === width - fails[0]) {
      if (ifGeneric(() => generic.refine(t.narrower(width, widths[0])))?.status !== "unsat") continue;
      const rest = typings.map((each) => widthsIn(rule, each)[0]).filter((each) => each > width);
      return profileOf({ holds: [...holds, ...rest], fails, period: 1 });
    }
  }
  return profileOf({ holds, fails });
}
