import type { Func, Instruction } from "../../ir/code";
import { InputProblem, unsupported } from "../../ir/position";
import type { Rule } from "../../ir/rule";
import { buildRule } from "./build";
import { earlierMark } from "./inherit";
import { instructionText } from "./printInstruction";
import { conditionText, type Style } from "./printValue";
import { parseRule } from "./sections";
import { splitRules } from "./split";

const style: Style = { typing: [], typesInside: true };

/**
 * A text that reads back as the same rule, with only the types that it needs. Throws `unsupported` for what `.opt`
 * cannot say, such as branches or the attributes of a parameter.
 */
export function printOptRule(rule: Rule): string {
  for (const side of [rule.source, rule.target]) refuseInexpressible(side, rule);
  const [source, target] = rule.language === "ll" ? sidesOfFunctions(rule) : sidesOfRule(rule);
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

function sidesOfRule(rule: Rule): string[][] {
  const rename = (name: string): string => (name.endsWith(earlierMark) ? name.slice(0, -1) : name);
  return [rule.source, rule.target].map((side) =>
    codeOf(side)
      .filter(({ inherited }) => !inherited)
      .map((instruction) => instructionText(instruction, { ...style, rename })),
  );
}

/** Two functions share only their parameters and their result, so the target's other registers get names of their own. */
function sidesOfFunctions({ source, target }: Rule): string[][] {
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
      lines[at.line - 1] = tail === "" ? head.replace(/ to $/, "") : head + tail.replace(/^,? /, "");
    }
    return lines;
  } catch (caught) {
    if (!(caught instanceof InputProblem)) throw caught;
    return unsupported(`this cannot be written as an .opt rule: ${caught.message}`, rule.at);
  }
}
