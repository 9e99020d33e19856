import { kindOf, promises } from "./callees";
import { signed } from "./integers";
import {
  instructionsIn,
  scalarsOf,
  type Instruction,
  type Lane,
  type Operand,
  type Program,
  type Side,
  type Type,
} from "./program";
import { ruleFunctions, synonyms } from "./rule-functions";

export function typeText({ name, lanes, fields }: Type): string {
  if (fields?.length) return `{ ${fields.map(typeText).join(", ")} }`;
  return lanes ? `<${lanes} x ${name}>` : name;
}

function laneText(type: Type, lane: Lane | "undef"): string {
  if (lane === null) return "poison";
  if (lane === "undef") return lane;
  if (type.name === "ptr") return "null";
  const hex = lane.toString(16).toUpperCase();
  if (type.name === "half") return `0xH${hex.padStart(4, "0")}`;
  if (type.name === "float") return `f0x${hex.padStart(8, "0")}`;
  if (type.name === "double") return `0x${hex.padStart(16, "0")}`;
  return `${type.width === 1 ? lane : signed(lane, type.width)}`;
}

function valueText({ type, name, lanes }: Operand): string {
  if (!lanes) return name!;
  if (!type.lanes) return laneText(type, lanes[0]);
  return `<${scalarsOf(type).map((scalar, i) => `${scalar.name} ${laneText(scalar, lanes[i])}`)}>`;
}

const typed = (operand: Operand): string => `${typeText(operand.type)} ${valueText(operand)}`;
const isCast = /^(trunc|[sz]ext|ZExtOrTrunc|fp(ext|trunc|to.i)|.itofp|bitcast|ptrtoint)$/;
const hasTypedOperands = /^(select|...+element|shufflevector|...+value|store)$/;

function words({ op, type, flags, args, detail, labels = [], index, element }: Instruction): unknown[] {
  const all = args.map(typed).join(", ");
  if (op in ruleFunctions || op in synonyms) return [typeText(type), `${op}(${all})`];
  if (/^(llvm\.|malloc|free$)/.test(op)) return ["call", ...flags, typeText(type), `@${op}(${all})`];
  if (isCast.test(op)) return [op, ...flags, all, "to", typeText(type)];
  const targets = labels.map((label) => `label %${label}`);
  switch (op) {
    case "copy":
      return [all];
    case "call": {
      const mark = flags.includes("noundef") ? " noundef " : " ";
      const passed = args.map((arg) => typeText(arg.type) + mark + valueText(arg));
      return [op, typeText(type), `@${detail}(${passed.join(", ")})`];
    }
    case "br":
      return [op, [...args.map(typed), ...targets].join(", ")];
    case "switch":
      return [
        op,
        `${typed(args[0])},`,
        targets[0],
        "[",
        ...args.slice(1).map((a, i) => `${typed(a)}, ${targets[i + 1]}`),
        "]",
      ];
    case "phi":
      return [op, ...flags, typeText(type), args.map((arg, i) => `[${valueText(arg)}, %${labels[i]}]`).join(", ")];
    case "ret":
      return [op, all || "void"];
    case "alloca":
      return [op, `${typeText(element!)}, align 1`];
    case "load":
      return [op, `${typeText(type)}, ${all}, align ${index}${flags.includes("noundef") ? ", !noundef !{}" : ""}`];
    case "store":
      return [op, `${all}, align ${index}`];
    case "getelementptr":
      return [op, ...flags, `${typeText(element!)}, ${all}`];
  }
  const operands = args.map((arg, i) => (i === 0 || hasTypedOperands.test(op) ? typed(arg) : valueText(arg)));
  return [op, ...flags, detail, [...operands, ...(index === undefined ? [] : [index])].join(", ")];
}

export const instructionText = (instruction: Instruction): string =>
  [instruction.name && `${instruction.name} =`, ...words(instruction)].filter(Boolean).join(" ");

const memoryHeading = [
  'target datalayout = "e-p:8:8-i16:8"',
  "@g = external global i8, align 1",
  "declare ptr @malloc(i8)",
  "declare void @free(ptr)",
];

function functionText(name: string, side: Side, { inputs, denormal, noalias }: Program): string {
  const mark = (what: string): string => (side.noundef.includes(what) ? "noundef " : "");
  const returned = instructionsIn(side).find(({ op }) => op === "ret")!.args[0];
  const parameters = inputs.map(
    (input) =>
      `${typeText(input.type)} ${noalias && input.name === "%x" ? "noalias " : ""}${mark(input.name!)}${input.name}`,
  );
  const mode = denormal ? ` "denormal-fp-math"="${denormal}"` : "";
  return [
    `define ${returned ? mark("ret") + typeText(returned.type) : "void"} @${name}(${parameters.join(", ")})${mode} {`,
    ...side.blocks.flatMap(({ label, body }) => [`${label}:`, ...body.map((each) => `  ${instructionText(each)}`)]),
    "}",
  ].join("\n");
}

export function programText(program: Program): string {
  const { source, target, precondition = [] } = program;
  const [before, after] = [source, target].map(instructionsIn);
  if (program.language === "opt") {
    const headers = precondition.map((each) => `Pre: ${each.op}(${each.args.map(valueText).join(", ")})`);
    return [...headers, ...before.map(instructionText), "=>", ...after.map(instructionText)].join("\n");
  }
  const declarations = [...before, ...after]
    .filter(({ op }) => op === "call")
    .map(({ detail, type, args }) => {
      const parameter = typeText(args[0].type) + (/^(borrows|reads)/.test(detail!) ? " captures(none)" : "");
      return `declare ${typeText(type)} @${detail}(${parameter}) ${promises[kindOf(detail!)]}`;
    });
  const functions = [functionText("src", source, program), functionText("tgt", target, program)];
  const layout = functions.some((text) => /\bptr\b/.test(text)) ? memoryHeading : [];
  return [...layout, ...new Set(declarations), ...functions].join("\n");
}
