import type { Operation } from "../../ir/code";
import { calledEntry, type LibraryFunction } from "../library";
import type { World } from "../world";

/** A function of the C library that makes or ends a heap object. */
export interface Allocator extends LibraryFunction {
  readonly allocates: boolean;
  readonly zeroed?: boolean;
}

export const allocators = new Map<string, Allocator>([
  ["malloc", { allocates: true, prototype: "heap size" }],
  ["calloc", { allocates: true, zeroed: true, prototype: "heap size size" }],
  ["free", { allocates: false, prototype: "void heap" }],
]);

export const allocatorOf = (world: World, operation: Operation): Allocator | undefined =>
  calledEntry(world, operation, allocators);
