import type { Term } from "../../term";
import { includes } from "../format";
import { integerOf, operandsOf } from "../rewrite/shapes";
import type { FloatTerms } from "../terms";
import type { Opaque } from "./facts";

/** Statements that are true of two opaque operations together. The tests check them on the examples. */
export interface Relation {
  readonly name: string;
  readonly tier: number;
  /** It is offered each pair in both orders. */
  readonly state: (x: Opaque, y: Opaque) => Term[];
  readonly examples: readonly (readonly [string, string])[];
}

const sameResultFormat = ({ term: x }: Opaque, { term: y }: Opaque): boolean =>
  x.width === y.width && x.param === y.param;

/** The same operation on the same types. Only the older of two is taken first. */
const alike = (x: Opaque, y: Opaque): boolean =>
  x.term.id < y.term.id &&
  x.term.op === y.term.op &&
  x.term.mode === y.term.mode &&
  sameResultFormat(x, y) &&
  x.term.args.every((arg, i) => arg.width === y.term.args[i].width);

/** Equal as numbers, or both NaN. */
const agree = (f: FloatTerms, a: Term, b: Term): Term => f.t.or(f.eq(a, b), f.t.and(f.isNaN(a), f.isNaN(b)));

const twins = (...examples: string[]): [string, string][] =>
  examples.map((example) => [example, example.replace(/ a\b/, " c").replace(/ d\b/, " e").replace(/ x\b/, " y")]);

export const relations: readonly Relation[] = [
  {
    name: "equal-operands",
    tier: 1,
    state(x, y) {
      const { f, term } = x;
      const { t } = f;
      if (!alike(x, y) || term.op === "ffromint") return [];
      const from = operandsOf(t, term);
      const results = term.op === "ftoint" ? t.eq(x.r, y.r) : agree(f, x.r, y.r);
      // The sign of a zero divisor decides that of an infinity.
      const second = (b: Term): Term =>
        term.op === "fscale" || term.op === "fdiv" ? t.eq(x.b, b) : agree(from, x.b, b);
      const same = (a: Term, b: Term, c: Term): Term =>
        t.all([
          agree(from, x.a, a),
          term.args.length > 1 ? second(b) : t.true,
          term.op === "fma" ? f.eq(x.c, c) : t.true,
        ]);
      const known = [t.implies(same(y.a, y.b, y.c), results)];
      if (term.op === "fadd" || term.op === "fmul" || term.op === "fma")
        known.push(t.implies(same(y.b, y.a, y.c), results));
      if (term.op === "fadd" || term.op === "fma") {
        const opposite = agree(f, x.r, f.neg(y.r));
        const negated = (a: Term, b: Term): Term => same(f.neg(a), term.op === "fma" ? b : f.neg(b), f.neg(y.c));
        known.push(t.implies(negated(y.a, y.b), opposite), t.implies(negated(y.b, y.a), opposite));
      }
      return known;
    },
    examples: [
      ...twins(
        "(f.add a b)",
        "(f.mul a b)",
        "(f.div a b)",
        "(f.div b a)",
        "(f.rem b a)",
        "(f.fma a b b)",
        "(f.fma b b a)",
      ),
      ...twins("(f.sqrt a)", "(f.round a up)", "(f.scale a x)", "(f.convert d g)", "(f.toInteger a width signed)"),
      ["(f.add a b)", "(f.add b c)"],
      ["(f.fma a b c)", "(f.fma b (f.neg a) (f.neg c))"],
    ],
  },
  {
    name: "converted-integers",
    tier: 1,
    state(x, y) {
      const { f } = x;
      const { t } = f;
      if (x.term.op !== "ffromint" || y.term.op !== "ffromint" || !sameResultFormat(x, y)) return [];
      const width = Math.max(x.a.width, y.a.width) + 1;
      const [m, n] = [integerOf(t, x.term, width), integerOf(t, y.term, width)];
      return [
        t.implies(t.eq(m, n), t.eq(x.r, y.r)),
        t.implies(t.slt(m, n), f.le(x.r, y.r)),
        t.implies(t.eq(m, t.neg(n)), f.eq(x.r, f.neg(y.r))),
      ];
    },
    examples: [
      ["(f.fromInteger x signed)", "(f.fromInteger (concat y z) unsigned)"],
      ["(f.fromInteger x signed)", "(f.fromInteger y signed)"],
    ],
  },
  {
    name: "integers-stay-whole",
    tier: 1,
    state(x, y) {
      const { f } = x;
      const isWhole = x.term.op === "ffromint" || x.term.op === "fround";
      if (!isWhole || y.term.op !== "fround" || !sameResultFormat(x, y)) return [];
      return [f.t.implies(f.eq(x.r, y.a), f.eq(y.r, y.a))];
    },
    examples: [
      ["(f.fromInteger x signed)", "(f.round a up)"],
      ["(f.round a down)", "(f.round b nearestEven)"],
    ],
  },
  {
    name: "extension-undone",
    tier: 1,
    state(x, y) {
      if (x.term.op !== "fconvert" || y.term.op !== "fconvert") return [];
      const { t } = x.f;
      const [narrow, wide] = [operandsOf(t, x.term), operandsOf(t, y.term)];
      const isSame = (p: FloatTerms, q: FloatTerms): boolean =>
        p.width === q.width && includes(p.format, q.format) && includes(q.format, p.format);
      if (!isSame(narrow, y.f) || !isSame(wide, x.f) || !includes(wide.format, narrow.format)) return [];
      return [t.implies(wide.le(x.r, y.a), narrow.le(x.a, y.r)), t.implies(wide.le(y.a, x.r), narrow.le(y.r, x.a))];
    },
    examples: [["(g.convert a f)", "(f.convert d g)"]],
  },
  {
    name: "order-kept",
    tier: 2,
    state(x, y) {
      const { f, term } = x;
      const { t } = f;
      if (!alike(x, y) || !["fconvert", "fround", "fsqrt", "fadd", "fmul"].includes(term.op)) return [];
      const from = operandsOf(t, term);
      const isStrict = term.op === "fconvert" && includes(f.format, from.format);
      const below = (p: Opaque, q: Opaque): Term => {
        if (isStrict) return t.eq(from.lt(p.a, q.a), f.lt(p.r, q.r));
        const size = (a: Term): Term => (term.op === "fmul" ? f.abs(a) : a);
        const operands = p.term.args.map((arg, i) => from.le(size(arg), size(q.term.args[i])));
        return t.implies(t.all(operands), t.not(f.lt(size(q.r), size(p.r))));
      };
      return [below(x, y), below(y, x)];
    },
    examples: twins("(f.convert d g)", "(f.round a nearestAway)", "(f.sqrt a)", "(f.add a b)", "(f.mul a b)"),
  },
];
