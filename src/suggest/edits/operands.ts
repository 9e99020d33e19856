import type { Value } from "../../ir/code";
import type { Rule } from "../../ir/rule";
import { instructionsOf } from "../../ir/walk";
import { changeInTarget, inputsOf, isOfKind, resultsOf, uses, wrapInTarget } from "../rewriting";
import { nameOf, type Edit } from "./edit";

function wrappings(rule: Rule, kind: "freeze" | "canonicalize"): Edit[] {
  const code = instructionsOf(rule.target);
  const op = kind === "freeze" ? kind : `llvm.${kind}`;
  const inputs = inputsOf(rule.target).filter(({ name }) => code.some((each) => uses(each, name)));
  const results = resultsOf(code.filter((each) => each.op !== op));
  const values =
    kind === "freeze"
      ? [...inputs, ...results]
      : [...results.toReversed(), ...inputs].filter(({ type }) => isOfKind(rule, type, "float"));
  return values.map((value) => ({
    kind,
    summary: `${kind} %${value.name} in the target`,
    subject: `%${value.name}`,
    apply: (each) => wrapInTarget(each, value, op, kind === "freeze" ? "fr" : "canon"),
  }));
}

/** Edits that give a value to the poison and undef lanes of a target's constant. */
export function laneFillings({ target }: Rule): Edit[] {
  const isOpen = ({ kind }: Value): boolean => kind === "poison" || kind === "undef";
  return instructionsOf(target).flatMap((instruction) =>
    instruction.operands.flatMap((operand, index) => {
      const lanes = operand.kind === "aggregate" ? operand.elements : [];
      const model = lanes.find((lane) => !isOpen(lane));
      if (!model || !lanes.some(isOpen)) return [];
      const filled = { ...operand, elements: lanes.map((lane) => (isOpen(lane) ? model : lane)) };
      return {
        kind: "fill-lanes",
        summary: `fill the poison and undef lanes of operand ${index + 1} of ${nameOf(instruction)} in the target`,
        subject: `operand ${index + 1}`,
        apply: (rule: Rule) =>
          changeInTarget(rule, instruction, (each) => ({ ...each, operands: each.operands.with(index, filled) })),
      };
    }),
  );
}

export const freezes = (rule: Rule): Edit[] => wrappings(rule, "freeze");

export const canonicalizations = (rule: Rule): Edit[] => wrappings(rule, "canonicalize");
