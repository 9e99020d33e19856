import type { Choices } from "../../semantics/choices";
import { append } from "../../smt/arrays";
import { postOrder, type Term } from "../../smt/term";
import { isCommutative } from "../../smt/terms";

const [ofSource, ofTarget] = [1, 2];

interface Summary {
  /** Equal for terms that differ only in which read, or which choice of a kind, they hold. */
  readonly hash: number;
  /** The sides whose choices it holds. */
  readonly sides: number;
}

const mix = (hash: number, value: number): number => Math.imul(hash ^ (hash >>> 15) ^ value, 0x9e3779b1) + 0x7f4a7c15;
const hashOf = (text: string): number => [...text].reduce((hash, letter) => mix(hash, letter.charCodeAt(0)), 0);

/**
 * Finds the parts of the source that the target repeats. Giving the source the target's choices there makes the two
 * the same term. A wrong match costs time and nothing else.
 */
export class Twins {
  private readonly summaries = new Map<Term, Summary>();
  private readonly names = new Map<string, number>();

  constructor(private readonly choices: Choices) {}

  private nameHash(name: string): number {
    if (!this.names.has(name)) this.names.set(name, hashOf(name));
    return this.names.get(name)!;
  }

  private summary(root: Term): Summary {
    const { summaries } = this;
    if (!summaries.has(root))
      for (const term of postOrder([root], (each) => summaries.has(each))) summaries.set(term, this.summarize(term));
    return summaries.get(root)!;
  }

  private summarize(term: Term): Summary {
    const choice = term.op === "var" ? this.choices.get(term) : undefined;
    if (choice) {
      const key = choice.cell?.key ? this.summary(choice.cell.key).hash : term.width;
      return {
        hash: mix(this.nameHash(choice.cell?.family ?? choice.kind), key),
        sides: choice.side === "source" ? ofSource : ofTarget,
      };
    }
    const args = term.args.map((arg) => this.summaries.get(arg)!);
    const sides = args.reduce((all, arg) => all | arg.sides, 0);
    if (sides === 0) return { hash: mix(1, term.id), sides };
    // The operands of a commutative operation are ordered by age, which differs between the sides.
    const operands = args.reduce((sum, arg, i) => (sum + mix(arg.hash, isCommutative(term.op) ? 0 : i)) | 0, 0);
    return { hash: mix(mix(mix(this.nameHash(term.op), term.width), term.param), operands), sides };
  }

  holdsSourceChoice(term: Term): boolean {
    return (this.summary(term).sides & ofSource) !== 0;
  }

  /** The target's terms, by hash. */
  index(roots: readonly Term[]): Map<number, Term[]> {
    const index = new Map<number, Term[]>();
    for (const term of postOrder(roots)) {
      const { hash, sides } = this.summary(term);
      if (sides !== ofTarget || term.op === "var") continue;
      append(index, hash, term);
    }
    return index;
  }

  /** The target's variable for each source choice that lies in a repeated part, the largest parts first. */
  match(conditions: readonly Term[], index: ReadonlyMap<number, readonly Term[]>): Map<Term, Term> {
    const matched = new Map<Term, Term>();
    const taken = new Set<Term>();
    for (const root of postOrder(conditions).reverse()) {
      const { hash, sides } = this.summary(root);
      const twins = sides === ofSource && !matched.has(root) ? index.get(hash) : undefined;
      const free = twins?.findLast((each) => !taken.has(each));
      const pairs = free ? [[root, free]] : [];
      for (const [own, twin] of pairs) {
        if (matched.has(own) || this.summary(own).sides !== ofSource) continue;
        matched.set(own, twin);
        taken.add(twin);
        const others = [...this.partsOf(twin)];
        for (const part of this.partsOf(own)) {
          const place = others.findIndex((other) => this.summary(other).hash === this.summary(part).hash);
          if (place >= 0) pairs.push([part, others.splice(place, 1)[0]]);
        }
      }
    }
    return matched;
  }

  private partsOf(term: Term): readonly Term[] {
    const key = term.op === "var" ? this.choices.get(term)?.cell?.key : undefined;
    return key ? [key] : term.args;
  }
}
