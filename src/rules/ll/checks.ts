import type { Func } from "../../ir/code";
import { InputProblem, unsupported } from "../../ir/position";
import type { Entry, Rule } from "../../ir/rule";
import { typeName } from "../../ir/types";
import { instructionsOf } from "../../ir/walk";
import { listed, type Listed } from "../problems";
import { groupByCapture, readWithNames, type Line, type Surroundings } from "./captures";
import { incomplete, targetLines } from "./check-lines";
import { isGenerated, readExpectations, type Expectation } from "./directives";
import type { Entity } from "./entities";
import { readFunction, type ReadFunction } from "./function";
import { Module, placeOf } from "./module";
import { spaced } from "./print-attributes";
import { makeRule } from "./rule";
import { strayInLayout } from "./settings";

/** A rule for each function and each different set of CHECK lines that it has. */
export function listChecks(module: Module): Listed[] {
  const expectations = readExpectations(module.text);
  const typesByCapture = groupByCapture(module.ofKind("type").map(({ name }) => name));
  const ofModule = { typesByCapture, isGenerated: isGenerated(module.text) };
  const list = module.ofKind("define").flatMap((entity) => {
    const own = expectations.get(entity.name) ?? [undefined];
    const tags = own.length > 1 ? tagsOf(own as Expectation[]) : [];
    return own.map((expectation, index) => {
      const name = own.length > 1 ? `${entity.name} [${tags[index]}]` : entity.name;
      return listed(name, placeOf(entity), () => readCheck(name, entity, expectation, ofModule));
    });
  });
  for (const [name, [{ directives }]] of expectations) {
    if (module.findAll("@", name).length > 0) continue;
    const at = { ...module.position(0), line: directives[0].line };
    list.push(listed(name, at, () => unsupported(`@${name} has CHECK lines, but no definition to compare them with`)));
  }
  return list;
}

/** What tells a function's results apart: the prefix of its lines, or else all that their RUN lines say. */
function tagsOf(expectations: readonly Expectation[]): string[] {
  const prefixes = expectations.map(({ directives }) => directives.at(-1)!.prefix);
  if (new Set(prefixes).size === prefixes.length) return prefixes;
  return expectations.map(({ run }) => spaced(run.prefixes.at(-1), run.layout ?? run.triple));
}

function readCheck(
  name: string,
  entity: Entity,
  expectation: Expectation | undefined,
  ofModule: Pick<Surroundings, "typesByCapture" | "isGenerated">,
): Entry {
  const source = readFunction(entity);
  if (expectation === undefined) unsupported(`@${entity.name} has no CHECK-LABEL, so its CHECK lines are unknown`);
  const { layout, changesInput } = expectation.run;
  if (changesInput) unsupported(`the RUN line changes the input with '${changesInput}'`);
  if (layout && strayInLayout(layout) !== undefined) unsupported(`the RUN line has the data layout "${layout}"`);
  const { lines, hasSignature } = targetLines(entity, expectation);
  const parameters = hasSignature ? [] : source.func.parameters.map((parameter) => parameter.name);
  try {
    const surroundings = { parameters, hasSignature, ...ofModule };
    const { target, isOutdated } = readWithNames(lines, surroundings, (texts, isOutdated) => ({
      target: readTarget(entity.source, lines, texts),
      isOutdated,
    }));
    const areAlike = new Set(source.func.parameters.map(({ type }) => typeName(type))).size < parameters.length;
    const captureNames = areAlike ? (isOutdated ? "outdated" : "current") : undefined;
    const rule = makeRule(name, source, target, "pass", expectation.run);
    const ignored = [...(rule.ignored ?? []), ...realignedGlobals(rule)];
    return { kind: "rule", rule: { ...rule, ignored, captureNames } };
  } catch (caught) {
    // Lines that are not valid IR are patterns all the same, so they are no error.
    if (!(caught instanceof InputProblem && caught.verdict === "error")) throw caught;
    return incomplete(caught.message, caught.at);
  }
}

/** A pass may raise the alignment of a global that the module defines, and the lines do not show that. */
function realignedGlobals({ source, target }: Rule): string[] {
  const claimed = (func: Func, name: string): number =>
    instructionsOf(func)
      .flatMap(({ operands, operandAttributes, align = 1 }) =>
        operands.map((operand, index) =>
          operand.kind === "global" && operand.name === name ? (operandAttributes?.[index].align ?? align) : 1,
        ),
      )
      .reduce((most, align) => Math.max(most, align), 1);
  return target.globals
    .filter(({ name, final, align = 1 }) => final && claimed(target, name) > Math.max(align, claimed(source, name)))
    .map(({ name }) => `a raised alignment of @${name}`);
}

/** Each text keeps the number of its line. */
function readTarget(outer: Module, lines: readonly Line[], texts: readonly string[]): ReadFunction {
  const text = texts
    .map((each, index) => "\n".repeat(lines[index].at.line - lines[Math.max(index - 1, 0)].at.line) + each)
    .join("");
  const { file, line } = lines[0].at;
  const module = new Module({ path: file, text: `${text} }` }, line, outer);
  const [, definition, ...others] = module.entities;
  if (definition?.kind !== "define" || others.length > 0) incomplete("they are not one definition", module.position(0));
  return readFunction(definition);
}
