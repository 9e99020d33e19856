// The oracle is a second opinion on what the IR means. Nothing in this folder imports from src/.

export interface Type {
  /** Of the scalar, as it is printed. */
  readonly name: string;
  readonly width: number;
  /** Only a float has one. */
  readonly exponent?: number;
  /** Only a vector has them. */
  readonly lanes?: number;
  readonly fields?: readonly Type[];
}

/** The bits of a scalar, or null for poison. */
export type Lane = bigint | null;

export interface Operand {
  readonly type: Type;
  /** With its sigil: a register, a global or a symbolic constant. */
  readonly name?: string;
  readonly lanes?: readonly (Lane | "undef")[];
}

export interface Instruction {
  readonly name?: string;
  readonly op: string;
  readonly type: Type;
  readonly flags: readonly string[];
  readonly args: readonly Operand[];
  /** A comparison's predicate, or a callee. */
  readonly detail?: string;
  /** Successors, or the blocks that a phi's operands come from. */
  readonly labels?: readonly string[];
  readonly index?: number;
  /** What a gep steps over, or an alloca holds. */
  readonly element?: Type;
}

export interface Block {
  readonly label: string;
  readonly body: readonly Instruction[];
}

export interface Side {
  readonly blocks: readonly Block[];
  /** The parameters that are `noundef`, and "ret" if the result is. */
  readonly noundef: readonly string[];
}

export interface Program {
  readonly language: "ll" | "opt";
  readonly inputs: readonly Operand[];
  readonly source: Side;
  readonly target: Side;
  /** Predicates that must all be true. */
  readonly precondition?: readonly Instruction[];
  /** Whether `%x` is `noalias`, on both sides. */
  readonly noalias?: boolean;
  /** As in "denormal-fp-math". */
  readonly denormal?: string;
}

/** What differs from machine to machine. */
export interface Platform {
  readonly minnum: "canonical" | "langref";
  readonly flushOutput: string;
  readonly flushInput: string;
  /** Whether a NaN result may have any quiet payload. */
  readonly anyPayload: boolean;
  /** Whether `canonicalize` drops the payload. */
  readonly singleNan: boolean;
}

export const plainPlatform: Platform = {
  minnum: "langref",
  flushOutput: "ieee",
  flushInput: "ieee",
  anyPayload: false,
  singleNan: false,
};

/** Thrown where an execution is undefined. */
export const undefinedBehaviour = Symbol("UB");
/** Thrown where the oracle has no opinion: LangRef leaves the case open, or it has too many executions. */
export const noOpinion = Symbol("no opinion");

export const int = (width: number): Type => ({ name: `i${width}`, width });
export const vector = (lanes: number | undefined, scalar: Type): Type => ({ ...scalar, lanes });
export const struct = (...fields: Type[]): Type => ({ name: "", width: 0, fields });
export const none: Type = { name: "void", width: 0, fields: [] };
export const pointer: Type = { name: "ptr", width: 8 };

// Tiny floats are printed under the names of real ones, and so are the integers of the same size.
export const tiny: Type = { name: "half", width: 6, exponent: 3 };
export const small: Type = { name: "float", width: 8, exponent: 4 };
export const tinyBits: Type = { name: "i16", width: 6 };

export const scalarsOf = (type: Type): Type[] =>
  type.fields?.flatMap(scalarsOf) ?? Array(type.lanes ?? 1).fill(vector(undefined, type));
export const literal = (type: Type, lane: Lane | "undef"): Operand => ({
  type,
  lanes: scalarsOf(type).map(() => lane),
});
export const instructionsIn = (side: Side): Instruction[] => side.blocks.flatMap((block) => block.body);

const ranges: bigint[][] = [];
export const everyValue = (width: number): readonly bigint[] =>
  (ranges[width] ??= Array.from({ length: 2 ** width }, (_, i) => BigInt(i)));

/** Each way to take one item from every list. */
export function combinations<T>(lists: readonly (readonly T[])[]): T[][] {
  let rows: T[][] = [[]];
  for (const list of lists) {
    if (rows.length * list.length > 5000) throw noOpinion;
    if (list.length === 1) for (const row of rows) row.push(list[0]);
    else rows = rows.flatMap((row) => list.map((item) => [...row, item]));
  }
  return rows;
}
