import { isConstant, isPowerOfTwo, log2 } from "../rewrite/rewrite";
import { postOrder, variablesOf, type Term } from "../term";
import type { Terms } from "../terms";
import { BitReader, movesBits, type Read } from "./bit-reader";
import { combinesWords, isCostly, isVariableShift } from "./opaque";

/** The reader recurses, and the number of reads grows quickly. */
const mostTerms = 300;
const mostReads = 60;
const rounds = 2;

/** An equation between words, stated at some places only. */
interface Equation {
  readonly atom: Term;
  /** A place at which the sides differ, if they differ at all. */
  readonly witness: Term;
  /** What the sides read to give their bits at the witness. */
  readonly reads: readonly Read[];
  readonly holds: Term;
  readonly stated: Set<Term>;
}

/** The one-bit terms whose truth could help the formula to hold. */
function helpfulIfTrue(order: readonly Term[]): Set<Term> {
  const [ifTrue, ifFalse] = [new Set(order.slice(-1)), new Set<Term>()];
  for (const term of order.toReversed()) {
    const monotone = term.width === 1 && (term.op === "and" || term.op === "or" || term.op === "not");
    for (const arg of term.args) {
      if (!monotone || (term.op === "not" ? ifFalse : ifTrue).has(term)) ifTrue.add(arg);
      if (!monotone || (term.op === "not" ? ifTrue : ifFalse).has(term)) ifFalse.add(arg);
    }
  }
  return ifTrue;
}

/** The terms that shift or combine whole words, directly or beneath other movements of bits. */
function mixingTerms(order: readonly Term[]): Set<Term> {
  const mixing = new Set<Term>();
  for (const term of order) {
    if (term.width === 1 || !movesBits.has(term.op)) continue;
    if (combinesWords(term) || isVariableShift(term) || term.args.some((arg) => mixing.has(arg))) mixing.add(term);
  }
  return mixing;
}

/**
 * Weaker formulas that speak of a few places in each word, where the formula speaks of all. Shifts by variable amounts
 * become sums of small numbers, so the cost hardly depends on the width. If one has no solution, nor has the formula.
 */
export function* atFewPlaces(t: Terms, formula: Term): Generator<Term> {
  const order = postOrder([formula]);
  if (order.length > mostTerms || !order.some(isVariableShift)) return;
  const reader = new BitReader(t, Math.max(...order.map(({ width }) => width)));
  const mixing = mixingTerms(order);
  const images = new Map<Term, Term>();
  const agreeAt = ({ args: [a, b] }: Term, place: Term): Term =>
    t.implies(reader.isBelow(place, a.width), t.eq(reader.bit(a, place), reader.bit(b, place)));

  const helpful = helpfulIfTrue(order);
  const equations: Equation[] = [];
  for (const atom of order) {
    if (atom.op === "extract" && atom.width === 1) images.set(atom, reader.bit(atom.args[0], reader.place(atom.param)));
    if (atom.op !== "eq" || !atom.args.some((arg) => mixing.has(arg))) continue;
    const witness = reader.newPlace();
    const holds = agreeAt(atom, witness);
    const reads = reader.reads.filter(({ place }) => variablesOf([place]).includes(witness));
    images.set(atom, holds);
    if (helpful.has(atom)) equations.push({ atom, witness, reads, holds, stated: new Set([witness]) });
  }

  const instances: Term[] = [];
  for (let round = 0; round < rounds && reader.reads.length <= mostReads; round++) {
    const wanted = equations.map((equation) => placesOfInterest(reader, equation));
    const before = instances.length;
    equations.forEach(({ atom, holds, stated }, i) => {
      for (const place of wanted[i]) {
        if (stated.has(place) || reader.reads.length > mostReads) continue;
        stated.add(place);
        instances.push(t.implies(holds, agreeAt(atom, place)));
      }
    });
    if (round > 0 && instances.length === before) return;
    yield withoutWords(t, t.all([formula, ...instances, ...reader.consistency()]), images);
  }
}

/** The places at which an equation reads a bit that is read elsewhere, or the one set bit of a constant. */
function placesOfInterest(reader: BitReader, { witness, reads }: Equation): Term[] {
  return reads.flatMap(({ word, place }) => {
    const others = reader.reads.filter((read) => read.word === word && !variablesOf([read.place]).includes(witness));
    const targets = !isConstant(word)
      ? others.map((read) => read.place)
      : isPowerOfTwo(word)
        ? [reader.place(log2(word))]
        : [];
    return targets.map((target) => reader.moved(witness, reader.moved(target, place, true)));
  });
}

/** Replaces each atom by its image, in the images too, and any costly operation that is left by a variable. */
function withoutWords(t: Terms, formula: Term, images: ReadonlyMap<Term, Term>): Term {
  const done = new Map<Term, Term>();
  const convert = (term: Term): Term => {
    if (!done.has(term)) {
      const image = images.get(term) ?? term;
      const hidden = isCostly(term);
      // Listed first, in case an image leads back to its own atom.
      done.set(term, term);
      done.set(
        term,
        image !== term
          ? convert(image)
          : hidden
            ? t.variable(term.op, term.width)
            : t.rebuild(term, term.args.map(convert)),
      );
    }
    return done.get(term)!;
  };
  for (const term of postOrder([formula], (each) => images.has(each))) convert(term);
  return convert(formula);
}
