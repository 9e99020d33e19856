import type { Op, Term } from "./term";

function hashOf(op: Op, width: number, args: readonly Term[], param: number): number {
  let hash = op.charCodeAt(0) + 31 * op.charCodeAt(1) + 977 * width + 7919 * param;
  for (let i = 0; i < args.length; i++) hash = Math.imul(hash ^ (hash >>> 15), 0x9e3779b1) + args[i].id;
  hash = Math.imul(hash, 0x85ebca6b);
  return hash ^ (hash >>> 16);
}

function sameTerms(a: readonly Term[], b: readonly Term[]): boolean {
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}

/** An open-addressed map from an operation on given arguments to the term that stands for it. */
export class TermTable {
  /** Each term as it was written, followed by what it was rewritten to. */
  private slots = new Array<Term | undefined>(256);
  private entries = 0;

  find(op: Op, width: number, args: readonly Term[], param: number, mode: number, name: string): Term | undefined {
    const { slots } = this;
    const mask = slots.length - 2;
    for (let slot = hashOf(op, width, args, param) & mask; ; slot = (slot + 2) & mask) {
      const key = slots[slot];
      if (!key) return undefined;
      const sameShape = key.op === op && key.width === width && key.param === param && key.mode === mode;
      if (sameShape && sameTerms(key.args, args) && key.name === name) return slots[slot + 1];
    }
  }

  /** Lists a new term as standing for itself. */
  add(term: Term): Term {
    if (++this.entries * 4 > this.slots.length) this.grow();
    this.redirect(term, term);
    return term;
  }

  redirect(written: Term, result: Term): void {
    const { slots } = this;
    const mask = slots.length - 2;
    let slot = hashOf(written.op, written.width, written.args, written.param) & mask;
    while (slots[slot] && slots[slot] !== written) slot = (slot + 2) & mask;
    slots[slot] = written;
    slots[slot + 1] = result;
  }

  private grow(): void {
    const old = this.slots;
    this.slots = new Array<Term | undefined>(old.length * 4);
    for (let slot = 0; slot < old.length; slot += 2) if (old[slot]) this.redirect(old[slot]!, old[slot + 1]!);
  }
}
