import { remembered } from "../arrays";
import { bitLength } from "../bits";
import type { BitOp, FloatOp, Term } from "../term";
import { operations } from "../operations";
import { isCommutative, Terms } from "../terms";

/** Thrown for whatever has no exact meaning while a width is open, or is too large to handle. */
export class NotGeneric extends Error {}

// An open width is a stand-in number, so large that `1n << width` throws and arithmetic on it gives no valid width.
const firstStandIn = 2 ** 30 + 0x5a5a5a;
const spacing = 2 ** 20;
const openWidthLimit = 16;
const fixedWidthLimit = 2 ** 12;

export const openWidth = (index: number): number => firstStandIn + index * spacing;
export const isOpen = (width: number): boolean => width > fixedWidthLimit;

function checkWidth(width: number): void {
  const index = (width - firstStandIn) / spacing;
  if (isOpen(width) && !(Number.isInteger(index) && index >= 0 && index < openWidthLimit)) {
    throw new NotGeneric("a width that is computed, or very large");
  }
}

/** A constant of an open width keeps the sign that it was written with, and wraps to each width. */
export const signedValue = (constant: Term): bigint =>
  isOpen(constant.width) ? constant.value : BigInt.asIntN(constant.width, constant.value);

const isConstant = (term: Term, value: bigint): boolean => term.op === "const" && signedValue(term) === value;

/** What a term stands for if it depends on widths alone. */
export type WidthAtom =
  | { readonly kind: "signedMin" }
  | { readonly kind: "width"; readonly of: number }
  | { readonly kind: "narrower"; readonly left: number; readonly right: number };

const needsFixedWidths = new Set<string>(["concat", "extract"]);
const exactOnIntegers: Partial<Record<string, (a: bigint, b: bigint) => bigint>> = {
  not: (a) => ~a,
  and: (a, b) => a & b,
  or: (a, b) => a | b,
  xor: (a, b) => a ^ b,
  add: (a, b) => a + b,
  sub: (a, b) => a - b,
  mul: (a, b) => a * b,
};

/**
 * Builds terms whose widths may be `openWidth`s. Here `zext` and `sext` also truncate,
 * since the order of two open widths need not be known.
 */
export class GenericTerms extends Terms {
  private readonly atoms = new Map<Term, WidthAtom>();
  /** The order, closed under transitivity. */
  private readonly below = new Map<number, ReadonlySet<number>>();
  private readonly leastOf = new Map<number, number>();

  /** In each pair of `order`, the first width is assumed narrower than the second. Either may be fixed. */
  constructor(readonly order: readonly (readonly [number, number])[] = []) {
    super(false);
    order.flat().forEach(checkWidth);
    for (const [left, right] of order) {
      const below = [left, ...(this.below.get(left) ?? [])];
      const above = [right, ...[...this.below].flatMap(([width, set]) => (set.has(right) ? [width] : []))];
      for (const width of above) this.below.set(width, new Set([...(this.below.get(width) ?? []), ...below]));
    }
    for (const [width, below] of this.below) if (below.has(width)) throw new NotGeneric("widths in a cycle");
  }

  override constant(value: bigint, width: number): Term {
    checkWidth(width);
    if (value > firstStandIn - spacing && value < openWidth(openWidthLimit)) {
      throw new NotGeneric("a constant that may be computed from a width");
    }
    return isOpen(width) ? this.intern("const", width, [], 0, 0, value) : super.constant(value, width);
  }
  override variable(name: string, width: number): Term {
    checkWidth(width);
    return super.variable(name, width);
  }
  override apply(name: string): Term {
    throw new NotGeneric(name);
  }
  override float(): never {
    throw new NotGeneric("floating point");
  }
  override signedMin(width: number): Term {
    return isOpen(width) ? this.atom({ kind: "signedMin" }, width) : super.signedMin(width);
  }
  override widthValue(of: number, width: number): Term {
    return isOpen(of) ? this.resize(this.atom({ kind: "width", of }, of), width) : super.widthValue(of, width);
  }
  override resize(a: Term, width: number, signed = false): Term {
    return width === a.width ? a : this.make(signed ? "sext" : "zext", width, [a]);
  }
  override extract(a: Term, low: number, width: number): Term {
    return low === 0 ? this.resize(a, width) : this.make("extract", width, [a], low);
  }

  override make(op: BitOp | FloatOp, width: number, args: readonly Term[], param = 0, mode = 0): Term {
    checkWidth(width);
    const open = isOpen(width) || args.some((arg) => isOpen(arg.width));
    if (open && needsFixedWidths.has(op)) throw new NotGeneric(op);
    if (isCommutative(op) && args[0].id > args[1].id) args = [args[1], args[0]];
    if (args.every((arg) => arg.op === "const")) {
      const [a, b, c] = args.map((arg) => arg.value);
      const value = open ? exactOnIntegers[op]?.(a, b) : operations[op]({ width, args, param, mode }, a, b, c);
      if (value !== undefined) return this.constant(value, width);
    }
    return this.fold(op, args) ?? this.intern(op, width, args, param, mode);
  }

  /** Whether one width is less than another, as a condition. */
  narrower(left: number, right: number): Term {
    if (this.isNarrower(left, right)) return this.true;
    if (left === right || this.isNarrower(right, left) || right <= this.least(left)) return this.false;
    return this.atom({ kind: "narrower", left, right }, 1);
  }

  /** Whether the assumed order implies that `left` is less than `right`. */
  isNarrower(left: number, right: number): boolean {
    if (!isOpen(left)) return left < this.least(right);
    if (isOpen(right)) return this.below.get(right)?.has(left) ?? false;
    return [...this.below].some(([width, below]) => width <= right && below.has(left));
  }

  /** The smallest value that the assumed order leaves for a width. */
  least(width: number): number {
    if (!isOpen(width)) return width;
    return remembered(
      this.leastOf,
      width,
      () => 1 + Math.max(0, ...[...(this.below.get(width) ?? [])].map((each) => this.least(each))),
    );
  }

  /** A constant's unsigned value, if that is the same at each width. */
  unsignedLiteral(term: Term): bigint | undefined {
    const fits = term.op === "const" && term.value >= 0n && bitLength(term.value) <= this.least(term.width);
    return fits ? term.value : undefined;
  }

  atomOf(term: Term): WidthAtom | undefined {
    return this.atoms.get(term);
  }

  private atom(atom: WidthAtom, width: number): Term {
    checkWidth(width);
    const term = this.intern("apply", width, [], 0, 0, 0n, Object.values(atom).join(" "));
    this.atoms.set(term, atom);
    return term;
  }

  private fold(op: BitOp | FloatOp, [a, b, c]: readonly Term[]): Term | undefined {
    const beside = (value: bigint): Term | undefined =>
      isConstant(a, value) ? b : isConstant(b, value) ? a : undefined;
    switch (op) {
      case "not":
        return a.op === "not" ? a.args[0] : undefined;
      case "and":
        return a === b ? a : beside(0n) ? this.zero(a.width) : beside(-1n);
      case "or":
        return a === b ? a : beside(-1n) ? this.ones(a.width) : beside(0n);
      case "xor":
        return a === b ? this.zero(a.width) : beside(-1n) ? this.not(beside(-1n)!) : beside(0n);
      case "add":
        return beside(0n);
      case "ite":
        return a === this.true || b === c ? b : a === this.false ? c : undefined;
      case "eq":
        return a === b ? this.true : undefined;
      case "ult":
        return a === b || isConstant(b, 0n) ? this.false : undefined;
      default:
        return undefined;
    }
  }
}
