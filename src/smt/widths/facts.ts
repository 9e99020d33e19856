import { bitLength } from "../bits";
import type { Term } from "../term";
import type { GenericTerms } from "./generic-terms";
import type { Application } from "./lower";

// What is true of the operations that no finite circuit computes. Each fact holds at every width, i1 included.

const widthOf = (t: GenericTerms, a: Term): Term => t.widthValue(a.width, a.width);
const plus = (t: GenericTerms, a: Term, value: bigint): Term => t.add(a, t.constant(value, a.width));
const is = (t: GenericTerms, a: Term, value: bigint): Term => t.eq(a, t.constant(value, a.width));
const power = (t: GenericTerms, amount: Term): Term => t.shl(t.one(amount.width), amount);
const highMask = (t: GenericTerms, amount: Term): Term => t.shl(t.ones(amount.width), amount);
const lowMask = (t: GenericTerms, amount: Term): Term => t.lshr(t.ones(amount.width), amount);
const disjoint = (t: GenericTerms, a: Term, b: Term): Term => t.isZero(t.and(a, b));
const atMostOneBit = (t: GenericTerms, a: Term): Term => disjoint(t, a, plus(t, a, -1n));
const abs = (t: GenericTerms, a: Term): Term => t.ite(t.isNegative(a), t.neg(a), a);
const bothWays = (a: Term, b: Term, facts: (a: Term, b: Term) => Term[]): Term[] => [...facts(a, b), ...facts(b, a)];

/** Together these hold just for the true quotient. */
export function quotientDefinition(t: GenericTerms, kind: "udiv" | "sdiv", a: Term, b: Term, quotient: Term): Term[] {
  const signed = kind === "sdiv";
  const multiple = t.mul(quotient, b);
  const remainder = t.sub(a, multiple);
  const exact = [t.not(t.mulOverflows(quotient, b, signed)), t.not(t.subOverflows(a, multiple, signed))];
  const byZero = t.isZero(b);
  if (!signed) {
    return [t.implies(byZero, is(t, quotient, -1n)), ...[t.ult(remainder, b), ...exact].map((f) => t.or(byZero, f))];
  }
  const byMinusOne = is(t, b, -1n);
  const usual = [
    t.ult(abs(t, remainder), abs(t, b)),
    t.or(t.isZero(remainder), t.eq(t.isNegative(remainder), t.isNegative(a))),
    ...exact,
  ];
  return [
    t.implies(byMinusOne, t.eq(quotient, t.neg(a))),
    t.implies(byZero, t.ite(t.isNegative(a), is(t, quotient, 1n), is(t, quotient, -1n))),
    ...usual.map((fact) => t.any([byZero, byMinusOne, fact])),
  ];
}

function widthFacts(t: GenericTerms, value: Term, literals: readonly number[]): Term[] {
  const { width } = value;
  const exceeds = (bound: number): Term => t.narrower(bound, width);
  const small = Math.max(2, ...literals.map((literal) => bitLength(BigInt(literal))));
  return [
    t.not(t.isZero(value)),
    t.implies(exceeds(2), t.not(t.isNegative(value))),
    ...Array.from({ length: small }, (_, below) =>
      t.implies(t.and(exceeds(below), t.not(exceeds(below + 1))), is(t, value, BigInt(below + 1))),
    ),
    ...[1, 2, ...literals].map((bound) =>
      t.implies(exceeds(bitLength(BigInt(bound)) - 1), t.eq(exceeds(bound), t.ult(t.widthValue(bound, width), value))),
    ),
  ];
}

