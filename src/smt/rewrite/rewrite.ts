import { allOnes, bitLength, isSingleBit } from "../bits";
import type { BitOp, FloatOp, Term } from "../term";
import type { Terms } from "../terms";

/**
 * An identity of terms, applied as each term is built. The examples are S-expressions over the operations' names, as
 * read by test/support/examples.ts, and the tests prove the rewrite on them and on their variations.
 */
export interface Rewrite {
  readonly name: string;
  /** The operations at the root of the terms that it is tried on. */
  readonly on: readonly (BitOp | FloatOp)[];
  /** An equal, simpler term, or a falsy value to decline. `a`, `b` and `c` are the arguments, never all constant. */
  readonly to: (t: Terms, term: Term, a: Term, b: Term, c: Term) => Term | undefined | false;
  readonly fires: readonly string[];
  /** Near misses. */
  readonly declines: readonly string[];
}

export const isConstant = (term: Term): boolean => term.op === "const";
export const isZero = (term: Term): boolean => term.op === "const" && term.value === 0n;
export const isOne = (term: Term): boolean => term.op === "const" && term.value === 1n;
export const isOnes = (term: Term): boolean => term.op === "const" && term.value === allOnes(term.width);
export const isPowerOfTwo = (term: Term): boolean => term.op === "const" && isSingleBit(term.value);
/** The place of a constant's highest set bit. */
export const log2 = (term: Term): number => bitLength(term.value) - 1;
export const isExtension = (term: Term): boolean => term.op === "zext" || term.op === "sext";
export const signedValue = (term: Term): bigint => BigInt.asIntN(term.width, term.value);

export const areComplements = (a: Term, b: Term): boolean =>
  (a.op === "not" && a.args[0] === b) || (b.op === "not" && b.args[0] === a);

/** Whether the term is `op` with a constant second operand. */
export const hasConstant = (term: Term, op: BitOp): boolean => term.op === op && term.args[1].op === "const";

/** The operand of a binary term that stands beside `one`, if `one` is an operand. */
export const beside = (term: Term, one: Term): Term | undefined =>
  term.args[0] === one ? term.args[1] : term.args[1] === one ? term.args[0] : undefined;

/** Tries a rewrite of a commutative operation with its operands in both orders. */
export const eitherOrder =
  (to: (t: Terms, term: Term, a: Term, b: Term) => Term | undefined | false): Rewrite["to"] =>
  (t, term, a, b) =>
    to(t, term, a, b) || to(t, term, b, a);
