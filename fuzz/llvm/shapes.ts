// A small function for each entry of the instruction table, made from the entry's signature.
import { bitSize, boolean, float, integer, scalarOf, typeName, type Type } from "../../src/ir/types";
import { instructions } from "../../src/semantics/instructions";
import type { Signature, TypePattern } from "../../src/semantics/signature";
import type { Random } from "../../src/smt/random";
import { poisonWitness } from "./flags";
import { scalarsOf, vector, type Scalar } from "./values";

export interface Shape {
  /** The table's keys that it exercises, and those with a flag or predicate, such as `add nsw`. */
  readonly covers: readonly string[];
  /** Of `%a0`, `%a1` and so on. */
  readonly operands: readonly Type[];
  /** Of `%r`. */
  readonly result: Type;
  readonly body: string;
  /** Computes `i1 %bad`, which says that a flag is broken. */
  readonly witness?: string;
  readonly layout?: string;
  /** The machine for which opt knows its callee. */
  readonly triple?: string;
  /** The declarations and constants that it needs. */
  readonly symbols?: readonly string[];
}

const widths = [1, 2, 3, 7, 8, 8, 16, 17, 32, 32, 48, 64, 64, 65, 128];
const floats = (["half", "bfloat", "float", "float", "double", "double", "x86_fp80", "fp128"] as const).map(float);

export const randomInteger = (random: Random): Scalar => integer(random.pick(widths));
export const randomScalar = (random: Random): Scalar => (random.below(2) ? randomInteger(random) : random.pick(floats));

function randomTypes(random: Random, { result, operands }: Signature, lanes: number, anyFloat: boolean): Type[] {
  const shaped = (scalar: Type) => (lanes > 0 ? vector(lanes, scalar) : scalar);
  const bound = new Map<string, Type>();
  const scalarFor = (word: string): Type => {
    if (/^(bool|condition|i1)$/.test(word)) return boolean;
    if (/^i\d/.test(word)) return integer(Number(word.slice(1)));
    if (/float/.test(word) || (anyFloat && /any/.test(word))) return random.pick(floats);
    return /int|comparable/i.test(word) ? randomInteger(random) : randomScalar(random);
  };
  const typeFor = (pattern: TypePattern): Type => {
    if (typeof pattern !== "string") return { kind: "struct", fields: pattern.map(typeFor), packed: false };
    if (pattern === "element")
      return scalarOf(typeFor([result, ...operands].find((each) => /vector/i.test(`${each}`))!));
    const scalar = scalarFor(pattern);
    const made = /vector/i.test(pattern)
      ? vector(lanes || 3, scalar)
      : /^(scalar|i\d)/.test(pattern)
        ? scalar
        : shaped(scalar);
    if (!bound.has(pattern)) bound.set(pattern, made);
    return bound.get(pattern)!;
  };
  return [result, ...operands].map(typeFor);
}

const laneSize = (type: Type): number => bitSize(scalarsOf(type)[0]);

function fits(key: string, { size, widthMultiple = 1 }: Signature, [result, first, second]: Type[]): boolean {
  if (laneSize(result) % widthMultiple !== 0) return false;
  if (size) return Math.sign(laneSize(result) - laneSize(first)) === (size === "wider" ? 1 : -1);
  if (/^llvm\.[su]cmp$/.test(key)) return laneSize(result) > 1;
  if (key === "llvm.stepvector") return laneSize(result) >= 8;
  // The C library has these only for `int` and `long`.
  if (/^llvm\.(ldexp|powi)$/.test(key)) return laneSize(second) === 32;
  if (result.kind === "struct" && key === "llvm.frexp") return laneSize(result.fields[1]) === 32;
  return !/^llvm\.ll?r(int|ound)$/.test(key) || laneSize(result) === 64;
}

/** The types of an x86 intrinsic follow from its name. */
function x86Types(key: string): Type[] {
  const size = /avx512/.test(key) ? 512 : /avx2/.test(key) ? 256 : 128;
  const lanes = (width: number, bits = size) => vector(bits / width, integer(width));
  if (/pmadd/.test(key))
    return /\.wd|pmaddw/.test(key) ? [32, 16, 16].map((w) => lanes(w)) : [16, 8, 8].map((w) => lanes(w));
  const width = { b: 8, w: 16, d: 32, q: 64 }[/([bwdq])(\.\d+)?$/.exec(key)![1]]!;
  const second = /ps(ll|rl|ra)i/.test(key) ? integer(32) : lanes(width, /ps(ll|rl|ra)/.test(key) ? 128 : size);
  return [lanes(width), lanes(width), second];
}

function immediateFor(random: Random, key: string, result: Type): number {
  if (key === "llvm.is.fpclass") return random.below(2) ? 1 << random.below(10) : random.below(1024);
  return random.below(/\.fix/.test(key) ? laneSize(result) : 2);
}

/** `variant` is a flag or a predicate of the entry, or empty. */
export function shapeFor(random: Random, key: string, variant: string): Shape {
  const { syntax, flags, predicates } = instructions[key];
  const signature = instructions[key].signature!;
  const flag = flags.includes(variant) ? variant : "";
  const predicate = predicates && (flag || !variant ? random.pick(predicates) : variant);
  let types = key.startsWith("llvm.x86.") ? x86Types(key) : undefined;
  while (!types || !fits(key, signature, types))
    types = randomTypes(random, signature, flag ? 0 : random.pick([0, 0, 0, 2, 3]), flag !== "");
  const [result, ...operands] = types;
  const values = operands.map((_, i) =>
    signature.immediates?.includes(i) ? immediateFor(random, key, result) : `%a${i}`,
  );
  const typed = operands.map((type, i) => `${typeName(type)} ${values[i]}`);
  const written = (words: string): string => {
    if (syntax === "intrinsic") return `call ${words} ${typeName(result)} @${key}(${typed.join(", ")})`;
    if (syntax === "cast") return `${key} ${words} ${typed[0]} to ${typeName(result)}`;
    if (syntax === "list") return `${key} ${words} ${typed.join(", ")}`;
    return `${key} ${words} ${predicate ?? ""} ${[typed[0], ...values.slice(1)].join(", ")}`;
  };
  return {
    covers: [key, `${key} ${variant}`.trim()],
    operands,
    result,
    body: `%r = ${written(flag)}`,
    triple: key.startsWith("llvm.x86.") ? "x86_64" : undefined,
    witness: flag ? poisonWitness(key, flag, operands, result, written("")) : undefined,
  };
}
