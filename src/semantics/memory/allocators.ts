import type { Operation } from "../../ir/code";
import type { Rule } from "../../ir/rule";
import { libraryName } from "../library";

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

export function allocatorOf(rule: Rule, operation: Operation): Allocator | undefined {
  const { type, operands } = operation;
  const allocator = allocators.get(libraryName(rule, operation) ?? "");
  const signature = [type, ...operands.map((operand) => operand.type)].map(({ kind }) => kind).join(" ");
  return allocator?.signature === signature ? allocator : undefined;
}
