import { constantOf, minus, offset, type Polynomial } from "../../rewrite/polynomial";

/** A statement about integers, with no negation in it. */
export type Claim =
  | { readonly kind: "nonNegative" | "zero"; readonly p: Polynomial }
  | { readonly kind: "all" | "any"; readonly parts: readonly Claim[] };

export const truth: Claim = { kind: "all", parts: [] };
export const falsehood: Claim = { kind: "any", parts: [] };

function join(kind: "all" | "any", claims: readonly Claim[]): Claim {
  const [identity, absorber] = kind === "all" ? [truth, falsehood] : [falsehood, truth];
  if (claims.includes(absorber)) return absorber;
  const parts = [...new Set(claims.flatMap((claim) => (claim.kind === kind ? claim.parts : claim)))];
  return parts.length === 0 ? identity : parts.length === 1 ? parts[0] : { kind, parts };
}

export const all = (...claims: Claim[]): Claim => join("all", claims);
export const any = (...claims: Claim[]): Claim => join("any", claims);

function atom(kind: "nonNegative" | "zero", p: Polynomial): Claim {
  const value = constantOf(p);
  if (value === undefined) return { kind, p };
  return (kind === "zero" ? value === 0n : value >= 0n) ? truth : falsehood;
}

type Side = Polynomial | bigint;

function difference(a: Polynomial, b: Side): Polynomial {
  return typeof b === "bigint" ? offset(a, -b) : minus(a, b);
}

export const equal = (a: Polynomial, b: Side): Claim => atom("zero", difference(a, b));
export const atLeast = (a: Polynomial, b: Side): Claim => atom("nonNegative", difference(a, b));
export const above = (a: Polynomial, b: Side): Claim => atLeast(difference(a, b), 1n);
export const atMost = (a: Polynomial, b: Side): Claim => atLeast(minus(new Map(), difference(a, b)), 0n);
export const below = (a: Polynomial, b: Side): Claim => atMost(difference(a, b), -1n);
export const within = (a: Polynomial, least: Side, most: Side): Claim => all(atLeast(a, least), atMost(a, most));
