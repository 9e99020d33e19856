import { instructions } from "../../semantics/instructions";
import type { Definition } from "../../semantics/instructions/definition";

export interface Entry extends Definition {
  readonly key: string;
}

/** An infix operator's instruction on integers and on floats, each with its predicate if it compares. */
export const infixOperators: Readonly<Record<string, readonly [integer: string, float?: string]>> = {
  "+": ["add", "fadd"],
  "-": ["sub", "fsub"],
  "*": ["mul", "fmul"],
  "/": ["sdiv", "fdiv"],
  "%": ["srem", "frem"],
  "/u": ["udiv"],
  "%u": ["urem"],
  "<<": ["shl"],
  ">>": ["ashr"],
  "u>>": ["lshr"],
  "&": ["and"],
  "|": ["or"],
  "^": ["xor"],
  "==": ["icmp eq", "fcmp oeq"],
  "!=": ["icmp ne", "fcmp une"],
  "<": ["icmp slt", "fcmp olt"],
  "<=": ["icmp sle", "fcmp ole"],
  ">": ["icmp sgt", "fcmp ogt"],
  ">=": ["icmp sge", "fcmp oge"],
  "u<": ["icmp ult", "fcmp ult"],
  "u<=": ["icmp ule", "fcmp ule"],
  "u>": ["icmp ugt", "fcmp ugt"],
  "u>=": ["icmp uge", "fcmp uge"],
};

/** The integer functions that also take floats, and what they then mean. */
export const floatMeanings: ReadonlyMap<string, string> = new Map([
  ["abs", "llvm.fabs"],
  ["min", "llvm.minimumnum"],
  ["max", "llvm.maximumnum"],
]);

/** The predicates that ask whether a source instruction carries a flag. */
export const flagTests: ReadonlyMap<string, string> = new Map([
  ["hasNSZ", "nsz"],
  ["hasNoNaN", "nnan"],
  ["hasNoInf", "ninf"],
  ["hasNSW", "nsw"],
  ["hasNUW", "nuw"],
  ["isExact", "exact"],
]);

/** Makes a condition of a comparison of vectors. */
export const everyLane = "llvm.vector.reduce.and";

export const mayUseMemory = ({ key, signature }: Entry): boolean =>
  key.startsWith("llvm.masked.") || (signature?.operands.some((pattern) => /Ptr/.test(String(pattern))) ?? true);

type Place = "instruction" | "expression";
const names: Partial<Record<Place, Map<string, Entry>>> = {};

const shortName = (key: string): string => key.replace(/^llvm\./, "");

/** What each word means as an opcode, or before `(` in an expression. A key wins over an alias or a short name. */
export function namesIn(place: Place): ReadonlyMap<string, Entry> {
  if (names[place]) return names[place];
  const entries = Object.entries(instructions)
    .map(([key, definition]) => ({ ...definition, key }))
    .filter(({ syntax, signature }) => (place === "instruction" ? syntax !== "function" : signature !== undefined));
  const found = new Map<string, Entry>();
  for (const entry of entries)
    found.set(shortName(entry.key), entry).set(shortName(entry.key).replaceAll(".", "_"), entry);
  for (const entry of entries) for (const alias of entry.aliases ?? []) found.set(alias, entry);
  for (const entry of entries) found.set(entry.key, entry);
  return (names[place] = found);
}

const typeSuffixes = /(?:\.(?:(?:nx)?v\d+)?(?:i\d+|b?f\d+|p\d+))+$/;

/** The entry for a name such as `llvm.minnum.f32`. */
export const intrinsicNamed = (name: string): Entry | undefined =>
  namesIn("instruction").get(name.replace(typeSuffixes, ""));

/** The shortest word that reads back as `key`. */
export function spelling(key: string, place: Place): string {
  return namesIn(place).get(shortName(key))?.key === key ? shortName(key) : key;
}
