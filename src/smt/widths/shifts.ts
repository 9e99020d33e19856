import type { Term } from "../term";
import { signedValue, type GenericTerms } from "./generic-terms";
import { distribute, LiteralShifts } from "./literal-shifts";
import type { Application, Lowering } from "./lower";
import type { Ring } from "./ring";
import { offsetOf } from "./width-comparisons";

type Direction = "shl" | "lshr";

const literalLimit = 256n;

/**
 * Lowers shifts of lowered terms. Shifts by a literal or by the width minus one are exact.
 * Others are pushed inwards and merged, so that equal bits come from the same opaque variable.
 */
export class Shifts {
  readonly literals: LiteralShifts;
  private readonly t: GenericTerms;
  private readonly ring: Ring;
  private readonly results = new Map<Term, Term>();
  private readonly origins = new Map<Term, Application>();

  constructor(private readonly lowering: Lowering) {
    this.t = lowering.t;
    this.ring = lowering.ring;
    this.literals = new LiteralShifts(lowering);
  }

  shl(a: Term, amount: Term): Term {
    return this.shift("shl", a, amount);
  }
  lshr(a: Term, amount: Term): Term {
    return this.shift("lshr", a, amount);
  }
  ashr(a: Term, amount: Term): Term {
    const { t } = this;
    const isNegative = this.lowering.lower(t.isNegative(a));
    const sign = t.ite(isNegative, t.ones(a.width), t.zero(a.width));
    const result = t.xor(this.lshr(t.xor(a, sign), amount), sign);
    this.lowering.equate(t.isNegative(result), isNegative);
    return result;
  }

  private shift(kind: Direction, a: Term, amount: Term): Term {
    const meaning = this.t[kind](a, amount);
    let result = meaning.op === "const" ? meaning : this.results.get(meaning);
    if (result) return result;
    result = this.exact(kind, a, amount);
    if (!result) {
      result = this.merged(kind, a, amount) ?? this.pushed(kind, a, amount) ?? this.innermost(kind, a, amount);
      const application = { kind, args: [a, amount], result };
      if (a.op !== "const" || a.value !== -1n) this.lowering.applications.push(application);
      if (result.id > meaning.id && !this.origins.has(result)) this.origins.set(result, application);
    }
    this.results.set(meaning, result);
    return result;
  }

  private exact(kind: Direction, a: Term, amount: Term): Term | undefined {
    const { t, lowering } = this;
    const { width } = a;
    const zero = t.zero(width);
    if (a === zero) return zero;
    const literal = t.unsignedLiteral(amount);
    if (literal !== undefined && literal <= literalLimit)
      return this.literals.shift(a, Number(kind === "shl" ? literal : -literal));
    const position = offsetOf(lowering, amount);
    if (position?.width !== width) return undefined;
    if (position.offset === 0n) return zero;
    if (position.offset !== -1n) return undefined;
    if (kind === "lshr") return t.ite(t.isNegative(a), t.one(width), zero);
    return t.ite(a.op === "const" ? t.boolean((a.value & 1n) === 1n) : t.resize(a, 1), t.signedMin(width), zero);
  }

  /** Two shifts in a row are one shift and a mask. */
  private merged(kind: Direction, a: Term, amount: Term): Term | undefined {
    const { t, ring } = this;
    const origin = this.origins.get(a);
    if (!origin) return undefined;
    const [inner, first] = origin.args;
    if (origin.kind === kind) {
      return t.ite(t.ult(t.not(first), amount), t.zero(a.width), this.shift(kind, inner, ring.add(first, amount)));
    }
    const onwards = this.shift(kind, inner, ring.sub(amount, first));
    const back = this.shift(origin.kind as Direction, inner, ring.sub(first, amount));
    return t.and(
      t.ite(this.lowering.lower(t.ult(first, amount)), onwards, back),
      this.shift(kind, t.ones(a.width), amount),
    );
  }

  private pushed(kind: Direction, a: Term, amount: Term): Term | undefined {
    const { t, ring } = this;
    const shift = (each: Term): Term => this.shift(kind, each, amount);
    const inside = a.op === "not" && kind === "shl" ? undefined : distribute(t, a, shift);
    if (inside || kind === "lshr" || ring.polynomialOf(a).has(a)) return inside;
    return ring.mapMonomials(a, (monomial) => (monomial ? shift(monomial) : this.power(amount)));
  }

  private innermost(kind: Direction, a: Term, amount: Term): Term {
    const { t, ring, lowering } = this;
    if (kind === "shl") return ring.mul(a, this.power(amount));
    if (a.op !== "const" || signedValue(a) !== -1n) return lowering.variableFor(t.lshr(a, amount));
    const width = lowering.lower(t.widthValue(a.width, a.width));
    const mask = ring.add(this.power(ring.sub(width, amount)), a);
    return t.ite(lowering.lower(t.ult(amount, width)), mask, t.zero(a.width));
  }

  private power(amount: Term): Term {
    const { t, ring, lowering } = this;
    const { width } = amount;
    const one = t.one(width);
    const position = offsetOf(lowering, amount);
    if (position?.width && t.isNarrower(position.width, width)) {
      if (position.offset === 0n) return ring.add(t.resize(t.ones(position.width), width), one);
      if (position.offset === -1n) return t.resize(t.signedMin(position.width), width);
    }
    return this.exact("shl", one, amount) ?? lowering.opaque("power", [amount], t.shl(one, amount));
  }
}
