import type { Position } from "../../ir/position";

/** One header or statement, with the lines that continue it. */
export interface Line {
  readonly text: string;
  readonly file: string;
  readonly number: number;
  /** Blank lines divide a file into paragraphs. */
  readonly paragraph: number;
  /** The word before the colon of a header, or `=>`. */
  readonly label?: string;
  /** Where the text after the label starts. */
  readonly start: number;
}

const labelled = /^\s*(?:([A-Za-z]\w*)\s*:|=>)/;

export const withoutComment = (text: string): string => text.split(";", 1)[0].trim();

export function positionIn(line: Line, offset: number): Position {
  let lineStart = 0;
  let number = line.number;
  for (let end = line.text.indexOf("\n"); end >= 0 && end < offset; end = line.text.indexOf("\n", lineStart)) {
    lineStart = end + 1;
    number++;
  }
  return { file: line.file, line: number, column: offset - lineStart + 1 };
}

export const startOf = (line: Line): Position => positionIn(line, line.text.search(/\S/));

function* logicalLines(file: string, text: string): Generator<Line> {
  const rows = text.split("\n");
  let paragraph = 0;
  for (let index = 0; index < rows.length; index++) {
    const first = index;
    let code = withoutComment(rows[index]);
    if (code === "") {
      if (!rows[index].includes(";")) paragraph++;
      continue;
    }
    const match = labelled.exec(rows[index]);
    const label = match ? (match[1] ?? "=>") : undefined;
    while (label !== "Name" && index + 1 < rows.length && !labelled.test(rows[index + 1])) {
      const next = withoutComment(rows[index + 1]);
      if (!/(?:\\|&&|\|\|)$/.test(code) && !/^(?:&&|\|\|)/.test(next)) break;
      code = next;
      index++;
    }
    const joined = index === first ? rows[first] : rows.slice(first, index + 1).join("\n");
    yield { text: joined, file, number: first + 1, paragraph, label, start: match?.[0].length ?? 0 };
  }
}

const isHeader = (line: Line): boolean => line.label !== undefined && line.label !== "=>";

/** Where the statements after one arrow turn into the source of a rule with no header: at their only blank gap. */
function onlyGap(lines: readonly Line[], arrow: number): number | undefined {
  let gap: number | undefined;
  for (let index = arrow + 2; index < lines.length; index++) {
    if (lines[index].paragraph === lines[index - 1].paragraph) continue;
    if (gap !== undefined) return undefined;
    gap = index;
  }
  return gap;
}

/** Cuts a file into the lines of each rule, without parsing, so that a fault in one rule cannot reach another. */
export function* splitRules(file: string, text: string): Generator<Line[]> {
  let rule: Line[] = [];
  let arrow = -1;
  let named = false;
  let opensParagraph = true;
  for (const line of logicalLines(file, text)) {
    const last = rule.at(-1);
    const isName = line.label === "Name";
    // Headers above a `Name:` belong to it only if they are set off from the rule before.
    const joinsHeaders = !isName || (!named && opensParagraph && rule[0]?.paragraph === line.paragraph);
    if (last && isHeader(line) && !(isHeader(last) && joinsHeaders)) {
      yield rule;
      [rule, arrow, named, opensParagraph] = [[], -1, false, last.paragraph !== line.paragraph];
    }
    if (line.label === "=>") {
      const gap = arrow < 0 ? undefined : onlyGap(rule, arrow);
      if (gap !== undefined) yield rule.splice(0, gap);
      arrow = rule.length;
    }
    named ||= isName;
    rule.push(line);
  }
  if (rule.length > 0) yield rule;
}
