import { checkEntry } from "../../src/check/check";
import { defaultOptions } from "../../src/check/options";
import type { Entry } from "../../src/ir/rule";

/** Checks a rule for a moment, and tells of a fault in the checker if that meets one. */
export async function crashOf(entry: Entry): Promise<string | undefined> {
  const { message } = await checkEntry(entry, { ...defaultOptions, timeout: 0.02, widths: [1, 8] });
  return message?.startsWith("the checker failed") ? message : undefined;
}
