import type { Func, Value } from "./code";
import type { Position } from "./position";
import type { Type } from "./types";

export type MinnumSetting = "canonical" | "langref";

/** A precondition. `and` and `or` evaluate left to right and stop early. */
export type Condition =
  | { readonly kind: "and" | "or"; readonly parts: readonly Condition[] }
  | { readonly kind: "not"; readonly part: Condition }
  /** An `i1` constant expression: a comparison, or a predicate such as `isPowerOf2(C)`. */
  | { readonly kind: "test"; readonly value: Value }
  /** `hasNSZ(%r)` and the like: whether that source instruction carries the flag. */
  | { readonly kind: "flag"; readonly register: string; readonly flag: string };

export interface OpenTypeInfo {
  /** A value of this type, such as `%x`, by which reports name it. */
  readonly label: string;
  readonly kinds: readonly ("integer" | "float")[];
  /** Only the precondition has it, so it is not enumerated: each typing makes it wide enough that nothing wraps. */
  readonly wide?: boolean;
}

/** Between scalar types, compared by `bitSize`. */
export interface TypeConstraint {
  readonly relation: "narrower" | "sameSize";
  readonly left: Type;
  readonly right: Type;
}

/** Plain data, so that it can be sent to a worker. */
export interface Rule {
  readonly name: string;
  readonly language: "opt" | "ll";
  readonly at: Position;
  /** Parameters correspond by position. In an `.opt` rule both sides list every input register. */
  readonly source: Func;
  readonly target: Func;
  /** Registers that both sides of an `.opt` rule define, the root last. Empty where only a `ret` is compared. */
  readonly observed: readonly string[];
  /** The symbolic constants that the rule is quantified over. Those that it defines are replaced by their value. */
  readonly symbols: readonly { readonly name: string; readonly type: Type }[];
  readonly precondition?: Condition;
  readonly openTypes: readonly OpenTypeInfo[];
  readonly constraints: readonly TypeConstraint[];
  /** The names that stand for every predicate of `icmp` or `fcmp`. */
  readonly predicates: readonly { readonly name: string; readonly op: string }[];
  /** The module's `target datalayout`, or empty. */
  readonly dataLayout: string;
  readonly expectRefuted: boolean;
  readonly minnum?: MinnumSetting;
  /** Promises of the source, such as `!tbaa`, that were left out. A proof stands; a counterexample may break them. */
  readonly ignored?: readonly string[];
  /** Set where only the names of captures tell parameters apart in CHECK lines; `outdated` if some fit no parameter. */
  readonly captureNames?: "current" | "outdated";
}

/** What reading gives for each rule, pair or unreadable stretch of a file. */
export type Entry =
  | { readonly kind: "rule"; readonly rule: Rule }
  | {
      readonly kind: "problem";
      readonly name: string;
      readonly verdict: "error" | "unsupported";
      readonly message: string;
      readonly at: Position;
    };
