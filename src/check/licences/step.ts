import type { Node } from "./graph";

/** One licensed rewrite: a source value is computed the way that the target computes one of its own. */
export interface Step {
  readonly source: Node;
  readonly target: Node;
  /** The source values that the target's expression starts from, by key. */
  readonly leaves: ReadonlyMap<number, Node>;
  /** The source instructions that it replaces, those that only set a sign aside. */
  readonly involved: readonly Node[];
  /** For each flag, the instructions that must carry it. */
  readonly needs: Readonly<Record<string, readonly Node[]>>;
  /** Why the step is wrong whatever the flags. */
  readonly obstacle?: string;
}
