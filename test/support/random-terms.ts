import { allOnes, topBit } from "../../src/smt/bits";
import { Model } from "../../src/smt/model";
import { Random } from "../../src/smt/random";
import type { BitOp, Term } from "../../src/smt/term";
import type { Terms } from "../../src/smt/terms";

export const unaryOps = ["not", "ctpop", "ctlz", "cttz", "reverse"] as const;
export const linearOps = ["and", "or", "xor", "add", "sub", "shl", "lshr", "ashr"] as const;
export const binaryOps = [...linearOps, "mul", "udiv", "urem", "sdiv", "srem"] as const;
export const predicateOps = ["eq", "ult", "slt", "uaddo", "saddo", "ssubo", "umulo", "smulo"] as const;

export interface RandomTermOptions {
  /** The widths of variables, and of the operands of comparisons and casts. */
  widths?: readonly number[];
  /** How many variables there are of each of those widths. */
  variables?: number;
  binary?: readonly BitOp[];
  /** Whether to use uninterpreted functions. */
  functions?: boolean;
}

/** Seeded random terms. One seed gives the same shapes in every builder, with or without rewriting. */
export class RandomTerms {
  readonly random: Random;
  readonly variables: Term[];
  private readonly widths: readonly number[];
  private readonly made: Term[] = [];

  constructor(
    readonly t: Terms,
    seed: number,
    private readonly options: RandomTermOptions = {},
  ) {
    this.random = new Random(seed);
    this.widths = options.widths ?? [1, 3, 4];
    this.variables = this.widths.flatMap((width) =>
      Array.from({ length: options.variables ?? 2 }, (_, i) => t.variable(`v${width}_${i}`, width)),
    );
  }

  /** Often a boundary value. */
  value(width: number): bigint {
    const { random } = this;
    const power = 1n << BigInt(random.below(width));
    const special = [0n, 1n, -1n, topBit(width), topBit(width) - 1n, power, power - 1n, -power];
    return (random.below(3) === 0 ? random.bits(width) : random.pick(special)) & allOnes(width);
  }

  model(): Model {
    return new Model(new Map(this.variables.map((variable) => [variable, this.value(variable.width)])));
  }

  /** A term of at most that depth, which often reuses earlier ones. */
  term(width: number, depth: number): Term {
    if (depth === 0) return this.leaf(width);
    const earlier = this.made.filter((term) => term.width === width);
    if (earlier.length > 0 && this.random.below(6) === 0) return this.random.pick(earlier);
    const term = this.operation(width, depth - 1);
    this.made.push(term);
    return term;
  }

  private leaf(width: number): Term {
    const { t, random } = this;
    if (random.below(3) === 0) return t.constant(this.value(width), width);
    const fitting = this.variables.filter((variable) => variable.width === width);
    return t.resize(random.pick(fitting.length > 0 ? fitting : this.variables), width);
  }

  private operation(width: number, depth: number): Term {
    const { t, random } = this;
    const operand = (of = width) => this.term(of, random.below(4) === 0 ? 0 : depth);
    const other = random.pick(this.widths);
    if (width === 1 && random.below(2) === 0) {
      return t.make(random.pick(predicateOps), 1, [operand(other), operand(other)]);
    }
    const kind = random.below(12);
    if (kind === 0) return t.make(random.pick(unaryOps), width, [operand()]);
    if (kind === 1) return t.ite(operand(1), operand(), operand());
    if (kind === 2 && other > width) return t.extract(operand(other), random.below(other - width + 1), width);
    if (kind === 2) return t.resize(operand(other), width, random.below(2) === 0);
    if (kind === 3 && width > 1) {
      const low = 1 + random.below(width - 1);
      return t.concat(operand(width - low), operand(low));
    }
    if (kind >= 9 && this.options.functions) return t.apply(`f${width}`, width, [operand(this.widths[0])]);
    return t.make(random.pick(this.options.binary ?? binaryOps), width, [operand(), operand()]);
  }
}

/** Every assignment to the variables. */
export function* allModels(variables: readonly Term[]): Generator<Model> {
  const total = variables.reduce((sum, variable) => sum + variable.width, 0);
  for (let index = 0n; index <= allOnes(total); index++) {
    let rest = index;
    const values = new Map<Term, bigint>();
    for (const variable of variables) {
      values.set(variable, rest & allOnes(variable.width));
      rest >>= BigInt(variable.width);
    }
    yield new Model(values);
  }
}
