import { checkEntry } from "../check/check";
import type { Result } from "../check/result";
import type { Entry } from "../ir/rule";
import type { VerifyHooks, VerifyOptions } from "./options";

/** All that the command, the library and the playground do with one rule. It throws only when aborted. */
export async function verifyEntry(entry: Entry, options: VerifyOptions, hooks: VerifyHooks = {}): Promise<Result> {
  return checkEntry(entry, options, hooks);
}
