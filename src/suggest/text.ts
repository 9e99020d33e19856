import { diffArrays } from "diff";
import { InputProblem } from "../ir/position";
import type { Rule } from "../ir/rule";
import { printModule } from "../rules/ll/print-module";
import { printOptRule } from "../rules/opt/print";
import { readRules } from "../rules/read";
import { withSymbolsAsParameters } from "./assume";

/** The work's result, or undefined if it meets something that cannot be written or is not modelled. */
export function unlessRefused<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (problem) {
    if (problem instanceof InputProblem) return undefined;
    throw problem;
  }
}

/** The rule in its own language, if that can say it. */
export const textOf = (rule: Rule): string | undefined =>
  unlessRefused(() =>
    rule.language === "opt"
      ? printOptRule({ ...rule, expectRefuted: false })
      : printModule(withSymbolsAsParameters(rule)),
  );

/** The one rule of a printed text. */
export function ruleOf(text: string, language: Rule["language"]): Rule | undefined {
  const entries = readRules({ path: `suggestion.${language}`, text });
  return entries.length === 1 && entries[0].kind === "rule" ? entries[0].rule : undefined;
}

/** The lines that differ, less the declarations of intrinsics, which follow from the calls. */
export function diffOf(before: string, after: string): string {
  const linesOf = (text: string): string[] =>
    text.split("\n").filter((line) => line !== "" && !/^declare .*@llvm\./.test(line));
  return diffArrays(linesOf(before), linesOf(after))
    .flatMap(({ added, removed, value }) =>
      added || removed ? value.map((line) => `${added ? "+" : "-"} ${line.trim()}`) : [],
    )
    .join("\n");
}
