import type { FloatClass } from "../smt/float/format";
import type { Type } from "./types";

/** Half-open and unsigned; it wraps if `high < low`, and is empty if they are equal. */
export interface Range {
  readonly low: bigint;
  readonly high: bigint;
}

export type Access = "none" | "read" | "write" | "readwrite";

/** What both allow. */
export function bothAccesses(a: Access, b: Access = "readwrite"): Access {
  return a === b || b === "readwrite" ? a : a === "readwrite" ? b : "none";
}

/**
 * What a parameter, an argument or a result promises, by attribute or by the metadata of the same name.
 * Readers drop those that cannot change the meaning, and refuse those that are not listed here.
 */
export interface ValueAttributes {
  readonly noundef?: boolean;
  /** The value lies in some range of every list. `!range` gives a list of several. */
  readonly ranges?: readonly (readonly Range[])[];
  readonly nofpclass?: readonly FloatClass[];
  readonly returned?: boolean;
  readonly nonnull?: boolean;
  readonly align?: number;
  readonly dereferenceable?: number;
  readonly dereferenceableOrNull?: number;
  readonly noalias?: boolean;
  /** The text inside `captures(...)`; `nocapture` reads as `none`. */
  readonly captures?: string;
  readonly byval?: Type;
  /** From `readnone`, `readonly` or `writeonly`. */
  readonly access?: Access;
  /** `zeroext`, `signext`, `inreg` and the like, sorted. They must agree between source and target. */
  readonly abi?: readonly string[];
  /** The other promises, as written. A call of the target may have only those of the call that it stands for. */
  readonly unmodelled?: readonly string[];
}

export type DenormalHandling = "ieee" | "preserve-sign" | "positive-zero" | "dynamic";

export interface DenormalMode {
  readonly output: DenormalHandling;
  readonly input: DenormalHandling;
}

export interface MemoryEffects {
  readonly argument: Access;
  readonly inaccessible: Access;
  readonly other: Access;
}

export const functionPromises = ["willreturn", "nounwind", "noreturn", "nofree", "nosync", "speculatable"] as const;
export type FunctionPromise = (typeof functionPromises)[number];

/** Of a definition, or of a call together with its callee's declaration. */
export interface FunctionAttributes extends Readonly<Partial<Record<FunctionPromise, boolean>>> {
  /** Absent where anything may be read and written. */
  readonly memory?: MemoryEffects;
  readonly denormal?: DenormalMode;
  readonly denormalFloat32?: DenormalMode;
  /** `max` is absent where there is no upper bound. */
  readonly vscaleRange?: { readonly min: number; readonly max?: number };
  readonly nullPointerIsValid?: boolean;
  readonly nobuiltin?: boolean;
  readonly convergent?: boolean;
  /** Absent for the C convention. */
  readonly convention?: string;
  /** As for a value. */
  readonly unmodelled?: readonly string[];
}
