import { remembered } from "../arrays";
import type { Term } from "../term";
import type { GenericTerms } from "./generic-terms";
import type { Lowering } from "./lower";

/** Moves a shift inside a bitwise operation, if the term is one. */
export function distribute(t: GenericTerms, a: Term, shift: (operand: Term) => Term): Term | undefined {
  const [x, y, z] = a.args;
  if (a.op === "and" || a.op === "or" || a.op === "xor") return t[a.op](shift(x), shift(y));
  if (a.op === "ite") return t.ite(x, shift(y), shift(z));
  return a.op === "not" ? t.xor(shift(x), shift(t.ones(a.width))) : undefined;
}

/**
 * Exact shifts of lowered terms by a number of places. Each place costs a bit of state, and two rows of such bits
 * that hold the same data make diagrams explode. So shifts are pushed inwards and merged, and share their rows.
 */
export class LiteralShifts {
  private readonly results = new Map<string, Term>();
  private readonly origins = new Map<Term, { readonly inner: Term; readonly places: number }>();

  constructor(private readonly lowering: Lowering) {}

  /** To the left if `places` is positive, and otherwise logically to the right. */
  shift(a: Term, places: number): Term {
    return places === 0 ? a : remembered(this.results, `${a.id} ${places}`, () => this.compute(a, places));
  }

  private compute(a: Term, places: number): Term {
    const { t, ring } = this.lowering;
    const literal = t.unsignedLiteral(a);
    if (literal !== undefined) return t.constant(literal << BigInt(places), a.width);
    const ones = t.ones(a.width);
    if (places < 0 && a === t.signedMin(a.width)) return t.xor(this.shift(ones, places), this.shift(ones, places - 1));
    if (places < 0 && a.op === "const" && a !== ones && t.unsignedLiteral(t.not(a)) !== undefined) {
      return t.xor(this.shift(t.not(a), places), this.shift(ones, places));
    }
    const origin = this.origins.get(a);
    if (origin) {
      const moved = this.shift(origin.inner, origin.places + places);
      return origin.places * places > 0 ? moved : t.and(moved, this.shift(ones, places));
    }
    const pushed = distribute(t, a, (each) => this.shift(each, places));
    if (pushed) return pushed;
    const result = places > 0 ? ring.scale(a, 1n << BigInt(places)) : this.right(a, -places);
    if (result.id > a.id && result.op !== "const" && !this.origins.has(result))
      this.origins.set(result, { inner: a, places });
    return result;
  }

  /** The machine sees low bits first, so it guesses each half and checks it by doubling. */
  private right(a: Term, places: number): Term {
    const { lowering } = this;
    const { t, ring } = lowering;
    const halve = (whole: Term): Term =>
      lowering.variableFor(t.lshr(whole, t.one(a.width)), (half) => {
        const doublesBack = t.eq(ring.add(half, half), t.and(whole, t.constant(-2n, a.width)));
        // This follows from the rest, but ends a wrong guess at once.
        const shrinks = a === t.ones(a.width) ? t.isZero(t.and(half, t.not(whole))) : t.true;
        lowering.definitions.set(half, t.all([doublesBack, t.ule(half, t.not(half)), shrinks]));
      });
    let result = a;
    for (let place = 0; place < places; place++) result = halve(result);
    return result;
  }
}
