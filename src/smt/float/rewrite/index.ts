import type { Rewrite } from "../../rewrite/rewrite";
import { arithmeticRewrites } from "./arithmetic";
import { comparisonRewrites } from "./comparisons";
import { conversionRewrites } from "./conversions";
import { operandRewrites } from "./operands";
import { signRewrites } from "./signs";

/** Those on operands come before the rest, which then only meet operands without signs or NaN bits in the way. */
export const floatRewrites: readonly Rewrite[] = [
  ...signRewrites,
  ...operandRewrites,
  ...comparisonRewrites,
  ...arithmeticRewrites,
  ...conversionRewrites,
];
