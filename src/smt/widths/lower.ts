import { bitLength, isSingleBit } from "../bits";
import { postOrder, type BitOp, type Op, type Term } from "../term";
import { quotientDefinition } from "./facts";
import { isOpen, NotGeneric, signedValue, type GenericTerms } from "./generic-terms";
import { Ring } from "./ring";
import { Shifts } from "./shifts";
import { SingleBits } from "./single-bits";
import { compareWithWidth } from "./width-comparisons";

/** A use of an operation that no finite circuit computes. `power` is `1 << amount`. */
export interface Application {
  readonly kind: BitOp | "width" | "power";
  readonly args: readonly Term[];
  readonly result: Term;
}

const termLimit = 2000;
const builderLimit = 50_000;

/** With its first operand extended thus and its second by zeros, each of these is worked out at the narrow width. */
const commutesWith: Partial<Record<Op, Op>> = { lshr: "zext", ashr: "sext", udiv: "zext", urem: "zext" };

/** These operations go inside an `ite` that is an operand from that place on, where literals may make them easy. */
const firstSplitOperand: Partial<Record<Op, number>> = {
  mul: 0,
  umulo: 0,
  smulo: 0,
  shl: 1,
  lshr: 1,
  ashr: 1,
  udiv: 1,
  sdiv: 1,
  urem: 1,
  srem: 1,
};

/**
 * Rewrites terms into the operations of a bit-serial circuit. Whatever lies beyond those becomes a new variable,
 * which either has a definition or is opaque: free to take wrong values as well as the right one.
 */
export class Lowering {
  readonly ring: Ring;
  readonly applications: Application[] = [];
  /** The term that each new variable replaces. */
  readonly meanings = new Map<Term, Term>();
  /** For some of the new variables, a lowered condition that only the right value meets. */
  readonly definitions = new Map<Term, Term>();
  private readonly shifts: Shifts;
  readonly singleBits = new SingleBits(this);
  private readonly lowered = new Map<Term, Term>();
  private readonly variables = new Map<Term, Term>();
  private readonly products = new Map<string, Term>();
  private readonly factors = new Map<Term, readonly Term[]>();

  constructor(readonly t: GenericTerms) {
    this.ring = new Ring(t, (a, b) => this.product(a, b));
    this.shifts = new Shifts(this);
  }

  lower(root: Term): Term {
    const { lowered } = this;
    const pending = postOrder([root], (each) => lowered.has(each));
    if (pending.length > termLimit || this.t.size > builderLimit) throw new NotGeneric("a very large formula");
    for (const term of pending) {
      if (lowered.has(term)) continue;
      const result = this.lowerOne(
        term,
        term.args.map((arg) => lowered.get(arg)!),
      );
      const settled = lowered.get(result) ?? result;
      lowered.set(term, settled).set(result, settled);
    }
    return lowered.get(root)!;
  }

  /** Notes a simpler lowered term with the same value. */
  equate(term: Term, simpler: Term): void {
    if (term.op !== "const") this.lowered.set(term, simpler);
  }

  /** The variable for a term. `onNew` runs only when it is made. */
  variableFor(meaning: Term, onNew?: (variable: Term) => void): Term {
    let variable = this.variables.get(meaning);
    if (!variable) {
      this.variables.set(meaning, (variable = this.t.variable(meaning.op, meaning.width)));
      this.meanings.set(variable, meaning);
      onNew?.(variable);
    }
    return variable;
  }

  opaque(kind: Application["kind"], args: readonly Term[], meaning: Term): Term {
    return this.variableFor(meaning, (result) => this.applications.push({ kind, args, result }));
  }

  /** Whether the term is the width of its own type. */
  isWidth(term: Term | undefined): boolean {
    const meaning = term && this.meanings.get(term);
    return !!meaning && this.t.atomOf(meaning)?.kind === "width";
  }

  /** Lowers the operation on each branch of the `ite` that is its operand at `index`. */
  insideChoice(term: Term, args: readonly Term[], index: number): Term {
    const [condition, ...branches] = args[index].args;
    const [ifSet, ifClear] = branches.map((branch) => this.lower(this.t.rebuild(term, args.with(index, branch))));
    return this.t.ite(condition, ifSet, ifClear);
  }

