/**
 * A polynomial over the integers, from monomials to nonzero coefficients. Each unknown is a prime and a monomial is the
 * product of its unknowns, so monomials multiply and divide as numbers do, and the constant one is 1.
 */
export type Polynomial = ReadonlyMap<number, bigint>;

const primes = [2, 3];
const factorised = new Map<number, readonly number[]>();

/** The unknown with this index. */
export function unknownAt(index: number): number {
  for (let candidate = primes[primes.length - 1] + 2; primes.length <= index; candidate += 2) {
    if (primes.every((prime) => candidate % prime !== 0)) primes.push(candidate);
  }
  return primes[index];
}

/** A monomial's unknowns, with repeats. */
export function unknownsOf(monomial: number): readonly number[] {
  const known = factorised.get(monomial);
  if (known) return known;
  const factors: number[] = [];
  if (factorised.size > 10000) factorised.clear();
  factorised.set(monomial, factors);
  for (let index = 0; monomial > 1;) {
    if (monomial % primes[index] !== 0) index++;
    else {
      factors.push(primes[index]);
      monomial /= primes[index];
    }
  }
  return factors;
}

export function single(coefficient: bigint, monomial = 1): Polynomial {
  const result = new Map<number, bigint>();
  return coefficient === 0n ? result : result.set(monomial, coefficient);
}

/** The value of a polynomial that has no unknowns. */
export function constantOf(p: Polynomial): bigint | undefined {
  return p.size === 0 ? 0n : p.size === 1 ? p.get(1) : undefined;
}

function accumulate<M>(sum: Map<M, bigint>, monomial: M, coefficient: bigint): void {
  const total = (sum.get(monomial) ?? 0n) + coefficient;
  if (total === 0n) sum.delete(monomial);
  else sum.set(monomial, total);
}

/** `p + factor * q`, however their monomials are named. */
export function plus<M>(p: ReadonlyMap<M, bigint>, q: ReadonlyMap<M, bigint>, factor = 1n): ReadonlyMap<M, bigint> {
  const sum = new Map(p);
  for (const [monomial, coefficient] of q) accumulate(sum, monomial, coefficient * factor);
  return sum;
}

export const minus = (p: Polynomial, q: Polynomial): Polynomial => plus(p, q, -1n);
export const scaled = (p: Polynomial, factor: bigint): Polynomial => plus(single(0n), p, factor);
export const offset = (p: Polynomial, by: bigint): Polynomial => plus(p, single(by));

const mostProducts = 64;

/** Undefined if the product is too large to be of use, or a monomial too large to be held exactly. */
export function times(p: Polynomial, q: Polynomial): Polynomial | undefined {
  if (p.size * q.size > mostProducts) return undefined;
  const product = new Map<number, bigint>();
  for (const [m, c] of p) {
    for (const [n, d] of q) {
      if (m * n > Number.MAX_SAFE_INTEGER) return undefined;
      accumulate(product, m * n, c * d);
    }
  }
  return product;
}

/** Each coefficient as the signed number of that many bits. */
export function wrapped(p: Polynomial, bits: number): Polynomial {
  const result = new Map<number, bigint>();
  for (const [monomial, coefficient] of p) accumulate(result, monomial, BigInt.asIntN(bits, coefficient));
  return result;
}
