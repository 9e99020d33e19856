const isRemark = (line: string): boolean => /^\s*(?:;|$)/.test(line);

/**
 * The text with a suggested rule in place of the one at `line`, which runs until the next of `ruleLines`. Comments
 * around it stay. A suggested module is whole, so it replaces everything.
 */
export function withRepair(text: string, line: number, ruleLines: readonly number[], repaired: string): string {
  if (/^\s*define\s/m.test(repaired)) return repaired;
  const lines = text.split("\n");
  let end = Math.min(...ruleLines.filter((other) => other > line), lines.length + 1) - 1;
  while (end > line && isRemark(lines[end - 1])) end--;
  return [...lines.slice(0, line - 1), repaired.trimEnd(), ...lines.slice(end)].join("\n");
}
