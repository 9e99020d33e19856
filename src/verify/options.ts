import { defaultOptions } from "../check/options";
import type { Result } from "../check/result";
import type { SuggestHooks, SuggestOptions } from "../suggest/options";

/** Everything that shapes one result. Plain data, so that it can be sent to a worker and hashed for a cache. */
export interface VerifyOptions extends SuggestOptions {
  /** Give each proved rule a test file for InstCombine. */
  readonly emitTests: boolean;
}

export interface VerifyHooks extends SuggestHooks {
  /** Receives the result as it stands before a search for suggestions begins. */
  readonly onVerdict?: (result: Result) => void;
}

export const defaultVerifyOptions: VerifyOptions = {
  ...defaultOptions,
  suggest: false,
  generalize: false,
  emitTests: false,
  suggestTimeout: 10,
};

/** The most seconds that `verifyEntry` may take. The command stops a worker that is busy for longer. */
export function timeLimit(options: VerifyOptions): number {
  const searches = Number(options.suggest || options.generalize) + Number(options.emitTests);
  return options.timeout * (options.crossCheck ? 2 : 1) + searches * options.suggestTimeout;
}

/** Fills in the defaults. A value that a caller without types got wrong must not quietly weaken a proof. */
export function completeOptions(given: Partial<VerifyOptions>): VerifyOptions {
  const defined = Object.entries(given).filter(([, value]) => value !== undefined);
  const options: VerifyOptions = { ...defaultVerifyOptions, ...Object.fromEntries(defined) };
  const isCount = (count: number, least: number): boolean => Number.isInteger(count) && count >= least;
  const { widths = [1], minnum = "langref" } = options;
  const valid: Record<string, boolean> = {
    timeout: Number.isFinite(options.timeout) && options.timeout > 0,
    suggestTimeout: Number.isFinite(options.suggestTimeout) && options.suggestTimeout > 0,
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
