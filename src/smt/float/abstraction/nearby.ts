import type { Model } from "../../model";
import { Random } from "../../random";
import type { Term } from "../../term";
import { encode } from "../exact";
import { biasOf, widthOf, type FloatFormat } from "../format";
import { convertedFormat, floatOperands, isFloatOp, operandFormat } from "../operations";

/** The variables that are used as floats, directly or through `ite`. */
function floatVariables(terms: readonly Term[]): [Term, FloatFormat][] {
  const formats = new Map<Term, FloatFormat>();
  for (const term of terms.toReversed()) {
    const own = formats.get(term);
    if (term.op === "ite" && own) for (const arm of term.args.slice(1)) formats.set(arm, own);
    if (!isFloatOp(term.op)) continue;
    const format = term.op === "fconvert" ? convertedFormat(term) : operandFormat(term);
    for (const operand of floatOperands(term)) formats.set(operand, format);
  }
  return [...formats].filter(([term]) => term.op === "var");
}

type Draw = (random: Random, format: FloatFormat) => bigint;

function withAllDigits(random: Random, format: FloatFormat, exponent: number): bigint {
  const significand = random.bits(format.fraction) | (1n << BigInt(format.fraction));
  return encode(format, { negative: random.below(3) === 0, significand, exponent: exponent - format.fraction });
}

/** Numbers that get rounded, numbers that do not, and numbers near the ends of the range. */
const draws: readonly Draw[] = [
  (random, format) => withAllDigits(random, format, random.below(4) - 1),
  (random, format) =>
    encode(format, { negative: random.below(2) === 0, significand: BigInt(1 + random.below(2)), exponent: 0 }),
  (random, format) => withAllDigits(random, format, 0),
  (random, format) => withAllDigits(random, format, random.pick([1, 1, 0, -1]) * (biasOf(format) - random.below(2))),
];

/**
 * Tests a formula on variations of a model that nearly satisfies it. Such a model tends to have the right bits for
 * what is poison and what is chosen, but floats too plain for rounding to show.
 */
export class Nearby {
  private readonly random = new Random(1);
  private variables?: [Term, FloatFormat][];

  constructor(private readonly terms: readonly Term[]) {}

  search(near: Model, tries: number, complete: (variables: Map<Term, bigint>) => Model): Model | undefined {
    const { random, terms } = this;
    this.variables ??= floatVariables(terms);
    for (let i = 0; i < tries && this.variables.length > 0; i++) {
      const values = new Map(near.variables);
      // Reads of one input share a name, and often have to agree.
      const byName = new Map<string, bigint>();
      for (const [variable, format] of this.variables) {
        const name = `${variable.name} ${widthOf(format)}`;
        if (!byName.has(name)) byName.set(name, draws[i % draws.length](random, format));
        values.set(variable, byName.get(name)!);
      }
      const model = complete(values);
      if (model.holds(terms.at(-1)!)) return model;
    }
    return undefined;
  }
}
