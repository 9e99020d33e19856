import type { Operation } from "../../ir/code";

/** A function of the C library that makes or ends a heap object. */
export interface Allocator {
  readonly allocates: boolean;
  readonly zeroed?: boolean;
  /** The kinds of its result and operands. */
  readonly signature: string;
}

const allocators = new Map<string, Allocator>([
  ["malloc", { allocates: true, signature: "pointer integer" }],
  ["calloc", { allocates: true, zeroed: true, signature: "pointer integer integer" }],
  ["free", { allocates: false, signature: "void pointer" }],
]);

export function allocatorOf({ call, type, operands }: Operation): Allocator | undefined {
  if (call?.callee.kind !== "global" || call.attributes.nobuiltin) return undefined;
  const allocator = allocators.get(call.callee.name);
  const signature = [type, ...operands.map((operand) => operand.type)].map(({ kind }) => kind).join(" ");
  return allocator?.signature === signature ? allocator : undefined;
}
