import type { Operation, Value } from "../ir/code";

/**
 * A type in a signature. One word names one type wherever it occurs in that signature.
 *
 * - `int`, `float`, `ptr`: that scalar, or a vector of it. `int2`, `float2` and `ptr2` are further such types, and
 *   `bool` is `i1` or a vector of it. All of these have one shape: scalars, or vectors of one length.
 * - `any`, `any2`: anything but void. `condition`: `i1`, or a vector of it with the shape of `any`.
 * - `comparable`: an integer, a pointer, or a vector of them, in the shape of `bool`.
 * - `vector`, `intVector`, `floatVector`: a vector, whose element is `element`.
 * - `scalarInt`, `scalarInt2`, `scalarPtr`, `scalarPtr2`: scalars, whatever the shape of the others.
 * - `i1`, `i8`, `i32`, `void`: exactly that.
 * - An array: a struct with those fields.
 */
export type TypePattern =
  | `${"int" | "float" | "ptr" | "any" | "scalarInt" | "scalarPtr"}${"" | "2"}`
  | "bool"
  | "condition"
  | "comparable"
  | "vector"
  | "intVector"
  | "floatVector"
  | "element"
  | "i1"
  | "i8"
  | "i32"
  | "void"
  | readonly TypePattern[];

export interface Signature {
  readonly result: TypePattern;
  readonly operands: readonly TypePattern[];
  /** How the result's scalar size compares with the first operand's; `sameSize` compares whole types. */
  readonly size?: "wider" | "narrower" | "sameSize";
  /** The result's scalar width must be a multiple of this. */
  readonly widthMultiple?: number;
  /** The result's scalar width must be at least this. */
  readonly leastWidth?: (operands: readonly Value[]) => number;
  /** The operands that must be literals. */
  readonly immediates?: readonly number[];
}

/**
 * How an operation is written.
 *
 * - `operator`: `op flags type a, b`, or with one operand.
 * - `compare`: `op flags predicate type a, b`.
 * - `cast`: `op flags type a to type`.
 * - `list`: `op flags type a, type b, ...`.
 * - `intrinsic`: `call flags type @llvm.op(type a, ...)`. An `.opt` rule may also write it as a `list`.
 * - `function`: `op(a, b)`, in the constant expressions and preconditions of an `.opt` rule only.
 * - `special`: a form of its own, such as `phi`, `br` or `load`, which each grammar spells out.
 */
export type Syntax = "operator" | "compare" | "cast" | "list" | "intrinsic" | "function" | "special";

/** What the grammars, type inference and printers know of an entry of the instruction table. */
export interface Description {
  readonly syntax: Syntax;
  /** Absent where the types follow a rule of the operation's own, as for `shufflevector` or `getelementptr`. */
  readonly signature?: Signature;
  /** What LLVM's verifier asks beyond the signature, under the words that follow "needs" in an error. */
  readonly needs?: (operation: Operation) => Record<string, boolean>;
  /** The flags that it may carry. Fast-math flags on `select`, `phi` and `call` also need a float result. */
  readonly flags: readonly string[];
  readonly predicates?: readonly string[];
  /** LLVM IR has no such instruction. That also goes for every `function`, and for anything with an `llvmName`. */
  readonly optOnly?: boolean;
  /** The intrinsic that LLVM IR writes in its place. */
  readonly llvmName?: string;
  /** Other names for it in `.opt` rules, where an intrinsic may also drop `llvm.` and write `_` for `.`. */
  readonly aliases?: readonly string[];
}

export const fastMathFlags = ["nnan", "ninf", "nsz", "arcp", "contract", "afn", "reassoc"] as const;
