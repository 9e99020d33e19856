import type { Func, Global, Instruction, Value } from "../../ir/code";
import { unsupported } from "../../ir/position";
import type { Rule } from "../../ir/rule";
import { typeName, type Typing } from "../../ir/types";
import { instructionsOf } from "../../ir/walk";
import { lowerSide, type Choices } from "./lower";
import { encodeName } from "./names";
import { intrinsicOf, printCallee, printInstruction, printParameterTypes, printValue } from "./print";
import { printFunctionAttributes, printValueAttributes, spaced } from "./print-attributes";

/**
 * A rule at one typing as a module with `@src` and `@tgt`. Symbolic constants that `constants` lacks become `noundef`
 * parameters, and a precondition is left out. Throws an `InputProblem` where LLVM IR cannot say the same.
 */
export function printModule(
  rule: Rule,
  typing: Typing = [],
  constants: ReadonlyMap<string, Value> = new Map(),
  choices: Omit<Choices, "constants"> = {},
): string {
  const sides = [rule.source, rule.target].map((side) =>
    rule.language === "opt" ? lowerSide(rule, side, typing, { ...choices, constants }) : side,
  );
  const sections = [
    rule.dataLayout && `target datalayout = "${rule.dataLayout}"`,
    printSymbols(sides).join("\n"),
    printFunction(sides[0], "src"),
    printFunction(sides[1], "tgt"),
  ];
  return `${sections.filter(Boolean).join("\n\n")}\n`;
}

export function printFunction(func: Func, name: string): string {
  const { attributes, returnType } = func;
  const parameters = func.parameters.map(({ name, type, attributes }) =>
    spaced(typeName(type), printValueAttributes(attributes, type), `%${encodeName(name)}`),
  );
  const header = spaced(
    "define",
    attributes.convention,
    printValueAttributes(func.returnAttributes, returnType),
    typeName(returnType),
    `@${name}(${parameters.join(", ")})`,
    printFunctionAttributes(attributes),
    "{",
  );
  const body = func.blocks.flatMap(({ label, instructions }) => [
    `${encodeName(label)}:`,
    ...instructions.map((instruction) => `  ${printInstruction(instruction)}`),
  ]);
  return [header, ...body, "}"].join("\n");
}

/** The declaration of every global and callee. What is known of a callee is written at each call. */
export function printSymbols(sides: readonly Func[]): string[] {
  const calls = new Map<string, Instruction>();
  for (const instruction of sides.flatMap(instructionsOf)) {
    if (instruction.operandAttributes?.some(({ ranges = [] }) => ranges.length > 1)) {
      unsupported("LLVM IR has one range for an argument", instruction.at);
    }
    if (!intrinsicOf(instruction.op) && instruction.call?.callee.kind !== "global") continue;
    const callee = printCallee(instruction);
    if (!calls.get(callee)?.call?.attributes.speculatable) calls.set(callee, instruction);
  }
  const lines = new Map<string, string>();
  for (const { globals, at } of sides) {
    for (const global of globals) {
      const name = `@${encodeName(global.name)}`;
      const line = global.type ? printVariable(name, global) : printDeclaration(name, calls.get(name), global);
      if ((lines.get(name) ?? line) !== line) unsupported(`${name} differs between the source and the target`, at);
      lines.set(name, line);
    }
  }
  for (const [name, call] of calls) if (!lines.has(name)) lines.set(name, printDeclaration(name, call));
  if (lines.has("@src") || lines.has("@tgt")) unsupported("the rule itself refers to @src or @tgt", sides[0].at);
  // Unnamed globals must come in order.
  const number = (name: string): number => (/^@\d+$/.test(name) ? Number(name.slice(1)) : -1);
  const symbols = [...lines].sort(([a], [b]) => number(a) - number(b)).map(([, line]) => line);
  return [...opaqueStructs(sides).map((name) => `${name} = type opaque`), ...symbols];
}

/** Those that `sret` and its kin name. Any other struct is written out. */
function opaqueStructs(sides: readonly Func[]): string[] {
  const attributes = sides.flatMap((func) => [
    ...func.parameters.map(({ attributes }) => attributes),
    ...instructionsOf(func).flatMap(({ operandAttributes = [] }) => operandAttributes),
  ]);
  return [...new Set(attributes.flatMap(({ abi = [] }) => abi.join().match(/%(?:"[^"]*"|[-\w$.]+)/g) ?? []))];
}

function printPlacement(global: Global | undefined): string {
  return spaced(global?.mergeable && "unnamed_addr", global?.space && `addrspace(${global.space})`);
}

function printVariable(name: string, global: Global): string {
  const { align } = global;
  // A variable's first value is not kept, since it says nothing. Any will do to make this a definition.
  const initializer = global.initializer ? printValue(global.initializer) : global.final && "zeroinitializer";
  const definition = spaced(
    !initializer && (global.mayBeNull ? "extern_weak" : "external"),
    global.pinned && "weak_odr",
    global.threadLocal && "thread_local",
    printPlacement(global),
    global.constant ? "constant" : "global",
    typeName(global.type!),
    initializer,
  );
  return `${name} = ${definition}${align ? `, align ${align}` : ""}`;
}

function printDeclaration(name: string, use: Instruction | undefined, global?: Global): string {
  return spaced(
    "declare",
    global?.mayBeNull && "extern_weak",
    use?.call?.attributes.convention,
    use ? `${typeName(use.type)} ${name}${printParameterTypes(use)}` : `void ${name}()`,
    printPlacement(global),
    // A call may be speculatable only if its callee is.
    use?.call?.attributes.speculatable && "speculatable",
    global?.align && `align ${global.align}`,
  );
}
