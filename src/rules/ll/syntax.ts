import type { Spelling } from "./source";

// What the grammar builds: the text's structure, with no name resolved and no type checked.

export type TypeSyntax = { readonly at: Spelling } & (
  | { readonly kind: "word" | "named" | "target" }
  /** `ptr addrspace(1)`, or the older `i8*`. */
  | { readonly kind: "pointer"; readonly base: TypeSyntax; readonly space?: Spelling; readonly starred: boolean }
  | {
      readonly kind: "vector" | "array";
      readonly length: Spelling;
      readonly element: TypeSyntax;
      readonly scalable: boolean;
    }
  | { readonly kind: "struct"; readonly fields: readonly TypeSyntax[]; readonly packed: boolean }
  | ({ readonly kind: "function"; readonly result: TypeSyntax } & ParameterList)
);

export interface ParameterSyntax {
  readonly type: TypeSyntax;
  readonly attributes: readonly AttributeSyntax[];
  readonly name?: Spelling;
}

export interface ParameterList {
  readonly parameters: readonly ParameterSyntax[];
  readonly variadic: boolean;
}

export type ValueSyntax = { readonly at: Spelling } & (
  | { readonly kind: "local" | "global" | "literal" | "bytes" }
  /** `payload` is the number in `+nan(0x1)`. */
  | { readonly kind: "number"; readonly payload?: Spelling }
  | { readonly kind: "vector" | "array" | "struct" | "packed" | "splat"; readonly elements: readonly Operand[] }
  | { readonly kind: "expression"; readonly operation: OperationSyntax }
);

export interface Operand {
  readonly type: TypeSyntax;
  readonly value: ValueSyntax;
}

/** Also a linkage, a calling convention or any other word that may stand where attributes do. */
export interface AttributeSyntax {
  readonly name: Spelling;
  /** The tokens that follow the name, without the outer parentheses or the `=`. */
  readonly details: readonly Spelling[];
  readonly type?: TypeSyntax;
}

export type MetadataSyntax =
  | { readonly kind: "reference"; readonly at: Spelling }
  | { readonly kind: "tuple"; readonly elements: readonly MetadataSyntax[] }
  | { readonly kind: "value"; readonly operand: Operand }
  /** A string, `null`, or a node of debug information. */
  | { readonly kind: "other" };

export interface Attachment {
  readonly name: Spelling;
  readonly node: MetadataSyntax;
}

export interface ArgumentSyntax {
  readonly type: TypeSyntax;
  readonly attributes: readonly AttributeSyntax[];
  /** Absent for metadata. */
  readonly value?: ValueSyntax;
}

export interface BundleSyntax {
  readonly tag: Spelling;
  readonly operands: readonly ArgumentSyntax[];
}

export interface CallSyntax {
  readonly tail?: Spelling;
  /** Fast-math flags, the calling convention and the result's attributes. */
  readonly leading: readonly AttributeSyntax[];
  readonly type: TypeSyntax;
  readonly callee: ValueSyntax;
  readonly arguments: readonly ArgumentSyntax[];
  readonly trailing: readonly AttributeSyntax[];
  readonly bundles: readonly BundleSyntax[];
}

export interface OperationSyntax {
  readonly opcode: Spelling;
  /** Flags, and a predicate. */
  readonly words: Spelling[];
  readonly operands: Operand[];
  /** A type that is no operand's: a cast's or a load's result, or what is allocated or stepped over. */
  type?: TypeSyntax;
  labels?: Spelling[];
  indices?: Spelling[];
  /** `align` and `addrspace`, after a comma. */
  options?: AttributeSyntax[];
  attachments?: Attachment[];
  call?: CallSyntax;
  result?: Spelling;
}

/** A block's label, or an instruction. */
export type Statement = { readonly label: Spelling } | OperationSyntax;

export interface HeaderSyntax extends ParameterList {
  /** Linkage and the like, the calling convention, and the result's attributes. */
  readonly leading: readonly AttributeSyntax[];
  readonly result: TypeSyntax;
  readonly name: Spelling;
  readonly trailing: readonly AttributeSyntax[];
  readonly attachments: readonly Attachment[];
}

export interface VariableSyntax {
  readonly name: Spelling;
  /** `global`, `constant`, `alias` or `ifunc`. */
  readonly keyword: Spelling;
  readonly attributes: readonly AttributeSyntax[];
  readonly type: TypeSyntax;
  /** An alias's own type, where it is written. */
  readonly pointerType?: TypeSyntax;
  /** The initializer, or what an alias stands for. */
  readonly value?: ValueSyntax;
  readonly attachments: readonly Attachment[];
}
