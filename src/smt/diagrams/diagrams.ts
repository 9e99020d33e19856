import { enlarged, hashTriple } from "../arrays";
import { checkClock, exhausted, type Clock } from "../budget";
import { FALSE, rehash, STRIDE, TRUE } from "../circuit/circuit";

/** Twice a node's number, plus one if complemented. */
export type Diagram = number;

const LEAF_LEVEL = 0x3fffffff;
const FIRST_CAPACITY = 1024;
/** Operations recurse once a level, and must not overflow the stack. */
const DEEPEST = 3000;
/** Stands in the cache for the third operand of `forall`. */
const FORALL = -1;

/** Unwinds the stack, so that this operation can be done first. The next attempt finds it in the cache. */
class TooDeep {
  constructor(
    readonly f: Diagram,
    readonly g: Diagram,
    readonly h: Diagram,
  ) {}
}

/**
 * Reduced ordered binary decision diagrams with complement edges. A node is its level, its low edge (never
 * complemented), its high edge and a hash link. Level 0 is tested first. Nothing is freed until `reset`.
 */
export class Diagrams {
  private nodes = new Int32Array(STRIDE * FIRST_CAPACITY);
  private buckets = new Int32Array(FIRST_CAPACITY);
  /** Three operands and their result. */
  private cache = new Int32Array(STRIDE * FIRST_CAPACITY);
  private size = 1;
  /** The tables are in use only up to here, so that a small query clears little and stays in the processor's cache. */
  private mask = 0;
  stepsLeft = 0;
  private clock: Clock = { deadline: 0 };

  reset(steps: number, clock: Clock): void {
    this.size = 1;
    this.nodes[0] = LEAF_LEVEL;
    this.stepsLeft = steps;
    this.clock = clock;
    this.resize(FIRST_CAPACITY);
  }

  /** Counts work done outside against the budget. */
  spend(steps: number): void {
    this.stepsLeft -= steps;
    if (this.stepsLeft < 0) throw exhausted;
    checkClock(this.clock);
  }

  variable(level: number): Diagram {
    return this.node(level, FALSE, TRUE);
  }

  ite(f: Diagram, g: Diagram, h: Diagram, depth = 0): Diagram {
    for (;;) {
      try {
        return this.combine(f, g, h, depth);
      } catch (thrown) {
        if (!(thrown instanceof TooDeep)) throw thrown;
        this.step(depth);
        this.ite(thrown.f, thrown.g, thrown.h, depth + 1);
      }
    }
  }

  private combine(f: Diagram, g: Diagram, h: Diagram, depth: number): Diagram {
    if (f <= TRUE) return f === TRUE ? g : h;
    if (g >> 1 === f >> 1) g = g === f ? TRUE : FALSE;
    if (h >> 1 === f >> 1) h = h === f ? FALSE : TRUE;
    if (g === h) return g;
    if (g <= TRUE && h <= TRUE) return f ^ h;

    // One form for the ways to write the same operation, so that they share a cache entry.
    let flip = 0;
    if (g <= TRUE || (h > TRUE && f & 1)) {
      const other = g;
      f ^= 1;
      g = h;
      h = other;
    }
    if (h & 1) {
      flip = 1;
      g ^= 1;
      h ^= 1;
    }
    if (h === FALSE && g < f) {
      const other = f;
      f = g;
      g = other;
    }

    const hash = hashTriple(f, g, h);
    const { cache, nodes } = this;
    const slot = STRIDE * (hash & this.mask);
    if (cache[slot] === f && cache[slot + 1] === g && cache[slot + 2] === h) return cache[slot + 3] ^ flip;
    if (depth === DEEPEST) throw new TooDeep(f, g, h);
    this.step(depth);

    const atF = STRIDE * (f >> 1);
    const atG = STRIDE * (g >> 1);
    const atH = STRIDE * (h >> 1);
    const level = Math.min(nodes[atF], nodes[atG], nodes[atH]);
    const inF = nodes[atF] === level;
    const inG = nodes[atG] === level;
    const inH = nodes[atH] === level;
    const low = this.combine(
      inF ? nodes[atF + 1] ^ (f & 1) : f,
      inG ? nodes[atG + 1] ^ (g & 1) : g,
      inH ? nodes[atH + 1] : h,
      depth + 1,
    );
    const high = this.combine(
      inF ? nodes[atF + 2] ^ (f & 1) : f,
      inG ? nodes[atG + 2] ^ (g & 1) : g,
      inH ? nodes[atH + 2] : h,
      depth + 1,
    );
    return this.remember(hash, f, g, h, this.node(level, low, high)) ^ flip;
  }

