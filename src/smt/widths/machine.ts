import { remembered } from "../arrays";
import { bitLength } from "../bits";
import { FALSE, TRUE } from "../circuit/circuit";
import type { Diagram } from "../diagrams/diagrams";
import { operations } from "../operations";
import type { BitOp, Term } from "../term";
import { conjunctsOf, type Conjunct } from "./conjuncts";
import { isOpen, NotGeneric, signedValue, type GenericTerms } from "./generic-terms";
import type { Relations } from "./relations";

/** One bit of state, clear at first. Its next value has the level after its own. */
export interface Latch {
  readonly level: number;
  readonly next: Diagram;
}

/** Where a run stands in relation to one width. */
interface Ruler {
  /** This is the top bit. */
  readonly last: Diagram;
  /** The top bit has gone by. */
  readonly past: Diagram;
}

/** Levels come in bands, since diagrams stay small when they test first what steers the rest. */
const bands = { control: 0, choice: 1 << 16, data: 2 << 16 };

/**
 * A finite machine that reads all variables one bit a step, lowest first, and accepts where lowered conditions hold.
 * An open width is an input too: the step at which its `last` is set. A run is as long as the greatest width.
 */
export class Machine {
  readonly latches: Latch[] = [];
  /** What must hold at each step, and what must hold after the last. */
  readonly invariants: Diagram[] = [];
  readonly acceptance: Diagram[] = [];
  /** The level of each variable. A Boolean has one value for the whole run. */
  readonly inputs = new Map<Term, number>();
  /** The levels that keep their value throughout a run. */
  readonly choices = new Set<number>();
  /** The levels of `last` and `past` for each open width. */
  readonly openWidths = new Map<number, { readonly last: number; readonly past: number }>();
  /** Inputs that are known beforehand: at each step, that bit of a number. */
  readonly signals = new Map<bigint, number>();
  /** The greatest fixed width. */
  shortestRun = 1;
  private readonly used = { ...bands };
  private readonly latchOf = new Map<string, Diagram>();
  private readonly streams = new Map<Term, Diagram>();
  private readonly outcomes = new Map<Term, Diagram>();
  private readonly guesses = new Map<Term, Diagram>();

  constructor(
    private readonly t: GenericTerms,
    readonly d: Relations,
    widths: readonly number[],
    conditions: readonly Term[],
  ) {
    for (const width of widths) this.ruler(width);
    const required = conjunctsOf(conditions);
    const isInvariant = ({ term, value }: Conjunct): boolean => value && term.op === "eq" && term.args[0].width > 1;
    for (const { term, value } of required) this.guesses.set(term, value ? TRUE : FALSE);
    for (const { term } of required.filter(isInvariant)) this.outcomes.set(term, TRUE);
    for (const conjunct of required) {
      if (isInvariant(conjunct)) this.invariants.push(this.differ(conjunct.term) ^ 1);
      else this.acceptance.push(this.outcome(conjunct.term) ^ (conjunct.value ? 0 : 1));
    }
    for (const [left, right] of t.order) {
      if (!isOpen(right)) this.invariants.push(d.or(this.isPast(right - 1) ^ 1, this.isPast(left)));
      else if (this.openWidths.has(right)) this.invariants.push(d.or(this.ruler(right).last ^ 1, this.isPast(left)));
    }
  }

  /** From this step on, no signal changes. */
  get horizon(): number {
    return Math.max(this.shortestRun, ...[...this.signals.keys()].map((bits) => bitLength(bits < 0n ? ~bits : bits)));
  }

  private allocate(band: keyof typeof bands): number {
    const level = (this.used[band] += 2);
    if (band === "choice") this.choices.add(level);
    return level;
  }

  private signal(bits: bigint): Diagram {
    if (bits === 0n || bits === -1n) return bits === 0n ? FALSE : TRUE;
    if (!this.signals.has(bits)) this.signals.set(bits, this.allocate("control"));
    return this.d.variable(this.signals.get(bits)!);
  }

  /** Unlike `ruler`, this does not make a run last until a fixed width. */
  private isPast(width: number): Diagram {
    return isOpen(width) ? this.ruler(width).past : this.signal(-1n << BigInt(width));
  }

  private ruler(width: number): Ruler {
    const { d } = this;
    if (!isOpen(width)) {
      this.shortestRun = Math.max(this.shortestRun, width);
      return { last: this.signal(1n << BigInt(width - 1)), past: this.isPast(width) };
    }
    const known = this.openWidths.get(width);
    const levels = known ?? { past: this.allocate("control"), last: this.allocate("control") };
    const [last, past] = [d.variable(levels.last), d.variable(levels.past)];
    if (!known) {
      this.openWidths.set(width, levels);
      this.latches.push({ level: levels.past, next: d.or(past, last) });
      this.invariants.push(d.and(past, last) ^ 1);
    }
    return { last, past };
  }

