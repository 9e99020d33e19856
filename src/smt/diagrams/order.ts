import { append } from "../arrays";
import type { Blasted } from "../circuit/blast";
import { TRUE, type Word } from "../circuit/circuit";
import type { Op, Term } from "../term";

const shifts = new Set<Op>(["shl", "lshr", "ashr"]);

/** How many low bits of its amount tell a shift how far to go. */
const stagesOf = (shift: Term): number => 32 - Math.clz32(shift.width - 1);

/** Those bits as a number, or 0 unless they are all constant. */
function distanceOf(shift: Term, amount: Word): number {
  const bits = amount.slice(0, stagesOf(shift));
  return bits.every((bit) => bit <= TRUE) ? bits.reduceRight((high, bit) => 2 * high + bit, 0) : 0;
}

/** Groups the terms whose bits meet, and tracks where each one's lowest bit lies within its group. */
class Alignment {
  private readonly links = new Map<Term, { anchor: Term; offset: number }>();

  /** The term that stands for the group, and how far above that one's bits these lie. */
  locate(term: Term): { anchor: Term; offset: number } {
    let link = this.links.get(term);
    if (!link) return { anchor: term, offset: 0 };
    for (let next; (next = this.links.get(link.anchor));) {
      link = { anchor: next.anchor, offset: link.offset + next.offset };
    }
    this.links.set(term, link);
    return link;
  }

  /** Bit 0 of `a` meets bit `offset` of `b`. When two demands conflict, the first stands. */
  join(a: Term, b: Term, offset = 0): void {
    if (a.op === "const" || b.op === "const" || a.width === 1 || b.width === 1) return;
    const [first, second] = [this.locate(a), this.locate(b)];
    if (first.anchor === second.anchor) return;
    this.links.set(first.anchor, { anchor: second.anchor, offset: second.offset + offset - first.offset });
  }

  add(term: Term, wordOf: Blasted["wordOf"]): void {
    const { op, args } = term;
    const [a, b] = args;
    if (op === "extract") return this.join(term, a, term.param);
    if (op === "concat") {
      this.join(b, term);
      return this.join(a, term, b.width);
    }
    if (shifts.has(op)) {
      const distance = distanceOf(term, wordOf.get(b)!);
      return this.join(term, a, op === "shl" ? -distance : distance);
    }
    if (term.width === 1 && b) return this.join(a, b);
    for (const arg of args) this.join(term, arg);
  }
}

/** For each term that feeds a shift amount, how many of its low bits steer the shift. */
export function steeringBits(terms: readonly Term[]): Map<Term, number> {
  const steering = new Map<Term, number>();
  const need = (term: Term, bits: number): void => {
    if (term.op !== "const" && bits > (steering.get(term) ?? 0)) steering.set(term, bits);
  };
  for (let i = terms.length - 1; i >= 0; i--) {
    const term = terms[i];
    if (shifts.has(term.op)) need(term.args[1], stagesOf(term));
    const bits = steering.get(term);
    if (!bits || term.width === 1 || term.op === "ctlz" || term.op === "cttz" || term.op === "ctpop") continue;
    if (term.op !== "extract" || term.param === 0) for (const arg of term.args) need(arg, bits);
  }
  return steering;
}

/**
 * The circuit's input nodes in the order in which diagrams test them: the low bits of shift amounts, then each
 * group of variables whose bits meet, interleaved with the top bit first. A carry then costs one node a bit.
 */
export function orderInputs({ terms, wordOf, inputs }: Blasted): number[] {
  const alignment = new Alignment();
  for (const term of terms) if (term.args.length > 0) alignment.add(term, wordOf);
  const steering = steeringBits(terms);

  const order: number[] = [];
  const amounts: Placed[] = [];
  const groups = new Map<Term, Placed[]>();
  for (const [variable, word] of inputs) {
    if (word.length === 1) {
      if (word[0] > TRUE) order.push(word[0] >> 1);
      continue;
    }
    const steers = steering.get(variable) ?? 0;
    const { anchor, offset } = alignment.locate(variable);
    amounts.push({ word: word.slice(0, steers), offset: 0 });
    append(groups, anchor, { word: word.slice(steers), offset: offset + steers });
  }
  interleave(amounts, order);
  for (const group of groups.values()) interleave(group, order);
  return order;
}

interface Placed {
  readonly word: Word;
  readonly offset: number;
}

function interleave(group: readonly Placed[], order: number[]): void {
  let [bottom, top] = [Infinity, -Infinity];
  for (const { word, offset } of group) {
    bottom = Math.min(bottom, offset);
    top = Math.max(top, offset + word.length);
  }
  for (let place = top - 1; place >= bottom; place--) {
    for (const { word, offset } of group) {
      if (place >= offset && place - offset < word.length && word[place - offset] > TRUE)
        order.push(word[place - offset] >> 1);
    }
  }
}
