import type { Instruction } from "../../ir/code";
import type { Rule } from "../../ir/rule";
import { instructionsOf } from "../../ir/walk";
import { instructions } from "../../semantics/instructions";
import { fastMathFlags } from "../../semantics/signature";
import { changeInSource, changeInTarget, isOfKind } from "../rewriting";
import { nameOf, type Edit } from "./edit";

/** These intrinsics take their one flag as a last operand. */
const operandFlags: Readonly<Record<string, string>> = {
  "llvm.abs": "is_int_min_poison",
  "llvm.ctlz": "is_zero_poison",
  "llvm.cttz": "is_zero_poison",
};

export function flagsOf({ op, flags, operands }: Instruction): readonly string[] {
  const last = operands.at(-1);
  return op in operandFlags && last?.kind === "integer" && last.value !== 0n ? [operandFlags[op]] : flags;
}

function withFlag(instruction: Instruction, flag: string, isSet: boolean): Instruction {
  const { op, flags, operands } = instruction;
  if (flag !== operandFlags[op]) {
    const kept = (each: string): boolean => (each === flag ? isSet : flags.includes(each));
    return { ...instruction, flags: instructions[op].flags.filter(kept) };
  }
  return {
    ...instruction,
    operands: operands.with(-1, { kind: "integer", value: isSet ? 1n : 0n, type: operands[1].type }),
  };
}

/** The flags that the instruction lacks and may carry, except those that only license rewrites. */
export function missingFlags(rule: Rule, instruction: Instruction): string[] {
  const { op, type, operands } = instruction;
  // LLVM 22 does not read them on a conversion from an integer.
  const takesFastMath = !op.endsWith("itofp") && isOfKind(rule, op === "fcmp" ? operands[0].type : type, "float");
  const isFastMath = (flag: string): boolean => (fastMathFlags as readonly string[]).includes(flag);
  const possible = op in operandFlags && operands.length === 2 ? [operandFlags[op]] : instructions[op].flags;
  const legal = [...(takesFastMath ? ["nsz", "nnan", "ninf"] : []), ...possible.filter((flag) => !isFastMath(flag))];
  return legal.filter((flag) => possible.includes(flag) && !flagsOf(instruction).includes(flag));
}

export function flagEdit(side: "source" | "target", instruction: Instruction, flag: string, isSet: boolean): Edit {
  const [kind, words] = {
    source: isSet ? ["require-flag", `require ${flag} on`] : ["unneeded-flag", `drop ${flag} from`],
    target: isSet ? ["add-flag", `put ${flag} on`] : ["drop-flag", `drop ${flag} from`],
  }[side];
  const change = side === "source" ? changeInSource : changeInTarget;
  return {
    kind,
    summary: `${words} ${nameOf(instruction)} in the ${side}`,
    subject: flag,
    instruction,
    apply: (rule) => change(rule, instruction, (each) => withFlag(each, flag, isSet)),
  };
}

/** Edits that each take one flag from one side. */
export function flagDrops(rule: Rule, side: "source" | "target"): Edit[] {
  return instructionsOf(rule[side]).flatMap((each) => flagsOf(each).map((flag) => flagEdit(side, each, flag, false)));
}

/** Edits that ask a flag of the source, nearest the root first. */
export function flagRequirements(rule: Rule): Edit[] {
  return instructionsOf(rule.source)
    .toReversed()
    .flatMap((instruction) =>
      missingFlags(rule, instruction).map((flag) => flagEdit("source", instruction, flag, true)),
    );
}
