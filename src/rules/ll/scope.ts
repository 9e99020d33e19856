import type { Value } from "../../ir/code";
import type { Position } from "../../ir/position";
import type { Module } from "./module";
import type { Spelling } from "./source";
import type { AttributeSyntax } from "./syntax";

/**
 * A promise or licence that the IR has no place for. Leaving it out of the source only makes a proof harder.
 *
 * - `inert`: the target may repeat it, and no fold of one function rests on it.
 * - `shared`: the target may repeat it, and a fold may rest on it.
 * - `local`: it is tied to what particular instructions do, so the target may not have it.
 */
export type OmissionKind = "inert" | "shared" | "local";

export interface Omission {
  readonly kind: OmissionKind;
  readonly text: string;
  /** What carries it, in words that are the same in source and target. Empty for a declaration. */
  readonly holder: string;
  readonly at: Position;
}

/** What is gathered while one function or initializer is read. */
export class Scope {
  readonly globals = new Set<string>();
  readonly omissions: Omission[] = [];
  /** What each `bitcast` so far is a cast of. With typed pointers, a lifetime marker names its `alloca` through one. */
  readonly casts = new Map<string, Value>();
  callCount = 0;

  constructor(readonly module: Module) {}

  withoutCasts(value: Value): Value {
    const cast = value.kind === "register" ? this.casts.get(value.name) : undefined;
    return cast?.type.kind === "pointer" ? cast : value;
  }

  /** Leaves out an attribute with its details. Gives what is kept of it. */
  omitAttribute(kind: OmissionKind, { name, details }: AttributeSyntax, holder: string): { unmodelled: string[] } {
    const image = details.length > 0 ? `${name.image}(${details.map((each) => each.image).join("")})` : name.image;
    this.omit(kind, { ...name, image }, holder);
    return { unmodelled: [image] };
  }

  omit(kind: OmissionKind, token: Spelling, holder: string): void {
    this.omissions.push({ kind, text: token.image, holder, at: this.module.position(token.startOffset) });
  }
}
