import type { Result } from "../check/result";
import { byFile } from "./group";
import { markup, type Markup } from "./markup";
import { outcomeOf, statusOf, type Run } from "./outcome";
import { detailLines } from "./text";
import { placeText, reasonOf, titleOf } from "./wording";

const seconds = (results: readonly Result[]): string =>
  (results.reduce((sum, result) => sum + result.ms, 0) / 1000).toFixed(3);

/** A rule with no verdict fails the run, so it is an error here and not a skipped test. */
function testCase(result: Result): Markup {
  const details = detailLines(result).join("\n");
  const element = statusOf(result) === 1 ? "failure" : "error";
  const body =
    statusOf(result) === 0
      ? markup`<system-out>${[result.scope, details].filter(Boolean).join("\n")}</system-out>`
      : markup`<${element} type="${outcomeOf(result)}" message="${reasonOf(result)}">${placeText(result.at)}\n${details}</${element}>`;
  return markup`    <testcase name="${titleOf(result)}" classname="${result.file}" time="${seconds([result])}">${body}</testcase>\n`;
}

function totals(name: string, results: readonly Result[]): Markup {
  const failures = results.filter((result) => statusOf(result) === 1).length;
  const errors = results.filter((result) => statusOf(result) > 1).length;
  return markup`name="${name}" tests="${results.length}" failures="${failures}" errors="${errors}" \
time="${seconds(results)}"`;
}

export function junitReport({ results }: Run): string {
  const suites = byFile(results).map(
    ([file, group]) => markup`  <testsuite ${totals(file, group)} skipped="0">\n${group.map(testCase)}  </testsuite>\n`,
  );
  return markup`<?xml version="1.0" encoding="UTF-8"?>
<testsuites ${totals("verify-rule", results)}>
${suites}</testsuites>
`.text;
}
