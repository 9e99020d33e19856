import type { FunctionAttributes, ValueAttributes } from "./attributes";
import type { Position } from "./position";
import type { Type } from "./types";

/** A float literal of an `.opt` rule, which is rounded to each format that the rule is checked at. */
export type FloatLiteral =
  | { readonly negative: boolean; readonly special: "nan" | "snan" | "inf" }
  | { readonly negative: boolean; readonly numerator: bigint; readonly denominator: bigint };

/** An operand. Names carry no `%` or `@`. */
export type Value = { readonly type: Type } & (
  | { readonly kind: "register"; readonly name: string }
  /** A symbolic constant of an `.opt` rule, such as `C1`. */
  | { readonly kind: "symbol"; readonly name: string }
  | { readonly kind: "global"; readonly name: string }
  /** As written, so it may be negative. Of a vector type, as with every scalar literal, it fills each lane. */
  | { readonly kind: "integer"; readonly value: bigint }
  | { readonly kind: "float"; readonly literal: FloatLiteral }
  /** A float's encoding in its `FloatFormat`. */
  | { readonly kind: "encoding"; readonly bits: bigint }
  /** `zero` is `zeroinitializer` and `null`. */
  | { readonly kind: "undef" | "poison" | "zero" }
  | { readonly kind: "splat"; readonly element: Value }
  | { readonly kind: "aggregate"; readonly elements: readonly Value[] }
  /** A constant expression, or a use of an analysis such as `computeKnownZeroBits`. */
  | { readonly kind: "expression"; readonly operation: Operation }
);

export interface Call {
  /** A `global` for a direct call. */
  readonly callee: Value;
  /** How many arguments precede the `...`, if the callee takes more. */
  readonly fixedArguments?: number;
  readonly attributes: FunctionAttributes;
  readonly tail?: "tail" | "musttail";
  /** It must not become a tail call. */
  readonly notail?: boolean;
}

/** An operand bundle of `assume`, such as `"align"(ptr %p, i64 8)`. */
export interface Bundle {
  readonly tag: string;
  readonly operands: readonly Value[];
}

/** What an instruction and a constant expression have in common. */
export interface Operation {
  /** A key of the instruction table. A call of a modelled intrinsic has that intrinsic's key, not `call`. */
  readonly op: string;
  /** `fast` is spelled out as its seven flags. */
  readonly flags: readonly string[];
  /** Of the result. */
  readonly type: Type;
  readonly operands: readonly Value[];
  /** Of a comparison. In an `.opt` rule, a name that is no predicate stands for every one; see `Rule.predicates`. */
  readonly predicate?: string;
  /** Of `extractvalue` and `insertvalue`. */
  readonly indices?: readonly number[];
  /**
   * `phi`: the block that each operand comes from. `br`: the one destination, or those for true and false.
   * `switch`: the default, then one for each operand after the first.
   */
  readonly labels?: readonly string[];
  /** What `getelementptr` steps over, or `alloca` allocates. */
  readonly elementType?: Type;
  /** Of `load`, `store` and `alloca`, where it is written. */
  readonly align?: number;
  readonly call?: Call;
  readonly bundles?: readonly Bundle[];
  /** From a call's site and its declaration together, or from metadata. */
  readonly resultAttributes?: ValueAttributes;
  readonly operandAttributes?: readonly ValueAttributes[];
  readonly at: Position;
}

export interface Instruction extends Operation {
  readonly result?: string;
  /** A source instruction that the target of an `.opt` rule uses without writing it again. */
  readonly inherited?: boolean;
}

/** Ends with a terminator, except in an `.opt` rule with no `ret`. */
export interface Block {
  readonly label: string;
  readonly instructions: readonly Instruction[];
}

export interface Parameter {
  readonly name: string;
  readonly type: Type;
  readonly attributes: ValueAttributes;
}

export interface Global {
  readonly name: string;
  /** Absent for a function. */
  readonly type?: Type;
  readonly space: number;
  readonly constant: boolean;
  /** Of a constant whose definition is final. */
  readonly initializer?: Value;
  /** The linker will keep this very definition, so its size is exact. */
  readonly final?: boolean;
  /** It has a section, or the linker may keep an equal definition from elsewhere. Its alignment cannot be raised. */
  readonly pinned?: boolean;
  readonly align?: number;
  /** A function with `prefix` data, which lies before its address. */
  readonly prefixed?: boolean;
  /** Only one thread is modelled, so this counts only in that both sides must agree. */
  readonly threadLocal?: boolean;
  /** `extern_weak`. */
  readonly mayBeNull?: boolean;
  /** `unnamed_addr`, or a weak linkage: it may share its address with another global. */
  readonly mergeable?: boolean;
}

/** One side of a rule. */
export interface Func {
  readonly name: string;
  readonly parameters: readonly Parameter[];
  readonly returnType: Type;
  readonly returnAttributes: ValueAttributes;
  readonly attributes: FunctionAttributes;
  /** The entry block comes first. */
  readonly blocks: readonly Block[];
  /** The globals that the function reaches, also through initializers. */
  readonly globals: readonly Global[];
  readonly at: Position;
}
