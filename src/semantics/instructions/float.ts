import { floatClasses, biasOf, type Rounding } from "../../smt/float/format";
import type { FloatTerms } from "../../smt/float/terms";
import type { Term } from "../../smt/term";
import type { Terms } from "../../smt/terms";
import { scalarOf, type StructType } from "../../ir/types";
import { literalOf } from "../../ir/walk";
import { FloatLane } from "../float-lane";
import { fastMathFlags, type Description } from "../signature";
import type { Site } from "../site";
import { anyPoison, type Lane } from "../values";
import { lanewise, mapLanes, uniform, type Definition } from "./definition";

export type FloatFormula = (lane: FloatLane, operands: Term[], site: Site) => Term;

/** One lane of an operation on floats. `nnan` and `ninf` cover its operands and its result. */
export function floatLane(site: Site, lanes: Lane[], compute: FloatFormula): Lane {
  const { t } = site;
  const lane = new FloatLane(site, site.operands[0].type);
  const operands = lanes.map(({ bits }) => bits);
  const bits = compute(lane, operands, site);
  let poison = anyPoison(t, lanes);
  if (site.operation.flags.length === 0) return { bits, poison };
  operands.forEach((operand, i) => {
    if (scalarOf(site.operands[i]?.type ?? site.type).kind !== "float") return;
    poison = t.or(poison, lane.breaksFlags(operand, "an operand"));
  });
  if (scalarOf(site.type).kind !== "float") return { bits, poison };
  return { bits, poison: t.or(poison, new FloatLane(site, site.type).breaksFlags(bits, "the result")) };
}

export function floatOperation(description: Omit<Description, "flags">, compute: FloatFormula): Definition {
  const run = (site: Site): Lane[] => mapLanes(site, (lanes) => floatLane(site, lanes, compute));
  return { ...description, flags: fastMathFlags, lanewise: true, run };
}

const operator = (count: number): Omit<Description, "flags"> => ({
  syntax: "operator",
  signature: uniform("float", count),
});
export const intrinsic = (count: number): Omit<Description, "flags"> => ({ ...operator(count), syntax: "intrinsic" });

/** An operation that computes on numbers, unlike those that only move bits. */
export function arithmetic(compute: (f: FloatTerms, operands: Term[]) => Term): FloatFormula {
  return (lane, operands) => {
    const numbers = operands.map((operand) => lane.eitherZero(lane.input(operand)));
    return lane.withAnyNaN(lane.output(compute(lane.f, numbers)), operands);
  };
}

export const sum = arithmetic((f, [a, b]) => f.add(a, b));
export const product = arithmetic((f, [a, b]) => f.mul(a, b));
const fused = arithmetic((f, [a, b, c]) => f.fma(a, b, c));

const maybeFused: FloatFormula = (lane, [a, b, c], site) => {
  const separate = sum(lane, [product(lane, [a, b], site), c], site);
  return site.t.ite(site.choose(1, { kind: "fusion", about: [a, b, c] }), fused(lane, [a, b, c], site), separate);
};

function rounding(mode: Rounding): Definition {
  return floatOperation(
    intrinsic(1),
    arithmetic((f, [a]) => f.round(a, mode)),
  );
}

/** Each predicate is a set of outcomes. Its position here, in binary, is: unordered, less, greater, equal. */
const floatPredicates = "false oeq ogt oge olt ole one ord uno ueq ugt uge ult ule une true".split(" ");

const compare: FloatFormula = (lane, operands, { t, operation }) => {
  const { f } = lane;
  const [a, b] = operands.map((operand) => lane.input(operand));
  const outcomes = [f.eq(a, b), f.lt(b, a), f.lt(a, b), t.or(f.isNaN(a), f.isNaN(b))];
  const accepted = floatPredicates.indexOf(operation.predicate!);
  const anyOf = (set: number): Term => t.any(outcomes.filter((_, bit) => (set >> bit) & 1));
  return accepted === 7 || accepted > 8 ? t.not(anyOf(~accepted)) : anyOf(accepted);
};

/** The exponent that `frexp` gives for a finite number other than zero, as a signed integer. */
function exponentOf(t: Terms, f: FloatTerms, a: Term): Term {
  const width = f.width + 1;
  const biased = f.exponent(a);
  const ofSubnormal = t.neg(t.resize(t.ctlz(f.fraction(a)), width));
  const position = t.ite(t.isZero(biased), ofSubnormal, t.resize(biased, width));
  return t.add(position, t.constant(BigInt(1 - biasOf(f.format)), width));
}

