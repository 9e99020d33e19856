import { enlarged, hashTriple } from "../arrays";
import { checkClock, exhausted, type Clock } from "../budget";

/** Twice a node's number, plus one if negated. Node 0 is the constant. */
export type Literal = number;
export const FALSE = 0;
export const TRUE = 1;

/** A vector's bits, lowest first. */
export type Word = readonly Literal[];

/** Numbers kept for each node: selector, value if set, value if clear, and the next node in its hash bucket. */
export const STRIDE = 4;

/**
 * A Boolean circuit in which equal gates are shared. Every gate is a multiplexer, which covers `and` and `xor`
 * too, so each engine handles one kind. An input has the selector 0. Operands have lower numbers than their gate.
 */
export class Circuit {
  nodes = new Int32Array(STRIDE * 256);
  size = 1;
  private buckets = new Int32Array(256);
  /** Gates asked for so far, counting those that existed already. */
  requests = 0;

  constructor(
    private readonly clock: Clock,
    /** How many gates may be asked for. */
    private readonly limit: number,
  ) {}

  input(): Literal {
    if (this.size === this.buckets.length) this.grow();
    return 2 * this.size++;
  }

  isInput(node: number): boolean {
    return this.nodes[STRIDE * node] === 0;
  }

  and(a: Literal, b: Literal): Literal {
    if (a > b) return this.and(b, a);
    if (a <= TRUE) return a === TRUE ? b : FALSE;
    if (a >> 1 === b >> 1) return a === b ? a : FALSE;
    // Only `b`, the newer, can have the other as an operand.
    const at = STRIDE * (b >> 1);
    if (this.nodes[at + 2] === FALSE) {
      const x = this.nodes[at];
      const y = this.nodes[at + 1];
      if (a === (x ^ 1) || a === (y ^ 1)) return b & 1 ? a : FALSE;
      if (a === x || a === y) return b & 1 ? this.and(a, x ^ y ^ a ^ 1) : b;
    }
    return this.gate(a, b, FALSE);
  }

  or(a: Literal, b: Literal): Literal {
    return this.and(a ^ 1, b ^ 1) ^ 1;
  }

  xor(a: Literal, b: Literal): Literal {
    if (a > b) return this.xor(b, a);
    if (a <= TRUE || a >> 1 === b >> 1) return a <= TRUE ? b ^ a : a ^ b;
    return this.gate(a & ~1, b | 1, b & ~1) ^ ((a ^ b) & 1);
  }

  mux(selector: Literal, set: Literal, clear: Literal): Literal {
    if (selector & 1) return this.mux(selector ^ 1, clear, set);
    if (selector === FALSE) return clear;
    if (this.nodes[STRIDE * (set >> 1)] === selector) set = this.nodes[STRIDE * (set >> 1) + 1] ^ (set & 1);
    if (this.nodes[STRIDE * (clear >> 1)] === selector) clear = this.nodes[STRIDE * (clear >> 1) + 2] ^ (clear & 1);
    if (set === clear) return clear;
    if (set >> 1 === selector >> 1) set = set === selector ? TRUE : FALSE;
    if (clear >> 1 === selector >> 1) clear = clear === selector ? FALSE : TRUE;
    if (clear <= TRUE) return this.and(selector, set ^ clear) ^ clear;
    if (set <= TRUE) return this.and(selector ^ 1, clear ^ set) ^ set;
    if (set === (clear ^ 1)) return this.xor(selector, clear);
    return this.gate(selector, set ^ (clear & 1), clear & ~1) ^ (clear & 1);
  }

  /** Counts work that is about to be done, so that a huge operation is refused before it starts. */
  expect(gates: number): void {
    if (this.requests + gates > this.limit) throw exhausted;
    checkClock(this.clock);
  }

  /** Marks the nodes that a literal depends on. */
  cone(root: Literal): Int8Array {
    const { nodes } = this;
    const used = new Int8Array(this.size);
    used[root >> 1] = 1;
    for (let node = root >> 1; node > 0; node--) {
      if (!used[node]) continue;
      const at = STRIDE * node;
      used[nodes[at] >> 1] = used[nodes[at + 1] >> 1] = used[nodes[at + 2] >> 1] = 1;
    }
    return used;
  }

  private gate(selector: Literal, set: Literal, clear: Literal): Literal {
    if ((++this.requests & 0x3ff) === 0) this.expect(0);
    if (this.size === this.buckets.length) this.grow();
    const { nodes, buckets } = this;
    const bucket = hashTriple(selector, set, clear) & (buckets.length - 1);
    for (let node = buckets[bucket]; node !== 0; node = nodes[STRIDE * node + 3]) {
      const at = STRIDE * node;
      if (nodes[at] === selector && nodes[at + 1] === set && nodes[at + 2] === clear) return 2 * node;
    }
    const at = STRIDE * this.size;
    nodes[at] = selector;
    nodes[at + 1] = set;
    nodes[at + 2] = clear;
    nodes[at + 3] = buckets[bucket];
    buckets[bucket] = this.size;
    return 2 * this.size++;
  }

  private grow(): void {
    this.buckets = new Int32Array(4 * this.size);
    this.nodes = enlarged(this.nodes, STRIDE * this.buckets.length);
    rehash(this.nodes, this.size, this.buckets, this.buckets.length - 1);
  }
}

/** Chains nodes, each three keys and a link, into empty buckets. */
export function rehash(nodes: Int32Array, size: number, buckets: Int32Array, mask: number): void {
  for (let node = 1; node < size; node++) {
    const at = STRIDE * node;
    const bucket = hashTriple(nodes[at], nodes[at + 1], nodes[at + 2]) & mask;
    nodes[at + 3] = buckets[bucket];
    buckets[bucket] = node;
  }
}
