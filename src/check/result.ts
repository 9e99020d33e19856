import type { MinnumSetting } from "../ir/rule";
import type { Position } from "../ir/position";
import type { Type, Typing } from "../ir/types";

// Results are plain JSON: no bigint, Map or class.

export type Verdict = "proved" | "refuted" | "error" | "unknown" | "unsupported";

/** One scalar in a counterexample. */
export interface Scalar {
  readonly type: Type;
  readonly poison: boolean;
  /** Hexadecimal, with `0x`. Several where the value is undef and was read as each; none for poison. */
  readonly bits: readonly string[];
  /** For a pointer, where it points, such as `@g + 4`. */
  readonly place?: string;
}

/** A value, with a vector or aggregate flattened to its scalars in order. */
export interface ShownValue {
  readonly type: Type;
  readonly scalars: readonly Scalar[];
}

export interface NamedValue {
  /** With its sigil: `%x`, `C1`, `@g`. */
  readonly name: string;
  readonly value: ShownValue;
}

/** One instruction as it ran. Those in blocks that were not reached are left out. */
export interface Step {
  /** The instruction with its types filled in. */
  readonly text: string;
  readonly at: Position;
  /** With its sigil. */
  readonly register?: string;
  readonly value?: ShownValue;
  /** What each operand that is undef gave here. */
  readonly reads: readonly NamedValue[];
  /** Set where poison or UB arises, such as `nsw: the signed sum does not fit`. */
  readonly cause?: { readonly kind: "poison" | "ub"; readonly text: string };
  /** The operands that poison came from, where it only spread. */
  readonly poisonFrom: readonly string[];
}

export interface Counterexample {
  readonly failure: "ub" | "poison" | "value" | "undef" | "call" | "memory" | "return";
  /** One sentence on what went wrong. */
  readonly summary: string;
  readonly typing: Typing;
  /** What else was chosen, such as `vscale = 2` or `P = ult`. */
  readonly settings: readonly string[];
  /** Parameters, then symbolic constants. */
  readonly inputs: readonly NamedValue[];
  readonly source: readonly Step[];
  /** Stops at UB. */
  readonly target: readonly Step[];
  /** The value that differs, where one does. */
  readonly mismatch?: { readonly name: string; readonly source: ShownValue; readonly target: ShownValue };
  /** Sentences on objects, aliasing and the bytes that differ. */
  readonly memory: readonly string[];
  /** The rule at this typing and these constants, as a module with `@src` and `@tgt`. */
  readonly ll?: string;
}

/** How a rule with open integer types fares, width by width. */
export interface WidthProfile {
  /** Such as `only at i1`, or `from i9 up`. */
  readonly summary: string;
  /** Whether the summary is proved for all widths, or only describes the lists below. */
  readonly proved: boolean;
  readonly holds: readonly number[];
  readonly fails: readonly number[];
}

export interface Suggestion {
  readonly kind: string;
  readonly summary: string;
  /** A complete text that can be checked as it stands. */
  readonly rule: string;
  /** The changed lines, each starting with `-` or `+`. */
  readonly diff: string;
}

export interface Result {
  /** The path as given. */
  readonly file: string;
  readonly name: string;
  readonly verdict: Verdict;
  readonly ms: number;
  /** The rule, or the place of the problem. */
  readonly at: Position;
  /** The line at `at`, for `error` and `unsupported`. */
  readonly excerpt?: string;
  readonly expectRefuted: boolean;
  /** Why, for `error`, `unknown` and `unsupported`. */
  readonly message?: string;
  /** What was proved, such as `every width` or `i1 to i64`. Of an `unknown`, the part that was. */
  readonly scope?: string;
  /** The widths proved, for a rule with open integer types. */
  readonly widths?: "all" | readonly number[];
  readonly widthProfile?: WidthProfile;
  /** The rule as `--all-widths` read it. */
  readonly lifted?: string;
  /** Set if the rule uses `minnum` or `maxnum`. */
  readonly minnum?: MinnumSetting;
  /** The fast-math flags that the proof used as licences to rewrite. */
  readonly licences?: readonly string[];
  readonly notes: readonly string[];
  readonly counterexample?: Counterexample;
  readonly suggestions?: readonly Suggestion[];
  /** A test file for InstCombine, if one was asked for. */
  readonly tests?: string;
  /** How many queries each rung decided. */
  readonly engines: Readonly<Record<string, number>>;
}