/** The facts on one application. `literals` are the numbers with which a width may be compared. */
export function factsOn(t: GenericTerms, { kind, args, result }: Application, literals: readonly number[]): Term[] {
  const [a, b] = args;
  switch (kind) {
    case "width":
      return widthFacts(t, result, literals);
    case "power":
      return [
        atMostOneBit(t, result),
        t.eq(t.isZero(result), t.ule(widthOf(t, a), a)),
        t.eq(is(t, result, 1n), t.isZero(a)),
        t.eq(t.isNegative(result), t.eq(a, plus(t, widthOf(t, a), -1n))),
        t.implies(is(t, a, 1n), is(t, result, 2n)),
        t.or(t.isZero(result), t.ult(a, result)),
      ];
    case "shl": {
      const kept = lowMask(t, b);
      return [
        t.or(t.ult(b, widthOf(t, b)), t.isZero(result)),
        disjoint(t, result, t.not(highMask(t, b))),
        t.eq(t.isZero(result), disjoint(t, a, kept)),
        t.eq(t.isNegative(result), t.ult(t.and(kept, t.not(a)), t.and(kept, a))),
        t.implies(t.isZero(b), t.eq(result, a)),
        t.implies(atMostOneBit(t, a), atMostOneBit(t, result)),
      ];
    }
    case "lshr":
      return [
        t.or(t.ult(b, widthOf(t, b)), t.isZero(result)),
        disjoint(t, result, t.not(lowMask(t, b))),
        t.eq(t.isZero(result), disjoint(t, a, highMask(t, b))),
        t.implies(t.isZero(b), t.eq(result, a)),
        t.ule(result, a),
        t.eq(disjoint(t, result, t.one(a.width)), disjoint(t, a, power(t, b))),
        t.implies(atMostOneBit(t, a), atMostOneBit(t, result)),
      ];
    case "mul":
      return bothWays(a, b, (x, y) => [
        disjoint(t, result, t.and(t.not(x), plus(t, x, -1n))),
        t.implies(is(t, x, 1n), t.eq(result, y)),
        t.implies(is(t, x, -1n), t.eq(result, t.neg(y))),
      ]);
    case "umulo":
    case "smulo": {
      const signed = kind === "smulo";
      const size = (x: Term): Term => (signed ? abs(t, x) : x);
      const product = t.mul(a, b);
      const sameSign = t.eq(t.isNegative(product), t.xor(t.isNegative(a), t.isNegative(b)));
      return bothWays(a, b, (x, y) => [
        t.any([result, t.isZero(x), t.ule(size(y), size(product))]),
        t.any([result, t.ule(size(x), t.one(x.width)), t.ule(size(y), t.sub(size(product), size(y)))]),
        t.implies(t.or(t.isZero(x), t.and(is(t, x, 1n), t.narrower(1, x.width))), t.not(result)),
      ]).concat(signed ? [t.any([result, t.isZero(product), sameSign])] : []);
    }
    case "udiv":
      return [
        t.implies(t.ult(a, b), t.isZero(result)),
        t.implies(is(t, b, 1n), t.eq(result, a)),
        t.implies(t.and(t.ule(b, a), t.ult(t.sub(a, b), b)), is(t, result, 1n)),
        t.implies(atMostOneBit(t, b), t.eq(t.urem(a, b), t.and(a, plus(t, b, -1n)))),
        t.or(t.isZero(b), t.ule(result, a)),
        ...quotientDefinition(t, kind, a, b, result),
      ];
    case "sdiv":
      return [
        t.implies(t.ult(abs(t, a), abs(t, b)), t.isZero(result)),
        t.implies(is(t, b, 1n), t.eq(result, a)),
        t.implies(t.and(t.eq(a, b), t.not(t.isZero(b))), is(t, result, 1n)),
        t.implies(t.eq(abs(t, a), abs(t, b)), t.isZero(t.srem(a, b))),
        t.or(t.isNegative(t.or(a, b)), t.eq(result, t.udiv(a, b))),
        t.or(t.isNegative(t.or(a, b)), t.eq(t.srem(a, b), t.urem(a, b))),
        ...quotientDefinition(t, kind, a, b, result),
      ];
    case "cttz":
      return [t.ule(result, widthOf(t, a)), t.eq(power(t, result), t.and(a, t.neg(a)))];
    case "ctlz": {
      const top = power(t, t.sub(plus(t, widthOf(t, a), -1n), result));
      return [
        t.ule(result, widthOf(t, a)),
        t.eq(t.isZero(a), t.eq(result, widthOf(t, a))),
        t.or(t.isZero(a), t.ult(t.xor(a, top), top)),
      ];
    }
    case "ctpop":
      return [
        t.ule(result, widthOf(t, a)),
        t.eq(t.isZero(result), t.isZero(a)),
        t.eq(t.ule(result, t.one(a.width)), atMostOneBit(t, a)),
        t.eq(t.eq(result, widthOf(t, a)), is(t, a, -1n)),
      ];
    default:
      return [];
  }
}

