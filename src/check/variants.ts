import type { Func } from "../ir/code";
import { limits } from "../ir/limits";
import { unsupported } from "../ir/position";
import type { Rule } from "../ir/rule";
import { instructionsOf, leavesOf, mapInstructions } from "../ir/walk";
import { instructions } from "../semantics/instructions";

/** A rule with its open predicates filled in, and with a setting for each flag that its precondition asks about. */
export interface Variant {
  readonly rule: Rule;
  /** What was chosen, for a report. */
  readonly settings: readonly string[];
}

function withPredicate(
  { rule, settings }: Variant,
  { name, op }: Rule["predicates"][number],
  predicate: string,
): Variant {
  const fill = (func: Func): Func =>
    mapInstructions(func, (each) => (each.op === op && each.predicate === name ? { ...each, predicate } : each));
  const predicates = rule.predicates.filter((each) => each.name !== name);
  return {
    rule: { ...rule, source: fill(rule.source), target: fill(rule.target), predicates },
    settings: [...settings, `the predicate ${name} is ${predicate}`],
  };
}

function withFlag({ rule, settings }: Variant, register: string, flag: string): Variant {
  const source = mapInstructions(rule.source, (each) =>
    each.result === register ? { ...each, flags: [...each.flags, flag] } : each,
  );
  const [carrier] = instructionsOf(rule.source).filter((each) => each.result === register);
  const target = mapInstructions(rule.target, (each) =>
    each.inherited && each.at.line === carrier.at.line ? { ...each, flags: [...each.flags, flag] } : each,
  );
  return { rule: { ...rule, source, target }, settings: [...settings, `%${register} has ${flag}`] };
}

function mayGain(rule: Rule, register: string, flag: string): boolean {
  const carrier = instructionsOf(rule.source).find((each) => each.result === register);
  return !!carrier && !carrier.flags.includes(flag) && instructions[carrier.op].flags.includes(flag);
}

export function variantsOf(rule: Rule): Variant[] {
  const flags = leavesOf(rule.precondition).filter((leaf) => leaf.kind === "flag");
  const flagCount = new Set(flags.map(({ register, flag }) => `${register} ${flag}`)).size;
  const count = rule.predicates.reduce(
    (product, { op }) => product * instructions[op].predicates!.length,
    2 ** flagCount,
  );
  if (count > limits.variants)
    unsupported(`the rule's predicates and flags can be set in more than ${limits.variants} ways`, rule.at);
  let variants: Variant[] = [{ rule, settings: [] }];
  for (const open of rule.predicates) {
    variants = variants.flatMap((variant) =>
      instructions[open.op].predicates!.map((each) => withPredicate(variant, open, each)),
    );
  }
  for (const leaf of flags) {
    variants = variants.flatMap((variant) =>
      mayGain(variant.rule, leaf.register, leaf.flag)
        ? [variant, withFlag(variant, leaf.register, leaf.flag)]
        : [variant],
    );
  }
  return variants;
}
