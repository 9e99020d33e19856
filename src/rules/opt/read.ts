import { listed, type Listed } from "../problems";
import type { SourceFile } from "../text";
import { buildRule } from "./build";
import { parseRule } from "./sections";
import { splitRules, startOf, withoutComment, type Line } from "./split";

/** Each rule of a file whose text has been cleaned. */
export function listOpt(file: SourceFile): Listed[] {
  const rules = [...splitRules(file.path, file.text)];
  const stem = file.path.replace(/^.*[\\/]/, "").replace(/\.opt$/i, "");
  return rules.map((lines) => {
    const at = startOf(lines[0]);
    const name = writtenName(lines) || (rules.length === 1 ? stem : `${stem}:${at.line}`);
    return listed(name, at, () => ({ kind: "rule", rule: buildRule(name, parseRule(lines)).rule }));
  });
}

function writtenName(lines: readonly Line[]): string | undefined {
  const header = lines.find((line) => line.label === "Name");
  return header && withoutComment(header.text.slice(header.start));
}
