import { allOnes, topBit } from "../bits";
import type { Term } from "../term";
import {
  beside,
  eitherOrder,
  hasConstant,
  isConstant,
  isOne,
  isOnes,
  isPowerOfTwo,
  isZero,
  log2,
  signedValue,
  type Rewrite,
} from "./rewrite";

const isNegation = (term: Term): boolean => term.op === "sub" && isZero(term.args[0]);

export const arithmeticRewrites: readonly Rewrite[] = [
  {
    name: "zero-second-operand",
    on: ["add", "mul", "uaddo", "saddo", "ssubo", "umulo", "smulo"],
    to: (t, { op }, a, b) => isZero(b) && (op === "add" ? a : op === "mul" ? b : t.false),
    fires: ["(add x 0)", "(mul x 0)", "(uaddo x 0)", "(saddo x 0)", "(ssubo x 0)", "(umulo x 0)", "(smulo x 0)"],
    declines: ["(add x 1)", "(ssubo 0 x)"],
  },
  {
    name: "subtract-constant",
    on: ["sub"],
    to: (t, _, a, b) => (isConstant(b) ? t.add(a, t.neg(b)) : isOnes(a) && t.not(b)),
    fires: ["(sub x 3)", "(sub -1 x)"],
    declines: ["(sub 3 x)"],
  },
  {
    name: "subtraction-cancels",
    on: ["sub"],
    to(t, { width }, a, b) {
      if (a === b) return t.zero(width);
      if (b.op === "sub" && b.args[0] === a) return b.args[1];
      const added = b.op === "add" && beside(b, a);
      return added ? t.neg(added) : a.op === "add" && beside(a, b);
    },
    fires: ["(sub x x)", "(sub (add x y) x)", "(sub x (add y x))", "(sub x (sub x y))"],
    declines: ["(sub (add x y) z)", "(sub x (sub y x))"],
  },
  {
    name: "addition-cancels",
    on: ["add"],
    to: eitherOrder(
      (t, _, a, b) =>
        a.op === "sub" &&
        (a.args[1] === b
          ? a.args[0]
          : isConstant(a.args[0]) && (isConstant(b) || isZero(a.args[0])) && t.sub(t.add(a.args[0], b), a.args[1])),
    ),
    fires: ["(add (sub x y) y)", "(add y (sub 0 x))", "(add (sub 3 x) 2)"],
    declines: ["(add (sub x y) x)", "(add (sub 3 x) y)"],
  },
  {
    name: "subtract-negation",
    on: ["sub"],
    to: (t, _, a, b) => isNegation(b) && t.add(a, b.args[1]),
    fires: ["(sub x (sub 0 y))"],
    declines: ["(sub x (sub 1 y))"],
  },
  {
    name: "offset-leaves-difference",
    on: ["sub"],
    to(t, _, a, b) {
      if (hasConstant(a, "add")) return t.add(t.sub(a.args[0], b), a.args[1]);
      return hasConstant(b, "add") && t.sub(t.sub(a, b.args[0]), b.args[1]);
    },
    fires: ["(sub (add x 1) y)", "(sub x (add y 2))"],
    declines: ["(sub (add x z) y)"],
  },
  {
    name: "multiply-by-power-of-two",
    on: ["mul"],
    to: (t, { width }, a, b) =>
      isPowerOfTwo(b) ? t.shl(a, t.constant(BigInt(log2(b)), width)) : isOnes(b) && t.neg(a),
    fires: ["(mul x 1)", "(mul x 4)", "(mul x -1)"],
    declines: ["(mul x 6)"],
  },
  {
    name: "shift-of-fixed-point",
    on: ["shl", "lshr", "ashr"],
    to: (_, { op }, a) => (isZero(a) || (op === "ashr" && isOnes(a))) && a,
    fires: ["(shl 0 x)", "(lshr 0 x)", "(ashr 0 x)", "(ashr -1 x)"],
    declines: ["(lshr -1 x)"],
  },
  {
    name: "divide-by-power-of-two",
    on: ["udiv", "urem"],
    to(t, { op, width }, a, b) {
      if (!isPowerOfTwo(b)) return undefined;
      return op === "udiv" ? t.lshr(a, t.constant(BigInt(log2(b)), width)) : t.and(a, t.constant(b.value - 1n, width));
    },
    fires: ["(udiv x 1)", "(udiv x 4)", "(urem x 1)", "(urem x 4)"],
    declines: ["(udiv x 0)", "(udiv x 6)"],
  },
  {
    name: "divide-by-more-than-half",
    on: ["udiv", "urem"],
    to(t, { op, width }, a, b) {
      if (!isConstant(b) || b.value < topBit(width)) return undefined;
      return op === "udiv" ? t.resize(t.ule(b, a), width) : t.ite(t.ult(a, b), a, t.sub(a, b));
    },
    fires: ["(udiv x -1)", "(urem x -3)"],
    declines: ["(udiv x max)"],
  },
  {
    name: "equal-to-negation",
    on: ["eq"],
    to: eitherOrder((t, _, a, b) => isNegation(a) && !isConstant(b) && t.isZero(t.add(a.args[1], b))),
    fires: ["(eq (sub 0 x) y)"],
    declines: ["(eq (sub 1 x) y)"],
  },
  {
    name: "signed-divide-by-one",
    on: ["sdiv", "srem"],
    to: (t, { op, width }, a, b) =>
      (isOne(b) || isOnes(b)) && (op === "srem" ? t.zero(width) : isOnes(b) ? t.neg(a) : a),
    fires: ["(sdiv x 1)", "(sdiv x -1)", "(srem x 1)", "(srem x -1)"],
    declines: ["(sdiv x 2)"],
  },
  {
    name: "signed-divide-by-negative",
    on: ["sdiv", "srem"],
    to(t, { op, width }, a, b) {
      if (!isConstant(b) || b.value < topBit(width)) return undefined;
      if (b.value > topBit(width)) return op === "sdiv" ? t.neg(t.sdiv(a, t.neg(b))) : t.srem(a, t.neg(b));
      return op === "sdiv" ? t.resize(t.eq(a, b), width) : t.ite(t.eq(a, b), t.zero(width), a);
    },
    fires: ["(sdiv x -3)", "(srem x -3)", "(sdiv x min)", "(srem x min)"],
    declines: ["(sdiv x 3)"],
  },
  {
    name: "signed-divide-by-power-of-two",
    on: ["sdiv", "srem"],
    to(t, { op, width }, a, b) {
      if (!isPowerOfTwo(b) || b.value === topBit(width)) return undefined;
      const low = t.urem(a, b);
      const roundsUp = t.and(t.isNegative(a), t.not(t.isZero(low)));
      if (op === "srem") return t.ite(roundsUp, t.sub(low, b), low);
      const floor = t.ashr(a, t.constant(BigInt(log2(b)), width));
      return t.ite(roundsUp, t.add(floor, t.one(width)), floor);
    },
    fires: ["(sdiv x 4)", "(srem x 2)"],
    declines: ["(sdiv x 6)", "(sdiv x min)"],
  },
  {
    name: "divide-trivially",
    on: ["udiv", "urem", "sdiv", "srem"],
    to(t, { op, width }, a, b) {
      if (op === "urem" || op === "srem") return isZero(b) ? a : (a === b || isZero(a)) && t.zero(width);
      if (isZero(b)) return op === "udiv" ? t.ones(width) : t.ite(t.isNegative(a), t.one(width), t.ones(width));
      return (a === b || isZero(a)) && t.ite(t.isZero(b), t.ones(width), a === b ? t.one(width) : a);
    },
    fires: ["udiv", "urem", "sdiv", "srem"].flatMap((op) => [`(${op} x x)`, `(${op} 0 x)`, `(${op} x 0)`]),
    declines: ["(udiv 1 x)", "(srem x y)"],
  },
  {
    name: "unsigned-overflow-with-constant",
    on: ["uaddo", "umulo"],
    to: (t, { op }, a, b) =>
      isConstant(b) &&
      b.value !== 0n &&
      t.ult(op === "uaddo" ? t.not(b) : t.constant(allOnes(a.width) / b.value, a.width), a),
    fires: ["(uaddo x 3)", "(umulo x 3)"],
    declines: ["(uaddo x y)"],
  },
  {
    name: "signed-overflow-with-constant",
    on: ["saddo", "ssubo", "smulo"],
    to(t, { op }, a, b) {
      if (!isConstant(b) || b.value === 0n) return undefined;
      const [least, most, c] = [-topBit(a.width), topBit(a.width) - 1n, signedValue(b)];
      const added = op === "saddo" ? c : -c;
      const [low, high] =
        op !== "smulo" ? [least - added, most - added] : c > 0n ? [least / c, most / c] : [most / c, least / c];
      const below = low > least ? t.slt(a, t.constant(low, a.width)) : t.false;
      return t.or(below, high < most ? t.slt(t.constant(high, a.width), a) : t.false);
    },
    fires: [
      "(saddo x 3)",
      "(saddo x -3)",
      "(ssubo x 3)",
      "(ssubo x min)",
      "(smulo x 3)",
      "(smulo x -1)",
      "(smulo x -3)",
    ],
    declines: ["(ssubo 3 x)"],
  },
];
