import type { Term } from "../term";
import type { Terms } from "../terms";
import { isOne, isOnes, isPowerOfTwo, isZero, log2, type Rewrite } from "./rewrite";

const isShiftedBit = (term: Term): boolean => (term.op === "shl" || term.op === "lshr") && isPowerOfTwo(term.args[0]);
const isShiftedOne = (term: Term): boolean => term.op === "shl" && isOne(term.args[0]);

/** Whether a single bit is still there after its shift. */
function survives(t: Terms, { op, width, args }: Term): Term {
  const room = op === "shl" ? width - 1 - log2(args[0]) : log2(args[0]);
  return t.ule(args[1], t.constant(BigInt(room), width));
}

export const shiftRewrites: readonly Rewrite[] = [
  {
    name: "shifted-bit-is-zero",
    on: ["eq"],
    to: (t, _, a, b) => isZero(b) && isShiftedBit(a) && t.not(survives(t, a)),
    fires: ["(eq (shl 2 x) 0)", "(eq (lshr 4 x) 0)"],
    declines: ["(eq (shl 3 x) 0)", "(eq (shl 2 x) 2)", "(eq (ashr min x) 0)"],
  },
  {
    name: "count-around-shifted-bit",
    on: ["ctlz", "cttz", "ctpop"],
    to(t, { op, width }, a) {
      if (!isShiftedBit(a)) return undefined;
      if (op === "ctpop") return t.resize(survives(t, a), width);
      const start = t.constant(BigInt(log2(a.args[0])), width);
      const place = a.op === "shl" ? t.add(start, a.args[1]) : t.sub(start, a.args[1]);
      const count = op === "cttz" ? place : t.sub(t.constant(BigInt(width - 1), width), place);
      return t.ite(survives(t, a), count, t.constant(BigInt(width), width));
    },
    fires: ["(ctlz (shl 2 x))", "(cttz (shl 1 x))", "(cttz (lshr 4 x))", "(ctpop (shl 1 x))"],
    declines: ["(ctlz (shl 3 x))"],
  },
  {
    name: "shifted-bit-moves-back",
    on: ["shl", "lshr"],
    to: (t, { op, width }, a, b) =>
      isShiftedBit(a) && a.op !== op && a.args[1] === b && t.ite(survives(t, a), a.args[0], t.zero(width)),
    fires: ["(lshr (shl 1 x) x)", "(shl (lshr min x) x)"],
    declines: ["(lshr (shl 1 x) y)", "(shl (shl 1 x) x)", "(lshr (shl 3 x) x)"],
  },
  {
    name: "zero-count-below-is-mask-test",
    on: ["ult"],
    to(t, _, count, limit) {
      if ((count.op !== "ctlz" && count.op !== "cttz") || limit.args.length > 0) return undefined;
      const { width } = count;
      const beyond = count.op === "ctlz" ? t.lshr(t.ones(width), limit) : t.shl(t.ones(width), limit);
      return t.or(t.ult(t.constant(BigInt(width), width), limit), t.not(t.isZero(t.and(count.args[0], t.not(beyond)))));
    },
    fires: ["(ult (ctlz x) y)", "(ult (cttz x) 3)"],
    declines: ["(ult (ctpop x) y)", "(ult (ctlz x) (ctlz y))"],
  },
  {
    name: "mask-from-shifted-one",
    on: ["add", "sub"],
    to(t, { op, width }, a, b) {
      if (op === "add") return isOnes(b) && isShiftedOne(a) && t.not(t.shl(b, a.args[1]));
      return isZero(a) && isShiftedOne(b) && t.shl(t.ones(width), b.args[1]);
    },
    fires: ["(add (shl 1 x) -1)", "(sub 0 (shl 1 x))"],
    declines: ["(add (shl 2 x) -1)", "(sub 1 (shl 1 x))"],
  },
];
