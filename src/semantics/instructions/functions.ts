import type { Value } from "../../ir/code";
import { bitSize, scalarOf, typeName, type FloatType, type Type } from "../../ir/types";
import { unsupported } from "../../ir/position";
import { operationsOfSides } from "../../ir/walk";
import type { Term } from "../../smt/term";
import type { Terms } from "../../smt/terms";
import type { TypePattern } from "../signature";
import type { Site } from "../site";
import { anyPoison, type Lane } from "../values";
import { lanewise, mapLanes, uniform, type Definition, type Formula, type Hazard } from "./definition";
import { overflows, oversizeShift, shiftOverflows, type Arithmetic } from "./integer";
import { absolute, extremes } from "./integer-intrinsics";

const isRegister = (value: Value): boolean => value.kind === "register";

/** What an analysis answered. The same question gets the same answer wherever the rule asks it. */
function answer(site: Site, width: number, lane = 0): Term {
  const question = site.operation.operands.map((operand, i) =>
    operand.kind === "register" ? `%${operand.name}` : site.operands[i].lanes.map(({ bits }) => bits.id).join(" "),
  );
  return site.world.unknown(`${site.operation.op}(${question.join(", ")}) ${lane}`, width);
}

/** One that the precondition needs is simply true, unless an instruction may ask it too and must hear the same. */
function truthAnswer(site: Site): Term {
  const { machine, operation, world, t } = site;
  const isKnown =
    machine.required.has(operation) && !operationsOfSides(world.rule).some(({ op }) => op === operation.op);
  return isKnown ? t.true : answer(site, 1);
}

/**
 * Of constants, a predicate is exact. Of a register it is a must-analysis: true means that the register is poison
 * or that every read has the property, and false means nothing.
 */
function predicate(operands: TypePattern[], holds: Formula): Definition {
  const run = (site: Site): Lane[] => {
    const { t, operation } = site;
    const lanes = mapLanes(site, (each) => ({
      bits: holds(
        t,
        each.map((lane) => lane.bits),
        site,
      ),
      poison: anyPoison(t, each),
    }));
    const constants = site.operands.filter((_, i) => !isRegister(operation.operands[i]));
    const poison = anyPoison(
      t,
      constants.flatMap((operand) => operand.lanes),
    );
    if (constants.length === operands.length) return [{ bits: t.all(lanes.map((lane) => lane.bits)), poison }];
    const bits = truthAnswer(site);
    for (const lane of lanes) site.world.excuses.push(t.all([bits, t.not(lane.poison), t.not(lane.bits)]));
    return [{ bits, poison }];
  };
  return { syntax: "function", signature: { result: "i1", operands }, flags: [], analysis: true, run };
}

/** An analysis that may give any answer that is `sound`. Of a constant, it gives the `exact` one. */
function analysis(
  result: TypePattern,
  exact: Formula,
  sound: (t: Terms, given: Term, exact: Term, poison: Term) => Term,
): Definition {
  const run = (site: Site): Lane[] =>
    site.operands[0].lanes.map(({ bits, poison }, i) => {
      const { t, width } = site;
      const best = exact(t, [bits], site);
      if (!isRegister(site.operation.operands[0])) return { bits: t.resize(best, width), poison };
      const given = answer(site, best.width, i);
      site.world.excuses.push(t.not(sound(t, given, best, poison)));
      return { bits: t.resize(given, width), poison: t.false };
    });
  return { syntax: "function", signature: { result, operands: ["int"] }, flags: [], analysis: true, run };
}

const isSubset = (t: Terms, part: Term, whole: Term, poison: Term): Term =>
  t.or(poison, t.eq(t.and(part, whole), part));

/** Even of poison, the count is from 1 to the width. */
const isSignBitCount = (t: Terms, given: Term, exact: Term, poison: Term): Term =>
  t.and(t.not(t.isZero(given)), t.ule(given, t.ite(poison, t.widthValue(given.width, given.width), exact)));

/** A count of bits, which may have any integer type. */
function count(value: Formula, poison?: Hazard): Definition {
  return lanewise({
    syntax: "function",
    signature: { result: "int2", operands: ["int"] },
    value: (t, operands, site) => t.resize(value(t, operands, site), site.width),
    poison,
  });
}

function typeProperty(operand: TypePattern, of: (scalar: Type) => number): Definition {
  const run = ({ t, world, operation, width }: Site): Lane[] => [
    { bits: t.widthValue(of(scalarOf(world.resolve(operation.operands[0].type))), width), poison: t.false },
  ];
  const signature = { result: "scalarInt", operands: [operand] } as const;
  return { syntax: "function", signature, flags: [], typesOnly: true, lanewise: true, run };
}

