import { bitLength } from "../bits";
import type { Term } from "../term";
import type { Terms } from "../terms";
import { isConstant, isExtension, isZero, type Rewrite } from "./rewrite";

/** Whether an extract of the term goes away, or at least gets no larger. */
const slicesWell = (term: Term): boolean => isConstant(term) || isExtension(term) || term.op === "concat";

/** The one term that two neighbouring pieces make, if there is one. */
function fuse(t: Terms, high: Term, low: Term): Term | undefined {
  if (isConstant(high) && isConstant(low)) return t.concat(high, low);
  const adjacent =
    high.op === "extract" &&
    low.op === "extract" &&
    high.args[0] === low.args[0] &&
    high.param === low.param + low.width;
  return adjacent ? t.extract(low.args[0], low.param, high.width + low.width) : undefined;
}

export const sliceRewrites: readonly Rewrite[] = [
  {
    name: "extract-of-extract",
    on: ["extract"],
    to: (t, { param, width }, a) => a.op === "extract" && t.extract(a.args[0], a.param + param, width),
    fires: ["(extract 1 2 (extract 1 3 x))"],
    declines: ["(extract 1 2 x)"],
  },
  {
    name: "extract-of-concat",
    on: ["extract"],
    to(t, { param, width }, a) {
      if (a.op !== "concat") return undefined;
      const [high, low] = a.args;
      if (param + width <= low.width) return t.extract(low, param, width);
      if (param >= low.width) return t.extract(high, param - low.width, width);
      return t.concat(t.extract(high, 0, param + width - low.width), t.extract(low, param, low.width - param));
    },
    fires: ["(extract 1 2 (concat x y))", "(extract 8 2 (concat x y))", "(extract 6 4 (concat x y))"],
    declines: ["(extract 1 2 (add x y))"],
  },
  {
    name: "extract-of-extension",
    on: ["extract"],
    to(t, { param, width }, a) {
      if (!isExtension(a)) return undefined;
      const [inner] = a.args;
      if (a.op === "zext" && param >= inner.width) return t.zero(width);
      const low = Math.min(param, inner.width - 1);
      return t.resize(t.extract(inner, low, Math.min(width, inner.width - low)), width, a.op === "sext");
    },
    fires: [
      "(extract 1 2 (zext 4 x))",
      "(extract 6 4 (zext 4 x))",
      "(extract 8 2 (zext 4 x))",
      "(extract 6 4 (sext 4 x))",
      "(extract 9 2 (sext 4 x))",
    ],
    declines: ["(extract 1 2 x)"],
  },
  {
    name: "extract-of-ite",
    on: ["extract"],
    to: (t, { param, width }, { op, args }) =>
      op === "ite" &&
      slicesWell(args[1]) &&
      slicesWell(args[2]) &&
      t.ite(args[0], t.extract(args[1], param, width), t.extract(args[2], param, width)),
    fires: ["(extract 1 2 (ite p (concat x y) 5))"],
    declines: ["(extract 1 2 (ite p x y))"],
  },
  {
    name: "extract-of-joined-pieces",
    on: ["extract"],
    to(t, { param, width }, { op, args }) {
      if (op !== "and" && op !== "or" && op !== "xor") return undefined;
      return (
        args.every(slicesWell) &&
        t.make(
          op,
          width,
          args.map((arg) => t.extract(arg, param, width)),
        )
      );
    },
    fires: [
      "(extract 0 2 (or (concat x y) (zext 8 z)))",
      "(extract 0 2 (and (zext 2 x) 6))",
      "(extract 1 2 (xor (sext 2 x) (zext 2 y)))",
    ],
    declines: ["(extract 0 2 (or x y))", "(extract 1 2 (add (zext 2 x) 6))"],
  },
  {
    name: "extension-of-extension",
    on: ["zext", "sext"],
    to: (t, { op, width }, a) => (a.op === "zext" || a.op === op) && t.resize(a.args[0], width, a.op === "sext"),
    fires: ["(zext 1 (zext 2 x))", "(sext 1 (sext 2 x))", "(sext 1 (zext 2 x))"],
    declines: ["(zext 1 (sext 2 x))"],
  },
  {
    name: "concat-with-zero-top",
    on: ["concat"],
    to(t, { width }, high, low) {
      if (isZero(high)) return t.resize(low, width);
      return isExtension(high) && t.resize(t.concat(high.args[0], low), width, high.op === "sext");
    },
    fires: ["(concat 0 x)", "(concat (zext 2 x) y)", "(concat (sext 2 x) y)"],
    declines: ["(concat x 0)", "(concat 1 x)"],
  },
  {
    name: "concat-of-neighbours",
    on: ["concat"],
    to(t, _, high, low) {
      const both = fuse(t, high, low);
      if (both) return both;
      const upper = low.op === "concat" && fuse(t, high, low.args[0]);
      if (upper) return t.concat(upper, low.args[1]);
      const lower = high.op === "concat" && fuse(t, high.args[1], low);
      return lower && t.concat(high.args[0], lower);
    },
    fires: [
      "(concat (extract 2 1 x) (extract 0 2 x))",
      "(concat (extract 2 1 x) (concat (extract 1 1 x) y))",
      "(concat (concat y (extract 2 1 x)) (extract 1 1 x))",
      "(concat (concat x 1) 2)",
    ],
    declines: [
      "(concat (extract 0 2 x) (extract 2 1 x))",
      "(concat (extract 2 1 x) (extract 0 2 y))",
      "(concat (extract 2 1 x) (extract 0 1 x))",
    ],
  },
  {
    name: "concat-of-sign-copies",
    on: ["concat"],
    to(t, { width }, high, low) {
      const sign = high.op === "ite" ? high.args[0] : high;
      if (sign.width !== 1 || sign.op !== "extract") return undefined;
      const isTopOfLow = sign === t.extract(low, low.width - 1, 1);
      return isTopOfLow && high === t.resize(sign, high.width, true) && t.resize(low, width, true);
    },
    fires: ["(concat (extract 7 1 x) x)", "(concat (ite (extract 7 1 x) -1 0) x)"],
    declines: ["(concat (extract 6 1 x) x)", "(concat (ite (extract 7 1 x) 1 0) x)"],
  },
  {
    name: "shift-by-constant",
    on: ["shl", "lshr", "ashr"],
    to(t, { op, width }, a, b) {
      if (!isConstant(b)) return undefined;
      if (b.value >= width && op !== "ashr") return t.zero(width);
      const amount = b.value >= width ? width - 1 : Number(b.value);
      if (amount === 0) return a;
      if (op === "shl") return t.concat(t.extract(a, 0, width - amount), t.zero(amount));
      return t.resize(t.extract(a, amount, width - amount), width, op === "ashr");
    },
    fires: ["(shl x 0)", "(shl x 2)", "(shl x 8)", "(lshr x 2)", "(lshr x 9)", "(ashr x 2)", "(ashr x 9)"],
    declines: ["(shl 2 x)"],
  },
  {
    name: "low-mask",
    on: ["and"],
    to: (t, { width }, a, b) =>
      isConstant(b) &&
      b.value !== 0n &&
      (b.value & (b.value + 1n)) === 0n &&
      t.resize(t.extract(a, 0, bitLength(b.value)), width),
    fires: ["(and x 3)"],
    declines: ["(and x 6)"],
  },
  {
    name: "bitwise-of-extensions",
    on: ["and", "or", "xor"],
    to(t, { op, width }, a, b) {
      if (!isExtension(a) || a.op !== b.op || a.args[0].width !== b.args[0].width) return undefined;
      return t.resize(t.make(op as "and", a.args[0].width, [a.args[0], b.args[0]]), width, a.op === "sext");
    },
    fires: ["(and (zext 2 x) (zext 2 y))", "(xor (sext 2 x) (sext 2 y))", "(or (sext 2 x) (sext 2 y))"],
    declines: ["(and (zext 2 x) (sext 2 y))"],
  },
  {
    name: "double-reverse",
    on: ["reverse", "ctpop"],
    to: (t, { op }, a) => a.op === "reverse" && (op === "reverse" ? a.args[0] : t.ctpop(a.args[0])),
    fires: ["(reverse (reverse x))", "(ctpop (reverse x))"],
    declines: ["(reverse (not x))"],
  },
];
