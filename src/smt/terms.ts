import { allOnes, topBit } from "./bits";
import type { FloatFormat } from "./float/format";
import { FloatTerms } from "./float/terms";
import { operations } from "./operations";
import { simplify } from "./rewrite/simplify";
import { TermTable } from "./table";
import { postOrder, type BitOp, type FloatOp, type Op, type Term } from "./term";

const commutative = new Set<Op>([
  "and",
  "or",
  "xor",
  "add",
  "mul",
  "eq",
  "uaddo",
  "saddo",
  "umulo",
  "smulo",
  "feq",
  "fadd",
  "fmul",
]);

export const isCommutative = (op: Op): boolean => commutative.has(op);

/** Rewrites build terms, which are rewritten in turn. Past this depth they are kept as written. */
const deepestRewrite = 48;

const noArgs: readonly Term[] = [];

/** The constants of one width. */
interface Constants {
  readonly byValue: Map<bigint, Term>;
  zero?: Term;
  ones?: Term;
}

/** Builds and interns terms. Terms of different builders must not be mixed. */
export class Terms {
  private readonly table = new TermTable();
  private readonly constants: Constants[] = [];
  private count = 0;
  private depth = 0;
  readonly false: Term = this.literal(0n, 1);
  readonly true: Term = this.literal(1n, 1);

  /** Without `rewriting`, terms are kept as written, so that a solver can check the rewrites. */
  constructor(readonly rewriting = true) {}

  /** More than the id of any term so far. */
  get size(): number {
    return this.count;
  }

  private create(
    op: Op,
    width: number,
    args: readonly Term[],
    param: number,
    mode: number,
    value: bigint,
    name: string,
  ): Term {
    return { id: this.count++, op, width, args, param, mode, value, name };
  }

  private constantsOf(width: number): Constants {
    return (this.constants[width] ??= { byValue: new Map(), zero: undefined, ones: undefined });
  }

  private literal(value: bigint, width: number): Term {
    const { byValue } = this.constantsOf(width);
    let term = byValue.get(value);
    if (!term) byValue.set(value, (term = this.create("const", width, noArgs, 0, 0, value, "")));
    return term;
  }

  /** Adds a term exactly as given, unless it exists. */
  protected intern(op: Op, width: number, args: readonly Term[], param = 0, mode = 0, value = 0n, name = ""): Term {
    if (op === "const") return this.literal(value, width);
    const { table } = this;
    return (
      table.find(op, width, args, param, mode, name) ?? table.add(this.create(op, width, args, param, mode, 0n, name))
    );
  }

  /** Folds, rewrites and interns one operation. A commutative one has its constant, or else its newer operand, second. */
  make(op: BitOp | FloatOp, width: number, args: readonly Term[], param = 0, mode = 0): Term {
    if (!this.rewriting) return this.intern(op, width, args, param, mode);
    const a = args[0];
    const b = args[args.length - 1];
    if (a.op === "const" && b.op === "const" && args[args.length >> 1].op === "const") {
      return this.constant(
        operations[op]({ width, args, param, mode }, a.value, args[1]?.value, args[2]?.value),
        width,
      );
    }
    if (b.op !== "const" && (a.op === "const" || a.id > b.id) && commutative.has(op)) args = [b, a];
    const known = this.table.find(op, width, args, param, mode, "");
    if (known) return known;
    // Listed before it is rewritten, so a rewrite that comes back to this term stops there.
    const term = this.table.add(this.create(op, width, args, param, mode, 0n, ""));
    if (this.depth >= deepestRewrite) return term;
    this.depth++;
    const simpler = simplify(this, term);
    this.depth--;
    if (simpler !== term) this.table.redirect(term, simpler);
    return simpler;
  }

  /** The value may be negative or too large: it wraps. */
  constant(value: bigint, width: number): Term {
    return this.literal(value & allOnes(width), width);
  }
  /** A new variable on every call; the name is only a label. */
  variable(name: string, width: number): Term {
    return this.create("var", width, noArgs, 0, 0, 0n, name);
  }
  /** An uninterpreted function. One name always takes and gives the same widths. */
  apply(name: string, width: number, args: readonly Term[]): Term {
    return this.intern("apply", width, args, 0, 0, 0n, name);
  }
  float(format: FloatFormat): FloatTerms {
    return new FloatTerms(this, format);
  }

  /** The same operation on other arguments. */
  rebuild(term: Term, args: readonly Term[]): Term {
    if (term.op === "const" || term.op === "var" || args.every((arg, i) => arg === term.args[i])) return term;
    if (term.op === "apply") return this.apply(term.name, term.width, args);
    return this.make(term.op, term.width, args, term.param, term.mode);
  }

  /** Replaces terms, all at once, in each root. */
  substitute(roots: readonly Term[], replacements: ReadonlyMap<Term, Term>): Term[] {
    if (replacements.size === 0) return [...roots];
    const done = new Map(replacements);
    let oldest = Infinity;
    for (const term of replacements.keys()) oldest = Math.min(oldest, term.id);
    const image = (term: Term): Term => done.get(term) ?? term;
    for (const term of postOrder(roots, (each) => each.id < oldest || done.has(each))) {
      const rebuilt = this.rebuild(term, term.args.map(image));
      if (rebuilt !== term) done.set(term, rebuilt);
    }
    return roots.map(image);
  }

