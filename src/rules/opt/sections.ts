import { illFormed, type Position } from "../../ir/position";
import type { MinnumSetting } from "../../ir/rule";
import { didYouMean } from "../nearest";
import { LineParser } from "./parser";
import { positionIn, startOf, withoutComment, type Line } from "./split";
import type { Expression, Statement } from "./syntax";

/** A rule as written. Neither side is empty. */
export interface RuleSyntax {
  /** Each `Assume:`, and then each `Pre:`. */
  readonly conditions: readonly Expression[];
  readonly source: readonly Statement[];
  readonly target: readonly Statement[];
  readonly expectRefuted: boolean;
  readonly minnum?: MinnumSetting;
  readonly at: Position;
}

const headers = ["Name", "Pre", "Assume", "Expect", "Minnum"];

let parser: LineParser | undefined;

export function parseRule(lines: readonly Line[]): RuleSyntax {
  parser ??= new LineParser();
  const assumptions: Expression[] = [];
  const preconditions: Expression[] = [];
  const source: Statement[] = [];
  const target: Statement[] = [];
  let arrow: Line | undefined, expectation: string | undefined, minnum: MinnumSetting | undefined;
  for (const line of lines) {
    switch (line.label) {
      case "Name":
        break;
      case "Assume":
      case "Pre":
        (line.label === "Pre" ? preconditions : assumptions).push(parser.parseCondition(line));
        break;
      case "Expect":
        expectation = choice(line, ["refuted", "proved"], expectation);
        break;
      case "Minnum":
        minnum = choice(line, ["canonical", "langref"] as const, minnum);
        break;
      case "=>":
        if (arrow) illFormed("a second '=>'; start each rule with 'Name:'", startOf(line));
        arrow = line;
        if (withoutComment(line.text) !== "=>") target.push(parser.parseStatement(line));
        break;
      case undefined:
        (arrow ? target : source).push(parser.parseStatement(line));
        break;
      default:
        illFormed(`unknown header '${line.label}:'${didYouMean(line.label, headers)}`, startOf(line));
    }
  }
  const at = startOf(lines[0]);
  if (source.length === 0) illFormed("the rule has no source", arrow ? startOf(arrow) : at);
  if (!arrow) illFormed("the rule has no '=>' between a source and a target", at);
  if (target.length === 0) illFormed("the rule has no target", startOf(arrow));
  const conditions = [...assumptions, ...preconditions];
  return { conditions, source, target, expectRefuted: expectation === "refuted", minnum, at };
}

function choice<T extends string>(line: Line, choices: readonly T[], earlier: T | undefined): T {
  if (earlier !== undefined) illFormed(`a second '${line.label}:'`, startOf(line));
  const written = withoutComment(line.text.slice(line.start));
  const at = positionIn(line, line.text.indexOf(written, line.start));
  return choices.find((word) => word === written) ?? illFormed(`'${line.label}:' takes ${choices.join(" or ")}`, at);
}
