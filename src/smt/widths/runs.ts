import { remembered } from "../arrays";
import { FALSE, TRUE } from "../circuit/circuit";
import type { Diagram } from "../diagrams/diagrams";
import type { Term } from "../term";
import { NotGeneric } from "./generic-terms";
import type { Machine } from "./machine";
import type { Relations } from "./relations";

/** A set of widths from 1 up. After the members of `pattern`, its last `period` entries repeat for ever. */
export interface PeriodicSet {
  readonly pattern: readonly boolean[];
  readonly period: number;
}

export function contains({ pattern, period }: PeriodicSet, width: number): boolean {
  return pattern[width - 1 - period * Math.max(0, Math.ceil((width - pattern.length) / period))];
}

/** An accepted run, read as a value for each open width and each variable. */
export interface Run {
  readonly widths: ReadonlyMap<number, number>;
  readonly values: ReadonlyMap<Term, bigint>;
}

const stepLimit = 5000;
const clusterSize = 200;

/** Joins neighbouring relations while they stay small, since each part costs a pass over the states at each step. */
function clustered(d: Relations, relations: readonly Diagram[]): Diagram[] {
  const placed = relations.map((relation) => ({ relation, depth: Math.max(0, ...d.levels(relation)) }));
  const clusters = [TRUE];
  for (const { relation } of placed.sort((a, b) => a.depth - b.depth)) {
    const joined = d.and(clusters.at(-1)!, relation);
    if (d.levels(joined).length > clusterSize) clusters.push(relation);
    else clusters[clusters.length - 1] = joined;
  }
  return clusters;
}

/** Follows all runs of a machine at once, as the set of states after each number of steps. */
export class Runs {
  /** The transition relation in parts, each with the variables that no later part needs. */
  private readonly parts: { readonly relation: Diagram; readonly spent: Diagram }[];
  private readonly over: Diagram;
  private readonly states: Diagram[];
  private readonly images = new Map<Diagram, Diagram>();

  constructor(private readonly machine: Machine) {
    const { d, latches, invariants, choices, signals, openWidths } = machine;
    const relations = clustered(d, [
      ...invariants,
      ...latches.map(({ level, next }) => d.same(d.variable(level + 1), next)),
    ]);
    const lastUse = new Map([...signals.values(), ...latches.map(({ level }) => level)].map((level) => [level, 0]));
    relations.forEach((relation, index) => {
      for (const level of d.levels(relation)) if (level % 2 === 0 && !choices.has(level)) lastUse.set(level, index);
    });
    const spent = relations.map(() => TRUE);
    for (const [level, index] of lastUse) spent[index] = d.and(spent[index], d.variable(level));
    this.parts = relations.map((relation, index) => ({ relation, spent: spent[index] }));
    this.over = d.all([...openWidths.values()].map(({ past }) => d.variable(past)));
    this.states = [d.all(latches.map(({ level }) => d.variable(level) ^ 1))];
  }

  /** One of the shortest accepted runs, if there is any. */
  shortest(): Run | undefined {
    const { d, horizon } = this.machine;
    let seen = FALSE;
    for (let length = 1; ; length++) {
      const accepted = this.accepted(length);
      if (accepted !== FALSE) return this.traceBack(length, accepted);
      if (length < horizon) continue;
      const more = d.or(seen, this.departing(length));
      if (more === seen) return undefined;
      seen = more;
    }
  }

  /** The lengths of all accepted runs. */
  lengths(): PeriodicSet {
    const { horizon } = this.machine;
    const pattern: boolean[] = [];
    const seenAt = new Map<Diagram, number>();
    for (let length = 1; ; length++) {
      pattern.push(this.accepted(length) !== FALSE);
      if (length < horizon) continue;
      const earlier = seenAt.get(this.departing(length));
      if (earlier !== undefined) return { pattern, period: length - earlier };
      seenAt.set(this.departing(length), length);
    }
  }

  private accepted(length: number): Diagram {
    const { d, acceptance, shortestRun } = this.machine;
    if (length > stepLimit) throw new NotGeneric("a very long run");
    this.states[length] ??= this.image(this.departing(length - 1));
    return length < shortestRun ? FALSE : d.all([this.states[length], this.over, ...acceptance]);
  }

  /** The states from which a run goes on at this step, together with the step's signals. */
  private departing(step: number): Diagram {
    const { d, signals, shortestRun } = this.machine;
    const now = [...signals].map(([bits, level]) => d.variable(level) ^ Number(~(bits >> BigInt(step)) & 1n));
    return d.and(this.states[step], d.all([step < shortestRun ? TRUE : this.over ^ 1, ...now]));
  }

  private image(departing: Diagram): Diagram {
    const { d } = this.machine;
    return remembered(this.images, departing, () =>
      d.raise(this.parts.reduce((set, { relation, spent }) => d.andExists(set, relation, spent), departing)),
    );
  }

  private traceBack(length: number, accepted: Diagram): Run {
    const { d, latches, invariants, choices, inputs, openWidths } = this.machine;
    let set = d.witness(accepted);
    const asInSet = (level: number, f: Diagram): Diagram => (set.has(level) ? f : f ^ 1);
    const chosen = d.all([...choices].map((level) => asInSet(level, d.variable(level))));
    const widths = new Map<number, number>();
    const values = new Map<Term, bigint>();
    for (let step = length - 1; step >= 0; step--) {
      const arrivals = latches.map(({ level, next }) => asInSet(level, next));
      let ways = d.all([chosen, this.departing(step), ...invariants, ...arrivals]);
      // Each width ends as early as it can.
      for (const { past } of openWidths.values()) {
        const earlier = d.and(ways, d.variable(past));
        if (earlier !== FALSE) ways = earlier;
      }
      set = d.witness(ways);
      for (const [width, { last }] of openWidths) if (set.has(last)) widths.set(width, step + 1);
      for (const [variable, level] of inputs) {
        values.set(variable, ((values.get(variable) ?? 0n) << 1n) | (set.has(level) ? 1n : 0n));
      }
    }
    return { widths, values };
  }
}
