import type { Result, Suggestion } from "../../check/result";
import { markup, type Markup } from "../markup";
import { outcomeOf, outcomes, statusOf } from "../outcome";
import { excerptLines } from "../text";
import { placeText, reasonOf, remarksOf, titleOf } from "../wording";
import { counterexampleHtml } from "./counterexample";

const stripLength = 64;

/** A cell for each width up to 64, and for the first few wider ones that were decided. */
function widthStrip({ widths, widthProfile }: Result): Markup | undefined {
  if (!widths && !widthProfile) return undefined;
  const usual = Array.from({ length: stripLength }, (_, index) => index + 1);
  const holds = new Set(widthProfile?.holds ?? (widths === "all" ? usual : widths));
  const fails = new Set(widthProfile?.fails);
  const wider = [...holds, ...fails].filter((width) => width > stripLength).sort((a, b) => a - b);
  const cells = [...usual, ...wider.slice(0, stripLength)].map((width) => {
    const state = fails.has(width) ? "fails" : holds.has(width) ? "holds" : "open";
    return markup`<i class="${state}" title="i${width}: ${state}">${(width === 1 || width % 8 === 0) && width}</i>`;
  });
  return markup`<h3>Widths <span class="legend"><i class="holds"></i> holds <i class="fails"></i> fails
<i class="open"></i> not decided</span></h3>
<div class="strip" role="img" aria-label="${widthProfile?.summary ?? "the widths that hold"}">${cells}</div>`;
}

function suggestionHtml({ summary, diff, rule }: Suggestion): Markup {
  const lines = diff
    .trimEnd()
    .split("\n")
    .map((line) => (line.startsWith("-") ? markup`<del>${line}</del>` : markup`<ins>${line}</ins>`));
  return markup`<li class="suggestion"><p>${summary}</p><pre>${lines}</pre>
<details><summary>The whole rule</summary><pre>${rule}</pre></details></li>`;
}

/** One result, as the report and the playground both show it. */
export function resultHtml(result: Result, open = statusOf(result) !== 0): Markup {
  const { counterexample, suggestions = [], lifted, excerpt } = result;
  const outcome = outcomeOf(result);
  const isProof = outcome === "proved";
  return markup`<details class="result ${outcome}" data-outcome="${outcome}"${open && " open"}>
<summary><span class="badge">${outcomes[outcome].label}</span> <span class="name">${titleOf(result)}</span>
<span class="aside">${isProof ? result.scope : ""}</span></summary>
<div class="body"><p class="reason">${isProof ? `Proved${result.scope ? `: ${result.scope}` : ""}.` : reasonOf(result)}</p>
${excerpt !== undefined && markup`<pre>${excerptLines(result).join("\n")}</pre>`}
${lifted && markup`<h3>Read with open widths as</h3><pre>${lifted}</pre>`}
${counterexample && counterexampleHtml(counterexample)}
${widthStrip(result)}
${remarksOf(result).map((remark) => markup`<p class="remark">${remark}</p>`)}
${suggestions.length > 0 && markup`<h3>Suggestions</h3><ul class="suggestions">${suggestions.map(suggestionHtml)}</ul>`}
<p class="place">${placeText(result.at)}, ${result.ms.toFixed(1)} ms</p></div></details>
`;
}
