import type { Operation } from "../operations";
import type { FloatOp } from "../term";

export const floatOperations = {} as Record<FloatOp, Operation>;
