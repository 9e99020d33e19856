import { FALSE, TRUE, type Literal } from "../circuit/circuit";
import { ActivityHeap } from "./activity";
import { GLUE, HEADER, NO_CLAUSE, Propagator, USED } from "./propagator";

// What conflict analysis knows of a variable.
const IMPLIED = 1;
const NOT_IMPLIED = 2;
/** Clauses whose literals span no more levels than this are kept for good. */
const LASTING_GLUE = 2;

/** A conflict-driven SAT solver. Variable 0 is the constant, so its literals are the circuit's. */
export class Cdcl extends Propagator {
  private readonly order: ActivityHeap;
  /** The value each variable last had, which a decision gives it again. */
  private readonly phases: Int8Array;
  private readonly marks: Int8Array;
  private readonly marked: number[] = [];
  private readonly levelStarts: Int32Array;
  /** For each level, the last conflict whose clause reached it. */
  private readonly levelStamps: Int32Array;
  private readonly clause: Int32Array;
  private contradictory = false;
  private conflicts = 0;
  private sinceRestart = 0;
  private recentGlue = 0;
  private usualGlue = 0;
  private nextReduction = 1000;

  constructor(variables: number) {
    super(variables);
    this.order = new ActivityHeap(variables);
    this.phases = new Int8Array(variables);
    this.marks = new Int8Array(variables);
    this.levelStarts = new Int32Array(variables + 1);
    this.levelStamps = new Int32Array(variables + 1);
    this.clause = new Int32Array(variables + 3);
    this.assign(TRUE, NO_CLAUSE);
  }

  /** Adds a clause of up to three different variables. */
  add(a: Literal, b: Literal = FALSE, c: Literal = FALSE): void {
    const { values, clause } = this;
    this.backtrack(0);
    if (values[a] > 0 || values[b] > 0 || values[c] > 0) return;
    let length = 0;
    if (values[a] === 0) clause[length++] = a;
    if (values[b] === 0) clause[length++] = b;
    if (values[c] === 0) clause[length++] = c;
    if (length === 0) this.contradictory = true;
    else if (length === 1) this.assign(clause[0], NO_CLAUSE);
    else this.store(clause, length, 0);
    for (let i = 0; i < length; i++) this.order.insert(clause[i] >> 1);
  }

  isSet(variable: number): boolean {
    return this.values[2 * variable] > 0;
  }

  /** Whether the clauses can all hold, or undefined after that much more work. A later call goes on from there. */
  solve(work: number): boolean | undefined {
    const limit = this.work + work;
    while (!this.contradictory) {
      const conflict = this.propagate();
      if (conflict !== NO_CLAUSE) {
        if (this.level === 0) this.contradictory = true;
        else this.learn(conflict);
      } else if (this.work > limit) {
        return undefined;
      } else if (this.conflicts >= this.nextReduction) {
        this.reduce();
      } else if (this.sinceRestart >= 20 && this.recentGlue > 1.1 * this.usualGlue) {
        this.sinceRestart = 0;
        this.backtrack(0);
      } else if (!this.decide()) {
        return true;
      }
    }
    return false;
  }

  private decide(): boolean {
    let variable = this.order.pop();
    while (variable !== 0 && this.values[2 * variable] !== 0) variable = this.order.pop();
    if (variable === 0) return false;
    this.levelStarts[this.level++] = this.assigned;
    this.assign(2 * variable + 1 - this.phases[variable], NO_CLAUSE);
    return true;
  }

  private backtrack(level: number): void {
    if (this.level <= level) return;
    const { trail, values, phases, order } = this;
    const start = this.levelStarts[level];
    for (let i = this.assigned - 1; i >= start; i--) {
      const literal = trail[i];
      values[literal] = values[literal ^ 1] = 0;
      phases[literal >> 1] = ~literal & 1;
      order.insert(literal >> 1);
    }
    this.assigned = this.propagated = start;
    this.level = level;
  }

  private learn(conflict: number): void {
    const { clause, levels } = this;
    this.conflicts++;
    this.sinceRestart++;
    const length = this.shorten(this.analyse(conflict));
    let glue = 0;
    let deepest = 1;
    for (let i = 1; i < length; i++) {
      const level = levels[clause[i] >> 1];
      if (this.levelStamps[level] === this.conflicts) glue++;
      this.levelStamps[level] = 0;
      if (level > levels[clause[deepest] >> 1]) deepest = i;
    }
    this.recentGlue += (glue - this.recentGlue) / Math.min(32, this.conflicts);
    this.usualGlue += (glue - this.usualGlue) / Math.min(4096, this.conflicts);
    this.order.decay();

    const watched = clause[deepest];
    clause[deepest] = clause[1];
    clause[1] = watched;
    this.backtrack(length === 1 ? 0 : levels[watched >> 1]);
    this.assign(clause[0], length === 1 ? NO_CLAUSE : this.store(clause, length, glue));
  }

  /** Resolves back to the first unique implication point, which ends up first in `clause`. Returns the length. */
  private analyse(conflict: number): number {
    const { arena, marks, levels, trail, clause } = this;
    let length = 1;
    let open = 0;
    let index = this.assigned;
    let pivot = 0;
    for (let reason = conflict; ; reason = this.reasons[pivot >> 1]) {
      arena[reason + USED] = 1;
      for (let at = reason + HEADER, end = at + arena[reason]; at < end; at++) {
        const variable = arena[at] >> 1;
        if (marks[variable] !== 0 || levels[variable] === 0) continue;
        marks[variable] = IMPLIED;
        this.marked.push(variable);
        this.order.bump(variable);
        if (levels[variable] === this.level) {
          open++;
        } else {
          clause[length++] = arena[at];
          this.levelStamps[levels[variable]] = this.conflicts;
        }
      }
      do pivot = trail[--index];
      while (marks[pivot >> 1] === 0);
      if (--open === 0) break;
    }
    clause[0] = pivot ^ 1;
    return length;
  }

  /** Drops the literals that the others imply. */
  private shorten(length: number): number {
    const { clause, marks, marked } = this;
    let kept = 1;
    for (let i = 1; i < length; i++) if (!this.isImplied(clause[i] >> 1, 0)) clause[kept++] = clause[i];
    while (marked.length > 0) marks[marked.pop()!] = 0;
    return kept;
  }

  private isImplied(variable: number, depth: number): boolean {
    const { arena, marks, levels } = this;
    const reason = this.reasons[variable];
    if (reason === NO_CLAUSE || depth > 200 || this.levelStamps[levels[variable]] !== this.conflicts) return false;
    for (let at = reason + HEADER, end = at + arena[reason]; at < end; at++) {
      const cause = arena[at] >> 1;
      if (cause === variable || levels[cause] === 0) continue;
      if (marks[cause] === 0) {
        marks[cause] = this.isImplied(cause, depth + 1) ? IMPLIED : NOT_IMPLIED;
        this.marked.push(cause);
      }
      if (marks[cause] === NOT_IMPLIED) return false;
    }
    return true;
  }

  /** Forgets the learnt clauses that took no part in a recent conflict. */
  private reduce(): void {
    this.backtrack(0);
    const { arena } = this;
    this.retain((clause) => arena[clause + GLUE] <= LASTING_GLUE || arena[clause + USED]-- > 0);
    this.nextReduction = this.conflicts + 300 + 10 * Math.ceil(Math.sqrt(this.conflicts));
  }
}
