import type { Result } from "../check/result";
import { outcomeOf, outcomes, statusOf, summaryText, type Run } from "./outcome";
import { detailLines } from "./text";
import { printable, titleOf } from "./wording";

// A workflow command ends at a line break, and its properties at a colon or a comma.
const data = (text: string): string => text.replace(/[%\r\n]/g, encodeURIComponent);
const property = (text: string): string => data(text).replace(/[:,]/g, encodeURIComponent);

function annotation(result: Result): string {
  const { file, line, column } = result.at;
  const level = statusOf(result) === 3 ? "warning" : "error";
  const title = property(`${outcomes[outcomeOf(result)].label}: ${printable(titleOf(result))}`);
  const place = `file=${property(file.replace(/^\.\//, ""))},line=${line},col=${column}`;
  return `::${level} ${place},title=${title}::${data(detailLines(result).join("\n"))}\n`;
}

export function githubReport(run: Run): string {
  const annotations = run.results.filter((result) => statusOf(result) !== 0).map(annotation);
  return `${annotations.join("")}${summaryText(run)}\n`;
}
