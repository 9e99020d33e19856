import type { Term } from "../smt/term";
import type { Terms } from "../smt/terms";
import type { Type } from "../ir/types";

/** One scalar. Its bits mean nothing where it is poison. */
export interface Lane {
  readonly bits: Term;
  readonly poison: Term;
}

/** A value at run time, with a vector or aggregate flattened to its scalars in order. */
export interface Datum {
  readonly type: Type;
  readonly lanes: readonly Lane[];
}

export const termsOf = (lanes: readonly Lane[]): Term[] => lanes.flatMap((lane) => [lane.bits, lane.poison]);

export const lanesOf = (terms: readonly Term[]): Lane[] =>
  Array.from({ length: terms.length / 2 }, (_, i) => ({ bits: terms[2 * i], poison: terms[2 * i + 1] }));

export function anyPoison(t: Terms, lanes: readonly Lane[]): Term {
  return t.any(lanes.map((lane) => lane.poison));
}

export function poisonIf(t: Terms, lane: Lane, condition: Term): Lane {
  return { bits: lane.bits, poison: t.or(lane.poison, condition) };
}

export function selectLane(t: Terms, condition: Term, a: Lane, b: Lane): Lane {
  return { bits: t.ite(condition, a.bits, b.bits), poison: t.ite(condition, a.poison, b.poison) };
}

export function selectDatum(t: Terms, condition: Term, a: Datum, b: Datum): Datum {
  return { type: a.type, lanes: a.lanes.map((lane, i) => selectLane(t, condition, lane, b.lanes[i])) };
}

/** The option whose condition holds, where the conditions exclude each other. The last is the default. */
export function selectAmong<T extends { readonly when: Term }, V>(
  options: readonly T[],
  valueOf: (option: T) => V,
  select: (condition: Term, a: V, b: V) => V,
): V {
  let result = valueOf(options[options.length - 1]);
  for (let i = options.length - 2; i >= 0; i--) result = select(options[i].when, valueOf(options[i]), result);
  return result;
}

export type BitsRefine = (t: Terms, source: Term, target: Term) => Term;

const sameBits: BitsRefine = (t, source, target) => t.eq(source, target);

/** Poison accepts anything. Any other value needs the same bits. */
export function laneRefines(t: Terms, source: Lane, target: Lane, bitsRefine = sameBits): Term {
  return t.or(source.poison, t.and(t.not(target.poison), bitsRefine(t, source.bits, target.bits)));
}
