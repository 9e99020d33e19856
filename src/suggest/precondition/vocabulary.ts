import type { Value } from "../../ir/code";
import type { Condition, Rule } from "../../ir/rule";
import { boolean, typeName, type Typing } from "../../ir/types";
import { instructionsOf } from "../../ir/walk";
import { printOptValue } from "../../rules/opt/print";
import { inputsOf, isOfKind, resultsOf } from "../rewriting";
import { applied, compared, literal, symbolsOf, test } from "../values";
import { familiesOver, valueOfOpenType, wideType, type Expression, type Family } from "./expressions";

export interface Atom {
  readonly condition: Condition;
  readonly cost: number;
}

/** Two integers, which stand for each of `comparisons` between them. Being most of the atoms, they are kept compact. */
export interface Pair {
  readonly left: Value;
  readonly right: Value;
  readonly cost: number;
}

export const comparisons = ["eq", "ne", "ult", "ugt", "ule", "uge", "slt", "sgt", "sle", "sge"] as const;

/** The tests from which a precondition is built. */
export interface Vocabulary {
  readonly atoms: readonly Atom[];
  readonly pairs: readonly Pair[];
}

const mostLeaves = 6;
const mostPairs = 8000;
const mostAtoms = 1500;

const shapes = ["isPowerOf2", "isSignBit", "isPowerOf2OrZero", "isMask", "isShiftedMask"];
const knownFacts = ["isKnownNonNegative", "isKnownNonZero", "isKnownNegative", "isPowerOf2", "isPowerOf2OrZero"];
const overflowTests = ["Add", "Sub", "Mul", "Shl"].flatMap((op) =>
  ["Signed", "Unsigned"].map((sign) => `WillNotOverflow${sign}${op}`),
);

const predicate = (name: string, cost: number, ...operands: Value[]): Atom => ({
  condition: test(applied(name, operands, boolean)),
  cost,
});

const andNegation = (atom: Atom): Atom[] => [
  atom,
  { condition: { kind: "not", part: atom.condition }, cost: atom.cost + 0.2 },
];

const orderedPairs = <T>(items: readonly T[]): [T, T][] =>
  items.flatMap((a) => items.flatMap((b): [T, T][] => (a === b ? [] : [[a, b]])));

const haveOneType = ([a, b]: readonly Value[]): boolean => typeName(a.type) === typeName(b.type);

function pairsIn({ simple, compound }: Family): Pair[] {
  const pair = (a: Expression, b: Expression, cost = a.cost + b.cost + 1): Pair => ({
    left: a.value,
    right: b.value,
    cost,
  });
  const leads = (a: Expression, b: Expression): boolean => !b.leaves || (a.leaves !== 0 && a.cost > b.cost);
  const plain = simple.filter(({ cost }) => cost <= 1.2);
  return [
    ...simple.flatMap((a, i) =>
      simple.slice(0, i).flatMap((b) => (a.leaves | b.leaves ? [leads(a, b) ? pair(a, b) : pair(b, a)] : [])),
    ),
    ...compound.flatMap((a) => [...plain.map((b) => pair(a, b)), ...a.parts!.map((b) => pair(a, b, a.cost + 2.2))]),
  ];
}

function atomsIn({ simple, compound }: Family): Atom[] {
  const leaves = simple.filter(({ cost, leaves }) => cost === 1 && leaves).map(({ value }) => value);
  return [
    ...[...simple, ...compound]
      .filter(({ leaves }) => leaves)
      .flatMap(({ value, cost }) => shapes.map((name, i) => predicate(name, cost + 1.5 + i / 10, value))),
    ...orderedPairs(leaves).flatMap((operands) => overflowTests.map((name) => predicate(name, 3.8, ...operands))),
  ].flatMap(andNegation);
}

function floatAtoms(floats: readonly Value[], language: Rule["language"]): Atom[] {
  const compare = (a: Value, b: Value): Atom[] =>
    ["oeq", "une", "olt", "ogt", "ole", "oge"].map((how) => ({
      condition: test(compared(how, a, b, "fcmp")),
      cost: 3,
    }));
  return [
    ...floats.flatMap((a) => {
      const special = (name: "nan" | "inf", negative = false): Value => ({
        kind: "float",
        literal: { negative, special: name },
        type: a.type,
      });
      const number = (numerator: bigint, negative: boolean): Value => ({
        kind: "float",
        literal: { negative, numerator, denominator: 1n },
        type: a.type,
      });
      const landmarks = [false, true].flatMap((negative) => [
        number(0n, negative),
        number(1n, negative),
        special("inf", negative),
      ]);
      const nan = special("nan");
      const exact = [
        ...[number(0n, false), number(0n, true), nan].map((b) => predicate("fpIdentical", b === nan ? 2.7 : 3.2, a, b)),
        predicate("fpInteger", 3, a),
      ];
      return [...landmarks.flatMap((b) => compare(a, b)), ...(language === "opt" ? exact.flatMap(andNegation) : [])];
    }),
    ...orderedPairs(floats)
      .filter(haveOneType)
      .flatMap(([a, b]) => compare(a, b)),
  ];
}

