import type { Term } from "../../smt/term";
import type { Terms } from "../../smt/terms";
import { scalarOf } from "../../ir/types";
import { checkCapture } from "../memory/claims";
import { pointerOf } from "../memory/pointer";
import type { Site } from "../site";
import type { Lane } from "../values";
import { lanewise, uniform, type Definition, type Formula, type Hazard, type LanewiseSpec } from "./definition";

const binary = (spec: Omit<LanewiseSpec, "syntax">): Definition =>
  lanewise({ syntax: "operator", signature: uniform("int", 2), ...spec });

export type Arithmetic = "add" | "sub" | "mul";

export const overflows = (t: Terms, op: Arithmetic, a: Term, b: Term, signed: boolean): Term =>
  t[`${op}Overflows`](a, b, signed);

function wrapping(op: Arithmetic, noun: string): Definition {
  return binary({
    value: (t, [a, b]) => t[op](a, b),
    flags: {
      nuw: { text: `the unsigned ${noun} does not fit`, when: (t, [a, b]) => overflows(t, op, a, b, false) },
      nsw: { text: `the signed ${noun} does not fit`, when: (t, [a, b]) => overflows(t, op, a, b, true) },
    },
  });
}

export const oversizeShift: Hazard = {
  text: "the shift amount is not less than the width",
  when: (t, [, amount]) => t.not(t.ult(amount, t.widthValue(amount.width, amount.width))),
};

export function shiftOverflows(t: Terms, a: Term, amount: Term, signed: boolean): Term {
  return t.ne(t[signed ? "ashr" : "lshr"](t.shl(a, amount), amount), a);
}

function rightShift(op: "lshr" | "ashr"): Definition {
  return binary({
    value: (t, [a, b]) => t[op](a, b),
    poison: oversizeShift,
    flags: { exact: { text: "a set bit is shifted out", when: (t, [a, b]) => t.ne(t.shl(t[op](a, b), b), a) } },
  });
}

export const badDivisor = (t: Terms, [, divisor]: Lane[]): Record<string, Term> => ({
  "the divisor is poison": divisor.poison,
  "the divisor is zero": t.isZero(divisor.bits),
});

/** A poison dividend might be the signed minimum. */
const badSignedDivision = (t: Terms, [a, b]: Lane[]): Record<string, Term> => ({
  ...badDivisor(t, [a, b]),
  "the signed minimum is divided by -1": t.and(
    t.eq(b.bits, t.ones(b.bits.width)),
    t.or(a.poison, t.eq(a.bits, t.signedMin(a.bits.width))),
  ),
});

const exactDivision = (remainder: "urem" | "srem"): Record<string, Hazard> => ({
  exact: { text: "the division leaves a remainder", when: (t, [a, b]) => t.not(t.isZero(t[remainder](a, b))) },
});

const comparisons: Record<string, Formula> = {
  eq: (t, [a, b]) => t.eq(a, b),
  ne: (t, [a, b]) => t.ne(a, b),
  ugt: (t, [a, b]) => t.ult(b, a),
  uge: (t, [a, b]) => t.ule(b, a),
  ult: (t, [a, b]) => t.ult(a, b),
  ule: (t, [a, b]) => t.ule(a, b),
  sgt: (t, [a, b]) => t.slt(b, a),
  sge: (t, [a, b]) => t.sle(b, a),
  slt: (t, [a, b]) => t.slt(a, b),
  sle: (t, [a, b]) => t.sle(a, b),
};

/** Pointers compare by their addresses. */
function compared(site: Site, operands: Term[]): Term[] {
  const scalar = scalarOf(site.operands[0].type);
  if (scalar.kind !== "pointer") return operands;
  const pointers = operands.map((bits) => pointerOf(site.world, bits, scalar.space));
  const { t, operation } = site;
  const { memory } = site.machine;
  const [a, b] = pointers;
  const isEquality = ["eq", "ne"].includes(operation.predicate!) && !site.has("samesign");
  if (isEquality && (memory.canKeepApart(a, b) || memory.canKeepApart(b, a))) return [t.false, t.true];
  const isPlain =
    isEquality && (a.object === b.object || pointers.some(({ address }) => address === t.zero(address.width)));
  for (const { object } of pointers) {
    if (isPlain) checkCapture(site, object, t.true, "compared");
    else memory.observeAddress(site, object);
  }
  return pointers.map(({ address }) => address);
}

export const integerInstructions: Record<string, Definition> = {
  add: wrapping("add", "sum"),
  sub: wrapping("sub", "difference"),
  mul: wrapping("mul", "product"),
  udiv: binary({ value: (t, [a, b]) => t.udiv(a, b), flags: exactDivision("urem"), ub: badDivisor }),
  sdiv: binary({ value: (t, [a, b]) => t.sdiv(a, b), flags: exactDivision("srem"), ub: badSignedDivision }),
  urem: binary({ value: (t, [a, b]) => t.urem(a, b), ub: badDivisor }),
  srem: binary({ value: (t, [a, b]) => t.srem(a, b), ub: badSignedDivision }),
  shl: binary({
    value: (t, [a, b]) => t.shl(a, b),
    poison: oversizeShift,
    flags: {
      nuw: { text: "a set bit is shifted out", when: (t, [a, b]) => shiftOverflows(t, a, b, false) },
      nsw: { text: "the signed result does not fit", when: (t, [a, b]) => shiftOverflows(t, a, b, true) },
    },
  }),
  lshr: rightShift("lshr"),
  ashr: rightShift("ashr"),
  and: binary({ value: (t, [a, b]) => t.and(a, b) }),
  or: binary({
    value: (t, [a, b]) => t.or(a, b),
    flags: { disjoint: { text: "the operands share a set bit", when: (t, [a, b]) => t.not(t.isZero(t.and(a, b))) } },
  }),
  xor: binary({ value: (t, [a, b]) => t.xor(a, b) }),
  icmp: lanewise({
    syntax: "compare",
    signature: { result: "bool", operands: ["comparable", "comparable"] },
    predicates: Object.keys(comparisons),
    value: (t, operands, site) => comparisons[site.operation.predicate!](t, compared(site, operands), site),
    flags: {
      samesign: {
        text: "the operands differ in sign",
        when: (t, operands, site) =>
          compared(site, operands)
            .map((each) => t.isNegative(each))
            .reduce((a, b) => t.xor(a, b)),
      },
    },
  }),
};
