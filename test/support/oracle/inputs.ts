import type { Environment } from "./environment";
import { combinations, everyValue, scalarsOf, tiny, type Lane, type Type } from "./program";
import type { Tuple } from "./step";

export type UndefMode = "any" | "whole" | "none";

const telling = [0n, 1n, 2n, 128n, 255n];
/** The zeros, 1.0, the infinities and three NaNs. */
const specialFloats = [0n, 32n, 12n, 28n, 60n, 29n, 30n, 63n];

/** Makes up the values that come from outside. Each lane is poison, or a set of values. */
export class Inputs {
  /** Whether every possible value has been on offer. */
  complete = true;

  constructor(readonly undef: UndefMode) {}

  lane(environment: Environment, name: string, width: number, isConstant = false): readonly Lane[] {
    const isSpecial = width === tiny.width && environment.ask(`${name} is special`, [true, false]);
    const values = isSpecial ? specialFloats : width < 8 ? everyValue(width) : telling;
    const kind = isConstant ? "value" : environment.ask(`${name} is`, kinds[this.undef], width > 2);
    this.complete &&= width < 8 && (isConstant || this.undef !== "any" || width <= 2);
    if (kind === "value") return [environment.ask(name, values)];
    if (kind === "poison") return [null];
    if (this.undef === "whole") return everyValue(width);
    if (width <= 2) return environment.ask(name, subsets[width - 1]);
    return [...new Set([environment.ask(name, values), environment.ask(`${name} or`, values)])];
  }

  value(environment: Environment, name: string, type: Type, isConstant = false): Tuple[] {
    return combinations(
      scalarsOf(type).map(({ width }, i) => this.lane(environment, `${name}[${i}]`, width, isConstant)),
    );
  }
}

const kinds = { none: ["value", "poison"], whole: ["value", "poison", "set"], any: ["value", "poison", "set"] };
const subsets = [1, 2].map((width) =>
  combinations(everyValue(width).map((value) => [[], [value]]))
    .map((parts) => parts.flat())
    .filter((set) => set.length > 1),
);