/** What an analysis can say of the source's registers. The root is left out, since a fold is about to replace it. */
function analysisAtoms(rule: Rule, families: readonly Family[]): Atom[] {
  const { source } = rule;
  const inner = source.blocks.length === 1 ? resultsOf(instructionsOf(source)).slice(0, -1) : [];
  const registers: Value[] = [...inputsOf(source), ...inner].slice(0, 2 * mostLeaves);
  const integers = registers.filter(({ type }) => isOfKind(rule, type, "integer"));
  const extra = (register: Value): number => (inner.some((each) => each === register) ? 0.3 : 0);
  const constants = (register: Value): Expression[] =>
    families.filter(({ type }) => typeName(type) === typeName(register.type)).flatMap(({ simple }) => simple);
  return [
    ...integers.flatMap((register) => [
      ...knownFacts.map((name, i) => predicate(name, 2 + i / 10 + extra(register), register)),
      ...constants(register).flatMap(({ value, cost }) => [
        predicate("MaskedValueIsZero", 2.5 + cost + extra(register), register, value),
        ...(cost <= 1.2 ? overflowTests.map((name) => predicate(name, 4 + extra(register), register, value)) : []),
      ]),
      predicate(
        "MaskedValueIsZero",
        4,
        register,
        applied("xor", [literal(1, register.type), literal(-1, register.type)]),
      ),
    ]),
    ...orderedPairs(integers)
      .filter(haveOneType)
      .flatMap(([a, b]) => overflowTests.map((name) => predicate(name, 3.5 + extra(a) + extra(b), a, b))),
    ...registers
      .filter(({ type }) => isOfKind(rule, type, "float"))
      .flatMap((each) =>
        ["isKnownNeverNaN", "CannotBeNegativeZero"].map((name) => predicate(name, 2 + extra(each), each)),
      ),
  ];
}

/** That a leaf loses nothing when the rule narrows it. */
function roundTrips(rule: Rule, leaves: readonly Value[]): Atom[] {
  const narrowings = [rule.source, rule.target]
    .flatMap(instructionsOf)
    .flatMap(({ op, operands, type }) => [
      ...operands,
      ...(rule.language === "ll" && op === "trunc" ? [applied(op, [...operands], type)] : []),
    ]);
  return narrowings.flatMap((narrow) => {
    if (narrow.kind !== "expression" || !narrow.operation.op.endsWith("trunc")) return [];
    const [wide] = narrow.operation.operands;
    if (!leaves.some((leaf) => printOptValue(leaf) === printOptValue(wide))) return [];
    const back = (op: string): Value => applied(op, [narrow], wide.type);
    const tests =
      narrow.operation.op === "trunc"
        ? ["zext", "sext"].map((op) => compared("eq", back(op), wide))
        : [compared("oeq", back("fpext"), wide, "fcmp")];
    return tests.map((value) => ({ condition: test(value), cost: 4 }));
  });
}

/** Comparisons of widths with one another, and with the given bounds. */
function widthPairs(rule: Rule, bounds: readonly number[]): Pair[] {
  const widths = rule.openTypes.flatMap(({ wide, kinds }, index) => {
    const asked = wide ? [] : kinds.join() === "float" ? ["width", "fpMantissaWidth"] : ["width"];
    return asked.map((op) => applied(op, [valueOfOpenType(rule, index)], wideType));
  });
  return widths.flatMap((left, i) => [
    ...bounds.map((bound) => ({ left, right: literal(bound, wideType), cost: 3.4 })),
    ...widths.slice(i + 1).map((right) => ({ left, right, cost: 3.6 })),
  ]);
}

/** The values that a precondition can compute with: an `.opt` rule's constants, or a function's parameters. */
export function leavesOf(rule: Rule, withInputs: boolean): Value[] {
  return [...symbolsOf(rule), ...(withInputs && rule.language === "ll" ? inputsOf(rule.source) : [])].slice(
    0,
    mostLeaves,
  );
}

/** The atoms up to a cost, the cheapest first. */
export function vocabularyOf(
  rule: Rule,
  withInputs: boolean,
  typings: readonly Typing[],
  mostCost: number,
): Vocabulary {
  const leaves = leavesOf(rule, withInputs);
  const inputTypes = inputsOf(rule.source).flatMap(({ type }) =>
    withInputs && isOfKind(rule, type, "integer") ? [type] : [],
  );
  const families = familiesOver(rule, leaves, typings, inputTypes);
  const cheapest = <T extends Atom | Pair>(items: T[], count: number): T[] =>
    items
      .filter(({ cost }) => cost <= mostCost)
      .sort((a, b) => a.cost - b.cost)
      .slice(0, count);
  const isScalar = ({ type }: Family): boolean => type.kind !== "vector";
  const vectorAtoms = families
    .flatMap((family) => (isScalar(family) ? [] : pairsIn(family).filter(({ cost }) => cost < 3.5)))
    .flatMap(({ left, right, cost }) =>
      comparisons.map((how) => ({ condition: test(compared(how, left, right)), cost })),
    );
  const bounds = leaves.length > 0 || withInputs ? [1, 2] : Array.from({ length: 64 }, (_, i) => i + 1);
  const atoms = [
    ...(withInputs ? analysisAtoms(rule, families) : []),
    ...families.flatMap(atomsIn),
    ...floatAtoms(
      leaves.filter(({ type }) => isOfKind(rule, type, "float")),
      rule.language,
    ),
    ...vectorAtoms,
    ...roundTrips(rule, leaves),
  ];
  return {
    atoms: cheapest(atoms, mostAtoms),
    pairs: cheapest([...families.filter(isScalar).flatMap(pairsIn), ...widthPairs(rule, bounds)], mostPairs),
  };
}
