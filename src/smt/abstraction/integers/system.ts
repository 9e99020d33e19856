import { gcd } from "../../bits";
import { minus, offset, plus, scaled, single, times, unknownsOf, type Polynomial } from "../../rewrite/polynomial";
import { ceilDivide, floorDivide, rangeOfProduct, type Range } from "./numbers";

/** The case splits that something rests on, a bit for each. */
export type Reasons = number;

/** `sum >= least`. The sum has no constant term, and its coefficients no common factor. */
export interface Row {
  readonly sum: Polynomial;
  readonly least: bigint;
  readonly why: Reasons;
}

export interface Bounds extends Range {
  readonly whyLeast: Reasons;
  readonly whyMost: Reasons;
}

/** A polynomial with its reasons: one that is zero, or what another has been rewritten to. */
export interface Derived {
  readonly p: Polynomial;
  readonly why: Reasons;
}

/** `p` as `scale * sum + constant`, with the sum as in a row. */
export function primitive(p: Polynomial): { sum: Polynomial; scale: bigint; constant: bigint } {
  let scale = 0n;
  for (const [monomial, coefficient] of p) if (monomial !== 1 && scale !== 1n) scale = gcd(coefficient, scale);
  const sum = new Map<number, bigint>();
  for (const [monomial, coefficient] of p)
    if (monomial !== 1) sum.set(monomial, scale === 1n ? coefficient : coefficient / scale);
  return { sum, scale, constant: p.get(1) ?? 0n };
}

/** Opposite sums have opposite hashes. */
function hashOf(sum: Polynomial): number {
  let hash = 0;
  for (const [monomial, coefficient] of sum) {
    const mixed = Math.imul(monomial ^ (Math.imul(monomial, 0x9e3779b1) >>> 13), 0x85ebca6b);
    hash = (hash + Math.imul(mixed, Number(coefficient) % 1000003)) | 0;
  }
  return hash;
}

export const polynomialOf = ({ sum, least }: Row): Polynomial => offset(sum, -least);

function mentions(p: Polynomial, unknown: number): boolean {
  for (const monomial of p.keys()) if (monomial % unknown === 0) return true;
  return false;
}

/** Undefined if the result is too large. */
function replace(p: Polynomial, unknown: number, by: Polynomial): Polynomial | undefined {
  let result = single(0n);
  for (const [monomial, coefficient] of p) {
    let rest = monomial;
    let part: Polynomial | undefined = single(coefficient);
    for (; part && rest % unknown === 0; rest /= unknown) part = times(part, by);
    part &&= times(part, single(1n, rest));
    if (!part) return undefined;
    result = plus(result, part);
  }
  return result;
}

/** A conjunction of polynomial inequalities over the integers. Dropping one is always safe, as the aim is a conflict. */
export class System {
  /** Set once the inequalities are known to have no solution. */
  conflict: Reasons | undefined;
  /** Polynomials found to be zero, for `solveEquations`. */
  readonly equations: Derived[] = [];
  /** Counts the times that something new was learnt. */
  changes = 0;

  constructor(
    /** The rows of several monomials, by hash. */
    readonly rows = new Map<number, Row>(),
    /** Each unknown has bounds, and a product of unknowns may have. */
    readonly bounds = new Map<number, Bounds>(),
    private readonly solved: (Derived & { unknown: number })[] = [],
  ) {}

  copy(): System {
    return new System(new Map(this.rows), new Map(this.bounds), [...this.solved]);
  }

  /** `p` in terms of the unknowns that are left. */
  current(p: Polynomial): Derived | undefined {
    let why = 0;
    for (const solution of this.solved) {
      if (!mentions(p, solution.unknown)) continue;
      const replaced = replace(p, solution.unknown, solution.p);
      if (!replaced) return undefined;
      p = replaced;
      why |= solution.why;
    }
    return { p, why };
  }

  boundsOf(monomial: number): Bounds {
    return this.bounds.get(monomial) ?? this.boundsOfProduct(monomial);
  }

  boundsOfProduct(monomial: number): Bounds {
    let range: Range = { least: 1n, most: 1n };
    let why = 0;
    const unknowns = unknownsOf(monomial);
    for (const unknown of unknowns) {
      const bounds = this.bounds.get(unknown)!;
      range = rangeOfProduct(range, bounds);
      why |= bounds.whyLeast | bounds.whyMost;
    }
    const isSquare = unknowns.length === 2 && unknowns[0] === unknowns[1];
    return { least: isSquare && range.least < 0n ? 0n : range.least, most: range.most, whyLeast: why, whyMost: why };
  }

  /** The range of `p` that follows from the bounds of its monomials. */
  interval(p: Polynomial): Bounds {
    let [least, most, whyLeast, whyMost] = [0n, 0n, 0, 0];
    for (const [monomial, coefficient] of p) {
      const bounds = this.boundsOf(monomial);
      const positive = coefficient > 0n;
      least += coefficient * (positive ? bounds.least : bounds.most);
      most += coefficient * (positive ? bounds.most : bounds.least);
      whyLeast |= positive ? bounds.whyLeast : bounds.whyMost;
      whyMost |= positive ? bounds.whyMost : bounds.whyLeast;
    }
    return { least, most, whyLeast, whyMost };
  }

