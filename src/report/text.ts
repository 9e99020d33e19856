import pico from "picocolors";
import type { Colors } from "picocolors/types";
import type { Result, Suggestion } from "../check/result";
import { countText, outcomeOf, statusOf, summaryText, type Outcome, type Run } from "./outcome";
import { counterexampleLines } from "./text-counterexample";
import type { TextStyle } from "./text-style";
import { placeText, printable, reasonOf, remarksOf, titleOf } from "./wording";

const plain = pico.createColors(false);

const colours = {
  proved: "green",
  expected: "green",
  refuted: "red",
  unexpected: "red",
  error: "red",
  unknown: "yellow",
  unsupported: "yellow",
} as const satisfies Record<Outcome, keyof Colors>;

const linesOf = (text: string): string[] => text.trimEnd().split(/\r?\n/).map(printable);
const indent = (line: string): string => line && `  ${line}`;

export function excerptLines({ excerpt, at }: Result, paint = plain): string[] {
  if (excerpt === undefined) return [];
  const gutter = (text: string): string => paint.dim(`${text.padStart(String(at.line).length)} |`);
  const lines = [`${gutter(String(at.line))} ${printable(excerpt)}`];
  if (at.column > excerpt.length + 1) return lines;
  return [...lines, `${gutter("")} ${" ".repeat(printable(excerpt.slice(0, at.column - 1)).length)}${paint.red("^")}`];
}

function suggestionLines({ summary, diff }: Suggestion, paint: Colors): string[] {
  const changes = linesOf(diff).map((line) => (line.startsWith("-") ? paint.red : paint.green)(line));
  return [`${paint.bold("Suggestion:")} ${printable(summary)}`, ...changes.map(indent)];
}

/** Everything about a result but its heading. */
export function detailLines(result: Result, paint = plain): string[] {
  const { counterexample, lifted } = result;
  return [
    ...(lifted ? ["Read with open widths as:", ...linesOf(lifted).map(indent)] : []),
    ...(counterexample ? counterexampleLines(counterexample, paint) : []),
    ...(counterexample || outcomeOf(result) === "proved" ? [] : linesOf(reasonOf(result))),
    ...excerptLines(result, paint),
    ...remarksOf(result).map(printable),
    ...(result.suggestions ?? []).flatMap((suggestion) => suggestionLines(suggestion, paint)),
  ];
}

function heading(result: Result, paint: Colors): string {
  const outcome = outcomeOf(result);
  const asides: Partial<Record<Outcome, string>> = { proved: result.scope ?? "", expected: "as expected" };
  const aside = asides[outcome] ?? placeText(result.at);
  const verdict = paint.bold(paint[colours[outcome]](result.verdict.padEnd("refuted".length)));
  return `${verdict}  ${printable(titleOf(result))}${aside && `  ${paint.dim(`(${printable(aside)})`)}`}`;
}

/** Turns results into text one at a time, so that they can be printed as they come. */
export class TextReport {
  private readonly paint: Colors;
  private file?: string;
  private afterBlock = false;

  constructor(private readonly style: TextStyle = {}) {
    this.paint = pico.createColors(style.color ?? false);
  }

  add(result: Result): string {
    const { paint, style } = this;
    const failed = statusOf(result) !== 0;
    if (!failed && style.detail === "quiet") return "";
    const details = outcomeOf(result) === "expected" && style.detail !== "verbose" ? [] : detailLines(result, paint);
    const isBlock = details.length > 0 && (failed || result.counterexample !== undefined);
    const isNewFile = result.file !== this.file;
    const lines = [
      ...(this.file !== undefined && (isNewFile || isBlock || this.afterBlock) ? [""] : []),
      ...(isNewFile ? [paint.underline(printable(result.file))] : []),
      indent(heading(result, paint)),
      ...details.map(indent).map(indent),
    ];
    this.file = result.file;
    this.afterBlock = isBlock;
    return `${lines.join("\n")}\n`;
  }

  end(run: Run): string {
    const summary = summaryText(run, (outcome, count) => this.paint[colours[outcome]](countText(outcome, count)));
    return `${this.file === undefined ? "" : "\n"}${this.paint.bold(summary)}\n`;
  }
}

export function textReport(run: Run, style?: TextStyle): string {
  const report = new TextReport(style);
  return run.results.map((result) => report.add(result)).join("") + report.end(run);
}
