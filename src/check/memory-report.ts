import type { Type } from "../ir/types";
import type { MemoryCheck } from "../semantics/memory/compare";
import { objectWidth, pointerOf, type Pointer } from "../semantics/memory/pointer";
import type { Encoding } from "../semantics/refinement";
import type { Lane } from "../semantics/values";
import type { Model } from "../smt/model";

const hex = (value: bigint, digits = 0): string => `0x${value.toString(16).padStart(digits, "0")}`;

/** Puts the pointers and bytes of a counterexample into words. */
export class MemoryReport {
  /** The objects that the rule does not name, in the order in which they come up. */
  private readonly strangers: { id: bigint; space: number }[] = [];

  constructor(
    private readonly encoding: Encoding,
    private readonly model: Model,
  ) {}

  private nameOf(id: bigint, space: number): string {
    const { source, target } = this.encoding;
    const known = [...source.memory.objects.known, ...target.memory.objects.known].find((each) => each.id.value === id);
    if (known) return known.kind === "global" ? known.name : `the object of ${known.name}`;
    if (!this.strangers.some((each) => each.id === id)) this.strangers.push({ id, space });
    return `object ${this.strangers.findIndex((each) => each.id === id) + 1}`;
  }

  private extentOf(id: bigint, space: number): { base: bigint; size: bigint; width: number } {
    const { world, source, target } = this.encoding;
    const { t } = world;
    const width = world.layout.pointer(space).index;
    const pointer: Pointer = { object: t.constant(id, objectWidth), address: t.zero(width), space };
    const { objects } = source.memory.objects.known.some((each) => each.id.value === id)
      ? source.memory
      : target.memory;
    const { base, size } = objects.extent(pointer);
    return { base: this.model.value(base), size: this.model.value(size), width };
  }

  private place(id: bigint, address: bigint, space: number): string {
    if (id === 0n) return address === 0n ? "null" : `address ${hex(address)} of no object`;
    const { base, width } = this.extentOf(id, space);
    const offset = BigInt.asIntN(width, address - base);
    return `${this.nameOf(id, space)} ${offset < 0n ? "-" : "+"} ${offset < 0n ? -offset : offset}`;
  }

  /** Where a pointer points, and its bits without the object number. */
  pointer(value: bigint, type: Extract<Type, { kind: "pointer" }>): { place: string; bits: bigint } {
    const { world } = this.encoding;
    const { size } = world.layout.pointer(type.space);
    const { object, address } = pointerOf(world, world.t.constant(value, size + objectWidth), type.space);
    return {
      place: this.place(this.model.value(object), this.model.value(address), type.space),
      bits: BigInt.asUintN(size, value),
    };
  }

  private byte({ bits, poison }: Lane): string {
    if (this.model.holds(poison)) return "poison";
    const value = this.model.value(bits);
    return hex(value & 0xffn, 2);
  }

  /** One sentence on a check that fails. */
  difference({ object, bytes, leaks }: MemoryCheck): string {
    const { model, encoding } = this;
    const id = model.value(object);
    if (!bytes)
      return `${this.nameOf(id, 0)} is ${leaks ? "freed only in the source" : "dead or smaller in the target"}`;
    const base = encoding.world.plan.byOffset ? this.extentOf(id, 0).base : 0n;
    const [source, target] = [this.byte(bytes.source), this.byte(bytes.target)];
    const place = `the byte at ${this.place(id, base + model.value(bytes.position), 0)}`;
    if (source === target)
      return `${place} is part of a pointer in the source, and has lost that provenance in the target`;
    return `${place} is ${source} in the source and ${target} in the target`;
  }

  /** Call it last, when every object has come up. */
  objects(pointers: readonly { name: string; place?: string }[]): string[] {
    const sizes = this.strangers.map(({ id, space }, index) => {
      const { base, size } = this.extentOf(id, space);
      return size === 0n
        ? []
        : [`Object ${index + 1} has ${size} byte${size === 1n ? "" : "s"}, at address ${hex(base)}.`];
    });
    const sharing = new Map<string, string[]>();
    for (const { name, place } of pointers) {
      const object = place && /^(.+) [-+] \d+$/.exec(place)?.[1];
      if (object) sharing.set(object, [...(sharing.get(object) ?? []), name]);
    }
    const aliases = [...sharing].filter(([, names]) => names.length > 1);
    return [
      ...sizes.flat(),
      ...aliases.map(([object, names]) => `${names.join(" and ")} alias: they point into ${object}.`),
    ];
  }
}
