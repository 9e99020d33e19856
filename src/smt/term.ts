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
  | "fwithsign"
  | "fwithzero"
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

/** The terms reachable from the roots, each once, oldest first. Iterative, since chains can be long. */
export function postOrder(roots: readonly Term[], skip?: (term: Term) => boolean): Term[] {
  const order: Term[] = [];
  // Newest first, so the copies of a term leave the heap together and no set of visited terms is needed.
  const heap: Term[] = [];
  for (const root of roots) pushTerm(heap, root);
  let previous: Term | undefined;
  while (heap.length > 0) {
    const term = popNewest(heap);
    if (term === previous) continue;
    previous = term;
    if (skip?.(term)) continue;
    order.push(term);
    for (let i = 0; i < term.args.length; i++) pushTerm(heap, term.args[i]);
  }
  return order.reverse();
}

function pushTerm(heap: Term[], term: Term): void {
  let place = heap.length;
  while (place > 0 && heap[(place - 1) >> 1].id < term.id) {
    heap[place] = heap[(place - 1) >> 1];
    place = (place - 1) >> 1;
  }
  heap[place] = term;
}

function popNewest(heap: Term[]): Term {
  const newest = heap[0];
  const last = heap.pop()!;
  if (heap.length === 0) return newest;
  let place = 0;
  for (let child = 1; child < heap.length; child = 2 * place + 1) {
    if (child + 1 < heap.length && heap[child + 1].id > heap[child].id) child++;
    if (heap[child].id <= last.id) break;
    heap[place] = heap[child];
    place = child;
  }
  heap[place] = last;
  return newest;
}

export function variablesOf(roots: readonly Term[]): Term[] {
  return postOrder(roots).filter((term) => term.op === "var");
}

/** Maps each of the terms, given arguments first, with the images of its arguments. Gives the image of the last. */
export function mapTerms(terms: readonly Term[], imageOf: (term: Term, args: Term[], place: number) => Term): Term {
  const images = new Map<Term, Term>();
  terms.forEach((term, place) => {
    const args = term.args.map((arg) => images.get(arg)!);
    images.set(term, imageOf(term, args, place));
  });
  return images.get(terms[terms.length - 1])!;
}
