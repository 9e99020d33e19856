import type { Entry } from "../../ir/rule";
import { problemEntry } from "../problems";
import type { SourceFile } from "../text";
import { buildRule } from "./build";
import { parseRule } from "./sections";
import { splitRules, startOf, withoutComment, type Line } from "./split";

/** An entry for each rule of a file whose text has been cleaned. */
export function readOpt(file: SourceFile): Entry[] {
  const rules = [...splitRules(file.path, file.text)];
  const stem = file.path.replace(/^.*[\\/]/, "").replace(/\.opt$/i, "");
  return rules.map((lines) => {
    const at = startOf(lines[0]);
    const name = writtenName(lines) || (rules.length === 1 ? stem : `${stem}:${at.line}`);
    try {
      return { kind: "rule", rule: buildRule(name, parseRule(lines)).rule };
    } catch (caught) {
      return problemEntry(caught, name, at);
    }
  });
}

function writtenName(lines: readonly Line[]): string | undefined {
  const header = lines.find((line) => line.label === "Name");
  return header && withoutComment(header.text.slice(header.start));
}
