import type { ValueAttributes } from "../../ir/attributes";
import type { Func } from "../../ir/code";
import type { Rule } from "../../ir/rule";
import { scalarOf } from "../../ir/types";
import { instructionsOf } from "../../ir/walk";
import type { FloatClass } from "../../smt/float/format";
import { changeInTarget } from "../rewriting";
import { nameOf, type Edit } from "./edit";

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

/** Edits that take an attribute from the target. */
export function attributeDrops({ target }: Rule): Edit[] {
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
