// Runs LLVM's own programs, on many cases at once.
import { execFileSync } from "node:child_process";
import { bitSize, typeName, type Type } from "../../src/ir/types";
import type { Shape } from "./shapes";
import { membersOf, scalarsOf } from "./values";

const run = (program: string, args: string[], input: string): Buffer =>
  execFileSync(program, args, { input, maxBuffer: 2 ** 30, stdio: "pipe" });

export const optimize = (module: string, passes: string): string =>
  run("opt-22", ["-S", `-passes=${passes}`], module).toString();

export interface Case {
  readonly shape: Shape;
  readonly operands: readonly string[];
}

export const symbolsOf = (cases: readonly Case[]): string =>
  [...new Set(cases.flatMap(({ shape }) => shape.symbols ?? []))].map((line) => `${line}\n`).join("");

export interface Computed {
  /** The bits of each scalar of the result. */
  readonly scalars: readonly bigint[];
  readonly breaksFlag: boolean;
}

const slotBytes = 16;

/** Instructions that print each scalar of a value into a slot of its own. */
function print(type: Type, name: string): string[] {
  if (type.kind === "integer" || type.kind === "float") {
    const size = bitSize(type);
    return [
      `${name}.bits = bitcast ${typeName(type)} ${name} to i${size}`,
      `${name}.slot = ${size === 128 ? "bitcast" : "zext"} i${size} ${name}.bits to i128`,
      `call void @print(i128 ${name}.slot)`,
    ];
  }
  const [op, index] = type.kind === "vector" ? ["extractelement", "i32 "] : ["extractvalue", ""];
  return membersOf(type).flatMap((member, i) => [
    `${name}.${i} = ${op} ${typeName(type)} ${name}, ${index}${i}`,
    ...print(member, `${name}.${i}`),
  ]);
}

/**
 * What the host computes. Each shape is compiled with unknown operands, so that nothing is folded. A shape on which
 * the code generator crashes is left out.
 */
export function compute(cases: readonly Case[]): Map<Case, Computed> {
  const shapes = new Map([...new Set(cases.map(({ shape }) => shape))].map((shape, i) => [shape, `@shape${i}`]));
  const definitions = [...shapes].map(([{ operands, result, body, witness }, name]) =>
    [
      `define void ${name}(${operands.map((type, i) => `${typeName(type)} %a${i}`).join(", ")}) {`,
      body,
      witness ?? "%bad = or i1 false, false",
      ...print(result, "%r"),
      ...print({ kind: "integer", width: 1 }, "%bad"),
      "ret void\n}",
    ].join("\n"),
  );
  const calls = cases.map(({ shape, operands }, i) => {
    const passed = operands.map((operand, place) => `${typeName(shape.operands[place])} ${operand}`);
    return `br label %case${i}\ncase${i}:\ncall void ${shapes.get(shape)}(${passed.join(", ")})`;
  });
  const module = `${symbolsOf(cases)}declare i64 @write(i32, ptr, i64)
    define void @print(i128 %bits) {
      %slot = alloca i128
      store i128 %bits, ptr %slot
      call i64 @write(i32 1, ptr %slot, i64 ${slotBytes})
      ret void
    }
    ${definitions.join("\n")}
    define i32 @main() {\n${calls.join("\n")}\nret i32 0\n}`;
  let output: Buffer;
  try {
    output = run("lli-22", ["-O0"], module);
  } catch (problem) {
    const culprit = /on function '(@shape\d+)'/.exec(`${problem}`)?.[1];
    if (!culprit) throw problem;
    return compute(cases.filter(({ shape }) => shapes.get(shape) !== culprit));
  }
  let at = -slotBytes;
  const next = () => output.readBigUInt64LE((at += slotBytes)) | (output.readBigUInt64LE(at + 8) << 64n);
  return new Map(
    cases.map((each) => [each, { scalars: scalarsOf(each.shape.result).map(next), breaksFlag: next() === 1n }]),
  );
}
