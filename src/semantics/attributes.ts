import type { Range, ValueAttributes } from "../ir/attributes";
import type { Type } from "../ir/types";
import type { Term } from "../smt/term";
import type { Terms } from "../smt/terms";
import type { Site } from "./site";
import { poisonIf, type Datum } from "./values";

function inRange(t: Terms, bits: Term, { low, high }: Range): Term {
  return t.ult(t.sub(bits, t.constant(low, bits.width)), t.constant(high - low, bits.width));
}

function breaksAttributes(site: Site, bits: Term, scalar: Type, attributes: ValueAttributes, what: string): Term {
  const { t } = site;
  if (scalar.kind === "integer" && attributes.ranges) {
    const inside = t.all(attributes.ranges.map((ranges) => t.any(ranges.map((range) => inRange(t, bits, range)))));
    return site.poison(t.not(inside), `range: ${what} lies outside it`);
  }
  if (scalar.kind === "float" && attributes.nofpclass) {
    const excluded = t.any(attributes.nofpclass.map((name) => site.floatOf(scalar).isClass(bits, name)));
    return site.poison(excluded, `nofpclass: ${what} is of a class that it rules out`);
  }
  return t.false;
}

/** A value that breaks an attribute becomes poison, which `noundef` then makes UB. */
export function applyAttributes(
  site: Site,
  datum: Datum,
  attributes: ValueAttributes | undefined,
  what: string,
): Datum {
  if (!attributes) return datum;
  const scalars = site.world.scalars(datum.type);
  const lanes = datum.lanes.map((lane, i) =>
    poisonIf(site.t, lane, breaksAttributes(site, lane.bits, scalars[i], attributes, what)),
  );
  const checked = { type: datum.type, lanes };
  return attributes.noundef ? site.requireDefined(checked, `noundef: ${what}`) : checked;
}
