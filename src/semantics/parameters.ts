import { InputProblem } from "../ir/position";
import { applyAttributes } from "./attributes";
import { demandsDefined, surelyDefined } from "./definedness";
import type { Machine, Register } from "./machine";
import { parameterObject, pointerTo } from "./memory/allocation";
import { bitsOf, objectOf } from "./memory/pointer";
import type { Lane } from "./values";
import type { Input, World } from "./world";

/** The lanes of each parameter. A pointer's lacks the top bit of its object number, which is zero. */
export function parameterInputs(world: World): Input[][] {
  const { t, rule } = world;
  const defined = surelyDefined(rule.source);
  return rule.source.parameters.map(({ name, type }, index) => {
    try {
      return world.scalars(world.resolve(type)).map((scalar, lane) => {
        const input = world.input(
          `argument ${index} ${lane}`,
          world.widthOf(scalar) - Number(scalar.kind === "pointer"),
        );
        return defined.has(name) ? { bits: input.bits, poison: t.false } : input;
      });
    } catch (problem) {
      throw InputProblem.placed(problem, rule.source.at);
    }
  });
}

export function bindParameters(machine: Machine, inputs: readonly (readonly Input[])[]): void {
  const { world } = machine;
  const { t } = world;
  machine.func.parameters.forEach(({ name, type: written, attributes }, index) => {
    const type = world.resolve(written);
    const object = parameterObject(machine, index);
    if (object) machine.parameterObjects.set(index, object);
    const scalars = world.scalars(type);
    const complete = ({ bits, poison }: Lane, lane: number): Lane => {
      if (scalars[lane].kind !== "pointer") return { bits, poison };
      if (object?.extent) return { bits: pointerTo({ t, world }, object), poison };
      const pointer = t.resize(bits, bits.width + 1);
      return { bits: object ? t.concat(object.id, bitsOf(t, pointer)) : pointer, poison };
    };
    scalars.forEach(({ kind }, lane) => {
      if (kind !== "pointer" || machine.side === "target" || object) return;
      const { bits } = complete(inputs[index][lane], lane);
      const when = t.and(t.isZero(bitsOf(t, bits)), t.not(t.isZero(objectOf(t, bits))));
      world.doubts.push({
        kind: "machine",
        when,
        reason: `%${name} would have to be null and still be based on an object`,
      });
    });
    const read: Register = (site) => {
      const lanes = inputs[index].map((input, lane) => complete(world.read(input, machine.side, site.label), lane));
      return applyAttributes(site, { type, lanes }, attributes, `%${name}`);
    };
    if (!demandsDefined(attributes)) return machine.registers.set(name, read);
    const entry = machine.pseudoSite("parameter", name, type);
    const value = (entry.result = read(entry));
    machine.sites.push(entry);
    machine.registers.set(name, () => value);
  });
}
