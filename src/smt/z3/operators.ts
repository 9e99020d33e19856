import type { BitOp, Term } from "../term";

export const sortOf = ({ width }: Term): string => (width === 1 ? "Bool" : `(_ BitVec ${width})`);

const literal = (value: number, width: number): string => `(_ bv${value} ${width})`;
const slice = (a: string, low: number, width: number): string => `((_ extract ${low + width - 1} ${low}) ${a})`;
const widen = (a: string, extra: number, signed = false): string =>
  `((_ ${signed ? "sign" : "zero"}_extend ${extra}) ${a})`;

/** Combines the single bits of `a` as a balanced tree. `join` is given the lower part first. */
function foldBits(a: string, low: number, width: number, leaf: (bit: string) => string, join: string): string {
  if (width === 1) return leaf(slice(a, low, 1));
  const half = width >> 1;
  return `(${join} ${foldBits(a, low, half, leaf, join)} ${foldBits(a, low + half, width - half, leaf, join)})`;
}

function countZeros(a: string, width: number, bitAt: (count: number) => number): string {
  let text = "";
  for (let i = 0; i < width; i++) text += `(ite (= ${slice(a, bitAt(i), 1)} #b1) ${literal(i, width)} `;
  return text + literal(width, width) + ")".repeat(width);
}

/** Takes the operands as bit-vectors, and the width of the first. */
type Writer = (args: readonly string[], width: number, term: Term) => string;

const plain =
  (name: string): Writer =>
  (args) =>
    `(${name} ${args.join(" ")})`;

/** Operations that give a `Bool`. The overflow tests are those of SMT-LIB 2.7. */
const predicates = {
  eq: plain("="),
  ult: plain("bvult"),
  slt: plain("bvslt"),
  uaddo: plain("bvuaddo"),
  saddo: plain("bvsaddo"),
  ssubo: plain("bvssubo"),
  umulo: plain("bvumulo"),
  smulo: plain("bvsmulo"),
} satisfies Partial<Record<BitOp, Writer>>;

const writers: Record<BitOp, Writer> = {
  ...predicates,
  not: plain("bvnot"),
  and: plain("bvand"),
  or: plain("bvor"),
  xor: plain("bvxor"),
  add: plain("bvadd"),
  sub: plain("bvsub"),
  mul: plain("bvmul"),
  udiv: plain("bvudiv"),
  urem: plain("bvurem"),
  sdiv: plain("bvsdiv"),
  srem: plain("bvsrem"),
  shl: plain("bvshl"),
  lshr: plain("bvlshr"),
  ashr: plain("bvashr"),
  concat: plain("concat"),
  ite: ([condition, a, b]) => `(ite (= ${condition} #b1) ${a} ${b})`,
  extract: ([a], _, term) => slice(a, term.param, term.width),
  zext: ([a], width, term) => widen(a, term.width - width),
  sext: ([a], width, term) => widen(a, term.width - width, true),
  ctpop: ([a], width) => {
    const digits = 32 - Math.clz32(width);
    return widen(
      foldBits(a, 0, width, (bit) => widen(bit, digits - 1), "bvadd"),
      width - digits,
    );
  },
  ctlz: ([a], width) => countZeros(a, width, (count) => width - 1 - count),
  cttz: ([a], width) => countZeros(a, width, (count) => count),
  reverse: ([a], width) => foldBits(a, 0, width, (bit) => bit, "concat"),
};

/** The operation on operands written as bit-vectors, in the term's own sort. */
export function bitText(op: BitOp, term: Term, bits: readonly string[]): string {
  const text = writers[op](bits, term.args[0].width, term);
  return term.width === 1 && !(op in predicates) ? `(= ${text} #b1)` : text;
}

/** The operation on operands in their own sorts, if the core theory has it. */
export function booleanText({ op, width }: Term, args: readonly string[]): string | undefined {
  const isConnective = width === 1 && (op === "not" || op === "and" || op === "or" || op === "xor");
  return isConnective || op === "ite" || op === "eq" ? `(${op === "eq" ? "=" : op} ${args.join(" ")})` : undefined;
}
