import type { PointerType, Type } from "../../ir/types";
import { scalarOf } from "../../ir/types";
import type { Term } from "../../smt/term";
import type { Terms } from "../../smt/terms";
import type { World } from "../world";

/**
 * A pointer's term holds the number of the object that it is based on, above its own bits. Zero is no object, and
 * the top bit marks the objects that the function has to itself, so a pointer from outside cannot name them.
 */
export const objectWidth = 16;
export const outsideWidth = objectWidth - 1;
export const firstOwnObject = 2 ** outsideWidth;

export interface Pointer {
  readonly object: Term;
  /** As wide as the index type. */
  readonly address: Term;
  readonly space: number;
}

export const spaceOf = (type: Type): number => (scalarOf(type) as PointerType).space;

/** Selects the bits inside each `ite`, so that the objects that a pointer may have stay in sight. */
function slice(t: Terms, bits: Term, low: number, width: number, done = new Map<Term, Term>()): Term {
  // The object stays in sight with rewriting off too.
  if (bits.op === "concat" && low === bits.args[1].width && width === bits.args[0].width) return bits.args[0];
  if (bits.op !== "ite") return t.extract(bits, low, width);
  const [condition, a, b] = bits.args;
  if (!done.has(bits)) done.set(bits, t.ite(condition, slice(t, a, low, width, done), slice(t, b, low, width, done)));
  return done.get(bits)!;
}

export const objectOf = (t: Terms, bits: Term): Term => slice(t, bits, bits.width - objectWidth, objectWidth);
export const bitsOf = (t: Terms, bits: Term): Term => slice(t, bits, 0, bits.width - objectWidth);

export function pointerOf({ t, layout }: World, bits: Term, space: number): Pointer {
  return { object: objectOf(t, bits), address: t.resize(bitsOf(t, bits), layout.pointer(space).index), space };
}

/** The same pointer at another address. */
export function withAddress(t: Terms, bits: Term, address: Term): Term {
  const spare = bits.width - objectWidth - address.width;
  const own = spare === 0 ? address : t.concat(t.extract(bits, address.width, spare), address);
  return t.concat(objectOf(t, bits), own);
}

export const isOwn = (t: Terms, object: Term): Term => slice(t, object, outsideWidth, 1);

export function isAligned(t: Terms, address: Term, align: number): Term {
  const bits = Math.min(Math.log2(align), address.width);
  return bits === 0 ? t.true : t.isZero(t.extract(address, 0, bits));
}

/** The terms that an `ite` tree ends in. */
export function outcomesOf(term: Term): Set<Term> {
  const all = new Set([term]);
  for (const each of all) if (each.op === "ite") all.add(each.args[1]).add(each.args[2]);
  return new Set([...all].filter((each) => each.op !== "ite"));
}

/** A pointer or byte that is based on no object may be replaced by one that is. */
export function provenanceRefines(t: Terms, source: Term, target: Term): Term {
  if (source === target) return t.true;
  const [from, to] = [objectOf(t, source), objectOf(t, target)];
  return t.and(t.eq(bitsOf(t, source), bitsOf(t, target)), t.or(t.isZero(from), t.eq(from, to)));
}
