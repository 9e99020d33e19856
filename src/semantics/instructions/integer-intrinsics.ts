import { illFormed } from "../../ir/position";
import { literalOf } from "../../ir/walk";
import type { Term } from "../../smt/term";
import type { Terms } from "../../smt/terms";
import type { Signature } from "../signature";
import type { Site } from "../site";
import { anyPoison, type Lane } from "../values";
import { immediate, lanewise, mapLanes, uniform, type Definition, type LanewiseSpec } from "./definition";
import { badDivisor, overflows, oversizeShift, shiftOverflows, type Arithmetic } from "./integer";

const intrinsic = (signature: Signature, spec: Omit<LanewiseSpec, "syntax">): Definition =>
  lanewise({ syntax: "intrinsic", signature, ...spec });

const withPoisonSwitch: Signature = { result: "int", operands: ["int", "i1"], immediates: [1] };

export const extremes = {
  smin: (t: Terms, [a, b]: Term[]): Term => t.ite(t.slt(a, b), a, b),
  smax: (t: Terms, [a, b]: Term[]): Term => t.ite(t.slt(b, a), a, b),
  umin: (t: Terms, [a, b]: Term[]): Term => t.ite(t.ult(a, b), a, b),
  umax: (t: Terms, [a, b]: Term[]): Term => t.ite(t.ult(b, a), a, b),
};

export const absolute = (t: Terms, [a]: Term[]): Term => t.ite(t.isNegative(a), t.neg(a), a);

/** The signed bound on the side of the given sign. */
export const signedBound = (t: Terms, negative: Term, width: number): Term =>
  t.ite(negative, t.signedMin(width), t.signedMax(width));

function zeroCount(op: "ctlz" | "cttz"): Definition {
  return intrinsic(withPoisonSwitch, {
    value: (t, [a]) => t[op](a),
    poison: { text: "the operand is zero", when: (t, [a, zeroIsPoison]) => t.and(zeroIsPoison, t.isZero(a)) },
  });
}

function funnelShift(left: boolean): Definition {
  return intrinsic(uniform("int", 3), {
    value: (t, [high, low, by]) => {
      const width = t.widthValue(by.width, by.width);
      const amount = t.urem(by, width);
      const rest = t.sub(width, amount);
      return t.or(t.shl(high, left ? amount : rest), t.lshr(low, left ? rest : amount));
    },
  });
}

function byteSwap(t: Terms, [a]: Term[]): Term {
  let swapped = t.extract(a, 0, 8);
  for (let low = 8; low < a.width; low += 8) swapped = t.concat(swapped, t.extract(a, low, 8));
  return swapped;
}

export function saturate(t: Terms, op: "add" | "sub", a: Term, b: Term, signed: boolean): Term {
  const unsignedBound = op === "add" ? t.ones(a.width) : t.zero(a.width);
  const bound = signed ? signedBound(t, t.isNegative(a), a.width) : unsignedBound;
  return t.ite(overflows(t, op, a, b, signed), bound, t[op](a, b));
}

/** The scaled result, in enough bits to be exact. LangRef lets an inexact one round either way. */
function fixedPointResult(site: Site, op: "mul" | "div", operands: Term[], signed: boolean): Term {
  const { t } = site;
  const width = 2 * operands[0].width + 2;
  const [a, b] = [t.resize(operands[0], width, signed), t.resize(operands[1], width, signed)];
  if (immediate(site, 2) > operands[0].width) illFormed("the scale is more than the width");
  const scale = t.constant(BigInt(immediate(site, 2)), width);
  let floor: Term;
  let inexact: Term;
  if (op === "mul") {
    floor = t.ashr(t.mul(a, b), scale);
    inexact = t.ne(t.shl(floor, scale), t.mul(a, b));
  } else {
    inexact = t.not(t.isZero(t.srem(t.shl(a, scale), b)));
    const roundedUp = t.and(inexact, t.xor(t.isNegative(a), t.isNegative(b)));
    floor = t.sub(t.sdiv(t.shl(a, scale), b), t.resize(roundedUp, width));
  }
  if (inexact === t.false) return floor;
  return t.add(floor, t.resize(t.and(inexact, site.choose(1, { kind: "rounding", about: [floor] })), width));
}

