// LLVM's folder and code generator ignore most flags, so LangRef's condition for each is spelled out for lli to compute.
import { bitSize, scalarOf, typeName, type Type } from "../../src/ir/types";
import { scalarsOf } from "./values";

function floatWitness(key: string, flag: string, operands: readonly Type[], result: Type): string[] {
  const mask = flag === "nnan" ? 0x003 : 0x204;
  const inputs = key === "select" ? [] : operands.map((type, i): [Type, string] => [type, `%a${i}`]);
  const values = [...inputs, [result, "%plain"] as const].filter(([type]) => scalarOf(type).kind === "float");
  const lines = values.flatMap(([type, value], i) => {
    const count = scalarsOf(type).length;
    const bools = type.kind === "vector" ? `<${count} x i1>` : "i1";
    return [
      `%class${i} = call ${bools} @llvm.is.fpclass(${typeName(type)} ${value}, i32 ${mask})`,
      `%bits${i} = bitcast ${bools} %class${i} to i${count}`,
      `%some${i} = icmp ne i${count} %bits${i}, 0`,
      `%so_far${i + 1} = or i1 %some${i}, ${i > 0 ? `%so_far${i}` : "false"}`,
    ];
  });
  return [...lines, `%bad = or i1 %so_far${values.length}, false`];
}

function integerWitness(key: string, flag: string, operand: Type, result: Type): string[] {
  const type = typeName(operand);
  const signed = flag === "nsw";
  const extend = signed ? "sext" : "zext";
  const restores = (inverse: string) => [`%back = ${inverse}`, `%bad = icmp ne ${type} %back, %a0`];
  if (flag === "nneg") return [`%bad = icmp slt ${type} %a0, 0`];
  if (flag === "samesign") return [`%signs = xor ${type} %a0, %a1`, `%bad = icmp slt ${type} %signs, 0`];
  if (flag === "disjoint") return [`%shared = and ${type} %a0, %a1`, `%bad = icmp ne ${type} %shared, 0`];
  if (flag === "exact") return restores(`${key.endsWith("div") ? "mul" : "shl"} ${type} %plain, %a1`);
  if (key === "shl") return restores(`${signed ? "ashr" : "lshr"} ${type} %plain, %a1`);
  if (key === "trunc") return restores(`${extend} ${typeName(result)} %plain to ${type}`);
  const wide = `i${2 * bitSize(scalarsOf(operand)[0]) + 2}`;
  return [
    ...["a0", "a1", "plain"].map((name) => `%wide_${name} = ${extend} ${type} %${name} to ${wide}`),
    `%exact = ${key} ${wide} %wide_a0, %wide_a1`,
    `%bad = icmp ne ${wide} %exact, %wide_plain`,
  ];
}

/** Instructions that set `%bad` where the flag makes the result poison. `plain` is the operation without it. */
export function poisonWitness(key: string, flag: string, operands: readonly Type[], result: Type, plain: string) {
  if (["nsz", "arcp", "contract", "afn", "reassoc"].includes(flag)) return undefined;
  const lines = ["nnan", "ninf"].includes(flag)
    ? floatWitness(key, flag, operands, result)
    : integerWitness(key, flag, operands[0], result);
  return [`%plain = ${plain}`, ...lines].join("\n");
}
