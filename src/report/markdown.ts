import type { Result } from "../check/result";
import { outcomeOf, outcomes, statusOf, summaryText, type Run } from "./outcome";
import { detailLines } from "./text";
import { placeText, printable, reasonOf, titleOf } from "./wording";

function backticksAround(text: string, least: number): string {
  return "`".repeat((text.match(/`+/g) ?? []).reduce((length, run) => Math.max(length, run.length + 1), least));
}

/** In a code span nothing is markup, a link or a mention. */
function code(raw: string): string {
  const text = printable(raw);
  const ticks = backticksAround(text, 1);
  const space = ticks.length > 1 ? " " : "";
  return text && `${ticks}${space}${text}${space}${ticks}`;
}

function block(lines: readonly string[]): string {
  const text = lines.join("\n");
  const fence = backticksAround(text, 3);
  return `${fence}text\n${text}\n${fence}\n`;
}

const labelOf = (result: Result): string => outcomes[outcomeOf(result)].label;

function failure(result: Result): string {
  const heading = `#### ${code(titleOf(result))}: ${labelOf(result)}`;
  return `\n${heading}\n\n${code(placeText(result.at))}\n\n${block(detailLines(result))}`;
}

/** A list and not a table, in which a `|` would end a cell even inside a code span. */
function success(result: Result): string {
  const reason = code(reasonOf(result));
  const details = result.counterexample ? [] : detailLines(result);
  const nested = details.length > 0 ? block(details).replace(/^(?=.)/gm, "  ") : "";
  return `- ${code(titleOf(result))}: ${labelOf(result)}${reason && `, ${reason}`}\n${nested}`;
}

/** Failures come first. Results past `maxBytes` are counted and left out. */
export function markdownReport(run: Run, maxBytes = Infinity): string {
  const failures = run.results.filter((result) => statusOf(result) !== 0).map(failure);
  const successes = run.results.filter((result) => statusOf(result) === 0).map(success);
  if (successes.length > 0) successes[0] = `\n${failures.length > 0 ? "#### Passed\n\n" : ""}${successes[0]}`;
  const encoder = new TextEncoder();
  let bytes = 0;
  const parts = [...failures, ...successes].filter((part) => (bytes += encoder.encode(part).length) <= maxBytes);
  const omitted = run.results.length - parts.length;
  return `### verify-rule: ${summaryText(run)}\n${parts.join("")}${omitted ? `\nResults left out: ${omitted}.\n` : ""}`;
}