const atMostOneBit: Formula = (t, [a]) => t.isZero(t.and(a, t.sub(a, t.one(a.width))));
const isLowMask = (t: Terms, a: Term): Term => t.and(t.not(t.isZero(a)), t.isZero(t.and(a, t.add(a, t.one(a.width)))));

const neverOverflows = (op: Arithmetic, signed: boolean): Definition =>
  predicate(["int", "int"], (t, [a, b]) => t.not(overflows(t, op, a, b, signed)));

const shiftNeverOverflows = (signed: boolean): Definition =>
  predicate(["int", "int"], (t, [a, b], site) =>
    t.not(t.or(oversizeShift.when(t, [a, b], site), shiftOverflows(t, a, b, signed))),
  );

const sameFloat: Formula = (t, [a, b], site) => {
  const f = site.floatOf(site.operands[0].type);
  return t.or(t.eq(a, b), t.and(f.isNaN(a), f.isNaN(b)));
};

const integerFunction = (operands: number, value: Formula): Definition =>
  lanewise({ syntax: "function", signature: uniform("int", operands), value });

/** The functions and predicates of `.opt` rules. */
export const ruleFunctions: Record<string, Definition> = {
  abs: integerFunction(1, absolute),
  min: integerFunction(2, extremes.smin),
  max: integerFunction(2, extremes.smax),
  log2: count((t, [a]) => t.sub(t.sub(t.widthValue(a.width, a.width), t.one(a.width)), t.ctlz(a)), {
    text: "log2 of zero",
    when: (t, [a]) => t.isZero(a),
  }),
  countLeadingZeros: count((t, [a]) => t.ctlz(a)),
  countTrailingZeros: count((t, [a]) => t.cttz(a)),
  countPopulation: count((t, [a]) => t.ctpop(a)),
  width: typeProperty("any", (scalar) =>
    scalar.kind === "integer" || scalar.kind === "float"
      ? bitSize(scalar)
      : unsupported(`width() of ${typeName(scalar)}`),
  ),
  fpMantissaWidth: typeProperty("float", (scalar) => (scalar as FloatType).format.fraction + 1),

  computeKnownZeroBits: analysis("int", (t, [a]) => t.not(a), isSubset),
  computeKnownOneBits: analysis("int", (_, [a]) => a, isSubset),
  ComputeNumSignBits: analysis("int2", (t, [a]) => t.ctlz(t.ite(t.isNegative(a), t.not(a), a)), isSignBitCount),

  isPowerOf2: predicate(["int"], (t, [a], site) => t.and(t.not(t.isZero(a)), atMostOneBit(t, [a], site))),
  isPowerOf2OrZero: predicate(["int"], atMostOneBit),
  isSignBit: predicate(["int"], (t, [a]) => t.eq(a, t.signedMin(a.width))),
  isMask: predicate(["int"], (t, [a]) => isLowMask(t, a)),
  isShiftedMask: predicate(["int"], (t, [a]) =>
    t.and(t.not(t.isZero(a)), isLowMask(t, t.or(a, t.sub(a, t.one(a.width))))),
  ),
  isKnownNonNegative: predicate(["int"], (t, [a]) => t.not(t.isNegative(a))),
  isKnownNegative: predicate(["int"], (t, [a]) => t.isNegative(a)),
  isKnownNonZero: predicate(["int"], (t, [a]) => t.not(t.isZero(a))),
  MaskedValueIsZero: predicate(["int", "int"], (t, [a, mask]) => t.isZero(t.and(a, mask))),
  WillNotOverflowSignedAdd: neverOverflows("add", true),
  WillNotOverflowUnsignedAdd: neverOverflows("add", false),
  WillNotOverflowSignedSub: neverOverflows("sub", true),
  WillNotOverflowUnsignedSub: neverOverflows("sub", false),
  WillNotOverflowSignedMul: neverOverflows("mul", true),
  WillNotOverflowUnsignedMul: neverOverflows("mul", false),
  WillNotOverflowSignedShl: shiftNeverOverflows(true),
  WillNotOverflowUnsignedShl: shiftNeverOverflows(false),
  CannotBeNegativeZero: predicate(["float"], (t, [a]) => t.ne(a, t.signedMin(a.width))),
  isKnownNeverNaN: predicate(["float"], (t, [a], site) => t.not(site.floatOf(site.operands[0].type).isNaN(a))),
  fpsame: predicate(["float", "float"], sameFloat),
  fpIdentical: predicate(["float", "float"], sameFloat),
  fpInteger: predicate(["float"], (t, [a], site) => {
    const f = site.floatOf(site.operands[0].type);
    return t.and(t.not(f.isInfinite(a)), f.eq(f.round(a, "towardZero"), a));
  }),
  hasOneUse: {
    syntax: "function",
    signature: { result: "i1", operands: ["any"] },
    flags: [],
    analysis: true,
    run: (site) => [{ bits: truthAnswer(site), poison: site.t.false }],
  },
};
