import type { Range, ValueAttributes } from "../ir/attributes";
import type { Bundle } from "../ir/code";
import { unsupported } from "../ir/position";
import type { Type } from "../ir/types";
import type { Term } from "../smt/term";
import type { Terms } from "../smt/terms";
import { demandsDefined } from "./definedness";
import { isAligned, pointerOf, spaceOf } from "./memory/pointer";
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
  if (scalar.kind !== "pointer" || !(attributes.nonnull || attributes.align)) return t.false;
  const { address } = pointerOf(site.world, bits, scalar.space);
  const { nonnull, align = 1 } = attributes;
  return t.or(
    nonnull ? site.poison(t.isZero(address), `nonnull: ${what} is null`) : t.false,
    site.poison(t.not(isAligned(t, address, align)), `align: ${what} is not a multiple of ${align}`),
  );
}

function requireDereferenceable(site: Site, { type, lanes }: Datum, attributes: ValueAttributes, what: string): void {
  const { t, world, machine } = site;
  const { dereferenceable = 0, dereferenceableOrNull = 0, byval } = attributes;
  const sizes = [Math.max(dereferenceable, byval ? world.layout.stride(byval) : 0), dereferenceableOrNull];
  sizes.forEach((size, orNull) => {
    if (size === 0) return;
    const pointer = pointerOf(world, lanes[0].bits, spaceOf(type));
    const { memory } = machine;
    const [length, active] = [t.constant(BigInt(size), 64), orNull ? t.not(t.isZero(pointer.address)) : t.true];
    const isBroken = t.and(active, t.not(memory.isDereferenceable(pointer, length)));
    site.ub(isBroken, `dereferenceable: ${what} does not point to ${size} live bytes`);
    memory.claims.push(memory.accessTo(pointer, length, t.and(site.reached, active)));
  });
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
  if (!demandsDefined(attributes)) return checked;
  const defined = site.requireDefined(checked, `${attributes.noundef ? "noundef" : "dereferenceable"}: ${what}`);
  requireDereferenceable(site, defined, attributes, what);
  return defined;
}

/** An operand bundle of `assume`, which is UB where the attribute of the same name does not hold. */
export function assumeBundle(site: Site, { tag, operands }: Bundle): void {
  const { t } = site;
  const [subject, ...details] = operands.map((operand) => site.machine.evaluate(operand, site));
  const amounts = details.map((each) => site.requireDefined(each, `an operand of "${tag}"`).lanes[0].bits);
  const [amount] = amounts;
  const what = `the subject of "${tag}"`;
  if (tag === "noundef" || tag === "nonnull") {
    applyAttributes(site, subject, { noundef: true, nonnull: tag === "nonnull" }, what);
  } else if (tag === "dereferenceable" && amount?.op === "const") {
    applyAttributes(site, subject, { dereferenceable: Number(amount.value) }, what);
  } else if (tag === "align" && amount) {
    const { address } = site.machine.memory.definedPointer(site, subject);
    const [align, offset = t.zero(address.width)] = amounts.map((each) => t.resize(each, address.width));
    const mask = t.sub(align, t.one(address.width));
    // An alignment that is no power of two only holds of null.
    const isPower = t.and(t.not(t.isZero(align)), t.isZero(t.and(align, mask)));
    site.ub(
      t.not(t.isZero(t.and(t.sub(address, offset), t.ite(isPower, mask, t.ones(address.width))))),
      `${what} is not so aligned`,
    );
  } else unsupported(`the "${tag}" bundle is not modelled`);
}
