import { remembered } from "../../arrays";
import { bitLength, countOnes } from "../../bits";
import { minus, offset, plus } from "../../rewrite/polynomial";
import { postOrder, type Op, type Term } from "../../term";
import type { Terms } from "../../terms";
import { above, all, any, atLeast, atMost, below, equal, falsehood, truth, within, type Claim } from "./claims";
import { exactly, max, min, Numbers, rangeOfWidth, sum, type Value } from "./numbers";

/** Whether an operation reads its operands as signed, for those that care. */
const readsSigned: Partial<Record<Op, boolean>> = {
  ...{ sdiv: true, srem: true, smulo: true, saddo: true, ssubo: true, ashr: true, sext: true, slt: true },
  ...{ udiv: false, urem: false, umulo: false, uaddo: false, lshr: false, zext: false, ult: false },
};

/** The operations that `newClaim` spells out when they give one bit. */
const logical = new Set("not and or xor ite eq ult slt uaddo saddo ssubo umulo smulo".split(" "));

const mostMaskRuns = 4;

/**
 * Restates a formula over the integers. Sums, products, quotients and slices are exact. Of any other operation only some
 * bounds are kept, so each solution of the formula gives one of the claim, though not the other way round.
 */
export class Encoding {
  readonly numbers = new Numbers();
  private readonly values = [new Map<Term, Value>(), new Map<Term, Value>()];
  private readonly claims = [new Map<Term, Claim>(), new Map<Term, Claim>()];
  private readonly powers = new Map<Term, Value>();
  /** How to read words where nothing else decides. It affects only how easy the proof is. */
  private readonly signed: boolean;

  constructor(
    private readonly t: Terms,
    formula: Term,
  ) {
    let votes = 0;
    for (const { op } of postOrder([formula])) {
      const weight = /div|rem|mulo/.test(op) ? 8 : 1;
      if (op in readsSigned) votes += readsSigned[op] ? weight : -weight;
    }
    this.signed = votes > 0;
  }

  /** That a one-bit term has the given value. */
  claim(term: Term, holds = true): Claim {
    return remembered(this.claims[Number(holds)], term, () => this.newClaim(term, holds));
  }

  /** The term's value as a signed or unsigned number. */
  value(term: Term, signed: boolean): Value {
    return remembered(this.values[Number(signed)], term, () =>
      this.numbers.wrap(this.congruent(term, signed), rangeOfWidth(term.width, signed)),
    );
  }

  private newClaim(term: Term, holds: boolean): Claim {
    const [a, b, c] = term.args;
    switch (term.op) {
      case "const":
        return (term.value === 1n) === holds ? truth : falsehood;
      case "not":
        return this.claim(a, !holds);
      case "and":
      case "or":
        return ((term.op === "and") === holds ? all : any)(this.claim(a, holds), this.claim(b, holds));
      case "xor":
        return this.choose(a, this.claim(b, !holds), this.claim(b, holds));
      case "ite":
        return this.choose(a, this.claim(b, holds), this.claim(c, holds));
      case "eq": {
        const signed = readsSigned[a.op] ?? readsSigned[b.op] ?? this.signed;
        const gap = minus(this.value(a, signed).p, this.value(b, signed).p);
        const widest = rangeOfWidth(a.width, false).most;
        return holds ? equal(gap, 0n) : any(within(gap, 1n, widest), within(gap, -widest, -1n));
      }
      case "ult":
      case "slt":
        return (holds ? below : atLeast)(this.value(a, term.op === "slt").p, this.value(b, term.op === "slt").p);
      case "uaddo":
      case "saddo":
      case "ssubo":
      case "umulo":
      case "smulo":
        return this.overflow(term, holds);
      case "extract":
        if (term.param !== a.width - 1) break;
        if (readsSigned[a.op] ?? this.signed) return (holds ? below : atLeast)(this.value(a, true).p, 0n);
        return (holds ? above : atMost)(this.value(a, false).p, rangeOfWidth(a.width, true).most);
    }
    return equal(this.value(term, false).p, holds ? 1n : 0n);
  }

  private choose(condition: Term, yes: Claim, no: Claim): Claim {
    return any(all(this.claim(condition), yes), all(this.claim(condition, false), no));
  }

  private overflow({ op, args }: Term, holds: boolean): Claim {
    const signed = readsSigned[op]!;
    const [a, b] = args.map((arg) => this.value(arg, signed));
    const exact = op.endsWith("mulo") ? this.numbers.product(a, b) : sum(a, b, op === "ssubo" ? -1n : 1n);
    const { least, most } = rangeOfWidth(args[0].width, signed);
    if (!holds) return within(exact.p, least, most);
    return any(
      exact.most > most ? above(exact.p, most) : falsehood,
      exact.least < least ? below(exact.p, least) : falsehood,
    );
  }