  private rowOf(sum: Polynomial, hash: number, sign: bigint): Row | undefined {
    const row = this.rows.get(hash);
    if (row?.sum.size !== sum.size) return undefined;
    for (const [monomial, coefficient] of sum) if (row.sum.get(monomial) !== sign * coefficient) return undefined;
    return row;
  }

  private rangeOfSum(sum: Polynomial, hash: number): Bounds {
    let { least, most, whyLeast, whyMost } = this.interval(sum);
    const lower = this.rowOf(sum, hash, 1n);
    const upper = this.rowOf(sum, -hash | 0, -1n);
    if (lower && lower.least > least) [least, whyLeast] = [lower.least, lower.why];
    if (upper && -upper.least < most) [most, whyMost] = [-upper.least, upper.why];
    return { least, most, whyLeast, whyMost };
  }

  /** The range of `p` that follows from the bounds, or from one row. */
  range(p: Polynomial): Bounds {
    const { sum, scale, constant } = primitive(p);
    const { least, most, whyLeast, whyMost } = this.rangeOfSum(sum, hashOf(sum));
    return { least: least * scale + constant, most: most * scale + constant, whyLeast, whyMost };
  }

  /** Adds `p >= 0`, rounded as the integers allow. Gives the row if it is news. */
  add(p: Polynomial, why: Reasons): Row | undefined {
    const { sum, scale, constant } = primitive(p);
    const least = scale === 0n ? -constant : ceilDivide(-constant, scale);
    const hash = hashOf(sum);
    const known = this.rangeOfSum(sum, hash);
    if (least <= known.least) return undefined;
    this.changes++;
    if (least > known.most) {
      this.conflict ??= why | known.whyMost;
      return undefined;
    }
    const row = { sum, least, why };
    if (least === known.most) this.equations.push({ p: polynomialOf(row), why: why | known.whyMost });
    if (sum.size > 1) this.rows.set(hash, row);
    else {
      const [[monomial, sign]] = sum;
      const old = this.boundsOf(monomial);
      this.bounds.set(monomial, sign > 0n ? { ...old, least, whyLeast: why } : { ...old, most: -least, whyMost: why });
    }
    return row;
  }

  addZero(p: Polynomial, why: Reasons): void {
    this.add(p, why);
    this.add(scaled(p, -1n), why);
  }

  /** A monomial's two bounds, as rows. */
  boundRows(monomial: number): Row[] {
    const { least, most, whyLeast, whyMost } = this.boundsOf(monomial);
    return [
      { sum: single(1n, monomial), least, why: whyLeast },
      { sum: single(-1n, monomial), least: -most, why: whyMost },
    ];
  }

  /** Uses each equation to remove an unknown, where one can be isolated. */
  solveEquations(): void {
    while (this.equations.length > 0 && this.conflict === undefined) {
      const equation = this.equations.pop()!;
      const now = this.current(equation.p);
      if (!now) continue;
      const why = equation.why | now.why;
      const { sum, scale, constant } = primitive(now.p);
      if (scale === 0n ? constant !== 0n : constant % scale !== 0n) this.conflict = why;
      const unknown = this.isolated(sum);
      if (!unknown || this.conflict !== undefined) continue;
      const p = offset(sum, floorDivide(constant, scale));
      this.substitute(unknown, minus(single(1n, unknown), scaled(p, sum.get(unknown)!)), why);
    }
  }

  /** Of the unknowns that occur just once, alone and with a unit coefficient, the one with the widest range. */
  private isolated(sum: Polynomial): number | undefined {
    let best: number | undefined;
    let widest = -1n;
    for (const [monomial, coefficient] of sum) {
      if ((coefficient !== 1n && coefficient !== -1n) || unknownsOf(monomial).length > 1) continue;
      if ([...sum.keys()].some((other) => other !== monomial && other % monomial === 0)) continue;
      const { least, most } = this.boundsOf(monomial);
      if (most - least >= widest) [best, widest] = [monomial, most - least];
    }
    return best;
  }

  private substitute(unknown: number, by: Polynomial, why: Reasons): void {
    const stale: Row[] = [];
    for (const monomial of this.bounds.keys()) if (monomial % unknown === 0) stale.push(...this.boundRows(monomial));
    for (const monomial of this.bounds.keys()) if (monomial % unknown === 0) this.bounds.delete(monomial);
    for (const [hash, row] of this.rows) {
      if (!mentions(row.sum, unknown)) continue;
      stale.push(row);
      this.rows.delete(hash);
    }
    this.solved.push({ unknown, p: by, why });
    this.changes++;
    for (const row of stale) {
      const p = replace(polynomialOf(row), unknown, by);
      if (p) this.add(p, row.why | why);
    }
  }
}
