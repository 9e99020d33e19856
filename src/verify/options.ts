import { defaultOptions, type CheckHooks, type CheckOptions } from "../check/options";

/** Everything that shapes one result. Plain data, so that it can be sent to a worker and hashed for a cache. */
export type VerifyOptions = CheckOptions;

export type VerifyHooks = CheckHooks;

export const defaultVerifyOptions: VerifyOptions = defaultOptions;

/** The most seconds that `verifyEntry` may take. The command stops a worker that is busy for longer. */
export function timeLimit(options: VerifyOptions): number {
  return options.timeout * (options.crossCheck ? 2 : 1);
}