  /** Where `f` holds for all values of the marked levels. The marks must not change until `reset`. */
  forall(f: Diagram, marked: Int8Array, depth = 0): Diagram {
    if (f <= TRUE) return f;
    const hash = hashTriple(f, f, FORALL);
    const slot = STRIDE * (hash & this.mask);
    if (this.cache[slot] === f && this.cache[slot + 2] === FORALL) return this.cache[slot + 3];
    this.step(depth);
    const level = this.level(f);
    const low = this.forall(this.branch(f, false), marked, depth + 1);
    if (marked[level] && low === FALSE) return this.remember(hash, f, f, FORALL, FALSE);
    const high = this.forall(this.branch(f, true), marked, depth + 1);
    const result = marked[level] ? this.ite(low, high, FALSE, depth + 1) : this.node(level, low, high);
    return this.remember(hash, f, f, FORALL, result);
  }

  /** The levels to set, with all others clear, to make a satisfiable diagram true. Prefers clear. */
  witness(f: Diagram): Set<number> {
    const set = new Set<number>();
    while (f > TRUE) {
      const mustSet = this.branch(f, false) === FALSE;
      if (mustSet) set.add(this.level(f));
      f = this.branch(f, mustSet);
    }
    return set;
  }

  protected level(f: Diagram): number {
    return this.nodes[STRIDE * (f >> 1)];
  }

  protected branch(f: Diagram, high: boolean): Diagram {
    return this.nodes[STRIDE * (f >> 1) + (high ? 2 : 1)] ^ (f & 1);
  }

  protected step(depth: number): void {
    if (--this.stepsLeft < 0 || depth > DEEPEST) throw exhausted;
    if ((this.stepsLeft & 0x3fff) === 0) checkClock(this.clock);
  }

  /** The cached result for these operands, or -1. */
  protected recall(f: Diagram, g: Diagram, h: number): Diagram {
    const { cache } = this;
    const slot = STRIDE * (hashTriple(f, g, h) & this.mask);
    return cache[slot] === f && cache[slot + 1] === g && cache[slot + 2] === h ? cache[slot + 3] : -1;
  }

  protected store(f: Diagram, g: Diagram, h: number, result: Diagram): Diagram {
    return this.remember(hashTriple(f, g, h), f, g, h, result);
  }

  private remember(hash: number, f: Diagram, g: Diagram, h: Diagram, result: Diagram): Diagram {
    const { cache } = this;
    const slot = STRIDE * (hash & this.mask);
    cache[slot] = f;
    cache[slot + 1] = g;
    cache[slot + 2] = h;
    return (cache[slot + 3] = result);
  }

  protected node(level: number, low: Diagram, high: Diagram): Diagram {
    if (low === high) return low;
    const flip = low & 1;
    low ^= flip;
    high ^= flip;
    if (this.size > this.mask) this.resize(4 * this.size);
    const { nodes, buckets } = this;
    const bucket = hashTriple(level, low, high) & this.mask;
    for (let node = buckets[bucket]; node !== 0; node = nodes[STRIDE * node + 3]) {
      const at = STRIDE * node;
      if (nodes[at] === level && nodes[at + 1] === low && nodes[at + 2] === high) return 2 * node + flip;
    }
    const at = STRIDE * this.size;
    nodes[at] = level;
    nodes[at + 1] = low;
    nodes[at + 2] = high;
    nodes[at + 3] = buckets[bucket];
    buckets[bucket] = this.size;
    return 2 * this.size++ + flip;
  }

  private resize(capacity: number): void {
    if (capacity > this.buckets.length) {
      this.nodes = enlarged(this.nodes, STRIDE * capacity);
      this.buckets = new Int32Array(capacity);
      this.cache = new Int32Array(STRIDE * capacity);
    } else {
      this.buckets.fill(0, 0, capacity);
      this.cache.fill(0, 0, STRIDE * capacity);
    }
    this.mask = capacity - 1;
    rehash(this.nodes, this.size, this.buckets, this.mask);
  }
}
