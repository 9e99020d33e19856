import type { ValueAttributes } from "../ir/attributes";
import type { Func, Instruction, Value } from "../ir/code";
import type { Rule } from "../ir/rule";
import { scalarOf } from "../ir/types";
import { instructionsOf } from "../ir/walk";
import { instructions } from "../semantics/instructions";
import { fastMathFlags } from "../semantics/signature";
import type { FloatClass } from "../smt/float/format";
import { changeInSource, changeInTarget, inputsOf, isOfKind, resultsOf, uses, wrapInTarget } from "./rewriting";

/** One small change to a rule. Any two can be applied in turn. */
export interface Edit {
  readonly kind: string;
  /** An imperative clause, such as `drop nsw from %r in the target`. */
  readonly summary: string;
  /** The flag, attribute or register that it is about. */
  readonly subject: string;
  readonly instruction?: Instruction;
  readonly apply: (rule: Rule) => Rule;
}

export const applyAll = (rule: Rule, edits: readonly Edit[]): Rule =>
  edits.reduce((edited, { apply }) => apply(edited), rule);

/** Edits that differ only in their flag share a clause. */
export function summaryOf(edits: readonly Edit[]): string {
  const clauses = edits.flatMap((edit) => {
    const alike = edits.filter(
      (each) => each === edit || (edit.instruction && each.instruction === edit.instruction && each.kind === edit.kind),
    );
    return alike[0] === edit
      ? [edit.summary.replace(edit.subject, () => alike.map(({ subject }) => subject).join(" and "))]
      : [];
  });
  return clauses.join(", and ");
}

const nameOf = ({ result, op }: Instruction): string => (result === undefined ? `the ${op}` : `%${result}`);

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

const attributeNames: Partial<Record<keyof ValueAttributes, string>> = {
  noundef: "noundef",
  ranges: "range",
  nofpclass: "nofpclass",
  returned: "returned",
  nonnull: "nonnull",
  align: "align",
  dereferenceable: "dereferenceable",
  dereferenceableOrNull: "dereferenceable_or_null",
  noalias: "noalias",
};

type AttributeChange = (attributes: ValueAttributes) => ValueAttributes;

function withParameter(func: Func, index: number, change: AttributeChange): Func {
  const parameter = func.parameters[index];
  return {
    ...func,
    parameters: func.parameters.with(index, { ...parameter, attributes: change(parameter.attributes) }),
  };
}

const withParameters = (rule: Rule, index: number, change: AttributeChange): Rule => ({
  ...rule,
  source: withParameter(rule.source, index, change),
  target: withParameter(rule.target, index, change),
});

/** The name of each promise that is made, and how to take it back. */
const promisesIn = (attributes: ValueAttributes = {}): [string, AttributeChange][] =>
  Object.entries(attributeNames)
    .filter(([key]) => attributes[key as keyof ValueAttributes])
    .map(([key, name]) => [name, (old) => ({ ...old, [key]: undefined })]);

function attributeDrops({ target }: Rule): Edit[] {
  const drops = (
    attributes: ValueAttributes | undefined,
    holder: string,
    apply: (rule: Rule, change: AttributeChange) => Rule,
  ): Edit[] =>
    promisesIn(attributes).map(([subject, change]) => ({
      kind: "drop-attribute",
      summary: `drop ${subject} from ${holder} in the target`,
      subject,
      apply: (rule) => apply(rule, change),
    }));
  return [
    ...instructionsOf(target).flatMap((instruction) => [
      ...drops(instruction.resultAttributes, nameOf(instruction), (rule, change) =>
        changeInTarget(rule, instruction, (each) => ({ ...each, resultAttributes: change(each.resultAttributes!) })),
      ),
      ...(instruction.operandAttributes ?? []).flatMap((attributes, i) =>
        drops(attributes, `argument ${i + 1} of ${nameOf(instruction)}`, (rule, change) =>
          changeInTarget(rule, instruction, (each) => ({
            ...each,
            operandAttributes: each.operandAttributes!.with(i, change(each.operandAttributes![i])),
          })),
        ),
      ),
    ]),
    ...drops(target.returnAttributes, "the returned value", (rule, change) => ({
      ...rule,
      target: { ...rule.target, returnAttributes: change(rule.target.returnAttributes) },
    })),
    ...target.parameters.flatMap(({ name, attributes }, i) =>
      drops(attributes, `%${name}`, (rule, change) => ({ ...rule, target: withParameter(rule.target, i, change) })),
    ),
  ];
}

/** Edits that take a promise from the target. */
export function drops(rule: Rule): Edit[] {
  const flagDrops = instructionsOf(rule.target).flatMap((instruction) =>
    flagsOf(instruction).map((flag) => flagEdit("target", instruction, flag, false)),
  );
  return [...flagDrops, ...attributeDrops(rule)];
}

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

/** Edits that ask a flag of the source, nearest the root first. */
export function flagRequirements(rule: Rule): Edit[] {
  return instructionsOf(rule.source)
    .toReversed()
    .flatMap((instruction) =>
      missingFlags(rule, instruction).map((flag) => flagEdit("source", instruction, flag, true)),
    );
}

const excludedClasses: Readonly<Record<string, readonly FloatClass[]>> = {
  snan: ["snan"],
  nzero: ["nzero"],
  nan: ["snan", "qnan"],
  zero: ["nzero", "pzero"],
  inf: ["ninf", "pinf"],
  sub: ["nsub", "psub"],
};

/** Edits that ask an attribute of a parameter, which only LLVM IR can do. */
export function attributeRequirements(rule: Rule): Edit[] {
  if (rule.language !== "ll") return [];
  return rule.source.parameters.flatMap(({ name, type, attributes }, index) => {
    const require = (kind: string, subject: string, change: AttributeChange): Edit => ({
      kind,
      summary: `require ${subject} on %${name}`,
      subject,
      apply: (each) => withParameters(each, index, change),
    });
    return [
      ...(attributes.noundef ? [] : [require("noundef", "noundef", (old) => ({ ...old, noundef: true }))]),
      ...Object.entries(scalarOf(type).kind === "float" ? excludedClasses : {}).map(([word, classes]) =>
        require("nofpclass", `nofpclass(${word})`, (old) => ({
          ...old,
          nofpclass: [...new Set([...(old.nofpclass ?? []), ...classes])],
        })),
      ),
    ];
  });
}

/** Edits that take an attribute from a parameter, on both sides. */
export function attributeReleases({ source }: Rule): Edit[] {
  return source.parameters.flatMap(({ name, attributes }, index) =>
    promisesIn(attributes).map(([subject, change]) => ({
      kind: "unneeded-attribute",
      summary: `drop ${subject} from %${name}`,
      subject,
      apply: (rule: Rule) => withParameters(rule, index, change),
    })),
  );
}
