import type { BitOp, Term } from "../term";
import { areComplements, isConstant, isExtension, type Rewrite } from "./rewrite";

const hasConstantArms = (term: Term): boolean =>
  term.op === "ite" && isConstant(term.args[1]) && isConstant(term.args[2]);
const isExtendedBit = (term: Term): boolean => isExtension(term) && term.args[0].width === 1;

export const choiceRewrites: readonly Rewrite[] = [
  {
    name: "ite-decided",
    on: ["ite"],
    to: (t, _, condition, a, b) => (condition === t.true || a === b ? a : condition === t.false && b),
    fires: ["(ite true x y)", "(ite false x y)", "(ite p x x)"],
    declines: ["(ite p x y)"],
  },
  {
    name: "ite-of-not",
    on: ["ite"],
    to: (t, _, condition, a, b) => condition.op === "not" && t.ite(condition.args[0], b, a),
    fires: ["(ite (not p) x y)"],
    declines: ["(ite p (not x) y)"],
  },
  {
    name: "ite-of-bits",
    on: ["ite"],
    to(t, { width }, condition, a, b) {
      if (width !== 1) return undefined;
      if (a === t.true || a === condition) return t.or(condition, b);
      if (b === t.false || b === condition) return t.and(condition, a);
      if (a === t.false || areComplements(a, condition)) return t.and(t.not(condition), b);
      if (b === t.true || areComplements(b, condition)) return t.implies(condition, a);
      return areComplements(a, b) && t.xor(condition, b);
    },
    fires: [
      "(ite p true q)",
      "(ite p false q)",
      "(ite p q true)",
      "(ite p q false)",
      "(ite p p q)",
      "(ite p q p)",
      "(ite p (not p) q)",
      "(ite p q (not p))",
      "(ite p q (not q))",
    ],
    declines: ["(ite p q r)", "(ite p x 0)"],
  },
  {
    name: "ite-nested-on-same-condition",
    on: ["ite"],
    to(t, _, condition, a, b) {
      if (a.op === "ite" && a.args[0] === condition) return t.ite(condition, a.args[1], b);
      return b.op === "ite" && b.args[0] === condition && t.ite(condition, a, b.args[2]);
    },
    fires: ["(ite p (ite p x y) z)", "(ite p x (ite p y z))"],
    declines: ["(ite p (ite q x y) z)"],
  },
  {
    name: "ite-of-equal-arms",
    on: ["ite"],
    to: (_, __, { op, args }, a, b) =>
      op === "eq" && ((args[0] === a && args[1] === b) || (args[0] === b && args[1] === a)) && b,
    fires: ["(ite (eq x y) x y)", "(ite (eq x 3) 3 x)"],
    declines: ["(ite (eq x y) x z)", "(ite (ult x y) x y)"],
  },
  {
    name: "extended-bit-is-ite",
    on: ["zext", "sext"],
    to: (t, term, a) =>
      isExtendedBit(term) && t.ite(a, term.op === "zext" ? t.one(term.width) : t.ones(term.width), t.zero(term.width)),
    fires: ["(zext 3 p)", "(sext 3 p)"],
    declines: ["(zext 3 x)"],
  },
  {
    name: "fold-into-constant-arms",
    on: "not and or xor add sub mul udiv urem sdiv srem shl lshr ashr eq ult slt concat extract zext sext uaddo saddo ssubo umulo smulo ctpop ctlz cttz reverse".split(
      " ",
    ) as BitOp[],
    to(t, term, a, b) {
      const choice = hasConstantArms(a) ? a : hasConstantArms(b) && b;
      if (!choice) return undefined;
      const condition = choice.args[0];
      if (!term.args.every((arg) => isConstant(arg) || (hasConstantArms(arg) && arg.args[0] === condition)))
        return undefined;
      const arm = (side: number): Term =>
        t.rebuild(
          term,
          term.args.map((arg) => (isConstant(arg) ? arg : arg.args[side])),
        );
      return t.ite(condition, arm(1), arm(2));
    },
    fires: ["(eq (ite p 1 2) 2)", "(sub 5 (ite p 1 2))", "(mul (ite p 1 2) (ite p 3 5))", "(sext 2 (ite p -1 2))"],
    declines: ["(add (ite p 1 2) x)", "(add (ite p 1 2) (ite q 3 5))", "(add (ite p 1 x) 2)"],
  },
  {
    name: "hard-operation-on-constant-arms",
    on: ["mul", "udiv", "urem", "sdiv", "srem", "shl", "lshr", "ashr", "umulo", "smulo"],
    to(t, term, a, b) {
      if (hasConstantArms(b)) return t.ite(b.args[0], t.rebuild(term, [a, b.args[1]]), t.rebuild(term, [a, b.args[2]]));
      return (
        term.op.includes("mul") &&
        hasConstantArms(a) &&
        t.ite(a.args[0], t.rebuild(term, [a.args[1], b]), t.rebuild(term, [a.args[2], b]))
      );
    },
    fires: ["(udiv x (ite p 4 2))", "(mul (ite p 1 -1) x)", "(shl x (ite p 1 2))"],
    declines: ["(udiv (ite p 4 2) x)", "(mul x (ite p y 2))"],
  },
  {
    name: "compare-ite-with-its-arm",
    on: ["eq"],
    to(t, _, a, b) {
      const [choice, other] = a.op === "ite" ? [a, b] : [b, a];
      if (choice.op !== "ite") return undefined;
      const [condition, yes, no] = choice.args;
      const folds = yes === other || no === other || (isConstant(other) && (isConstant(yes) || isConstant(no)));
      return folds && t.ite(condition, t.eq(yes, other), t.eq(no, other));
    },
    fires: ["(eq (ite p x y) x)", "(eq y (ite p x y))", "(eq (ite p x 1) 2)"],
    declines: ["(eq (ite p x y) z)", "(eq (ite p x y) 2)"],
  },
  {
    name: "join-ites-on-same-condition",
    on: ["eq", "concat"],
    to: (t, term, a, b) =>
      a.op === "ite" &&
      b.op === "ite" &&
      (a !== b || term.op !== "eq") &&
      a.args[0] === b.args[0] &&
      t.ite(a.args[0], t.rebuild(term, [a.args[1], b.args[1]]), t.rebuild(term, [a.args[2], b.args[2]])),
    fires: ["(eq (ite p x y) (ite p x z))", "(concat (ite p x y) (ite p z 1))"],
    declines: ["(eq (ite p x y) (ite q x z))"],
  },
];
