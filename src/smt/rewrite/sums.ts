import type { Term } from "../term";
import type { Terms } from "../terms";
import { minus, plus, single, times, unknownAt, unknownsOf, wrapped, type Polynomial } from "./polynomial";

/**
 * One step of reading a term as a polynomial modulo 2^bits, where `bits` is at most its width. `read` does the same for
 * an operand, and `unsigned` gives an operand's exact value. Undefined for a term that is no sum or product.
 */
function expand(
  t: Terms,
  term: Term,
  bits: number,
  read: (operand: Term, bits: number) => Polynomial,
  unsigned: (operand: Term) => Polynomial,
): Polynomial | undefined {
  const [a, b] = term.args;
  switch (term.op) {
    case "const":
      return single(BigInt.asIntN(bits, term.value));
    case "add":
      return plus(read(a, bits), read(b, bits));
    case "sub":
      return minus(read(a, bits), read(b, bits));
    case "not":
      return minus(single(-1n), read(a, bits));
    case "mul":
      return times(read(a, bits), read(b, bits));
    case "shl":
      return times(read(a, bits), unsigned(t.shl(t.one(term.width), b)));
    case "extract":
      return term.param === 0 ? read(a, bits) : undefined;
    case "zext":
      return bits <= a.width ? read(a, bits) : unsigned(a);
    case "sext":
      return bits <= a.width ? read(a, bits) : undefined;
    case "concat":
      return bits <= b.width ? read(b, bits) : plus(unsigned(b), read(a, bits - b.width), 1n << BigInt(b.width));
    default:
      return undefined;
  }
}

/** Reads terms as polynomials modulo 2^width, and writes polynomials back as terms in a normal form. */
export class Sums {
  private readonly unknowns = new Map<Term, number>();
  private readonly terms = new Map<number, Term>();

  /** After `fuel` steps, whatever is left counts as unknowns. */
  constructor(
    private readonly t: Terms,
    private readonly width: number,
    private fuel: number,
  ) {}

  polynomial(term: Term): Polynomial {
    return wrapped(this.read(term, this.width), this.width);
  }

  difference(a: Term, b: Term): Polynomial {
    return wrapped(minus(this.read(a, this.width), this.read(b, this.width)), this.width);
  }

  /** The product of a monomial's unknowns. */
  private monomial(monomial: number): Term {
    const { t, width } = this;
    const factors = unknownsOf(monomial).map((unknown) => t.resize(this.terms.get(unknown)!, width));
    return factors.sort((a, b) => a.id - b.id).reduce((product, factor) => t.mul(product, factor), t.one(width));
  }

  term(p: Polynomial): Term {
    const { t, width } = this;
    const parts = [...p]
      .filter(([monomial]) => monomial !== 1)
      .map(([monomial, coefficient]) => ({ product: this.monomial(monomial), coefficient }));
    parts.sort((a, b) => Number(a.coefficient < 0n) - Number(b.coefficient < 0n) || a.product.id - b.product.id);
    let sum = t.zero(width);
    for (const { product, coefficient } of parts) {
      const part = t.mul(product, t.constant(coefficient < 0n ? -coefficient : coefficient, width));
      sum = coefficient < 0n ? t.sub(sum, part) : t.add(sum, part);
    }
    return t.add(sum, t.constant(p.get(1) ?? 0n, width));
  }

  private readonly read = (term: Term, bits: number): Polynomial =>
    (this.fuel-- > 0 && expand(this.t, term, bits, this.read, this.unsigned)) ||
    this.unsigned(term.op === "sext" && term.width > this.width ? this.t.extract(term, 0, this.width) : term);

  private readonly unsigned = (term: Term): Polynomial => {
    if (term.op === "const") return single(term.value);
    let unknown = this.unknowns.get(term);
    if (!unknown) {
      unknown = unknownAt(this.unknowns.size);
      this.unknowns.set(term, unknown);
      this.terms.set(unknown, term);
    }
    return single(1n, unknown);
  };
}