  private lowerOne(term: Term, args: readonly Term[]): Term {
    const { t, ring } = this;
    const { op, width } = term;
    const [a, b] = args;
    if (t.atomOf(term)?.kind === "width") return this.opaque("width", [], term);
    if (args.length === 0 || (width === 1 && args.every((arg) => arg.width === 1))) return t.rebuild(term, args);
    const moved = this.singleBits.rewrite(term, args);
    if (moved) return moved;
    const split = args.findLastIndex((arg, index) => arg.op === "ite" && index >= (firstSplitOperand[op] ?? Infinity));
    if (split >= 0 && !(op === "mul" && args.some((arg) => arg.op === "const")))
      return this.insideChoice(term, args, split);
    const extension = commutesWith[op];
    if (
      a.op === extension &&
      b.op === "zext" &&
      a.args[0].width === b.args[0].width &&
      t.isNarrower(a.args[0].width, width)
    ) {
      const narrow = this.lower(t.make(op as BitOp, a.args[0].width, [a.args[0], b.args[0]]));
      const widened = this.lower(t.resize(narrow, width, extension === "sext"));
      return op === "udiv" ? t.ite(t.isZero(b), t.ones(width), widened) : widened;
    }
    switch (op) {
      case "and":
      case "or":
      case "xor":
      case "ite":
        return t.rebuild(term, args);
      case "not":
        return ring.not(a);
      case "add":
      case "sub":
        return ring[op](a, b);
      case "mul": {
        const [factor, other] = a.op === "const" ? [a, b] : [b, a];
        return isSingleBit(factor.value)
          ? this.shifts.literals.shift(other, bitLength(factor.value) - 1)
          : ring.mul(a, b);
      }
      case "eq":
      case "ult":
      case "slt":
        return compareWithWidth(this, op, a, b) ?? t.rebuild(term, args);
      case "zext":
      case "sext":
        if (a.width > 1) return t.rebuild(term, args);
        return t.ite(a, t.constant(op === "zext" ? 1n : -1n, width), t.zero(width));
      case "uaddo":
        return t.ult(t.not(a), b);
      case "saddo":
        return t.isNegative(t.and(t.xor(ring.add(a, b), a), t.not(t.xor(a, b))));
      case "ssubo":
        return t.isNegative(t.and(t.xor(ring.sub(a, b), a), t.xor(a, b)));
      case "umulo":
      case "smulo":
        if (a.op === "const") return this.literalOverflow(op, b, a.value);
        return b.op === "const" ? this.literalOverflow(op, a, b.value) : this.opaque(op, args, t.rebuild(term, args));
      case "shl":
      case "lshr":
      case "ashr":
        return this.shifts[op](a, b);
      case "udiv":
      case "sdiv":
      case "urem":
      case "srem":
        return this.divide(op, a, b);
      case "extract":
        return t.resize(this.shifts.lshr(a, t.widthValue(term.param, a.width)), width);
      case "concat":
        return this.lower(t.or(t.shl(t.resize(a, width), t.widthValue(b.width, width)), t.resize(b, width)));
      case "ctpop":
      case "ctlz":
      case "cttz":
      case "reverse":
        return this.opaque(op, args, t.rebuild(term, args));
      default:
        throw new NotGeneric(op);
    }
  }

  private product(a: Term, b: Term): Term {
    const { t } = this;
    if (a.op === "ite" || b.op === "ite") return this.lower(t.mul(a, b));
    const factors = [a, b].flatMap((each) => this.factors.get(each) ?? each).sort((x, y) => x.id - y.id);
    if (factors.length > 16) throw new NotGeneric("a very long product");
    const key = factors.map((factor) => factor.id).join();
    let product = this.products.get(key);
    if (!product) {
      this.products.set(key, (product = this.opaque("mul", [a, b], t.mul(a, b))));
      this.factors.set(product, factors);
    }
    return product;
  }

  /** A literal means other numbers at widths that are too small for it, so those are taken one by one. */
  private literalOverflow(op: "umulo" | "smulo", a: Term, literal: bigint): Term {
    const { t } = this;
    const signed = op === "smulo";
    const overflows = (factor: bigint): Term => {
      // As unsigned, a negative literal is at least half of the range.
      if (!signed && factor < 0n) return t.ult(t.one(a.width), a);
      const steps: Term[] = [];
      this.ring.scale(a, factor, (step, left, right) => {
        steps.push(step === "add" ? t.addOverflows(left, right, signed) : t.subOverflows(left, right, signed));
      });
      return this.lower(t.any(steps));
    };
    const at = (width: number): bigint => (signed ? BigInt.asIntN : BigInt.asUintN)(width, literal);
    if (!isOpen(a.width)) return overflows(at(a.width));
    let result = overflows(literal);
    const needed = literal < 0n ? bitLength(~literal) + 1 : bitLength(literal) + Number(signed);
    for (let width = needed - 1; width >= t.least(a.width); width--) {
      result = t.ite(t.narrower(width, a.width), result, overflows(at(width)));
    }
    return result;
  }

  private divide(op: "udiv" | "sdiv" | "urem" | "srem", a: Term, b: Term): Term {
    const { t, ring } = this;
    const signed = op === "sdiv" || op === "srem";
    const isRemainder = op === "urem" || op === "srem";
    if (!signed && isSingleBit(t.unsignedLiteral(b) ?? 0n)) {
      return isRemainder
        ? t.and(a, ring.sub(b, t.one(b.width)))
        : this.shifts.literals.shift(a, 1 - bitLength(b.value));
    }
    const kind = signed ? "sdiv" : "udiv";
    const meaning = t[kind](a, b);
    const quotient =
      b.op === "const" && bitLength(signedValue(b)) < 10
        ? this.variableFor(meaning, (q) =>
            this.definitions.set(q, this.lower(t.all(quotientDefinition(t, kind, a, b, q)))),
          )
        : this.opaque(kind, [a, b], meaning);
    const result = isRemainder ? ring.sub(a, ring.mul(quotient, b)) : quotient;
    // A funnel shift by a literal takes it modulo the width.
    const isSmaller = op === "urem" ? compareWithWidth(this, "ult", a, b) : undefined;
    return isSmaller ? t.ite(isSmaller, a, result) : result;
  }
}
