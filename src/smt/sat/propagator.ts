import { enlarged } from "../arrays";
import type { Literal } from "../circuit/circuit";

/** A clause is its length, its glue, whether it was used lately, and its literals. Its place in the arena names it. */
export const HEADER = 3;
export const GLUE = 1;
export const USED = 2;
export const NO_CLAUSE = 0;

/** Clauses and a partial assignment, kept consistent by unit propagation with two watched literals. */
export class Propagator {
  /** For each literal: 1 if true, -1 if false, 0 if open. */
  protected readonly values: Int8Array;
  protected readonly levels: Int32Array;
  protected readonly reasons: Int32Array;
  protected readonly trail: Int32Array;
  protected assigned = 0;
  protected propagated = 0;
  protected level = 0;
  protected arena = new Int32Array(4096);
  protected arenaSize = 1;
  /** Watches visited so far: a measure of work that is the same on every machine. */
  work = 0;

  /** Every literal's watches, as pairs of a blocking literal and a clause, complemented if the clause is binary. */
  private watches: Int32Array;
  private watchesSize = 0;
  /** For each literal, where its watches start, where they end, and where their room ends. */
  private readonly spans: Int32Array;

  constructor(variables: number) {
    this.values = new Int8Array(2 * variables);
    this.levels = new Int32Array(variables);
    this.reasons = new Int32Array(variables);
    this.trail = new Int32Array(variables);
    this.spans = new Int32Array(6 * variables);
    this.watches = new Int32Array(32 * variables);
  }

  protected assign(literal: Literal, reason: number): void {
    this.values[literal] = 1;
    this.values[literal ^ 1] = -1;
    this.levels[literal >> 1] = this.level;
    this.reasons[literal >> 1] = reason;
    this.trail[this.assigned++] = literal;
  }

  /** Adds a clause of two or more literals, and watches the first two. */
  protected store(literals: Int32Array, length: number, glue: number): number {
    const clause = this.arenaSize;
    this.arenaSize += HEADER + length;
    if (this.arenaSize > this.arena.length) this.arena = enlarged(this.arena, 2 * this.arenaSize);
    const { arena } = this;
    arena[clause] = length;
    arena[clause + GLUE] = glue;
    arena[clause + USED] = 1;
    for (let i = 0; i < length; i++) arena[clause + HEADER + i] = literals[i];
    this.attach(clause);
    return clause;
  }

  /** Drops the clauses that fail a test. Only at level 0, where no reason is needed. */
  protected retain(keep: (clause: number) => boolean): void {
    const { arena, spans } = this;
    for (let at = 0; at < spans.length; at += 3) spans[at + 1] = spans[at];
    let size = 1;
    for (let clause = 1, next; clause < this.arenaSize; clause = next) {
      next = clause + HEADER + arena[clause];
      if (!keep(clause)) continue;
      if (size < clause) arena.copyWithin(size, clause, next);
      this.attach(size);
      size += next - clause;
    }
    this.arenaSize = size;
  }

  /** Assigns all that follows. Returns a clause that has become false, if there is one. */
  protected propagate(): number {
    const { values, arena, spans, trail } = this;
    let { watches } = this;
    let conflict = NO_CLAUSE;
    while (conflict === NO_CLAUSE && this.propagated < this.assigned) {
      const falsified = trail[this.propagated++] ^ 1;
      let from = spans[3 * falsified];
      let to = from;
      const end = spans[3 * falsified + 1];
      this.work += 1 + ((end - from) >> 1);
      while (from < end) {
        const blocker = (watches[to++] = watches[from++]);
        const clause = (watches[to++] = watches[from++]);
        if (values[blocker] > 0 || conflict !== NO_CLAUSE) continue;
        if (clause < 0) {
          if (values[blocker] < 0) conflict = ~clause;
          else this.assign(blocker, ~clause);
          continue;
        }
        const first = clause + HEADER;
        const other = arena[first] ^ arena[first + 1] ^ falsified;
        watches[to - 2] = other;
        if (values[other] > 0) continue;
        const last = first + arena[clause];
        let at = first + 2;
        while (at < last && values[arena[at]] < 0) at++;
        if (at < last) {
          const replacement = arena[at];
          arena[first] = other;
          arena[first + 1] = replacement;
          arena[at] = falsified;
          to -= 2;
          this.watch(replacement, other, clause);
          watches = this.watches;
        } else if (values[other] < 0) conflict = clause;
        else this.assign(other, clause);
      }
      spans[3 * falsified + 1] = to;
    }
    return conflict;
  }

  private attach(clause: number): void {
    const { arena } = this;
    const tagged = arena[clause] === 2 ? ~clause : clause;
    this.watch(arena[clause + HEADER], arena[clause + HEADER + 1], tagged);
    this.watch(arena[clause + HEADER + 1], arena[clause + HEADER], tagged);
  }

  private watch(literal: Literal, blocker: Literal, clause: number): void {
    const { spans } = this;
    if (spans[3 * literal + 1] === spans[3 * literal + 2]) this.makeRoom(literal);
    const at = spans[3 * literal + 1];
    this.watches[at] = blocker;
    this.watches[at + 1] = clause;
    spans[3 * literal + 1] = at + 2;
  }

  private makeRoom(literal: Literal): void {
    const { spans } = this;
    const from = spans[3 * literal];
    const length = spans[3 * literal + 1] - from;
    const start = this.watchesSize;
    this.watchesSize += Math.max(12, 2 * length);
    if (this.watchesSize > this.watches.length) this.watches = enlarged(this.watches, 2 * this.watchesSize);
    if (length > 0) this.watches.copyWithin(start, from, from + length);
    spans[3 * literal] = start;
    spans[3 * literal + 1] = start + length;
    spans[3 * literal + 2] = this.watchesSize;
  }
}
