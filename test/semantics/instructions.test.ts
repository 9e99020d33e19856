import { expect, test } from "vitest";
import { instructionsOf } from "../../src/ir/walk";
import { instructions } from "../../src/semantics/instructions";
import { fromNumber, infinity, quietBit, toNumber } from "../support/oracle/numbers";
import { combinations, int, small, tiny, vector } from "../support/oracle/program";
import { differences, operandsFor, productFor } from "./compare";
import { examples } from "./examples";
import { extremes, floatForms, form, integerForms, ruleFunctionForms, vectorForms, x86Forms } from "./forms";

// A licence defines no set of values, so the oracle has nothing to say of it.
const licences = ["reassoc", "arcp", "contract", "afn"];

function withEachFlagSet(form) {
  const isFloat = [form, ...form.args].some(({ type }) => type.exponent);
  const takesNone = form.op === "select" ? !isFloat : /^llvm\.(fpto|l.*r[oi])/.test(form.op);
  const flags = takesNone ? [] : instructions[form.op].flags.filter((flag) => !licences.includes(flag));
  return combinations(flags.map((flag) => [[], [flag]])).map((set) => ({ ...form, flags: set.flat() }));
}

const inPairs = (type) => vector(2, type);
const flagged = (forms) => forms.flatMap(withEachFlagSet);
const floats = [...floatForms(tiny), ...floatForms(small).filter(({ args }) => args.length === 1)];
const alone = (forms) => flagged(forms).filter(({ flags }) => flags.length <= 1);
const nszOrNone = (forms) => alone(forms).filter(({ flags }) => flags.every((flag) => flag === "nsz"));
const denormalModes = ["preserve-sign", "positive-zero,ieee", "ieee,positive-zero", "ieee,preserve-sign", "dynamic"];

const suites = [
  ...[1, 2, 3, 4].map((width) => [`integers of ${width} bits`, flagged(integerForms(width)), {}]),
  ["tiny floats", floats.filter(({ args }) => args.length < 3), {}],
  ["tiny floats with each set of flags", flagged(floats), { limit: 70 }],
  ["wider floats", floatForms(small), { limit: 100 }],
  ["a machine with NaNs of its own", floats, { limit: 40, anyPayload: true }],
  ...denormalModes.map((denormal) => [`the denormal mode ${denormal}`, nszOrNone(floats), { limit: 60, denormal }]),
  ...["ieee", "preserve-sign,ieee", "ieee,positive-zero"].map((denormal) => [
    `canonical minnum in the mode ${denormal}`,
    nszOrNone(floats.filter(({ op }) => extremes.includes(op) && !op.includes("imum"))),
    { limit: denormal === "ieee" ? 5000 : 200, minnum: "canonical", denormal },
  ]),
  ["integers in vectors", alone(integerForms(3, inPairs)), { limit: 30 }],
  ["floats in vectors", floatForms(tiny, inPairs), { limit: 8 }],
  ["vector operations", alone(vectorForms()), { limit: 100 }],
  ["x86 intrinsics", x86Forms(), { limit: 30 }],
  ["rule functions", ruleFunctionForms(), {}],
];

test.each(suites)("the table allows just the oracle's results: %s", (_, forms, options) => {
  expect(forms.flatMap((form) => differences(form, options))).toEqual([]);
});

const library = {
  ...Object.fromEntries(["exp", "log", "log2", "log10", "sin", "cos"].map((name) => [name, Math[name]])),
  exp2: (x) => 2 ** x,
  exp10: (x) => 10 ** x,
  // C, unlike JavaScript, gives 1 for these.
  pow: (x, y) => (x === 1 || (x === -1 && Math.abs(y) === Infinity) ? 1 : x ** y),
  powi: (x, y) => x ** y,
};
const libraryForms = Object.keys(library).map((name) =>
  form(`llvm.${name}`, tiny, [tiny, ...({ pow: [tiny], powi: [int(3)] }[name] ?? [])]),
);

test.each(libraryForms)("what is assumed of $op is true of the real function", (instruction) => {
  const product = productFor(instruction);
  const numberOf = ([bits], i) => {
    const { type } = instruction.args[i];
    return type.exponent ? toNumber(type, bits) : Number(BigInt.asIntN(type.width, bits));
  };
  for (const operands of operandsFor(instruction, 600).filter((each) => !each.flat().includes(null))) {
    const value = library[instruction.op.slice(5)](...operands.map(numberOf));
    const bits = Number.isNaN(value) ? infinity(tiny) + quietBit(tiny) : fromNumber(tiny, value);
    expect(product(operands).split(" | "), `of ${operands}`).toContain(`${bits}`);
  }
});

test("every entry of the table is exercised", () => {
  const forms = [...suites.flatMap(([, each]) => each), ...libraryForms];
  const inExamples = examples.flatMap(({ rule }) => [rule.source, rule.target].flatMap(instructionsOf));
  const operands = [
    ...inExamples.flatMap((each) => each.operands),
    ...examples.map(({ rule }) => rule.precondition?.value),
  ];
  const exercised = new Set(
    [...forms, ...inExamples, ...operands.map((each) => each?.operation ?? {})].map(({ op }) => op),
  );
  expect(Object.keys(instructions).filter((op) => !exercised.has(op))).toEqual([]);
});
