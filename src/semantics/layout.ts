import { unsupported } from "../ir/position";
import { bitSize, typeName, type StructType, type Type } from "../ir/types";

/** In bytes. */
interface Alignment {
  readonly abi: number;
  readonly preferred: number;
}

/** In bits. `index` is the part that is the address, which `getelementptr` and comparisons work on. */
export interface PointerShape {
  readonly size: number;
  readonly index: number;
}

const defaults = "p:64:64-i1:8-i8:8-i16:16-i32:32-i64:32:64-f16:16-f32:32-f64:64-f128:128-v64:64-v128:128-a:0:64";

const roundUp = (size: number, align: number): number => Math.ceil(size / align) * align;

/** A module's data layout, at one `vscale`. */
export class Layout {
  readonly bigEndian: boolean;
  /** The address spaces whose pointers have unstable bits, or state outside their bits. */
  readonly nonIntegral: readonly number[];
  private parsed?: Map<string, number[]>;

  constructor(
    private readonly text: string,
    private readonly vscale: number,
  ) {
    const parts = text.split("-");
    this.bigEndian = parts.includes("E");
    this.nonIntegral = parts.flatMap((part) =>
      part.startsWith("ni:")
        ? part.split(":").slice(1).map(Number)
        : (/^p[ue]+(\d*)/.exec(part)?.slice(1).map(Number) ?? []),
    );
  }

  /** The numbers of each specification, under names such as `p0`, `i32` and `a0`. */
  private get entries(): Map<string, number[]> {
    return (this.parsed ??= new Map(
      `${defaults}-${this.text}`.split("-").flatMap((part) => {
        const match = /^([pifva])[ue]*(\d*)(?:\(\w+\))?:([\d:]+)$/.exec(part);
        return match ? [[match[1] + Number(match[2]), match[3].split(":").map(Number)]] : [];
      }),
    ));
  }

  private pointerEntry(space: number): number[] {
    return this.entries.get(`p${space}`) ?? this.entries.get("p0")!;
  }

  pointer(space: number): PointerShape {
    const [size, , , index = size] = this.pointerEntry(space);
    return { size, index };
  }

  /** The bits of a scalar or vector. */
  bits(type: Type): number {
    if (type.kind === "integer" || type.kind === "float") return bitSize(type);
    if (type.kind === "pointer") return this.pointer(type.space).size;
    if (type.kind !== "vector") return unsupported(`${typeName(type)} has no size`);
    return type.length * (type.scalable ? this.vscale : 1) * this.bits(type.element);
  }

  alignment(type: Type): Alignment {
    const inBytes = ([abi, preferred = abi]: number[]): Alignment => ({ abi: abi / 8, preferred: preferred / 8 });
    switch (type.kind) {
      case "pointer":
        return inBytes(this.pointerEntry(type.space).slice(1));
      case "array":
        return this.alignment(type.element);
      case "struct": {
        const own = inBytes(this.entries.get("a0")!);
        const fields = type.packed ? [] : type.fields.map((field) => this.alignment(field).abi);
        const abi = type.packed ? 1 : Math.max(1, own.abi, ...fields);
        return { abi, preferred: Math.max(abi, own.preferred) };
      }
      case "integer": {
        const listed = [...this.entries.keys()].filter((name) => name[0] === "i").map((name) => Number(name.slice(1)));
        const nearest = Math.min(Math.max(...listed), ...listed.filter((width) => width >= type.width));
        return inBytes(this.entries.get(`i${nearest}`)!);
      }
      default: {
        const bits = this.bits(type.kind === "vector" ? { ...type, scalable: false } : type);
        const natural = 2 ** Math.ceil(Math.log2(roundUp(bits, 8)));
        return inBytes(this.entries.get(type.kind[0] + bits) ?? [natural]);
      }
    }
  }

  /** Of a global with no `align`. LLVM gives one that it defines the preferred alignment, and a large one at least 16. */
  ofGlobal(type: Type, isFinal: boolean): number {
    const { abi, preferred } = this.alignment(type);
    return isFinal ? Math.max(preferred, this.storeSize(type) > 16 ? 16 : 1) : abi;
  }

  /** Of a pointer to a function, whose low bits may say more than where the function lies. */
  ofFunction(declared = 1): number {
    const [, kind, bits = 8] = /(?:^|-)F([in])(\d+)/.exec(this.text) ?? [];
    return Math.max(Number(bits) / 8, kind === "n" ? declared : 1);
  }

  /** The offset of each field, and last the size of the struct. */
  offsets(type: StructType): number[] {
    const offsets: number[] = [];
    let end = 0;
    let widest = 1;
    for (const field of type.fields) {
      const align = type.packed ? 1 : this.alignment(field).abi;
      widest = Math.max(widest, align);
      offsets.push(roundUp(end, align));
      end = roundUp(end, align) + this.stride(field);
    }
    return [...offsets, roundUp(end, widest)];
  }

  /** The bytes that a store writes. */
  storeSize(type: Type): number {
    if (type.kind === "struct") return this.offsets(type).at(-1)!;
    const size = type.kind === "array" ? type.length * this.stride(type.element) : Math.ceil(this.bits(type) / 8);
    return Number.isSafeInteger(size) ? size : unsupported(`${typeName(type)} is too large`);
  }

  /** The bytes from one element of an array to the next. */
  stride(type: Type): number {
    return roundUp(this.storeSize(type), this.alignment(type).abi);
  }
}
