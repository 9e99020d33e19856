import { mapTerms, postOrder, type BitOp, type Term } from "../term";
import type { Terms } from "../terms";
import { isOpen, NotGeneric, type GenericTerms } from "./generic-terms";

/**
 * A fixed-width formula that is satisfiable just if the generic one is at some widths up to `size`.
 * Each open width becomes a variable mask of the form 2^k - 1, and its values are held zero-extended to `size` bits.
 * The open width `widest`, if given, is just `size`.
 */
export function masked(generic: GenericTerms, formula: Term, t: Terms, size: number, widest?: number): Term {
  const masks = new Map<number, Term>(widest ? [[widest, t.ones(size)]] : []);
  const held = (width: number): number => (isOpen(width) ? size : width);
  function maskOf(width: number): Term {
    if (!isOpen(width)) return t.ones(width);
    if (!masks.has(width)) masks.set(width, t.variable("mask", size));
    return masks.get(width)!;
  }
  const wrap = (a: Term, width: number): Term => t.and(a, maskOf(width));
  const signBit = (width: number): Term => t.xor(maskOf(width), t.lshr(maskOf(width), t.one(held(width))));
  const signed = (a: Term, width: number): Term =>
    t.ite(t.isZero(t.and(a, signBit(width))), a, t.or(a, t.not(maskOf(width))));
  const spareBits = (width: number): Term => t.ctlz(maskOf(width));
  function narrower(left: number, right: number): Term {
    const common = Math.max(held(left), held(right));
    return t.ult(t.resize(maskOf(left), common), t.resize(maskOf(right), common));
  }

  function operation(term: Term, args: readonly Term[]): Term {
    const op = term.op as BitOp;
    const { width } = term.args.at(-1)!;
    const [a, b] = args;
    const make = (...operands: Term[]): Term => t.make(op, held(term.width), operands, term.param);
    if (op === "zext" || op === "sext") {
      return wrap(t.resize(op === "sext" ? signed(a, width) : a, held(term.width), op === "sext"), term.width);
    }
    if (!isOpen(width) || width === widest) return make(...args);
    const [x, y] = args.map((arg) => (op === "ite" ? arg : signed(arg, width)));
    const isTooLarge = (value: Term): Term => t.ne(signed(wrap(value, width), width), value);
    switch (op) {
      case "slt":
        return t.ult(t.xor(a, signBit(width)), t.xor(b, signBit(width)));
      case "ashr":
        return wrap(make(x, b), width);
      case "sdiv":
      case "srem":
        return wrap(make(x, y), width);
      case "uaddo":
        return t.ult(wrap(t.not(a), width), b);
      case "umulo":
        return t.or(make(a, b), t.ult(maskOf(width), t.mul(a, b)));
      case "saddo":
        return t.or(make(x, y), isTooLarge(t.add(x, y)));
      case "ssubo":
        return t.or(make(x, y), isTooLarge(t.sub(x, y)));
      case "smulo":
        return t.or(make(x, y), isTooLarge(t.mul(x, y)));
      case "ctlz":
        return t.sub(make(a), spareBits(width));
      case "cttz":
        return make(t.or(a, t.not(maskOf(width))));
      case "reverse":
        return t.lshr(make(a), spareBits(width));
      case "not":
      case "add":
      case "sub":
      case "mul":
      case "udiv":
      case "shl":
        return wrap(make(...args), width);
      case "and":
      case "or":
      case "xor":
      case "ite":
      case "eq":
      case "ult":
      case "urem":
      case "lshr":
      case "ctpop":
        return make(...args);
      default:
        throw new NotGeneric(op);
    }
  }

  function leaf(term: Term): Term {
    const { op, width } = term;
    if (op === "const") return wrap(t.constant(term.value, held(width)), width);
    if (op === "var") return wrap(t.variable(term.name, held(width)), width);
    const atom = generic.atomOf(term)!;
    if (atom.kind === "narrower") return narrower(atom.left, atom.right);
    return atom.kind === "signedMin" ? signBit(width) : t.cttz(t.not(maskOf(width)));
  }

  const order = generic.order.map(([left, right]) => narrower(left, right));
  const image = mapTerms(postOrder([formula]), (term, args) =>
    args.length === 0 ? leaf(term) : operation(term, args),
  );
  const isMask = (mask: Term): Term => t.and(t.extract(mask, 0, 1), t.isZero(t.and(mask, t.add(mask, t.one(size)))));
  return t.all([...[...masks.values()].map(isMask), ...order, image]);
}