  /** A latch, given its next value for each present one. Past the width it keeps its value. */
  private latch(width: number, ifClear: Diagram, ifSet: Diagram): Diagram {
    if (ifClear === FALSE) return FALSE;
    const { d } = this;
    const key = `${width} ${ifClear} ${ifSet}`;
    let state = this.latchOf.get(key);
    if (state === undefined) {
      const level = this.allocate("data");
      this.latchOf.set(key, (state = d.variable(level)));
      this.latches.push({ level, next: d.ite(this.ruler(width).past, state, d.ite(state, ifSet, ifClear)) });
    }
    return state;
  }

  private carry(width: number, a: Diagram, b: Diagram): Diagram {
    return this.latch(width, this.d.and(a, b), this.d.or(a, b));
  }

  private signedLess(width: number, a: Diagram, b: Diagram): Diagram {
    const { last } = this.ruler(width);
    return this.carry(width, this.d.same(a, last), this.d.xor(b, last));
  }

  /** The operands differ at this step. */
  private differ({ args: [a, b] }: Term): Diagram {
    return this.d.and(this.ruler(a.width).past ^ 1, this.d.xor(this.stream(a), this.stream(b)));
  }

  private input(variable: Term): Diagram {
    if (!this.inputs.has(variable)) this.inputs.set(variable, this.allocate(variable.width > 1 ? "data" : "choice"));
    return this.d.variable(this.inputs.get(variable)!);
  }

  /** A word's bit at the present step. Past its width, it means nothing. */
  private stream(term: Term): Diagram {
    return remembered(this.streams, term, () => {
      const { d } = this;
      const { op, width, args } = term;
      const { last } = this.ruler(width);
      if (op === "const") return this.signal(signedValue(term));
      if (op === "var") return this.input(term);
      if (this.t.atomOf(term)?.kind === "signedMin") return last;
      if (op === "ite") return d.ite(this.guess(args[0]), this.stream(args[1]), this.stream(args[2]));
      const [a, b] = args.map((arg) => this.stream(arg));
      switch (op) {
        case "not":
          return a ^ 1;
        case "and":
        case "or":
        case "xor":
          return d[op](a, b);
        case "add":
        case "sub":
          return d.xor(d.xor(a, b), this.carry(width, op === "add" ? a : a ^ 1, b));
        case "zext":
        case "sext": {
          const from = args[0].width;
          if (this.t.isNarrower(width, from)) return a;
          return d.ite(this.ruler(from).past, op === "sext" ? this.signedLess(from, a, FALSE) : FALSE, a);
        }
        default:
          throw new NotGeneric(op);
      }
    });
  }

  /** A Boolean's value once the run is over. */
  private outcome(term: Term): Diagram {
    return remembered(this.outcomes, term, () => this.connective(term, (arg) => this.outcome(arg)) ?? this.test(term));
  }

  /** A Boolean's value from the start. A test on words is guessed, and a run with a wrong guess is not accepted. */
  private guess(term: Term): Diagram {
    return remembered(this.guesses, term, () => {
      const { d } = this;
      const combined = this.connective(term, (arg) => this.guess(arg));
      if (combined !== undefined) return combined;
      const outcome = this.outcome(term);
      if (outcome <= TRUE) return outcome;
      const guess = d.variable(this.allocate("choice"));
      this.acceptance.push(d.same(guess, outcome));
      if (term.op === "eq") this.invariants.push(d.and(guess, this.differ(term)) ^ 1);
      return guess;
    });
  }

  /** Of a Boolean that looks at no word and no width. */
  private connective(term: Term, valueOf: (arg: Term) => Diagram): Diagram | undefined {
    if (term.op === "const") return term.value === 1n ? TRUE : FALSE;
    if (term.op === "var") return this.input(term);
    if (term.op === "apply" || term.args[0].width > 1) return undefined;
    const values = term.args.map(valueOf);
    const table = (bits: readonly bigint[]): Diagram => {
      if (bits.length < values.length)
        return this.d.ite(values[bits.length], table([...bits, 1n]), table([...bits, 0n]));
      return operations[term.op as BitOp](term, bits[0], bits[1], bits[2]) === 1n ? TRUE : FALSE;
    };
    return table([]);
  }

  private test(term: Term): Diagram {
    const atom = this.t.atomOf(term);
    if (atom?.kind === "narrower") {
      const { left, right } = atom;
      const beyond = isOpen(right) ? this.isPast(left) : this.isPast(right - 1) ^ 1;
      return this.latch(isOpen(right) ? right : left, beyond, beyond);
    }
    const { width } = term.args[0];
    const [a, b] = term.args.map((arg) => this.stream(arg));
    switch (term.op) {
      case "eq":
        return this.latch(width, this.d.xor(a, b), TRUE) ^ 1;
      case "ult":
        return this.carry(width, a ^ 1, b);
      case "slt":
        return this.signedLess(width, a, b);
      case "zext":
      case "sext":
        return this.latch(1, a, a);
      default:
        throw new NotGeneric(term.op);
    }
  }
}
