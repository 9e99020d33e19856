import type { Value } from "../../ir/code";
import type { Rule } from "../../ir/rule";
import { resolveType, scalarOf, typeName, type Type, type Typing } from "../../ir/types";
import { instructionsOf, testsOf, visitValue } from "../../ir/walk";
import { printOptValue } from "../../rules/opt/print";
import { sizeInRules } from "../../rules/type-demands";
import { isOfKind } from "../rewriting";
import { applied, literal } from "../values";

/** An integer expression over the leaves. */
export interface Expression {
  readonly value: Value;
  /** About how long it is to read. */
  readonly cost: number;
  /** A bit for each leaf in it. */
  readonly leaves: number;
  /** The operands of a compound one. */
  readonly parts?: readonly Expression[];
}

/** The expressions of one type. */
export interface Family {
  readonly type: Type;
  /** Leaves, literals, and one operation on those. */
  readonly simple: readonly Expression[];
  /** An operation on a leaf and a simple expression of other leaves. */
  readonly compound: readonly Expression[];
}

const commutative = ["and", "or", "xor", "add", "mul"];
const operatorCosts: Readonly<Record<string, number>> = {
  ...{ and: 1, or: 1, xor: 1, add: 1, sub: 1 },
  ...{ mul: 1.4, urem: 1.4, srem: 1.4, shl: 1.3, lshr: 1.3, ashr: 1.4, udiv: 1.6, sdiv: 1.6 },
};
const compoundOperators = ["and", "or", "xor", "add", "sub", "urem", "srem"];

/** What LLVM's folds often compute from one constant, with what each adds to the cost. */
function idioms(a: Value, width: Value): [number, Value][] {
  const number = (value: number): Value => literal(value, a.type);
  return [
    [1, applied("sub", [number(0), a])],
    [1, applied("xor", [a, number(-1)])],
    [1.3, applied("add", [a, number(1)])],
    [1.3, applied("sub", [a, number(1)])],
    [1.5, applied("shl", [number(1), a])],
    [1.6, applied("shl", [number(-1), a])],
    [1.6, applied("lshr", [number(-1), a])],
    [1.7, applied("abs", [a])],
    [1.7, applied("log2", [a])],
    [1.8, applied("countTrailingZeros", [a])],
    [1.8, applied("countLeadingZeros", [a])],
    [1.9, applied("sub", [width, a])],
    [2, applied("sub", [applied("shl", [number(1), a]), number(1)])],
  ];
}

function combined(op: string, a: Expression, b: Expression): Expression[] {
  const cost = a.cost + b.cost + operatorCosts[op];
  const one = (...parts: Expression[]): Expression => ({
    value: applied(op, [parts[0].value, parts[1].value]),
    cost,
    leaves: a.leaves | b.leaves,
    parts,
  });
  return commutative.includes(op) ? [one(a, b)] : [one(a, b), one(b, a)];
}

function casts(leaf: Expression, type: Type, typings: readonly Typing[]): Expression[] {
  if (leaf.value.type.kind === "vector" || type.kind === "vector") return [];
  const growths = typings.map(
    (typing) => sizeInRules(resolveType(type, typing)) - sizeInRules(resolveType(leaf.value.type, typing)),
  );
  const ops = growths.every((by) => by > 0)
    ? ["zext", "sext"]
    : growths.every((by) => by < 0)
      ? ["trunc"]
      : ["ZExtOrTrunc"];
  return ops.map((op) => ({ ...leaf, value: applied(op, [leaf.value], type), cost: 1.9 }));
}