  boolean(value: boolean): Term {
    return value ? this.true : this.false;
  }
  zero(width: number): Term {
    return (this.constantsOf(width).zero ??= this.constant(0n, width));
  }
  one(width: number): Term {
    return this.constant(1n, width);
  }
  ones(width: number): Term {
    return (this.constantsOf(width).ones ??= this.constant(-1n, width));
  }
  signedMin(width: number): Term {
    return this.constant(topBit(width), width);
  }
  signedMax(width: number): Term {
    return this.not(this.signedMin(width));
  }
  /** The number `of`, which is a width, as a term of `width` bits. */
  widthValue(of: number, width: number): Term {
    return this.constant(BigInt(of), width);
  }

  not(a: Term): Term {
    return this.make("not", a.width, [a]);
  }
  and(a: Term, b: Term): Term {
    // Most poison and UB conditions are constants, so these come before the table.
    if (this.rewriting && (a === this.true || b === this.true)) return a === this.true ? b : a;
    return this.make("and", a.width, [a, b]);
  }
  or(a: Term, b: Term): Term {
    if (this.rewriting && (a === this.false || b === this.false)) return a === this.false ? b : a;
    return this.make("or", a.width, [a, b]);
  }
  xor(a: Term, b: Term): Term {
    return this.make("xor", a.width, [a, b]);
  }
  add(a: Term, b: Term): Term {
    return this.make("add", a.width, [a, b]);
  }
  sub(a: Term, b: Term): Term {
    return this.make("sub", a.width, [a, b]);
  }
  mul(a: Term, b: Term): Term {
    return this.make("mul", a.width, [a, b]);
  }
  udiv(a: Term, b: Term): Term {
    return this.make("udiv", a.width, [a, b]);
  }
  urem(a: Term, b: Term): Term {
    return this.make("urem", a.width, [a, b]);
  }
  sdiv(a: Term, b: Term): Term {
    return this.make("sdiv", a.width, [a, b]);
  }
  srem(a: Term, b: Term): Term {
    return this.make("srem", a.width, [a, b]);
  }
  shl(a: Term, b: Term): Term {
    return this.make("shl", a.width, [a, b]);
  }
  lshr(a: Term, b: Term): Term {
    return this.make("lshr", a.width, [a, b]);
  }
  ashr(a: Term, b: Term): Term {
    return this.make("ashr", a.width, [a, b]);
  }
  neg(a: Term): Term {
    return this.sub(this.zero(a.width), a);
  }
  ctpop(a: Term): Term {
    return this.make("ctpop", a.width, [a]);
  }
  /** The width for zero, as is `cttz`. */
  ctlz(a: Term): Term {
    return this.make("ctlz", a.width, [a]);
  }
  cttz(a: Term): Term {
    return this.make("cttz", a.width, [a]);
  }
  reverse(a: Term): Term {
    return this.make("reverse", a.width, [a]);
  }

  all(conditions: readonly Term[]): Term {
    return conditions.reduce((a, b) => this.and(a, b), this.true);
  }
  any(conditions: readonly Term[]): Term {
    return conditions.reduce((a, b) => this.or(a, b), this.false);
  }
  implies(a: Term, b: Term): Term {
    return this.or(this.not(a), b);
  }
  ite(condition: Term, a: Term, b: Term): Term {
    return this.make("ite", a.width, [condition, a, b]);
  }

  eq(a: Term, b: Term): Term {
    return this.make("eq", 1, [a, b]);
  }
  ult(a: Term, b: Term): Term {
    return this.make("ult", 1, [a, b]);
  }
  slt(a: Term, b: Term): Term {
    return this.make("slt", 1, [a, b]);
  }
  ne(a: Term, b: Term): Term {
    return this.not(this.eq(a, b));
  }
  ule(a: Term, b: Term): Term {
    return this.not(this.ult(b, a));
  }
  sle(a: Term, b: Term): Term {
    return this.not(this.slt(b, a));
  }
  isZero(a: Term): Term {
    return this.eq(a, this.zero(a.width));
  }
  isNegative(a: Term): Term {
    return this.slt(a, this.zero(a.width));
  }
  addOverflows(a: Term, b: Term, signed: boolean): Term {
    return this.make(signed ? "saddo" : "uaddo", 1, [a, b]);
  }
  subOverflows(a: Term, b: Term, signed: boolean): Term {
    return signed ? this.make("ssubo", 1, [a, b]) : this.ult(a, b);
  }
  mulOverflows(a: Term, b: Term, signed: boolean): Term {
    return this.make(signed ? "smulo" : "umulo", 1, [a, b]);
  }

  concat(high: Term, low: Term): Term {
    return this.make("concat", high.width + low.width, [high, low]);
  }
  extract(a: Term, low: number, width: number): Term {
    return width === a.width ? a : this.make("extract", width, [a], low);
  }
  /** Extends or truncates. */
  resize(a: Term, width: number, signed = false): Term {
    return width > a.width ? this.make(signed ? "sext" : "zext", width, [a]) : this.extract(a, 0, width);
  }
}
