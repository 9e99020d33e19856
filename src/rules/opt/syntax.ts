import type { Position } from "../../ir/position";
import type { Type } from "../../ir/types";

/** An expression as written. `text` is the name, the digits or the operator. */
export interface Expression {
  readonly kind: "register" | "word" | "number" | "prefix" | "infix" | "function" | "callee" | "aggregate";
  readonly text: string;
  readonly operands: readonly Operand[];
  readonly parenthesized?: boolean;
  /** The height of the tree. */
  readonly depth: number;
  readonly at: Position;
}

/** A type as written. */
export interface Annotation {
  readonly type: Type;
  readonly at: Position;
  /** In characters. */
  readonly length: number;
}

/** Has a type, a value or both. */
export interface Operand {
  readonly annotation?: Annotation;
  readonly value?: Expression;
  readonly at: Position;
}

export interface Name {
  readonly text: string;
  readonly at: Position;
}

export interface Statement {
  readonly result?: Name & { readonly kind: "register" | "constant" };
  /** Absent for a copy. */
  readonly opcode?: Name;
  /** The flags and the predicate. */
  readonly modifiers: readonly Name[];
  readonly operands: readonly Operand[];
  readonly to?: Annotation;
  readonly align?: Name;
  /** Of a call, such as `nounwind` or `memory(none)`. */
  readonly attributes: readonly Name[];
  readonly at: Position;
}

/** How tightly each infix operator binds. Unlike in C, comparisons bind less tightly than `&`, `^` and `|`. */
export const precedences: ReadonlyMap<string, number> = new Map(
  ["||", "&&", "== != < <= > >= u< u<= u> u>=", "|", "^", "&", "<< >> u>>", "+ -", "* / /u % %u"].flatMap(
    (operators, level) => operators.split(" ").map((operator) => [operator, level + 1] as const),
  ),
);
export const comparisonLevel = 3;
export const prefixLevel = 10;

export const isComparison = ({ kind, text }: Expression): boolean =>
  kind === "infix" && precedences.get(text) === comparisonLevel;

/** Such as `a < b < c`. */
export function isChain(expression: Expression): boolean {
  const left = expression.operands[0]?.value;
  return isComparison(expression) && !!left && isComparison(left) && !left.parenthesized;
}

export const isConstantName = (word: string): boolean => word.startsWith("C");

export const literalWords = [
  "true",
  "false",
  "undef",
  "poison",
  "null",
  "zeroinitializer",
  "nan",
  "qnan",
  "snan",
  "inf",
];
