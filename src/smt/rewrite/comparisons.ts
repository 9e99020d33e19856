import { allOnes, topBit } from "../bits";
import type { Op, Term } from "../term";
import { constantOf } from "./polynomial";
import {
  beside,
  eitherOrder,
  hasConstant,
  isConstant,
  isExtension,
  isOne,
  isOnes,
  isPowerOfTwo,
  log2,
  isZero,
  type Rewrite,
} from "./rewrite";
import { Sums } from "./sums";

const isSum = ({ op }: Term): boolean => op === "add" || op === "sub" || op === "mul" || op === "shl";
const bitwise = new Set<Op>(["and", "or", "xor", "not"]);
const columns = [0xaaaaaaaa, 0xcccccccc, 0xf0f0f0f0, 0xff00ff00, 0xffff0000];

/** Whether two terms are the same bitwise function of at most five others. */
function sameTruthTable(a: Term, b: Term): boolean {
  const inputs: Term[] = [];
  let fuel = 64;
  const table = (term: Term): number => {
    if (isZero(term) || isOnes(term)) return isZero(term) ? 0 : -1;
    if (fuel-- <= 0 || !bitwise.has(term.op)) {
      if (!inputs.includes(term)) inputs.push(term);
      return columns[inputs.indexOf(term)] | 0;
    }
    const x = table(term.args[0]);
    if (term.op === "not") return ~x;
    const y = table(term.args[1]);
    return term.op === "and" ? x & y : term.op === "or" ? x | y : x ^ y;
  };
  return table(a) === table(b) && inputs.length <= columns.length;
}