  /** A number that equals the term modulo 2^width. */
  private congruent(term: Term, signed: boolean): Value {
    const { numbers, t } = this;
    const { op, width } = term;
    const [a, b] = term.args;
    const natural = readsSigned[op] ?? signed;
    const read = (operand: Term): Value => this.value(operand, natural);
    if (op === "const") return exactly(term.value);
    if (width === 1 && logical.has(op))
      return signed ? this.value(term, false) : this.chosen(term, exactly(1n), exactly(0n));
    switch (op) {
      case "add":
      case "sub":
        // A negative constant keeps x - 1 from wrapping at all but one x.
        return sum(read(a), b.op === "const" ? this.value(b, true) : read(b), op === "add" ? 1n : -1n);
      case "not":
        return sum(exactly(-1n), read(a), -1n);
      case "mul":
        return numbers.product(read(a), read(b));
      case "udiv":
        return numbers.floor(read(a), read(b), rangeOfWidth(width, false).most);
      case "urem":
        return numbers.leftOver(read(a), read(b), numbers.floor(read(a), read(b), rangeOfWidth(width, false).most));
      case "sdiv":
        return numbers.truncate(read(a), read(b));
      case "srem":
        return numbers.leftOver(read(a), read(b), numbers.truncate(read(a), read(b)));
      case "shl":
        return numbers.product(read(a), this.power(b));
      case "lshr":
      case "ashr":
        return numbers.floor(read(a), this.power(b));
      case "zext":
      case "sext":
        return read(a);
      case "extract":
        return numbers.floor(read(a), exactly(1n << BigInt(term.param)));
      case "concat":
        return sum(this.value(b, false), read(a), 1n << BigInt(b.width));
      case "ite":
        return this.chosen(a, read(b), read(term.args[2]));
      case "or":
      case "xor":
        return sum(sum(read(a), read(b)), read(t.and(a, b)), op === "or" ? -1n : -2n);
      case "and":
        return signed ? this.value(term, false) : this.masked(a, b);
      case "ctpop":
      case "ctlz":
      case "cttz":
        return signed ? this.value(term, false) : numbers.unknown({ least: 0n, most: BigInt(width) });
      default: {
        const asSigned = this.signed && width > 1;
        return signed === asSigned ? numbers.unknown(rangeOfWidth(width, signed)) : this.value(term, asSigned);
      }
    }
  }

  private chosen(condition: Term, yes: Value, no: Value): Value {
    const range = { least: min(yes.least, no.least), most: max(yes.most, no.most) };
    return this.numbers.unknown(range, (p) => this.choose(condition, equal(p, yes.p), equal(p, no.p)));
  }

  /** The unsigned value of `a & b`. */
  private masked(a: Term, b: Term): Value {
    const [x, y] = [this.value(a, false), this.value(b, false)];
    const edges = b.op === "const" ? b.value ^ (b.value << 1n) : undefined;
    if (edges !== undefined && countOnes(edges) <= 2 * mostMaskRuns) {
      // From the top, each edge of a run of ones in turn takes away and adds the bits above it.
      let total = exactly(0n);
      for (let rest = edges, sign = -1n; rest !== 0n; sign = -sign) {
        const place = 1n << BigInt(bitLength(rest) - 1);
        total = sum(total, this.numbers.floor(x, exactly(place)), sign * place);
        rest -= place;
      }
      return { p: total.p, least: 0n, most: min(x.most, y.most) };
    }
    const ones = rangeOfWidth(a.width, false).most;
    return this.numbers.unknown({ least: 0n, most: min(x.most, y.most) }, (p) =>
      all(atMost(p, x.p), atMost(p, y.p), atLeast(p, offset(plus(x.p, y.p), -ones))),
    );
  }

  /** 2^min(amount, width), known exactly only at its ends. */
  private power(amount: Term): Value {
    return remembered(this.powers, amount, () => {
      const width = BigInt(amount.width);
      const { p: exponent, least, most } = this.value(amount, false);
      const range = { least: 1n << min(least, width), most: 1n << min(most, width) };
      return this.numbers.unknown(range, (p) =>
        any(
          all(within(exponent, 0n, width - 2n), above(p, exponent), atMost(p, 1n << (width - 2n))),
          all(equal(exponent, width - 1n), equal(p, 1n << (width - 1n))),
          all(atLeast(exponent, width), equal(p, 1n << width)),
        ),
      );
    });
  }
}