/** The literals and the constant expressions that the rule itself has. */
function writtenIn(rule: Rule, leaves: readonly Value[]): Expression[] {
  const found: Expression[] = [];
  const operands = [rule.source, rule.target].flatMap(instructionsOf).flatMap((each) => each.operands);
  for (const operand of [...operands, ...testsOf(rule.precondition)]) {
    visitValue(operand, (value) => {
      if (value.kind !== "integer" && value.kind !== "expression") return;
      let [used, isConstant] = [0, true];
      visitValue(value, (part) => {
        isConstant &&= part.kind !== "register" && part.kind !== "global";
        if (part.kind === "symbol") used |= 1 << leaves.findIndex((leaf) => "name" in leaf && leaf.name === part.name);
      });
      if (isConstant) found.push({ value, cost: value.kind === "integer" ? 1.2 : 2.2, leaves: used });
    });
  }
  return found;
}

function distinct(expressions: readonly Expression[]): Expression[] {
  const byText = new Map<string, Expression>();
  for (const each of expressions.toSorted((a, b) => a.cost - b.cost)) {
    const text = printOptValue(each.value);
    if (!byText.has(text)) byText.set(text, each);
  }
  return [...byText.values()];
}

/** The expressions over the leaves, for each integer type of a leaf or among `wanted`. */
export function familiesOver(
  rule: Rule,
  values: readonly Value[],
  typings: readonly Typing[],
  wanted: readonly Type[] = [],
): Family[] {
  const all = values
    .map((value, i): Expression => ({ value, cost: 1, leaves: 1 << i }))
    .filter(({ value }) => isOfKind(rule, value.type, "integer"));
  const written = writtenIn(rule, values);
  const types = new Map([...all.map(({ value }) => value.type), ...wanted].map((type) => [typeName(type), type]));
  return [...types].map(([name, type]) => {
    const isOwn = ({ value }: Expression): boolean => typeName(value.type) === name;
    const own = all.filter(isOwn);
    const leaves = [...own, ...all.flatMap((leaf) => (isOwn(leaf) ? [] : casts(leaf, type, typings)))];
    const width = widthOf(rule, type, own[0]?.value);
    const fixed = [
      ...[0, 1, -1].map((value): [number, Value] => [1, literal(value, type)]),
      [1.2, width] as const,
      [
        1.8,
        width.kind === "integer" ? literal(width.value - 1n, type) : applied("sub", [width, literal(1, type)]),
      ] as const,
    ];
    const simple = distinct([
      ...leaves,
      ...fixed.map(([cost, value]) => ({ value, cost, leaves: 0 })),
      ...written.filter(isOwn),
      ...leaves.flatMap((leaf) =>
        idioms(leaf.value, width).map(([cost, value]) => ({ ...leaf, value, cost: leaf.cost + cost })),
      ),
      ...leaves.flatMap((a, i) =>
        leaves
          .slice(i + 1)
          .flatMap((b) => (a.leaves & b.leaves ? [] : Object.keys(operatorCosts).flatMap((op) => combined(op, a, b)))),
      ),
    ]);
    const compound = leaves.flatMap((a) =>
      simple
        .filter((b) => !leaves.includes(b) && b.cost > 1 && b.cost <= 3 && !(a.leaves & b.leaves))
        .flatMap((b) => compoundOperators.flatMap((op) => combined(op, a, b))),
    );
    return { type, simple, compound };
  });
}

/** The width of a type, as a value of that type. */
function widthOf(rule: Rule, type: Type, leaf: Value | undefined): Value {
  const scalar = scalarOf(type);
  if (scalar.kind !== "open") return literal(sizeInRules(scalar), type);
  return applied("width", [leaf ?? valueOfOpenType(rule, scalar.index)], type);
}

/** For comparing widths. It is not printed, and the text then gets a type in which nothing wraps. */
export const wideType: Type = { kind: "integer", width: 32 };

/** Something that has the open type, for `width` to ask about. */
export function valueOfOpenType(rule: Rule, index: number): Value {
  const { label } = rule.openTypes[index];
  const type: Type = { kind: "open", index };
  return label.startsWith("%")
    ? { kind: "register", name: label.slice(1), type }
    : { kind: "symbol", name: label, type };
}
