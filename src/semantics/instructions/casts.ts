import { bitSize, scalarOf, typeName, type FloatType, type IntegerType } from "../../ir/types";
import type { Rounding } from "../../smt/float/format";
import { regroup, requirePlainEncoding, storedBits } from "../encodings";
import { FloatLane } from "../float-lane";
import { fastMathFlags, type Signature } from "../signature";
import type { Site } from "../site";
import type { Lane } from "../values";
import { lanewise, mapLanes, type Definition, type Hazard, type LanewiseSpec } from "./definition";
import { floatOperation } from "./float";
import { signedBound } from "./integer-intrinsics";

const cast = (signature: Signature, spec: Omit<LanewiseSpec, "syntax">): Definition =>
  lanewise({ syntax: "cast", signature, ...spec });

const betweenIntegers = (size?: Signature["size"]): Signature => ({ result: "int2", operands: ["int"], size });
const floatToInteger: Signature = { result: "int", operands: ["float"] };

const negativeOperand: Hazard = { text: "the operand is negative", when: (t, [a]) => t.isNegative(a) };

const truncationLoses = (signed: boolean): Hazard => ({
  text: `the ${signed ? "signed" : "unsigned"} value does not fit`,
  when: (t, [a], { width }) => t.ne(t.resize(t.resize(a, width), a.width, signed), a),
});

function floatCast(size: Signature["size"]): Definition {
  return floatOperation(
    { syntax: "cast", signature: { result: "float2", operands: ["float"], size } },
    (from, [a], site) => {
      const to = new FloatLane(site, site.type);
      return to.withAnyNaN(to.output(to.f.convert(from.eitherZero(from.input(a)), from.f.format)), [a], from.f);
    },
  );
}

function integerToFloat(signed: boolean): Definition {
  const run = (site: Site): Lane[] =>
    mapLanes(site, ([a]) => {
      const { t } = site;
      const lane = new FloatLane(site, site.type);
      const bits = lane.f.fromInteger(a.bits, signed);
      const negative = site.has("nneg") ? site.poison(t.isNegative(a.bits), `nneg: ${negativeOperand.text}`) : t.false;
      return { bits, poison: t.any([a.poison, negative, lane.breaksFlags(bits, "the result")]) };
    });
  const flags = signed ? fastMathFlags : ["nneg", ...fastMathFlags];
  return { syntax: "cast", signature: { result: "float", operands: ["int"] }, flags, lanewise: true, run };
}

function toInteger(signed: boolean): Definition {
  return cast(floatToInteger, {
    value: (_, [a], site) => site.floatOf(site.operands[0].type).toInteger(a, site.width, signed),
    poison: {
      text: "the value does not fit the integer type",
      when: (t, [a], site) => t.not(site.floatOf(site.operands[0].type).fitsInteger(a, site.width, signed)),
    },
  });
}

function toIntegerSaturating(signed: boolean): Definition {
  return floatOperation({ syntax: "intrinsic", signature: floatToInteger }, ({ f }, [a], { t, width }) => {
    const negative = t.isNegative(a);
    const bound = signed ? signedBound(t, negative, width) : t.ite(negative, t.zero(width), t.ones(width));
    return t.ite(t.or(f.isNaN(a), f.fitsInteger(a, width, signed)), f.toInteger(a, width, signed), bound);
  });
}

function roundToInteger(rounding: Rounding): Definition {
  return floatOperation({ syntax: "intrinsic", signature: floatToInteger }, ({ f }, [a], site) => {
    const { t, width } = site;
    const rounded = f.round(a, rounding);
    const unspecified = site.choose(width, { kind: "overflow", about: [rounded] });
    return t.ite(f.fitsInteger(rounded, width, true), f.toInteger(rounded, width, true), unspecified);
  });
}

function bitcast({ t, type, world, operands: [operand] }: Site): readonly Lane[] {
  const [from, to] = [scalarOf(operand.type), scalarOf(type)];
  if (typeName(from) === typeName(to)) return operand.lanes;
  requirePlainEncoding(to);
  const lanes = operand.lanes.map(({ bits, poison }) => ({ bits: storedBits(t, from, bits), poison }));
  return regroup(t, lanes, bitSize(to as IntegerType | FloatType), world.layout.bigEndian);
}

export const casts: Record<string, Definition> = {
  trunc: cast(betweenIntegers("narrower"), {
    value: (t, [a], { width }) => t.resize(a, width),
    flags: { nuw: truncationLoses(false), nsw: truncationLoses(true) },
  }),
  zext: cast(betweenIntegers("wider"), {
    value: (t, [a], { width }) => t.resize(a, width),
    flags: { nneg: negativeOperand },
  }),
  sext: cast(betweenIntegers("wider"), { value: (t, [a], { width }) => t.resize(a, width, true) }),
  ZExtOrTrunc: cast(betweenIntegers(), { optOnly: true, value: (t, [a], { width }) => t.resize(a, width) }),
  fptrunc: floatCast("narrower"),
  fpext: floatCast("wider"),
  uitofp: integerToFloat(false),
  sitofp: integerToFloat(true),
  fptoui: toInteger(false),
  fptosi: toInteger(true),
  bitcast: {
    syntax: "cast",
    signature: { result: "any2", operands: ["any"], size: "sameSize" },
    flags: [],
    run: bitcast,
  },
  "llvm.fptoui.sat": toIntegerSaturating(false),
  "llvm.fptosi.sat": toIntegerSaturating(true),
  "llvm.lround": roundToInteger("nearestAway"),
  "llvm.llround": roundToInteger("nearestAway"),
  "llvm.lrint": roundToInteger("nearestEven"),
  "llvm.llrint": roundToInteger("nearestEven"),
};
