import { constantOf, single, unknownsOf, type Polynomial } from "../../rewrite/polynomial";
import { above, all, any, atMost, below, equal, falsehood, truth, type Claim } from "./claims";
import { Deduction, isProduct } from "./deduce";
import type { Numbers } from "./numbers";
import { primitive, System, type Derived, type Reasons } from "./system";

interface Assumed {
  readonly claim: Claim;
  readonly why: Reasons;
}

/** `Reasons` has a bit for each level. */
const deepest = 30;
const widestToSplit = 8n;
const mostDeductions = 8;

/** What is assumed in one case. */
class Case {
  constructor(
    private readonly numbers: Numbers,
    private readonly spend: (work: number) => void,
    readonly system = new System(),
    /** Disjunctions that are not yet settled. */
    public open: Assumed[] = [],
    /** Unknowns that have come up, and whose definitions are therefore assumed. */
    private readonly defined = new Set<number>(),
  ) {}

  copy(): Case {
    return new Case(this.numbers, this.spend, this.system.copy(), [...this.open], new Set(this.defined));
  }

  assume(claim: Claim, why: Reasons): void {
    this.spend(1);
    if (claim.kind === "any") this.open.push({ claim, why });
    else if ("parts" in claim) for (const part of claim.parts) this.assume(part, why);
    else {
      this.define(claim.p);
      const now = this.system.current(claim.p);
      if (now && claim.kind === "zero") this.system.addZero(now.p, why | now.why);
      else if (now) this.system.add(now.p, why | now.why);
    }
  }

  private isDefined(p: Polynomial): boolean {
    for (const monomial of p.keys()) if (!unknownsOf(monomial).every((each) => this.defined.has(each))) return false;
    return true;
  }

  private define(p: Polynomial): void {
    for (const unknown of [...p.keys()].flatMap(unknownsOf)) {
      if (this.defined.has(unknown)) continue;
      this.defined.add(unknown);
      const { least, most, claim } = this.numbers.definitions.get(unknown)!;
      this.system.bounds.set(unknown, { least, most, whyLeast: 0, whyMost: 0 });
      this.assume(claim, 0);
    }
  }

  /** The claim without the parts that are plainly true or false, and the reasons for dropping the false ones. */
  private simplify(claim: Claim): Assumed {
    this.spend(1);
    if ("parts" in claim) {
      const parts: Claim[] = [];
      let why = 0;
      for (const part of claim.parts) {
        const simpler = this.simplify(part);
        if (simpler.claim === (claim.kind === "all" ? falsehood : truth)) return simpler;
        parts.push(simpler.claim);
        why |= simpler.why;
      }
      return { claim: (claim.kind === "all" ? all : any)(...parts), why };
    }
    const now = this.isDefined(claim.p) && this.system.current(claim.p);
    if (!now) return { claim, why: 0 };
    const { least, most, whyLeast, whyMost } = this.system.range(now.p);
    if (most < 0n) return { claim: falsehood, why: now.why | whyMost };
    if (least > 0n && claim.kind === "zero") return { claim: falsehood, why: now.why | whyLeast };
    return { claim: least >= 0n && (claim.kind === "nonNegative" || most === 0n) ? truth : claim, why: 0 };
  }

  /** Solves equations and settles disjunctions until nothing more follows from that alone. */
  private propagate(): void {
    const { system } = this;
    for (let settled = true; settled;) {
      system.solveEquations();
      settled = false;
      for (const { claim, why } of this.open.splice(0)) {
        if (system.conflict !== undefined) return;
        const simpler = this.simplify(claim);
        if (simpler.claim === falsehood) system.conflict = why | simpler.why;
        this.assume(simpler.claim, why | simpler.why);
        system.solveEquations();
        settled ||= simpler.claim.kind !== "any" && simpler.claim !== truth;
      }
    }
  }

  private factors(): Derived[] {
    return this.numbers.factors.flatMap((factor) => {
      const now = this.isDefined(factor) && this.system.current(factor);
      if (!now || now.p.size < 2) return [];
      const { sum, scale, constant } = primitive(now.p);
      return constant === 0n && scale !== 1n ? { p: sum, why: now.why } : now;
    });
  }

  /** The reasons why this case is impossible, if that can be seen without a further split. */
  conflict(): Reasons | undefined {
    const { system } = this;
    this.propagate();
    for (let round = 0; round < mostDeductions && system.conflict === undefined; round++) {
      new Deduction(system, this.factors(), this.spend).run();
      const [changes, stopped] = [system.changes, system.equations.length > 0];
      this.propagate();
      if (system.changes === changes && !stopped) break;
    }
    return system.conflict;
  }

  /** Takes out the disjunction to split on next. */
  nextSplit(): Assumed | undefined {
    if (this.open.length > 0) return this.open.shift();
    const { system } = this;
    const monomials = [...system.bounds.keys(), ...[...system.rows.values()].flatMap((row) => [...row.sum.keys()])];
    const multiplied = monomials.filter(isProduct).flatMap(unknownsOf);
    const factors = [...multiplied.map((unknown) => single(1n, unknown)), ...this.factors().map(({ p }) => p)];
    for (const p of factors) {
      const { least, most } = system.range(p);
      if (least <= 0n && most >= 0n && least < most && constantOf(p) === undefined) {
        return { claim: any(above(p, 0n), below(p, 0n), equal(p, 0n)), why: 0 };
      }
    }
    for (const [monomial, { least, most }] of system.bounds) {
      const p = single(1n, monomial);
      if (least < most && most - least <= widestToSplit)
        return { claim: any(atMost(p, least), above(p, least)), why: 0 };
    }
    return undefined;
  }
}

function refuteCase(current: Case, depth: number): Reasons | undefined {
  const conflict = current.conflict();
  if (conflict !== undefined || depth === deepest) return conflict;
  const split = current.nextSplit();
  if (!split || !("parts" in split.claim)) return undefined;
  const bit = 1 << depth;
  let reasons = split.why;
  for (const part of split.claim.parts) {
    const next = current.copy();
    next.assume(part, bit);
    const why = refuteCase(next, depth + 1);
    // A conflict that does not rest on this split closes its other cases too.
    if (why === undefined || !(why & bit)) return why;
    reasons |= why & ~bit;
  }
  return reasons;
}

/** Whether the claim was shown to have no solution. `spend` ends the search by throwing. */
export function refute(numbers: Numbers, claim: Claim, spend: (work: number) => void): boolean {
  const root = new Case(numbers, spend);
  root.assume(claim, 0);
  return refuteCase(root, 0) !== undefined;
}
