import { defaultOptions, type CheckHooks, type CheckOptions } from "../check/options";

/** Everything that shapes one result. Plain data, so that it can be sent to a worker and hashed for a cache. */
export type VerifyOptions = CheckOptions;

export type VerifyHooks = CheckHooks;

export const defaultVerifyOptions: VerifyOptions = defaultOptions;

/** The most seconds that `verifyEntry` may take. The command stops a worker that is busy for longer. */
export function timeLimit(options: VerifyOptions): number {
  return options.timeout * (options.crossCheck ? 2 : 1);
}

/** Fills in the defaults. A value that a caller without types got wrong must not quietly weaken a proof. */
export function completeOptions(given: Partial<VerifyOptions>): VerifyOptions {
  const defined = Object.entries(given).filter(([, value]) => value !== undefined);
  const options: VerifyOptions = { ...defaultVerifyOptions, ...Object.fromEntries(defined) };
  const isCount = (count: number, least: number): boolean => Number.isInteger(count) && count >= least;
  const { widths = [1], minnum = "langref" } = options;
  const valid: Record<string, boolean> = {
    timeout: Number.isFinite(options.timeout) && options.timeout > 0,
    undef: ["any", "whole", "none"].includes(options.undef),
    minnum: ["canonical", "langref"].includes(minnum),
    widths: Array.isArray(widths) && widths.length > 0 && widths.every((width) => isCount(width, 1)),
    sourceUnroll: isCount(options.sourceUnroll, 0),
    targetUnroll: isCount(options.targetUnroll, 0),
  };
  for (const [name, value] of defined) {
    const usual = defaultVerifyOptions[name as keyof VerifyOptions];
    if (valid[name] ?? (usual === undefined || typeof value === typeof usual)) continue;
    throw new TypeError(`the option ${name} cannot be ${JSON.stringify(value)}`);
  }
  return options;
}
