import { plus } from "../rewrite/polynomial";
import type { Term } from "../term";
import { NotGeneric, signedValue, type GenericTerms } from "./generic-terms";

/** A coefficient for each monomial. The key `undefined` holds the constant. */
type Polynomial = ReadonlyMap<Term | undefined, bigint>;

const monomialLimit = 64;

function combine(a: Polynomial, b: Polynomial, factor: bigint): Polynomial {
  const sum = plus(a, b, factor);
  if (sum.size > monomialLimit) throw new NotGeneric("a very long sum");
  return sum;
}

const constantOf = (value: bigint): Polynomial => new Map(value === 0n ? [] : [[undefined, value]]);

/**
 * Arithmetic by additions and subtractions alone, with one term for each polynomial over the integers.
 * Terms that a ring identity equates are therefore the same term, whatever the width.
 */
export class Ring {
  private readonly polynomials = new Map<Term, Polynomial>();
  private readonly representatives = new Map<string, Term>();

  /** `product` stands in for the product of two monomials. */
  constructor(
    private readonly t: GenericTerms,
    private readonly product: (a: Term, b: Term) => Term,
  ) {}

  polynomialOf(term: Term): Polynomial {
    if (term.op === "const") return constantOf(signedValue(term));
    return this.polynomials.get(term) ?? new Map([[term, 1n]]);
  }

  add(a: Term, b: Term): Term {
    return this.represent(combine(this.polynomialOf(a), this.polynomialOf(b), 1n), a.width, () => this.t.add(a, b));
  }
  sub(a: Term, b: Term): Term {
    return this.represent(combine(this.polynomialOf(a), this.polynomialOf(b), -1n), a.width, () => this.t.sub(a, b));
  }
  not(a: Term): Term {
    return this.represent(combine(constantOf(-1n), this.polynomialOf(a), -1n), a.width, () => this.t.not(a));
  }
  neg(a: Term): Term {
    return this.sub(this.t.zero(a.width), a);
  }

  mul(a: Term, b: Term): Term {
    if (a.op === "const") return this.scale(b, signedValue(a));
    if (b.op === "const") return this.scale(a, signedValue(b));
    return this.mapMonomials(a, (x) => (x ? this.mapMonomials(b, (y) => (y ? this.product(x, y) : x)) : b));
  }

  /** Applies a linear map, given by its value on each monomial and, for `undefined`, on one. */
  mapMonomials(a: Term, image: (monomial: Term | undefined) => Term): Term {
    let sum = this.t.zero(a.width);
    for (const [monomial, coefficient] of this.polynomialOf(a)) {
      const part = this.scale(image(monomial), coefficient < 0n ? -coefficient : coefficient);
      sum = coefficient < 0n ? this.sub(sum, part) : this.add(sum, part);
    }
    return sum;
  }

  /**
   * Multiplies by doubling and adding. The partial results only grow in magnitude,
   * so the product overflows just when one of the steps, which `onStep` sees, does.
   */
  scale(a: Term, factor: bigint, onStep?: (op: "add" | "sub", left: Term, right: Term) => void): Term {
    const step = (op: "add" | "sub", left: Term, right: Term): Term => {
      onStep?.(op, left, right);
      return this[op](left, right);
    };
    let result = this.t.zero(a.width);
    for (const digit of (factor < 0n ? -factor : factor).toString(2)) {
      result = step("add", result, result);
      if (digit === "1") result = step(factor < 0n ? "sub" : "add", result, a);
    }
    return result;
  }

  private represent(polynomial: Polynomial, width: number, build: () => Term): Term {
    const parts = [...polynomial];
    const [monomial, coefficient] = parts[0] ?? [undefined, 0n];
    if (parts.length <= 1 && !monomial) return this.t.constant(coefficient, width);
    if (parts.length === 1 && coefficient === 1n) return monomial!;
    const key = String(parts.map(([each, factor]) => `${each?.id}*${factor}`).sort());
    let term = this.representatives.get(key);
    if (!term) {
      this.representatives.set(key, (term = build()));
      this.polynomials.set(term, polynomial);
    }
    return term;
  }
}
