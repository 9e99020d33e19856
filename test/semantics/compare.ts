import { defaultOptions } from "../../src/check/options";
import { settingsFor } from "../../src/check/typing-loop";
import { symbolLanes } from "../../src/semantics/constants";
import { encode } from "../../src/semantics/refinement";
import { termsOf } from "../../src/semantics/values";
import { Model } from "../../src/smt/model";
import { Random } from "../../src/smt/random";
import { postOrder, variablesOf } from "../../src/smt/term";
import { Terms } from "../../src/smt/terms";
import { instructionText } from "../support/oracle/print";
import { combinations, everyValue, noOpinion, scalarsOf, undefinedBehaviour } from "../support/oracle/program";
import { distinct, outcomes } from "../support/oracle/step";
import { readTinyRule } from "../support/tiny-rules";

const spell = (tuple) => tuple.map((lane) => lane ?? "poison").join(" ");
const spellSet = (tuples) => [...new Set(tuples.map(spell))].sort().join(" | ");

/** A source that may give poison may give anything, so its other results do not count. */
function essence(tuples) {
  const allPoison = tuples.find((tuple) => tuple.every((lane) => lane === null));
  return spellSet(allPoison ? [allPoison] : tuples);
}

function expected(instruction, operands, platforms) {
  try {
    return essence(platforms.flatMap((platform) => outcomes(instruction, operands, platform)));
  } catch (thrown) {
    if (thrown === noOpinion) return undefined;
    if (thrown === undefinedBehaviour) return "UB";
    throw thrown;
  }
}

/** The values that the terms can have together. Many choices leave the same terms, so those are remembered. */
function valuesOf(t, terms, known) {
  const key = terms.map(({ id }) => id).join();
  if (known.has(key)) return known.get(key);
  const variable =
    variablesOf(terms).sort((a, b) => a.id - b.id)[0] ?? postOrder(terms).find(({ op }) => op === "apply");
  const withValue = (value) => t.substitute(terms, new Map([[variable, t.constant(value, variable.width)]]));
  const rows = variable
    ? distinct(everyValue(variable.width).flatMap((value) => valuesOf(t, withValue(value), known)))
    : [terms.map(({ value }) => value)];
  known.set(key, rows);
  return rows;
}

/** Gives the product's results for some operands. */
export function productFor(instruction, { denormal = "ieee", minnum = "langref", anyPayload = false } = {}) {
  const text = instructionText({ ...instruction, name: "%r" });
  const rule = readTinyRule(`${text}\n=>\n${text}`);
  const [output, input = output] = denormal.split(",");
  const source = { ...rule.source, attributes: { denormal: { output, input } } };
  const settings = { ...settingsFor(rule, { ...defaultOptions, undef: "none", minnum }, []), extraNaNs: anyPayload };
  const encoding = encode(new Terms(), { ...rule, source }, settings);
  const { world } = encoding;
  const { t } = world;
  const { lanes } = encoding.sourceResult!;
  const ub = t.any(encoding.source.ub);
  const roots = [ub, ...termsOf(lanes)];
  const inputs = new Map([
    ...source.parameters.map(({ name }, i) => [`%${name}`, encoding.inputs[i]]),
    ...rule.symbols.map(({ name, type }) => [name, symbolLanes(world, name, type)]),
  ]);
  const given = new Set([...inputs.values()].flatMap(termsOf));
  const chooses = variablesOf(roots).some((each) => !given.has(each));
  const known = new Map();
  return (operands) => {
    const values = new Map();
    instruction.args.forEach(({ name }, i) =>
      inputs.get(name)?.forEach(({ bits, poison }, lane) => {
        // The bits under poison must not matter, so they are not left at zero.
        values.set(bits, operands[i][lane] ?? 1n);
        if (poison.op === "var") values.set(poison, BigInt(operands[i][lane] === null));
      }),
    );
    const model = new Model(values);
    const constants = () => new Map([...values].map(([each, value]) => [each, t.constant(value, each.width)]));
    const rows = chooses ? valuesOf(t, t.substitute(roots, constants()), known) : [roots.map((r) => model.value(r))];
    if (rows.some(([isUb]) => isUb)) return "UB";
    return essence(rows.map((row) => lanes.map((_, i) => (row[2 * i + 2] ? null : row[2 * i + 1]))));
  };
}

/** All operands if there are at most `limit`, and else that many, mostly near the boundaries. */
export function operandsFor({ args }, limit) {
  const poison = ({ name }) => (name.startsWith("%") ? [null] : []);
  const widths = args.flatMap(({ type, name }) => (name ? scalarsOf(type).map(({ width }) => width) : []));
  if (widths.reduce((count, width) => count * (2 ** width + 1), 1) <= limit) {
    const tuplesOf = (arg) =>
      combinations(scalarsOf(arg.type).map(({ width }) => [...everyValue(width), ...poison(arg)]));
    return combinations(args.map((arg) => (arg.lanes ? [arg.lanes] : tuplesOf(arg))));
  }
  const random = new Random(limit);
  const lane = (arg, { width, exponent = 0 }) => {
    const top = 1n << BigInt(width - 1);
    if (random.below(4 * widths.length) === 0 && poison(arg).length > 0) return null;
    if (random.below(2) === 0) return random.bits(width);
    const near = random.pick([0n, 0n, top, exponent ? top - (top >> BigInt(exponent)) : BigInt(width)]);
    return BigInt.asUintN(width, near + random.pick([-1n, 0n, 0n, 1n]));
  };
  const sample = (arg) => {
    // Zero in all lanes but the first makes a small count for an x86 shift.
    const isSmall = arg.type.lanes > 1 && random.below(4) === 0;
    return scalarsOf(arg.type).map((scalar, i) => (isSmall && i > 0 ? 0n : lane(arg, scalar)));
  };
  return Array.from({ length: limit }, () => args.map((arg) => arg.lanes ?? sample(arg)));
}

/** The first few operands for which the product and the oracle allow different sets of results. */
export function differences(instruction, { limit = 5000, denormal = "ieee", minnum = "langref", anyPayload = false }) {
  const modes = (mode) => (mode === "dynamic" ? ["ieee", "preserve-sign", "positive-zero"] : [mode]);
  const [output, input = output] = denormal.split(",");
  const platforms = combinations([modes(output), modes(input), anyPayload ? [false, true] : [false]]).map(
    ([flushOutput, flushInput, singleNan]) => ({
      singleNan,
      minnum,
      anyPayload,
      flushOutput,
      flushInput,
    }),
  );
  const product = productFor(instruction, { denormal, minnum, anyPayload });
  const found = [];
  for (const operands of operandsFor(instruction, limit)) {
    const wanted = expected(instruction, operands, platforms);
    const got = wanted && product(operands);
    if (got === wanted) continue;
    const setting = `${denormal} ${minnum}${anyPayload ? " with extra NaNs" : ""}`;
    found.push(`${instructionText(instruction)} (${setting}) of ${operands.map(spell)}: ${got}, not ${wanted}`);
    if (found.length === 2) break;
  }
  return found;
}
