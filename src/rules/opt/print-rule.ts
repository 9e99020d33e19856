import type { Func, Instruction, Value } from "../../ir/code";
import { InputProblem, unsupported } from "../../ir/position";
import type { Rule } from "../../ir/rule";
import { testsOf } from "../../ir/walk";
import { buildRule } from "./build";
import { earlierMark } from "./inherit";
import { instructionText } from "./print-instruction";
import { conditionText, valueText, type Style } from "./print-value";
import { parseRule } from "./sections";
import { splitRules } from "./split";

/**
 * A text that reads back as the same rule, with only the types that it needs. Throws `unsupported` for what `.opt`
 * cannot say, such as branches or the attributes of a parameter.
 */
export function printOptRule(rule: Rule): string {
  for (const side of [rule.source, rule.target]) refuseInexpressible(side, rule);
  const defined = new Map<Value, string>();
  const style: Style = { typing: [], typesInside: true, defined };
  const definitions: string[][] = [[], []];
  const symbols = new Set(rule.symbols.map(({ name }) => name));
  let number = 0;
  for (const { value, inSource } of rule.language === "opt" ? sharedValues(rule) : []) {
    do number++;
    while (symbols.has(`C${number}`));
    definitions[inSource ? 0 : 1].push(`C${number} = ${valueText(value, style)}`);
    defined.set(value, `C${number}`);
  }
  const sides = rule.language === "ll" ? sidesOfFunctions(rule, style) : sidesOfRule(rule, style);
  const [source, target] = sides.map((side, index) => [...definitions[index], ...side]);
  const usesMinnum = [rule.source, rule.target].some((side) =>
    codeOf(side).some(({ op }) => /^llvm\..*(?:m(?:in|ax)num|reduce\.fm(?:in|ax))$/.test(op)),
  );
  const minnum = rule.minnum ?? (rule.language === "ll" && usesMinnum ? "langref" : undefined);
  const lines = [
    `Name: ${rule.name.replace(/[;\n]/g, " ")}`,
    rule.expectRefuted && "Expect: refuted",
    minnum && `Minnum: ${minnum}`,
    rule.precondition && `Pre: ${conditionText(rule.precondition, style)}`,
    ...source.map((line) => `  ${line}`),
    "=>",
    ...target.map((line) => `  ${line}`),
  ];
  return (
    withoutRedundantTypes(
      lines.filter((line) => typeof line === "string"),
      rule,
    ).join("\n") + "\n"
  );
}

const codeOf = (side: Func): readonly Instruction[] => side.blocks[0].instructions;

/** The definitions of constants that are used more than once, inner ones first. Written out, they could differ in type. */
function sharedValues(rule: Rule): { value: Value; inSource: boolean }[] {
  const seen = new Map<Value, { value: Value; inSource: boolean; uses: number; mayDiffer: boolean }>();
  const visit = (value: Value, inSource: boolean, isInner: boolean): void => {
    if (value.kind === "register" || value.kind === "symbol") return;
    if (value.kind === "expression" && !seen.has(value)) {
      for (const operand of value.operation.operands) visit(operand, inSource, true);
    }
    const { uses = 0, mayDiffer = value.kind === "expression", inSource: first = inSource } = seen.get(value) ?? {};
    seen.set(value, { value, inSource: first, uses: uses + 1, mayDiffer: mayDiffer || isInner });
  };
  for (const side of [rule.source, rule.target]) {
    for (const { operands, inherited } of codeOf(side)) {
      if (!inherited) for (const operand of operands) visit(operand, side === rule.source, false);
    }
  }
  for (const test of testsOf(rule.precondition)) visit(test, false, true);
  return [...seen.values()].filter(({ uses, mayDiffer }) => uses > 1 && mayDiffer);
}

function sidesOfRule(rule: Rule, style: Style): string[][] {
  const rename = (name: string): string => (name.endsWith(earlierMark) ? name.slice(0, -1) : name);
  return [rule.source, rule.target].map((side) =>
    codeOf(side)
      .filter(({ inherited }) => !inherited)
      .map((instruction) => instructionText(instruction, { ...style, rename })),
  );
}

/** Two functions share only their parameters and their result, so the target's other registers get names of their own. */
function sidesOfFunctions({ source, target }: Rule, style: Style): string[][] {
  let [before, after] = [codeOf(source), codeOf(target)];
  const names = new Map(target.parameters.map(({ name }, index) => [name, source.parameters[index].name]));
  const taken = new Set([...names.values(), ...before.map(({ result }) => result)]);
  const endsWithResult = (code: readonly Instruction[]): boolean => {
    const [returned] = code.at(-1)!.operands;
    return code.at(-1)!.op === "ret" && returned?.kind === "register" && returned.name === code.at(-2)?.result;
  };
  const ret = after.at(-1)!;
  if (endsWithResult(before) && ret.op === "ret") {
    before = before.slice(0, -1);
    const copy = { ...ret, op: "copy", result: "", type: ret.operands[0].type };
    after = endsWithResult(after) ? after.slice(0, -1) : [...after.slice(0, -1), copy];
    names.set(after.at(-1)!.result!, before.at(-1)!.result!);
  }
  for (const { result } of after) {
    if (result === undefined || names.has(result)) continue;
    let name = result;
    for (let suffix = 2; taken.has(name); suffix++) name = `${result}.${suffix}`;
    taken.add(name);
    names.set(result, name);
  }
  const rename = (name: string): string => names.get(name) ?? name;
  return [
    before.map((line) => instructionText(line, style)),
    after.map((line) => instructionText(line, { ...style, rename })),
  ];
}

function refuseInexpressible(side: Func, rule: Rule): void {
  const refuse = (what: string): never => unsupported(`${what} cannot be written in an .opt rule`, side.at);
  if (side.blocks.length > 1) refuse("a branch");
  const code = codeOf(side);
  const attributes = [
    side.returnAttributes,
    ...side.parameters.map((parameter) => parameter.attributes),
    ...code.flatMap(({ resultAttributes = {}, operandAttributes = [], op }) => [
      resultAttributes,
      ...operandAttributes.map((of) => (op.startsWith("llvm.masked.") ? { ...of, align: undefined } : of)),
    ]),
    {
      denormal: side.attributes.denormal ?? side.attributes.denormalFloat32,
      noreturn: side.attributes.noreturn,
      vscale_range: side.attributes.vscaleRange,
    },
  ];
  for (const [name, value] of attributes.flatMap((of) => Object.entries(of)))
    if (value && name !== "abi") refuse(`'${name}'`);
  if (code.some(({ bundles }) => bundles?.length)) refuse("an operand bundle");
  if (rule.dataLayout.split("-").includes("E")) refuse("a big-endian data layout");
}

/** Reads the text back, and leaves out each type that inference did not need. */
function withoutRedundantTypes(lines: string[], rule: Rule): string[] {
  try {
    const [written] = splitRules(rule.at.file, lines.join("\n"));
    const { redundant } = buildRule(rule.name, parseRule(written));
    for (const { at, length } of [...redundant].sort((a, b) => b.at.column - a.at.column)) {
      const line = lines[at.line - 1];
      const [head, tail] = [line.slice(0, at.column - 1), line.slice(at.column - 1 + length)];
      // Without its type, a struct literal would be read as one.
      if (tail.startsWith(" {")) continue;
      lines[at.line - 1] = tail === "" ? head.replace(/ to $/, "") : head + tail.replace(/^,? /, "");
    }
    return lines;
  } catch (caught) {
    if (!(caught instanceof InputProblem)) throw caught;
    return unsupported(`this cannot be written as an .opt rule: ${caught.message}`, rule.at);
  }
}