/** The facts that relate an application to one of its kind at a greater width. */
function factsAcross(t: GenericTerms, { kind, args: [a, b], result }: Application, wide: Application): Term[] {
  const [c, d] = wide.args;
  const isExtended = (x: Term, y: Term, signed = false): Term => t.eq(t.resize(x, y.width, signed), y);
  const isLowPart = (x: Term, y: Term): Term => t.eq(x, t.resize(y, x.width));
  const extendsIf = (conditions: Term[], signed = false): Term => {
    const operands = b ? [isExtended(a, c, signed), isExtended(b, d, signed)] : [isExtended(a, c, signed)];
    return t.implies(t.all([...operands, ...conditions]), isExtended(result, wide.result, signed));
  };
  switch (kind) {
    case "mul":
      return [
        ...bothWays(a, b, (x, y) => [
          t.implies(t.and(isLowPart(x, c), isLowPart(y, d)), isLowPart(result, wide.result)),
        ]),
        ...[false, true].map((signed) => extendsIf([t.not(t.mulOverflows(a, b, signed))], signed)),
      ];
    case "umulo":
    case "smulo": {
      const signed = kind === "smulo";
      return [t.implies(t.all([isExtended(a, c, signed), isExtended(b, d, signed), wide.result]), result)];
    }
    case "power":
      return [t.implies(isExtended(a, c), isLowPart(result, wide.result))];
    case "shl":
      return [t.implies(t.and(isLowPart(a, c), isExtended(b, d)), isLowPart(result, wide.result))];
    case "lshr":
    case "ctpop":
      return [extendsIf([])];
    case "udiv":
      return [extendsIf([t.not(t.isZero(b))])];
    case "sdiv":
      return [extendsIf([t.not(t.isZero(b)), t.not(t.and(t.eq(a, t.signedMin(a.width)), is(t, b, -1n)))], true)];
    case "cttz":
      return [t.implies(t.and(isLowPart(a, c), t.not(t.isZero(a))), isExtended(result, wide.result))];
    case "ctlz": {
      const added = t.sub(widthOf(t, c), t.widthValue(a.width, c.width));
      return [t.implies(isExtended(a, c), isExtended(result, t.sub(wide.result, added)))];
    }
    default:
      return [];
  }
}

/** The facts that relate two applications. Callers ask for both orders. */
export function factsBetween(t: GenericTerms, first: Application, second: Application): Term[] {
  const [[a, b], r] = [first.args, first.result];
  const [[c, d], s] = [second.args, second.result];
  const pair = `${first.kind} ${second.kind}`;
  if (pair === "width width") {
    const [narrow, wide] = [r.width, s.width];
    const widened = t.resize(r, wide);
    return [t.ite(t.narrower(narrow, wide), t.ult(widened, s), t.or(t.narrower(wide, narrow), t.eq(widened, s)))];
  }
  if (!a || !c) return [];
  if (a.width !== c.width)
    return first.kind === second.kind && t.isNarrower(a.width, c.width) ? factsAcross(t, first, second) : [];
  const equalIf = (...operands: [Term, Term][]): Term =>
    t.implies(t.all(operands.map(([x, y]) => t.eq(x, y))), t.eq(r, s));
  switch (pair) {
    case "power power":
      return [
        equalIf([a, c]),
        t.implies(t.ult(a, c), t.or(t.isZero(s), t.ult(r, s))),
        t.implies(t.and(t.ult(a, c), t.eq(plus(t, a, 1n), c)), t.eq(s, t.add(r, r))),
      ];
    case "shl shl":
      return [t.implies(t.eq(b, d), t.eq(t.eq(r, s), disjoint(t, t.xor(a, c), lowMask(t, b))))];
    case "lshr lshr":
      return [t.implies(t.eq(b, d), t.eq(t.eq(r, s), disjoint(t, t.xor(a, c), highMask(t, b))))];
    case "shl lshr":
      return [t.implies(t.eq(b, d), t.eq(t.eq(s, t.and(a, lowMask(t, b))), t.eq(r, t.and(c, highMask(t, b)))))];
    case "udiv lshr":
      return [t.or(t.isZero(b), equalIf([a, c], [b, power(t, d)]))];
    case "mul mul":
      return [equalIf([a, c], [b, d]), equalIf([a, d], [b, c])];
    default:
      return first.kind === second.kind
        ? [equalIf(...first.args.map((x, i): [Term, Term] => [x, second.args[i]]))]
        : [];
  }
}
