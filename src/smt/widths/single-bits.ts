import type { Term } from "../term";
import type { Lowering } from "./lower";

/** Follows words of the form `1 << position`, so that what is done to them becomes arithmetic on the position. */
export class SingleBits {
  private readonly positions = new Map<Term, Term>();

  constructor(private readonly lowering: Lowering) {}

  /** `1 << position`, lowered, to be followed from now on. */
  at(position: Term): Term {
    const { t } = this.lowering;
    const bit = this.lowering.lower(t.shl(t.one(position.width), position));
    if (bit.op === "var") this.positions.set(bit, position);
    return bit;
  }

  /** The operation on lowered operands, lowered, if it is one on a single bit. */
  rewrite(term: Term, args: readonly Term[]): Term | undefined {
    const { lowering, positions } = this;
    const { t } = lowering;
    const { op, width } = term;
    const index = op === "and" || op === "eq" ? args.findIndex((arg) => positions.has(arg)) : 0;
    const [bit, other] = [args[index], args[1 - index]];
    if (positions.size === 0 || !bit) return undefined;
    const lower = (each: Term): Term => lowering.lower(each);
    if ((op === "zext" || op === "shl" || op === "lshr") && bit.op === "ite" && this.mayBeOne(bit)) {
      return lowering.insideChoice(term, args, 0);
    }
    const position = positions.get(bit);
    if (!position) return undefined;
    const size = t.widthValue(bit.width, bit.width);
    const isInside = t.ult(position, size);
    const movedTo = (place: Term, ...conditions: Term[]): Term =>
      t.ite(lower(t.all([isInside, ...conditions])), this.at(lower(place)), t.zero(width));
    switch (op) {
      case "eq":
        return other === t.zero(bit.width) ? lower(t.not(isInside)) : undefined;
      case "and":
        return t.ite(t.isZero(t.and(bit, other)), t.zero(width), bit);
      case "cttz":
        return lower(t.ite(isInside, position, size));
      case "ctlz":
        return lower(t.ite(isInside, t.sub(t.sub(size, t.one(width)), position), size));
      case "shl":
        return movedTo(t.add(position, other), t.not(t.addOverflows(position, other, false)));
      case "lshr":
        return movedTo(t.sub(position, other), t.ule(other, position));
      case "zext": {
        const place = t.resize(position, width);
        return width > 1 ? movedTo(place, t.eq(t.resize(place, bit.width), position)) : undefined;
      }
      default:
        return undefined;
    }
  }

  private mayBeOne(term: Term): boolean {
    return this.positions.has(term) || (term.op === "ite" && term.args.slice(1).some((arg) => this.mayBeOne(arg)));
  }
}
