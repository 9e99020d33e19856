import type { Term } from "../term";
import { areComplements, beside, eitherOrder, hasConstant, isConstant, isOnes, isZero, type Rewrite } from "./rewrite";

const dualOf = (term: Term): "and" | "or" => (term.op === "and" ? "or" : "and");

export const bitwiseRewrites: readonly Rewrite[] = [
  {
    name: "double-not",
    on: ["not"],
    to: (_, __, a) => a.op === "not" && a.args[0],
    fires: ["(not (not x))"],
    declines: ["(not x)"],
  },
  {
    name: "bitwise-identity-or-absorber",
    on: ["and", "or"],
    to: (_, { op }, a, b) => (isZero(b) ? (op === "and" ? b : a) : isOnes(b) && (op === "and" ? a : b)),
    fires: ["(and x 0)", "(and x -1)", "(or x 0)", "(or x -1)"],
    declines: ["(and x 1)"],
  },
  {
    name: "bitwise-same-or-complement",
    on: ["and", "or", "xor"],
    to(t, { op, width }, a, b) {
      if (a === b) return op === "xor" ? t.zero(width) : a;
      return areComplements(a, b) && (op === "and" ? t.zero(width) : t.ones(width));
    },
    fires: ["(and x x)", "(or x x)", "(xor x x)", "(and x (not x))", "(or (not x) x)", "(xor x (not x))"],
    declines: ["(and x (not y))"],
  },
  {
    name: "xor-zero-or-ones",
    on: ["xor"],
    to: (t, _, a, b) => (isZero(b) ? a : isOnes(b) && t.not(a)),
    fires: ["(xor x 0)", "(xor x -1)"],
    declines: ["(xor x 1)"],
  },
  {
    name: "xor-of-not",
    on: ["xor"],
    to: eitherOrder(
      (t, _, a, b) => a.op === "not" && (isConstant(b) ? t.xor(a.args[0], t.not(b)) : t.not(t.xor(a.args[0], b))),
    ),
    fires: ["(xor (not x) y)", "(xor x (not y))", "(xor (not x) 5)"],
    declines: ["(xor x y)"],
  },
  {
    name: "gather-constants",
    on: ["and", "or", "xor", "add", "mul"],
    to: (t, term, a, b) =>
      isConstant(b) &&
      a.op === term.op &&
      isConstant(a.args[1]) &&
      t.rebuild(term, [a.args[0], t.rebuild(term, [a.args[1], b])]),
    fires: ["(and (and x 6) 3)", "(or (or x 6) 3)", "(xor (xor x 6) 3)", "(add (add x 6) 3)", "(mul (mul x 6) 3)"],
    declines: ["(and (or x 6) 3)", "(add (add x y) 3)"],
  },
  {
    name: "mask-hides-constant",
    on: ["and"],
    to(t, _, a, b) {
      if (!isConstant(b) || !(hasConstant(a, "or") || hasConstant(a, "xor"))) return undefined;
      const shared = a.args[1].value & b.value;
      return shared === 0n ? t.and(a.args[0], b) : a.op === "or" && shared === b.value && b;
    },
    fires: ["(and (or x 4) 3)", "(and (xor x 4) 3)", "(and (or x 7) 3)"],
    declines: ["(and (or x 6) 3)", "(and (xor x 7) 3)"],
  },
  {
    name: "repeated-operand",
    on: ["and", "or", "xor"],
    to: eitherOrder((_, { op }, a, b) => {
      const other = a.op === op && beside(a, b);
      return other && (op === "xor" ? other : a);
    }),
    fires: ["(and (and x y) x)", "(or y (or x y))", "(xor (xor x y) x)"],
    declines: ["(and (and x y) z)", "(xor (or x y) x)"],
  },
  {
    name: "absorption",
    on: ["and", "or"],
    to: eitherOrder((t, term, a, b) => {
      if (a.op !== "and" && a.op !== "or") return undefined;
      const [x, y] = a.args;
      const rest = areComplements(x, b) ? y : areComplements(y, b) && x;
      if (a.op === term.op) return rest && (term.op === "and" ? t.zero(term.width) : t.ones(term.width));
      return x === b || y === b ? b : rest && t.rebuild(term, [rest, b]);
    }),
    fires: [
      "(and (or x y) x)",
      "(or x (and y x))",
      "(and (or (not x) y) x)",
      "(or (and y x) (not x))",
      "(and (and x y) (not x))",
      "(or (or x y) (not y))",
    ],
    declines: ["(and (or x y) z)"],
  },
  {
    name: "absorption-under-not",
    on: ["and", "or"],
    to: eitherOrder((t, term, a, b) => {
      if (a.op !== "not") return undefined;
      const inner = a.args[0];
      const other = (inner.op === "and" || inner.op === "or") && beside(inner, b);
      if (!other) return undefined;
      if (inner.op !== dualOf(term)) return t.rebuild(term, [t.not(other), b]);
      return term.op === "and" ? t.zero(term.width) : t.ones(term.width);
    }),
    fires: ["(and (not (or x y)) x)", "(or y (not (and x y)))", "(and (not (and x y)) x)", "(or (not (or x y)) x)"],
    declines: ["(and (not (or x y)) z)", "(and (not (xor x y)) x)"],
  },
  {
    name: "one-bit-operation",
    on: ["add", "sub", "mul", "eq", "ult", "slt"],
    to(t, { op }, a, b) {
      if (a.width !== 1) return undefined;
      if (op === "add" || op === "sub") return t.xor(a, b);
      if (op === "eq") return t.not(t.xor(a, b));
      return t.and(op === "ult" ? t.not(a) : a, op === "slt" ? t.not(b) : b);
    },
    fires: ["(add p q)", "(sub p q)", "(mul p q)", "(eq p q)", "(ult p q)", "(slt p q)"],
    declines: ["(add x y)"],
  },
];
