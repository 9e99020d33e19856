import { allOnes, bitLength, topBit } from "../bits";
import type { Term } from "../term";
import type { Terms } from "../terms";
import { eitherOrder, hasConstant, isConstant, isZero, signedValue, type Rewrite } from "./rewrite";

/** The inverse of an odd number modulo 2^width. Each step of Newton's method doubles the bits that are right. */
function inverse(odd: bigint, width: number): bigint {
  let result = odd;
  for (let right = 3; right < width; right *= 2) result = BigInt.asUintN(width, result * (2n - odd * result));
  return result;
}

/** Whether a quotient by a positive constant is below `limit`, as a test of its dividend. */
function quotientBelow(t: Terms, { op, args, width }: Term, limit: bigint): Term {
  const [dividend, { value: divisor }] = args;
  const bound = limit > 0n ? limit * divisor : (limit - 1n) * divisor + 1n;
  const [least, most] = op === "udiv" ? [0n, allOnes(width)] : [-topBit(width), topBit(width) - 1n];
  if (bound <= least || bound > most) return t.boolean(bound > most);
  return t.make(op === "udiv" ? "ult" : "slt", 1, [dividend, t.constant(bound, width)]);
}

export const quotientRewrites: readonly Rewrite[] = [
  {
    name: "narrow-unsigned-division",
    on: ["udiv", "urem"],
    to(t, { op, width }, a, b) {
      if (!(a.op === "zext" || isConstant(a)) || !(b.op === "zext" || isConstant(b))) return undefined;
      const narrow = Math.max(
        1,
        ...[a, b].map((each) => (isConstant(each) ? bitLength(each.value) : each.args[0].width)),
      );
      if (narrow === width) return undefined;
      const result = t.resize(t.make(op as "udiv", narrow, [t.resize(a, narrow), t.resize(b, narrow)]), width);
      return op === "urem" ? result : t.ite(t.isZero(b), t.ones(width), result);
    },
    fires: [
      "(udiv (zext 2 x) (zext 2 y))",
      "(urem (zext 2 x) (zext 2 y))",
      "(udiv (zext 2 x) 3)",
      "(urem 5 (zext 2 x))",
    ],
    declines: ["(udiv (zext 2 x) (sext 2 y))", "(udiv (zext 2 x) -3)"],
  },
  {
    name: "signed-division-of-non-negatives",
    on: ["sdiv", "srem"],
    to(t, { op }, a, b) {
      const nonNegative = (each: Term): boolean => each.op === "zext" || (isConstant(each) && signedValue(each) >= 0n);
      return nonNegative(a) && nonNegative(b) && (op === "sdiv" ? t.udiv(a, b) : t.urem(a, b));
    },
    fires: ["(sdiv (zext 2 x) 3)", "(srem (zext 1 x) (zext 1 y))"],
    declines: ["(sdiv (zext 2 x) -3)", "(srem (sext 1 x) 3)"],
  },
  {
    name: "quotient-times-divisor",
    on: ["mul"],
    to: eitherOrder((t, _, { op, args }, b) => {
      if ((op !== "udiv" && op !== "sdiv") || args[1] !== b) return undefined;
      return t.sub(args[0], op === "udiv" ? t.urem(args[0], b) : t.srem(args[0], b));
    }),
    fires: ["(mul (udiv x y) y)", "(mul y (sdiv x y))"],
    declines: ["(mul (udiv x y) x)", "(mul (urem x y) y)"],
  },
  {
    name: "compare-quotient-with-constant",
    on: ["eq", "ult", "slt"],
    to(t, { op }, a, b) {
      const signed = a.op === "sdiv";
      if (!isConstant(b) || !hasConstant(a, signed ? "sdiv" : "udiv") || op === (signed ? "ult" : "slt"))
        return undefined;
      if (signed ? signedValue(a.args[1]) <= 0n : isZero(a.args[1])) return undefined;
      const limit = signed ? signedValue(b) : b.value;
      const below = quotientBelow(t, a, limit);
      return op === "eq" ? t.and(t.not(below), quotientBelow(t, a, limit + 1n)) : below;
    },
    fires: ["(eq (udiv x 3) 5)", "(ult (udiv x 3) 5)", "(eq (sdiv x 3) -5)", "(slt (sdiv x 3) 5)"],
    declines: ["(ult (sdiv x 3) 5)", "(slt (udiv x 3) 5)", "(eq (sdiv x -3) 5)", "(eq (udiv x 0) 5)"],
  },
  {
    name: "undo-constant-factor",
    on: ["eq"],
    to(t, _, a, b) {
      if (!hasConstant(a, "mul") || isZero(a.args[1])) return undefined;
      const [x, factor] = a.args;
      const zeros = bitLength(factor.value & -factor.value) - 1;
      const kept = a.width - zeros;
      if (b.op === "mul" && b.args[1] === factor) return t.eq(t.extract(x, 0, kept), t.extract(b.args[0], 0, kept));
      if (!isConstant(b)) return undefined;
      if (b.value & allOnes(zeros)) return t.false;
      const solution = (b.value >> BigInt(zeros)) * inverse(factor.value >> BigInt(zeros), kept);
      return t.eq(t.extract(x, 0, kept), t.constant(solution, kept));
    },
    fires: ["(eq (mul x 3) 5)", "(eq (mul x 6) 4)", "(eq (mul x 6) 5)", "(eq (mul x 6) (mul y 6))"],
    declines: ["(eq (mul x y) 5)", "(eq (mul x 3) (mul y 5))"],
  },
];
