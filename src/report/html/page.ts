import { byFile } from "../group";
import { Markup, markup } from "../markup";
import { countText, summaryText, tally, type Run } from "../outcome";
import { resultHtml } from "./result";
import { reportStyle } from "./style";

const filterScript = `
const filters = document.querySelector(".filters");
filters.addEventListener("input", () => {
  const shown = [...filters.querySelectorAll(":checked")].map((box) => box.value);
  const query = filters.querySelector("[type=search]").value.toLowerCase();
  for (const file of document.querySelectorAll(".file")) {
    for (const result of file.querySelectorAll(".result")) {
      const text = file.firstChild.textContent + " " + result.querySelector(".name").textContent;
      result.hidden = !shown.includes(result.dataset.outcome) || !text.toLowerCase().includes(query);
    }
    file.hidden = !file.querySelector(".result:not([hidden])");
  }
  document.querySelector("#none").hidden = !!document.querySelector(".file:not([hidden])");
});
`;

/** One page that needs no other file. */
export function htmlReport(run: Run): string {
  const choices = tally(run.results).map(
    ([outcome, count]) =>
      markup`<label class="${outcome}"><input type="checkbox" value="${outcome}" checked autocomplete="off">
${countText(outcome, count)}</label>`,
  );
  const files = byFile(run.results).map(
    ([file, results]) =>
      markup`<section class="file"><h2>${file}</h2>\n${results.map((result) => resultHtml(result))}</section>\n`,
  );
  return markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>verify-rule: ${summaryText(run)}</title>
<style>${new Markup(reportStyle)}</style>
</head>
<body>
<main class="report">
<h1>verify-rule report${run.interrupted && " (interrupted)"}</h1>
<div class="filters" role="search">${choices}
<input type="search" placeholder="Filter by name or file" aria-label="Filter by name or file" autocomplete="off"></div>
${files}<p id="none"${files.length > 0 && " hidden"}>No results to show.</p>
</main>
<script>${new Markup(filterScript)}</script>
</body>
</html>
`.text;
}
