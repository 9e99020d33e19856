import { combinations } from "../../ir/lists";
import type { Rule } from "../../ir/rule";
import { float, integer, type Type, type Typing } from "../../ir/types";
import { operationsOfRule } from "../../ir/walk";
import { floatTypes } from "../../rules/typings";
import { isLicence } from "../../semantics/licences";
import { openWidth } from "../../smt/widths/generic-terms";
import { vscalePlan } from "../scalable";
import { dependsOnLayout } from "./layout";

const mixedTypingLimit = 36;

function mayBeGeneric(rule: Rule): boolean {
  return (
    rule.openTypes.every(({ kinds, wide }) => wide || kinds.includes("integer")) &&
    rule.constraints.every(({ relation }) => relation === "narrower") &&
    !operationsOfRule(rule).some((operation) => dependsOnLayout(operation) || operation.flags.some(isLicence)) &&
    !vscalePlan(rule)
  );
}

/**
 * Each way to make every open type an integer of open width or else a float, all integers first. Undefined if the rule
 * must be checked typing by typing.
 */
export function genericTypings(rule: Rule): Typing[] | undefined {
  if (!mayBeGeneric(rule)) return undefined;
  const choices = rule.openTypes.map(({ kinds, wide }, index): Type[] => {
    const integers = kinds.includes("integer") ? [integer(openWidth(index))] : [];
    if (wide) return integers.length > 0 ? integers : [float("fp128")];
    return kinds.includes("float") ? [...integers, ...floatTypes] : integers;
  });
  if (choices.reduce((count, { length }) => count * length, 1) > mixedTypingLimit) return undefined;
  return combinations(choices);
}