function fixedPoint(op: "mul" | "div", signed: boolean, saturating: boolean): Definition {
  const run = (site: Site): Lane[] =>
    mapLanes(site, (lanes) => {
      const { t, width } = site;
      if (op === "div") for (const [text, condition] of Object.entries(badDivisor(t, lanes))) site.ub(condition, text);
      const poison = anyPoison(t, lanes);
      const exact = fixedPointResult(site, op, [lanes[0].bits, lanes[1].bits], signed);
      const bits = t.resize(exact, width);
      const tooLarge = t.ne(t.resize(bits, exact.width, signed), exact);
      if (!saturating) {
        site.ub(t.and(t.not(poison), tooLarge), "the result does not fit");
        site.disputedUb(poison, "a fixed-point operand is poison");
      }
      const bound = signed ? signedBound(t, t.isNegative(exact), width) : t.ones(width);
      return { bits: saturating ? t.ite(tooLarge, bound, bits) : bits, poison };
    });
  const signature: Signature = {
    result: "int",
    operands: ["int", "int", "i32"],
    immediates: [2],
    leastWidth: ([, , scale]) => Number(literalOf(scale) ?? 0n) + Number(signed),
  };
  return { syntax: "intrinsic", signature, flags: [], lanewise: true, run };
}

/** The intrinsics that come in a signed and an unsigned form. */
function family(prefix: "s" | "u"): Record<string, Definition> {
  const signed = prefix === "s";
  const binary = uniform("int", 2);
  const withOverflow = (op: Arithmetic): Definition =>
    intrinsic(
      { result: ["int", "bool"], operands: ["int", "int"] },
      { aliases: [`${prefix}${op}_overflow`], value: (t, [a, b]) => [t[op](a, b), overflows(t, op, a, b, signed)] },
    );
  const entries: Record<string, Definition> = {
    min: intrinsic(binary, { value: extremes[`${prefix}min`] }),
    max: intrinsic(binary, { value: extremes[`${prefix}max`] }),
    "add.with.overflow": withOverflow("add"),
    "sub.with.overflow": withOverflow("sub"),
    "mul.with.overflow": withOverflow("mul"),
    "add.sat": intrinsic(binary, { value: (t, [a, b]) => saturate(t, "add", a, b, signed) }),
    "sub.sat": intrinsic(binary, { value: (t, [a, b]) => saturate(t, "sub", a, b, signed) }),
    "shl.sat": intrinsic(binary, {
      poison: oversizeShift,
      value: (t, [a, b]) => {
        const bound = signed ? signedBound(t, t.isNegative(a), a.width) : t.ones(a.width);
        return t.ite(shiftOverflows(t, a, b, signed), bound, t.shl(a, b));
      },
    }),
    "mul.fix": fixedPoint("mul", signed, false),
    "mul.fix.sat": fixedPoint("mul", signed, true),
    "div.fix": fixedPoint("div", signed, false),
    "div.fix.sat": fixedPoint("div", signed, true),
    cmp: intrinsic(
      { result: "int2", operands: ["int", "int"], leastWidth: () => 2 },
      {
        value: (t, [a, b], { width }) =>
          t.ite(t[`${prefix}lt`](a, b), t.ones(width), t.ite(t.eq(a, b), t.zero(width), t.one(width))),
      },
    ),
  };
  return Object.fromEntries(Object.entries(entries).map(([name, entry]) => [`llvm.${prefix}${name}`, entry]));
}

export const integerIntrinsics: Record<string, Definition> = {
  ...family("s"),
  ...family("u"),
  "llvm.abs": intrinsic(withPoisonSwitch, {
    value: absolute,
    poison: {
      text: "the operand is the signed minimum",
      when: (t, [a, minIsPoison]) => t.and(minIsPoison, t.eq(a, t.signedMin(a.width))),
    },
  }),
  "llvm.ctpop": intrinsic(uniform("int", 1), { value: (t, [a]) => t.ctpop(a) }),
  "llvm.ctlz": zeroCount("ctlz"),
  "llvm.cttz": zeroCount("cttz"),
  "llvm.bswap": intrinsic({ ...uniform("int", 1), widthMultiple: 16 }, { value: byteSwap }),
  "llvm.bitreverse": intrinsic(uniform("int", 1), { value: (t, [a]) => t.reverse(a) }),
  "llvm.fshl": funnelShift(true),
  "llvm.fshr": funnelShift(false),
};