function frexp(site: Site): Lane[] {
  const { t } = site;
  const width = site.world.widthOf(scalarOf((site.type as StructType).fields[1]));
  return mapLanes(site, ([{ bits, poison }]) => {
    const lane = new FloatLane(site, site.operands[0].type);
    const { f } = lane;
    const a = lane.eitherZero(lane.input(bits));
    const special = t.or(f.isNaN(a), f.isInfinite(a));
    const exponent = t.ite(t.or(special, f.isZero(a)), t.zero(f.width + 1), exponentOf(t, f, a));
    const unspecified = site.choose(width, { kind: "exponent", about: [a] });
    const spoiled = t.or(poison, lane.breaksFlags(bits, "an operand"));
    return [
      { bits: lane.withAnyNaN(f.scale(a, t.neg(exponent)), [bits]), poison: spoiled },
      { bits: t.ite(special, unspecified, t.resize(exponent, width, true)), poison: spoiled },
    ];
  });
}

export const floatInstructions: Record<string, Definition> = {
  fadd: floatOperation(operator(2), sum),
  // A subnormal is flushed before it is negated, which matters where the mode gives +0.
  fsub: floatOperation(operator(2), (lane, [a, b], site) => sum(lane, [a, lane.f.neg(lane.input(b))], site)),
  fmul: floatOperation(operator(2), product),
  fdiv: floatOperation(
    operator(2),
    arithmetic((f, [a, b]) => f.div(a, b)),
  ),
  frem: floatOperation(
    operator(2),
    arithmetic((f, [a, b]) => f.rem(a, b)),
  ),
  fneg: floatOperation(operator(1), (lane, [a]) => lane.f.neg(lane.eitherZero(a))),
  fcmp: floatOperation(
    { syntax: "compare", signature: { result: "bool", operands: ["float", "float"] }, predicates: floatPredicates },
    compare,
  ),
  "llvm.fabs": floatOperation(intrinsic(1), (lane, [a]) => lane.f.abs(a)),
  "llvm.copysign": floatOperation(intrinsic(2), (lane, [a, b], { t }) =>
    lane.f.withSign(a, t.isNegative(lane.eitherZero(b))),
  ),
  "llvm.canonicalize": floatOperation(intrinsic(1), (lane, [a]) => lane.canonicalize(lane.eitherZero(a))),
  "llvm.arithmetic.fence": floatOperation(intrinsic(1), (lane, [a]) => lane.eitherZero(a)),
  "llvm.sqrt": floatOperation(
    intrinsic(1),
    arithmetic((f, [a]) => f.sqrt(a)),
  ),
  "llvm.fma": floatOperation(intrinsic(3), fused),
  "llvm.fmuladd": floatOperation(intrinsic(3), maybeFused),
  "llvm.floor": rounding("down"),
  "llvm.ceil": rounding("up"),
  "llvm.trunc": { ...rounding("towardZero"), aliases: ["ftrunc"] },
  "llvm.round": rounding("nearestAway"),
  "llvm.roundeven": rounding("nearestEven"),
  "llvm.rint": rounding("nearestEven"),
  "llvm.nearbyint": rounding("nearestEven"),
  "llvm.ldexp": floatOperation(
    { syntax: "intrinsic", signature: { result: "float", operands: ["float", "int"] } },
    (lane, [a, power], site) => arithmetic((f, [number]) => f.scale(number, power))(lane, [a], site),
  ),
  "llvm.frexp": {
    syntax: "intrinsic",
    signature: { result: ["float", "int"], operands: ["float"] },
    flags: fastMathFlags,
    lanewise: true,
    run: frexp,
  },
  "llvm.is.fpclass": lanewise({
    syntax: "intrinsic",
    signature: { result: "bool", operands: ["float", "i32"], immediates: [1] },
    needs: ({ operands }) => ({ "a mask below 1024": literalOf(operands[1])! < 1024n }),
    value: (t, [a, mask], site) => {
      const f = site.floatOf(site.operands[0].type);
      const tests = floatClasses.map((name, bit) => ({ name, isOn: t.extract(mask, bit, 1) }));
      return t.any(tests.flatMap(({ name, isOn }) => (isOn === t.false ? [] : t.and(isOn, f.isClass(a, name)))));
    },
  }),
};
