import { hashTriple } from "./arrays";
import { allOnes, topBit } from "./bits";
import { checkClock, type Clock } from "./budget";
import type { Assignment } from "./circuit/blast";
import { encode } from "./float/exact";
import { defaultNaNBits, formatOf, infinityBits, widthOf, type FloatFormat } from "./float/format";
import { floatOperations } from "./float/operations";
import { operations, type Operation } from "./operations";
import { Random } from "./random";
import type { Term } from "./term";

/** The formats of the floats that a float operation takes and gives. */
function formatsOf({ op, args, width, param, mode }: Term): FloatFormat[] {
  if (op === "fconvert") return [formatOf(args[0].width, mode)];
  return op === "ffromint" ? [formatOf(width, param)] : [formatOf(args[0].width, param)];
}

export function specialFloats(format: FloatFormat): bigint[] {
  const infinity = infinityBits(format);
  const numbers = [2n, 4n, 1n, 3n, 6n, 5n].map((significand) =>
    encode(format, { negative: false, significand, exponent: -1 }),
  );
  const smallest = [0n, 1n, allOnes(format.fraction), allOnes(format.fraction) + 1n];
  const magnitudes = [...smallest, ...numbers, infinity - 1n, infinity, infinity + 1n, defaultNaNBits(format)];
  return [0n, topBit(widthOf(format))].flatMap((sign) => magnitudes.map((magnitude) => sign | magnitude));
}

/** Looks for a solution by evaluating a formula on likely values. Each call goes on where the last one stopped. */
export class Tester {
  private readonly random = new Random(1);
  private readonly values: bigint[];
  private readonly variables: number[] = [];
  private readonly steps: { place: number; operation: Operation; a: number; b: number; c: number }[] = [];
  private readonly constants: bigint[] = [1n];
  private readonly floats = new Map<number, bigint[]>();
  private round = 0;

  /** Takes the formula's terms, arguments first, with no functions among them. */
  constructor(private readonly terms: readonly Term[]) {
    const places = new Map<Term, number>();
    this.values = terms.map((term) => term.value);
    terms.forEach((term, place) => {
      places.set(term, place);
      if (term.op === "var") this.variables.push(place);
      else if (term.op === "const") this.constants.push(BigInt.asIntN(term.width, term.value));
      else if (term.op !== "apply") {
        const [a, b = a, c = a] = term.args.map((arg) => places.get(arg)!);
        this.steps.push({ place, operation: operations[term.op], a, b, c });
      }
      if (term.op in floatOperations) {
        for (const format of formatsOf(term)) {
          if (!this.floats.has(widthOf(format))) this.floats.set(widthOf(format), specialFloats(format));
        }
      }
    });
  }

  run(rounds: number, clock: Clock): Assignment | undefined {
    const { terms, values, variables } = this;
    for (let i = 0; i < rounds; i++) {
      this.evaluateNext(clock);
      if (values[values.length - 1] === 1n) return new Map(variables.map((place) => [terms[place], values[place]]));
    }
    return undefined;
  }

  /** For each term, a hash of its width and values, or undefined if it seldom changed and so looks like many others. */
  fingerprints(rounds: number, clock: Clock): (number | undefined)[] {
    const hashes = this.terms.map(({ width }) => width);
    const changes = hashes.map(() => 0);
    for (let i = 0; i < rounds; i++) {
      const before = this.values.slice();
      this.evaluateNext(clock);
      this.values.forEach((value, place) => {
        hashes[place] = hashTriple(hashes[place], Number(value % 1_000_000_007n), i);
        if (value !== before[place]) changes[place]++;
      });
    }
    return hashes.map((hash, place) => (changes[place] > rounds / 6 ? hash : undefined));
  }

  private evaluateNext(clock: Clock): void {
    const { terms, values, variables } = this;
    checkClock(clock);
    for (let i = 0; i < variables.length; i++) {
      const { width } = terms[variables[i]];
      values[variables[i]] = this.round === 0 ? 0n : this.choose(i, width) & allOnes(width);
    }
    for (const { place, operation, a, b, c } of this.steps) {
      values[place] = operation(terms[place], values[a], values[b], values[c]);
    }
    this.round++;
  }

  private choose(index: number, width: number): bigint {
    const { random } = this;
    // Most one-bit inputs say that something is poison, which tends to make a rule hold.
    if (width === 1) return random.below(this.round & 1 ? 8 : 2) === 0 ? 1n : 0n;
    const floats = this.floats.get(width);
    if (floats && random.below(4) !== 0) return this.chooseFloat(floats, width);
    const nudge = BigInt(random.below(2) * (random.below(3) - 1));
    switch (random.below(9)) {
      case 0:
        return nudge;
      case 1:
        return topBit(width) + nudge;
      case 2:
        return (1n << BigInt(random.below(width))) + nudge;
      case 3:
        return BigInt(random.below(random.below(2) ? width : 5));
      case 4:
        return random.pick(this.constants) + nudge;
      case 5:
        return -(random.below(2) ? random.pick(this.constants) : 1n << BigInt(random.below(width))) + nudge;
      case 6:
        return index === 0 ? -1n : this.values[this.variables[random.below(index)]] + nudge;
      case 7:
        return random.bits(1 + random.below(width));
      default:
        return random.bits(width);
    }
  }

  /** A special value, or one of a similar size with other low bits, so that rounding matters. */
  private chooseFloat(floats: readonly bigint[], width: number): bigint {
    const { random } = this;
    const special = random.pick(floats);
    return random.below(3) === 0 ? special ^ random.bits(1 + random.below(width - 1)) : special;
  }
}
