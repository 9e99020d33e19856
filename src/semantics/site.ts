import type { Operation } from "../ir/code";
import { scalarOf, type FloatType, type Type } from "../ir/types";
import type { FloatTerms } from "../smt/float/terms";
import type { Term } from "../smt/term";
import type { Terms } from "../smt/terms";
import type { OnceChoice } from "./choices";
import type { Machine } from "./machine";
import { anyPoison, type Datum } from "./values";
import type { Doubt, World } from "./world";

/** Why an instruction gives poison or is UB, where the condition holds. */
export interface Cause {
  readonly kind: "poison" | "ub";
  readonly text: string;
  readonly when: Term;
}

/** One execution of one operation: what its definition works with, and what a report is made from. */
export class Site {
  readonly t: Terms;
  readonly world: World;
  /** Of the result, with no open type left. */
  readonly type: Type;
  operands: readonly Datum[] = [];
  result?: Datum;

  constructor(
    readonly machine: Machine,
    readonly operation: Operation,
    /** The same on both sides for an instruction that the rule leaves alone. */
    readonly label: string,
    /** A constant expression adds to those of its instruction. */
    readonly causes: Cause[] = [],
    readonly reached = machine.state.reached,
  ) {
    this.world = machine.world;
    this.t = machine.world.t;
    this.type = machine.world.resolve(operation.type);
  }

  has(flag: string): boolean {
    return this.operation.flags.includes(flag);
  }

  /** The width of a lane of the result. */
  get width(): number {
    return this.world.widthOf(scalarOf(this.type));
  }

  floatOf(type: Type): FloatTerms {
    return this.t.float((scalarOf(type) as FloatType).format);
  }

  ub(condition: Term, text: string): void {
    const when = this.t.and(this.machine.state.reached, condition);
    if (when === this.t.false) return;
    this.causes.push({ kind: "ub", text, when });
    this.machine.ub.push(when);
  }

  /**
   * UB by one reading of LangRef or C, and not by another. A proof must hold under both, so it excuses nothing in the
   * source, and the target may reach it only where the source reaches the like.
   */
  disputedUb(condition: Term, text: string): void {
    const { t, machine } = this;
    if (condition === t.false) return;
    const { disputes } = machine.source;
    const inSource = disputes.get(text) ?? t.false;
    const when = t.and(machine.state.reached, condition);
    const reason = `it is unclear whether it is UB that ${text}`;
    if (machine.side === "source") {
      disputes.set(text, t.or(inSource, when));
      return this.doubt("machine", reason, condition);
    }
    this.doubt("gap", reason, t.and(condition, t.not(inSource)));
  }

  /** Notes a reason for poison, and gives the condition back. */
  poison(when: Term, text: string): Term {
    if (when !== this.t.false) this.causes.push({ kind: "poison", text, when });
    return when;
  }

  choose(width: number, choice: OnceChoice): Term {
    return this.world.choices.once(this.machine.side, this.label, width, choice);
  }

  doubt(kind: Doubt["kind"], reason: string, condition = this.t.true): void {
    this.world.doubts.push({ kind, reason, at: this.operation.at, when: this.t.and(this.reached, condition) });
  }

  /** It is UB if two reads of the value can differ. Later uses therefore need no new read. */
  requireSteady(datum: Datum, what: string, active = this.t.true): Datum {
    const { t } = this;
    const { choices } = this.world;
    const lanes = choices.plainRead(datum.lanes);
    if (!lanes) return datum;
    const again = choices.readAgain(datum.lanes, this.label, "settled")!;
    this.ub(t.and(active, anyPoison(t, again)), `${what} is poison`);
    again.forEach((lane, i) => this.ub(t.and(active, t.ne(lane.bits, lanes[i].bits)), `${what} is undef`));
    return { type: datum.type, lanes };
  }

  /** It is UB if the value is undef or poison. */
  requireDefined(datum: Datum, what: string, active = this.t.true): Datum {
    const { t } = this;
    const { lanes } = this.requireSteady(datum, what, active);
    this.ub(t.and(active, anyPoison(t, lanes)), `${what} is poison`);
    return { type: datum.type, lanes: lanes.map(({ bits }) => ({ bits, poison: t.false })) };
  }

  /** One read of a term, which later uses do not repeat. */
  pin(bits: Term, timing: "settled" | "once"): Term {
    return this.world.choices.readAgain([{ bits, poison: this.t.false }], this.label, timing)?.[0].bits ?? bits;
  }
}
