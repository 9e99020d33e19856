import { unsupported } from "../../ir/position";
import type { Term } from "../../smt/term";
import type { Terms } from "../../smt/terms";
import type { Description, Signature } from "../signature";
import type { Site } from "../site";
import { anyPoison, type Datum, type Lane } from "../values";

/** An entry of the instruction table. */
export interface Definition extends Description {
  /** Gives the lanes of the result. */
  readonly run: (site: Site) => readonly Lane[];
  /** Each lane of the result comes from the same lane of the operands, and all lanes are treated alike. */
  readonly lanewise?: boolean;
  /** It looks at the types of its operands, and never at their values. */
  readonly typesOnly?: boolean;
  /** Its register operands are the source's, wherever it is written. */
  readonly analysis?: boolean;
}

export type Formula = (t: Terms, operands: Term[], site: Site) => Term;

/** Something that makes the result poison. */
export interface Hazard {
  readonly text: string;
  readonly when: Formula;
}

export interface LanewiseSpec extends Omit<Description, "flags"> {
  /** Several terms for a struct. */
  readonly value: (t: Terms, operands: Term[], site: Site) => Term | Term[];
  /** What each flag rules out. */
  readonly flags?: Readonly<Record<string, Hazard>>;
  readonly poison?: Hazard;
  /** Conditions for UB, under the words that report them. */
  readonly ub?: (t: Terms, operands: Lane[], site: Site) => Record<string, Term>;
}

/** Calls `compute` on each lane. A scalar operand of a vector operation serves every lane. */
export function mapLanes(site: Site, compute: (operands: Lane[]) => Lane | Lane[]): Lane[] {
  const { operands } = site;
  const count = Math.max(...operands.map((operand) => operand.lanes.length));
  const laneOf = ({ lanes }: Datum, i: number): Lane => lanes[lanes.length === 1 ? 0 : i];
  const fields: Lane[][] = [];
  for (let i = 0; i < count; i++) {
    const result = compute(operands.map((operand) => laneOf(operand, i)));
    (Array.isArray(result) ? result : [result]).forEach((lane, field) => (fields[field] ??= []).push(lane));
  }
  return fields.length === 1 ? fields[0] : fields.flat();
}

/** An operation that works lane by lane, and is poison wherever an operand is. */
export function lanewise({ value, flags = {}, poison: hazard, ub, ...description }: LanewiseSpec): Definition {
  const run = (site: Site): Lane[] =>
    mapLanes(site, (lanes) => {
      const { t } = site;
      const operands = lanes.map((lane) => lane.bits);
      if (ub) for (const [text, condition] of Object.entries(ub(t, lanes, site))) site.ub(condition, text);
      let poison = anyPoison(t, lanes);
      if (hazard) poison = t.or(poison, site.poison(hazard.when(t, operands, site), hazard.text));
      for (const flag of site.operation.flags) {
        const { when, text } = flags[flag];
        poison = t.or(poison, site.poison(when(t, operands, site), `${flag}: ${text}`));
      }
      const bits = value(t, operands, site);
      return Array.isArray(bits) ? bits.map((field) => ({ bits: field, poison })) : { bits, poison };
    });
  return { ...description, flags: Object.keys(flags), run, lanewise: true };
}

/** A signature whose operands have the result's type. */
export function uniform(type: "int" | "float", count: number): Signature {
  return { result: type, operands: new Array<typeof type>(count).fill(type) };
}

/** The value of an operand that LLVM requires to be a literal. An `.opt` rule may have left it open. */
export function immediate({ operands, operation }: Site, index: number): number {
  const [{ bits }] = operands[index].lanes;
  if (bits.op !== "const") unsupported(`operand ${index + 1} of ${operation.op} must have one known value`);
  return Number(bits.value);
}

/** An operation with no result. */
export function statement(run: (site: Site) => void, description: Partial<Definition> = {}): Definition {
  return {
    syntax: "special",
    flags: [],
    lanewise: true,
    ...description,
    run: (site) => {
      run(site);
      return [];
    },
  };
}
