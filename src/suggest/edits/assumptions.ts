import type { Func, Instruction } from "../../ir/code";
import type { Condition, Rule } from "../../ir/rule";
import { instructionsOf } from "../../ir/walk";
import { joined } from "../../rules/opt/conditions";
import { printCondition, printOptValue } from "../../rules/opt/print";
import { isSameInstruction, uses } from "../rewriting";
import { conjunctsOf } from "../values";
import type { Edit } from "./edit";

/** The function without the instruction, and without what only that one used. */
function without(func: Func, gone: Instruction): Func {
  const blocks = func.blocks.map((block) => ({
    ...block,
    instructions: block.instructions.filter((each) => !isSameInstruction(each, gone)),
  }));
  return instructionsOf(func)
    .filter(({ result, op }) => result !== undefined && op !== "call" && uses(gone, result))
    .reduce(
      (rest: Func, feeder) =>
        instructionsOf(rest).some((each) => uses(each, feeder.result!)) ? rest : without(rest, feeder),
      { ...func, blocks },
    );
}

export const isAssumption = ({ op }: Instruction): boolean => op === "llvm.assume";

const withoutConjunct = (rule: Rule, part: Condition): Rule => {
  const rest = conjunctsOf(rule.precondition).filter((each) => each !== part);
  return { ...rule, precondition: rest.length > 0 ? joined("and", rest) : undefined };
};

/** Edits that each take away one part of the precondition, or one assumption of the source and its twin. */
export function relaxations(rule: Rule): Edit[] {
  const kind = "unneeded-precondition";
  const conjuncts = conjunctsOf(rule.precondition).map((part): Edit => {
    const subject = printCondition(part);
    return { kind, subject, summary: `drop ${subject}`, apply: (each) => withoutConjunct(each, part) };
  });
  const subjectOf = ({ operands }: Instruction): string => `the assumption ${printOptValue(operands[0])}`;
  const assumptions = instructionsOf(rule.source)
    .filter(isAssumption)
    .map((instruction): Edit => {
      const subject = subjectOf(instruction);
      const twin = instructionsOf(rule.target).find((each) => isAssumption(each) && subjectOf(each) === subject);
      const apply = ({ source, target, ...rest }: Rule): Rule => ({
        ...rest,
        source: without(source, instruction),
        target: twin ? without(target, twin) : target,
      });
      return { kind, subject, summary: `drop ${subject}`, apply };
    });
  return [...conjuncts, ...assumptions];
}
