/** Bit-vector operations, with SMT-LIB's meaning. A Boolean is a vector of width 1. */
export type BitOp =
  | "not"
  | "and"
  | "or"
  | "xor"
  | "add"
  | "sub"
  | "mul"
  | "udiv"
  | "urem"
  | "sdiv"
  | "srem"
  | "shl"
  | "lshr"
  | "ashr"
  | "eq"
  | "ult"
  | "slt"
  | "ite"
  | "concat"
  | "extract"
  | "zext"
  | "sext"
  | "uaddo"
  | "saddo"
  | "ssubo"
  | "umulo"
  | "smulo"
  | "ctpop"
  | "ctlz"
  | "cttz"
  | "reverse";

/** Operations on the IEEE encodings held in bit-vectors. `FloatTerms` gives the meaning of each. */
export type FloatOp =
  | "fneg"
  | "fabs"
  | "fisnan"
  | "fwithnan"
  | "feq"
  | "flt"
  | "fadd"
  | "fmul"
  | "fdiv"
  | "frem"
  | "fma"
  | "fsqrt"
  | "fround"
  | "fscale"
  | "fconvert"
  | "ffromint"
  | "ftoint"
  | "ffitsint";

/** `apply` is an uninterpreted function, identified by the term's name. */
export type Op = "const" | "var" | "apply" | BitOp | FloatOp;

/** An interned term: within one `Terms`, equal structure means the same object. */
export interface Term {
  /** Creation order, so arguments have smaller ids than their users. */
  readonly id: number;
  readonly op: Op;
  readonly width: number;
  readonly args: readonly Term[];
  /** The low bit of an `extract`, or the exponent width of a float operation's format. */
  readonly param: number;
  /** A float operation's second setting: rounding, signedness, or the exponent width of the operand. */
  readonly mode: number;
  /** A constant's unsigned value. */
  readonly value: bigint;
  /** The name of a variable or function. */
  readonly name: string;
}

/** The terms reachable from the roots, each once, arguments first. Iterative, since chains can be long. */
export function postOrder(roots: readonly Term[], skip?: (term: Term) => boolean): Term[] {
  const order: Term[] = [];
  const seen = new Set<Term>();
  const stack = [...roots];
  for (let term = stack.pop(); term; term = stack.pop()) {
    if (seen.has(term) || skip?.(term)) continue;
    seen.add(term);
    order.push(term);
    for (const arg of term.args) stack.push(arg);
  }
  return order.sort((a, b) => a.id - b.id);
}

export function variablesOf(roots: readonly Term[]): Term[] {
  return postOrder(roots).filter((term) => term.op === "var");
}
