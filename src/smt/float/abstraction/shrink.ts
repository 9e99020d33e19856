import { allOnes, bitLength } from "../../bits";
import type { Assignment } from "../../circuit/blast";
import { postOrder, type BitOp, type Op, type Term } from "../../term";
import type { Terms } from "../../terms";
import { floatOperands, operandFormat } from "../operations";

// Once arithmetic is opaque, the low bits of fractions are only moved about and compared. All that matters of them is
// then their order, and a few bits are enough to put a few values in any order.

/** The low `size` bits of some terms. In each term they are those of one of the variables, or one of the constants. */
class Field {
  merged?: Field;
  size = Infinity;
  variables = 0;
  readonly constants: bigint[] = [];
  /** How many bits go. */
  saved = 0;
  /** The values that the constants have in the field, rising, and what each becomes. */
  private marks: [old: bigint, shrunk: bigint][] = [];

  /** Keeps room for every variable between any two constants, where there was that much. */
  layOut(): void {
    if (this.size < 8) return;
    const values = [...new Set([0n, ...this.constants.map((value) => value & allOnes(this.size))])];
    const room = BigInt(this.variables + 1);
    let [previous, place] = [0n, 0n];
    for (const value of values.sort((a, b) => (a < b ? -1 : 1))) {
      place += value - previous < room ? value - previous : room;
      this.marks.push([(previous = value), place]);
    }
    this.saved = Math.max(0, this.size - Math.max(2, bitLength(place + room - 1n)));
  }

  shrink(value: bigint): bigint {
    const [, place] = this.marks.find(([old]) => old === (value & allOnes(this.size)))!;
    return ((value >> BigInt(this.size)) << BigInt(this.size - this.saved)) | place;
  }

  restore(value: bigint): bigint {
    const low = value & allOnes(this.size - this.saved);
    const [old, place] = this.marks.findLast(([, each]) => each <= low)!;
    return (
      ((value >> BigInt(this.size - this.saved)) << BigInt(this.size)) | ((old + low - place) & allOnes(this.size))
    );
  }
}

const floatMoves = new Set<Op>(["fneg", "fabs", "fwithsign", "fwithzero", "fwithnan"]);
const floatTests = new Set<Op>(["fisnan", "feq", "flt"]);
const trailingZeros = (value: bigint): number => (value === 0n ? Infinity : bitLength(value & -value) - 1);

/** The arguments whose low bits meet in the term, whether the term's own are among them, and how many bits may. */
function meeting(term: Term): { args: readonly Term[]; passes: boolean; size: number } {
  const { op, args } = term;
  const [a, b] = args;
  if (floatMoves.has(op) || floatTests.has(op)) {
    return { args: floatOperands(term), passes: floatMoves.has(op), size: operandFormat(term).fraction - 1 };
  }
  if (op === "eq" || op === "ult" || op === "slt")
    return { args, passes: false, size: a.width - (op === "slt" ? 1 : 0) };
  if (op === "ite") return { args: args.slice(1), passes: true, size: term.width };
  if (op === "extract") return { args, passes: term.param === 0, size: term.param || term.width };
  if (op === "concat") return { args: [b], passes: true, size: b.width };
  if (op === "zext") return { args, passes: true, size: a.width };
  if ((op === "or" || op === "xor") && b.op === "const") return { args, passes: true, size: trailingZeros(b.value) };
  return { args: [], passes: false, size: 0 };
}

/** A formula with narrower variables, which has a solution if the given one has. The given one has no functions. */
export class Shrunk {
  readonly formula: Term;
  private readonly fields = new Map<Term, Field>();
  private readonly images = new Map<Term, Term>();

  constructor(
    private readonly t: Terms,
    formula: Term,
  ) {
    const terms = postOrder([formula]).filter((term) => term.op !== "const");
    for (const term of terms) this.link(term);
    for (const term of terms) {
      const field = this.fieldOf(term);
      field.size = Math.min(field.size, term.width);
      if (term.op === "var") field.variables++;
      for (const arg of meeting(term).args) if (arg.op === "const") this.fieldAt(term).constants.push(arg.value);
    }
    for (const field of new Set(terms.map((term) => this.fieldOf(term)))) field.layOut();
    for (const term of terms) this.images.set(term, this.image(term));
    this.formula = this.images.get(formula) ?? formula;
  }

  /** Values for the given formula's variables, in the same order as those of a solution wherever there is room. */
  restore(solution: Assignment): Map<Term, bigint> {
    const values = new Map<Term, bigint>();
    for (const [term, image] of this.images) {
      if (term.op !== "var") continue;
      const value = solution.get(image) ?? 0n;
      values.set(term, image === term ? value : this.fieldOf(term).restore(value));
    }
    return values;
  }

  private fieldOf(term: Term): Field {
    let field = this.fields.get(term) ?? new Field();
    while (field.merged) field = field.merged;
    this.fields.set(term, field);
    return field;
  }

  /** The field in which the term's arguments meet. */
  private fieldAt(term: Term): Field {
    const { args, passes } = meeting(term);
    return this.fieldOf(passes ? term : (args.find((arg) => arg.op !== "const") ?? term));
  }

  private link(term: Term): void {
    if (term.op === "var") return;
    const { args, passes, size } = meeting(term);
    const field = this.fieldAt(term);
    for (const arg of args) {
      const other = arg.op === "const" ? field : this.fieldOf(arg);
      field.size = Math.min(field.size, other.size, size);
      if (other !== field) other.merged = field;
    }
    if (!passes) this.fieldOf(term).size = 0;
    const others = term.op === "concat" ? [term.args[0]] : term.args.filter((arg) => !args.includes(arg));
    for (const arg of others) if (arg.op !== "const") this.fieldOf(arg).size = 0;
  }

  private image(term: Term): Term {
    const { t } = this;
    const width = term.width - this.fieldOf(term).saved;
    if (term.op === "var") return width === term.width ? term : t.variable(term.name, width);
    const field = this.fieldAt(term);
    const met = meeting(term).args;
    const args = term.args.map((arg, i) => {
      const isInField = field.saved > 0 && met.includes(arg) && (term.op !== "concat" || i === 1);
      return this.images.get(arg) ?? (isInField ? t.constant(field.shrink(arg.value), arg.width - field.saved) : arg);
    });
    if (field.saved === 0) return t.rebuild(term, args);
    if (term.op === "extract") return t.extract(args[0], term.param && term.param - field.saved, width);
    return t.make(term.op as BitOp, width, args, term.param, term.mode);
  }
}
