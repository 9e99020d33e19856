import type { FunctionAttributes, ValueAttributes } from "../../ir/attributes";
import type { Value } from "../../ir/code";
import { boolean, scalarOf } from "../../ir/types";
import { instructions } from "../../semantics/instructions";
import { Layout } from "../../semantics/layout";
import { bothAttributes, noAttributes } from "./attributes";
import type { Module } from "./module";
import { setting } from "./settings";

const typeSuffix = /^(?:a\d+|(?:nx)?v\d+)*(?:p\d+\w*|[if]\d+|bf16|ppcf128)$|^sl_/;

function withoutSuffixes(name: string): string {
  let end = name.length;
  for (let dot; (dot = name.lastIndexOf(".", end - 1)) > 0 && typeSuffix.test(name.slice(dot + 1, end));) end = dot;
  return name.slice(0, end);
}

const mathIntrinsic = /^llvm\.(?:asin|acos|a?tan|atan2|sinh|cosh|tanh|sincos|modf)$/;

const pure: FunctionAttributes = {
  willreturn: true,
  nounwind: true,
  nofree: true,
  nosync: true,
  speculatable: true,
  memory: { argument: "none", inaccessible: "none", other: "none" },
};

/** What LLVM knows of an intrinsic that the table lacks, whether or not its declaration says so. */
export function builtInAttributes(name: string): FunctionAttributes | undefined {
  return name.startsWith("llvm.") && mathIntrinsic.test(withoutSuffixes(name)) ? pure : undefined;
}

/** The table's key for an intrinsic, whatever its type suffixes and under its older names too. */
export function intrinsicKey(name: string): string | undefined {
  const key = withoutSuffixes(name)
    .replace(/^llvm\.experimental\.(?=vector\.|stepvector)/, "llvm.")
    .replace(".reduce.v2.", ".reduce.");
  return instructions[key]?.syntax === "intrinsic" ? key : undefined;
}

export interface Argument {
  readonly value: Value;
  readonly attributes: ValueAttributes;
}

/** Removes an alignment operand, and puts it on the pointers as an attribute. */
function moveAlignment(list: readonly Argument[], index: number, pointers: number[], ofZero = 1): readonly Argument[] {
  const { value } = list[index];
  if (value.kind !== "integer" || value.value < 0n || (value.value & (value.value - 1n)) !== 0n) return list;
  const align = { align: Number(value.value) || ofZero };
  const aligned = (each: Argument): Argument => ({ ...each, attributes: bothAttributes(each.attributes, align) });
  return list.toSpliced(index, 1).map((each, place) => (pointers.includes(place) ? aligned(each) : each));
}

const off: Argument = { value: { kind: "integer", value: 0n, type: boolean }, attributes: noAttributes };

/** The arguments that LLVM 22 takes, given those of this or an older signature. */
export function upgradeArguments(module: Module, key: string, list: readonly Argument[]): readonly Argument[] {
  const ofLanes = ({ value }: Argument): number =>
    new Layout(setting(module, "datalayout"), 1).alignment(scalarOf(value.type)).abi;
  switch (`${key}/${list.length}`) {
    case "llvm.lifetime.start/2":
    case "llvm.lifetime.end/2":
      return list[0].value.kind === "integer" ? list.slice(1) : list;
    case "llvm.ctlz/1":
    case "llvm.cttz/1":
    case "llvm.objectsize/3":
      return [...list, off];
    case "llvm.objectsize/2":
      return [...list, off, off];
    case "llvm.masked.load/4":
    case "llvm.masked.gather/4":
      return moveAlignment(list, 1, [0], ofLanes(list[3]));
    case "llvm.masked.store/4":
    case "llvm.masked.scatter/4":
      return moveAlignment(list, 2, [1], ofLanes(list[0]));
    case "llvm.memcpy/5":
    case "llvm.memmove/5":
      return moveAlignment(list, 3, [0, 1]);
    case "llvm.memset/5":
      return moveAlignment(list, 3, [0]);
    default:
      return list;
  }
}
