import { append, remembered } from "../arrays";
import { bitLength } from "../bits";
import { Sums } from "../rewrite/sums";
import type { Op, Term } from "../term";
import type { Terms } from "../terms";

/** The operations whose every bit is a function of a few bits of their operands. */
export const movesBits = new Set<Op>([
  "not",
  "and",
  "or",
  "xor",
  "ite",
  "shl",
  "lshr",
  "ashr",
  "extract",
  "concat",
  "zext",
  "sext",
  "reverse",
]);

const mostEdges = 8;
const mostSteps = 2000;

/** One bit of a word that is not looked into. */
export interface Read {
  readonly word: Term;
  readonly place: Term;
  readonly bit: Term;
}

/** Expresses the bit of a term at a variable place, through shifts and masks, by bits of the words beneath them. */
export class BitReader {
  /** In the order in which they were made. Those of constants are listed too. */
  readonly reads: Read[] = [];
  private readonly known = new Map<Term, Map<Term, Term>>();
  private readonly placeWidth: number;
  private steps = 0;

  constructor(
    private readonly t: Terms,
    widest: number,
  ) {
    this.placeWidth = bitLength(BigInt(2 * widest - 1));
  }

  place(value: number): Term {
    return this.t.constant(BigInt(value), this.placeWidth);
  }

  newPlace(): Term {
    return this.t.variable("place", this.placeWidth);
  }

  isBelow(place: Term, width: number): Term {
    return this.t.ult(place, this.place(width));
  }

  /** In a normal form, so that a place reached in two ways is one term. */
  moved(place: Term, by: Term, down = false): Term {
    const { t } = this;
    const sums = new Sums(t, this.placeWidth, 32);
    return sums.term(sums.polynomial(down ? t.sub(place, by) : t.add(place, by)));
  }

  /** Exact if the place is below the term's width, and otherwise any value. */
  bit(term: Term, place: Term): Term {
    if (term.width === 1) return term;
    const bits = remembered(this.known, term, () => new Map<Term, Term>());
    return remembered(bits, place, () => this.newBit(term, place));
  }

  /** That reads of one word at one place agree. */
  consistency(): Term[] {
    const { t } = this;
    const byWord = new Map<Term, Read[]>();
    for (const read of this.reads) if (read.word.op !== "const") append(byWord, read.word, read);
    return [...byWord.values()].flatMap((reads) =>
      reads.flatMap((a, i) => reads.slice(0, i).map((b) => t.implies(t.eq(a.place, b.place), t.eq(a.bit, b.bit)))),
    );
  }

  private newBit(term: Term, place: Term): Term {
    const { t } = this;
    // Each shift of a shared term doubles the places.
    if (this.steps++ > mostSteps) return t.variable("bit", 1);
    const { op, width, args } = term;
    const [a, b] = args;
    switch (op) {
      case "not":
      case "and":
      case "or":
      case "xor":
      case "ite":
        return t.make(
          op,
          1,
          args.map((arg) => this.bit(arg, place)),
        );
      case "shl":
      case "lshr":
      case "ashr": {
        const amount = this.moved(this.place(0), t.resize(b, this.placeWidth));
        const from = this.moved(place, amount, op === "shl");
        const stays = t.and(
          t.ult(b, t.constant(BigInt(width), width)),
          op === "shl" ? t.ule(amount, place) : this.isBelow(from, width),
        );
        return t.ite(stays, this.bit(a, from), this.fill(a, op === "ashr"));
      }
      case "extract":
        return this.bit(a, this.moved(place, this.place(term.param)));
      case "concat":
        return t.ite(
          this.isBelow(place, b.width),
          this.bit(b, place),
          this.bit(a, this.moved(place, this.place(b.width), true)),
        );
      case "zext":
      case "sext":
        return t.ite(this.isBelow(place, a.width), this.bit(a, place), this.fill(a, op === "sext"));
      case "reverse":
        return this.bit(a, this.moved(this.place(width - 1), place, true));
      default: {
        const bit = this.wordBit(term, place);
        this.reads.push({ word: term, place, bit });
        return bit;
      }
    }
  }

  private fill(term: Term, signed: boolean): Term {
    return signed ? this.bit(term, this.place(term.width - 1)) : this.t.false;
  }

  private wordBit(word: Term, place: Term): Term {
    const { t } = this;
    if (place.op === "const") return place.value < word.width ? t.extract(word, Number(place.value), 1) : t.false;
    if (word.op !== "const") return t.variable("bit", 1);
    // A bit of a constant is the parity of the changes from 0 to 1 and back that lie at or below it.
    const edges = [...BigInt.asUintN(word.width, word.value ^ (word.value << 1n)).toString(2)].reverse();
    const places = edges.flatMap((digit, i) => (digit === "1" ? i : []));
    if (places.length <= mostEdges)
      return places.reduce((bit, edge) => t.xor(bit, t.not(this.isBelow(place, edge))), t.false);
    return t.any(
      [...word.value.toString(2)].reverse().map((digit, i) => (digit === "1" ? t.eq(place, this.place(i)) : t.false)),
    );
  }
}
