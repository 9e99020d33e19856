import { checkRule } from "../../../src/check/check";
import { defaultOptions, type CheckOptions } from "../../../src/check/options";
import { readRules } from "../../../src/rules/read";

/** In the text, `;` ends a line. */
export function ruleOf(text: string, path = "test.opt") {
  const [entry] = readRules({ path, text: text.replaceAll(";", "\n") });
  if (entry.kind !== "rule") throw new Error(`${entry.message} in ${text}`);
  return entry.rule;
}

export const check = (text: string, options: Partial<CheckOptions> = {}, path?: string) =>
  checkRule(ruleOf(text, path), { ...defaultOptions, timeout: 600, ...options });