export const comparisonRewrites: readonly Rewrite[] = [
  {
    name: "compare-with-itself",
    on: ["eq", "ult", "slt"],
    to: (t, { op }, a, b) => a === b && t.boolean(op === "eq"),
    fires: ["(eq x x)", "(ult x x)", "(slt x x)"],
    declines: ["(eq x y)"],
  },
  {
    name: "constant-goes-right",
    on: ["ult", "slt"],
    to(t, term, a, b) {
      if (!isConstant(a)) return undefined;
      const most = term.op === "ult" ? allOnes(a.width) : topBit(a.width) - 1n;
      return a.value === most ? t.false : t.not(t.rebuild(term, [b, t.constant(a.value + 1n, a.width)]));
    },
    fires: ["(ult 3 x)", "(ult -1 x)", "(slt -1 x)", "(slt max x)"],
    declines: ["(ult x 3)"],
  },
  {
    name: "below-an-end-of-the-range",
    on: ["ult", "slt"],
    to(t, { op }, a, b) {
      if (!isConstant(b)) return undefined;
      const rank = op === "ult" ? b.value : b.value ^ topBit(b.width);
      if (rank === 0n) return t.false;
      return rank === 1n ? t.eq(a, t.constant(b.value - 1n, b.width)) : rank === allOnes(b.width) && t.ne(a, b);
    },
    fires: ["(ult x 0)", "(ult x 1)", "(ult x -1)", "(slt x min)", "(slt x -127)", "(slt x max)"],
    declines: ["(ult x 2)", "(slt x 1)"],
  },
  {
    name: "sign-test",
    on: ["ult", "slt"],
    to(t, { op }, a, b) {
      if (op === "slt") return isZero(b) && t.extract(a, a.width - 1, 1);
      return isConstant(b) && b.value === topBit(b.width) && t.not(t.isNegative(a));
    },
    fires: ["(slt x 0)", "(ult x min)"],
    declines: ["(slt x 1)", "(ult x max)"],
  },
  {
    name: "compare-extensions",
    on: ["eq", "ult", "slt"],
    to(t, { op }, a, b) {
      if (!isExtension(a)) return undefined;
      const [inner] = a.args;
      const narrowOp = op === "slt" && a.op === "zext" ? "ult" : (op as "eq");
      if (b.op === a.op) {
        const width = Math.max(inner.width, b.args[0].width);
        return t.make(
          narrowOp,
          1,
          [inner, b.args[0]].map((each) => t.resize(each, width, a.op === "sext")),
        );
      }
      if (!isConstant(b)) return undefined;
      const narrow = t.extract(b, 0, inner.width);
      if (t.resize(narrow, b.width, a.op === "sext") === b) return t.make(narrowOp, 1, [inner, narrow]);
      if (op === "eq") return t.false;
      if (op === "slt") return t.not(t.isNegative(b));
      return a.op === "zext" ? t.true : t.not(t.isNegative(inner));
    },
    fires: ["eq", "ult", "slt"].flatMap((op) =>
      ["zext", "sext"].flatMap((ext) => [
        `(${op} (${ext} 2 x) (${ext} 2 y))`,
        `(${op} (${ext} 2 x) 5)`,
        `(${op} (${ext} 2 x) 300)`,
      ]),
    ),
    declines: ["(eq (zext 2 x) (sext 2 y))"],
  },
  {
    name: "undo-operation-on-constant",
    on: ["eq"],
    to(t, _, a, b) {
      if (!isConstant(b)) return undefined;
      if (a.op === "not") return t.eq(a.args[0], t.not(b));
      if (hasConstant(a, "xor")) return t.eq(a.args[0], t.xor(b, a.args[1]));
      if (hasConstant(a, "add")) return t.eq(a.args[0], t.sub(b, a.args[1]));
      if (a.op === "sub" && isConstant(a.args[0])) return t.eq(a.args[1], t.sub(a.args[0], b));
      return isZero(b) && (a.op === "sub" || a.op === "xor") && t.eq(a.args[0], a.args[1]);
    },
    fires: [
      "(eq (not x) 3)",
      "(eq (xor x 5) 3)",
      "(eq (add x 5) 3)",
      "(eq (sub 5 x) 3)",
      "(eq (sub x y) 0)",
      "(eq (xor x y) 0)",
    ],
    declines: ["(eq (sub x y) 1)", "(eq (and x 5) 1)"],
  },
  {
    name: "bit-test",
    on: ["eq"],
    to(t, _, a, b) {
      if (a.op !== "and" || !isPowerOfTwo(a.args[1]) || !isConstant(b)) return undefined;
      const bit = t.extract(a.args[0], log2(a.args[1]), 1);
      return b === a.args[1] ? bit : isZero(b) ? t.not(bit) : t.false;
    },
    fires: ["(eq (and x 4) 0)", "(eq (and x min) min)", "(eq (and x 4) 2)"],
    declines: ["(eq (and x 6) 0)", "(eq (and x 4) y)"],
  },
  {
    name: "equal-pieces",
    on: ["eq"],
    to(t, _, a, b) {
      if (a.op !== "concat" || !(isConstant(b) || (b.op === "concat" && b.args[1].width === a.args[1].width)))
        return undefined;
      const [high, low] = a.args;
      return t.and(t.eq(high, t.extract(b, low.width, high.width)), t.eq(low, t.extract(b, 0, low.width)));
    },
    fires: ["(eq (concat x y) 5)", "(eq (concat x y) (concat z y))"],
    declines: ["(eq (concat x p) (concat q y))"],
  },
  {
    name: "equal-after-same-bijection",
    on: ["eq"],
    to: eitherOrder((t, _, a, b) => {
      if (a.op === "not" && b.op === "not") return t.eq(a.args[0], b.args[0]);
      if (a.op !== "add" && a.op !== "xor") return undefined;
      const added = beside(a, b);
      if (added) return t.isZero(added);
      if (b.op !== a.op) return undefined;
      const [x, y] = a.args;
      const [besideX, besideY] = [beside(b, x), beside(b, y)];
      return besideX ? t.eq(y, besideX) : besideY && t.eq(x, besideY);
    }),
    fires: ["(eq (not x) (not y))", "(eq (add x y) x)", "(eq (add x 1) (add x 2))", "(eq (xor x y) (xor z y))"],
    declines: ["(eq (add x y) (xor x z))", "(eq (or x y) (or x z))"],
  },
  {
    name: "equal-polynomials",
    on: ["eq"],
    to(t, _, a, b) {
      if (isConstant(b) || !(isSum(a) || isSum(b))) return undefined;
      const difference = constantOf(new Sums(t, a.width, 48).difference(a, b));
      return difference !== undefined && t.boolean(difference === 0n);
    },
    fires: [
      "(eq (mul (add x y) z) (add (mul z x) (mul y z)))",
      "(eq (add (add x 1) y) (add (add y 2) x))",
      "(eq (add (not x) 1) (sub 0 x))",
      "(eq (mul (shl x y) z) (shl (mul x z) y))",
      "(eq (add x x) (concat (extract 0 7 x) false))",
    ],
    declines: ["(eq (mul (add x y) z) (add (mul z x) y))", "(eq (add (zext 1 x) (zext 1 y)) (zext 1 (add x y)))"],
  },
  {
    name: "equal-truth-tables",
    on: ["eq"],
    to: (t, _, a, b) => (bitwise.has(a.op) || bitwise.has(b.op)) && sameTruthTable(a, b) && t.true,
    fires: ["(eq (and (and x y) z) (and x (and z y)))", "(eq (xor x y) (and (or x y) (not (and x y))))"],
    declines: ["(eq (and (or x y) z) (or x (and z y)))"],
  },
  {
    name: "bit-count-at-an-end",
    on: ["eq"],
    to(t, _, a, b) {
      if (a.op !== "ctpop" || !(isZero(b) || isOne(b))) return undefined;
      const [x] = a.args;
      return isZero(b) ? t.isZero(x) : t.and(t.not(t.isZero(x)), t.isZero(t.and(x, t.add(x, t.ones(x.width)))));
    },
    fires: ["(eq (ctpop x) 0)", "(eq (ctpop x) 1)"],
    declines: ["(eq (ctpop x) 2)"],
  },
];
