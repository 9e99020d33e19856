import type { Counterexample, ShownValue, Step } from "../../check/result";
import { typeName } from "../../ir/types";
import { markup, type Markup } from "../markup";
import { poisonPath } from "../poison-path";
import { hasPoison, notationFor, stepNotes, valueText, type Notation } from "../values";
import { bitsHtml } from "./bits";

function valueHtml(value: ShownValue, notation: Notation): Markup {
  return markup`<code class="${hasPoison(value) ? "poison" : "shown"}">${valueText(value, notation)}</code>`;
}

function stepHtml(step: Step, notation: Notation): Markup {
  const notes = stepNotes(step, notation).map(({ kind, text }) => markup`<p class="note ${kind}">${text}</p>`);
  const kind = step.cause?.kind ?? (step.poisonFrom.length > 0 ? "spread" : "plain");
  return markup`<li class="${kind}-step"><code>${step.text}</code>${step.value && valueHtml(step.value, notation)}${notes}</li>`;
}

function sideHtml(title: string, steps: readonly Step[], example: Counterexample, notation: Notation): Markup {
  const path = poisonPath(steps, example.mismatch?.name).map((name) => markup`<li><code>${name}</code></li>`);
  return markup`<section><h3>${title}</h3>
<ol class="steps">${steps.map((step) => stepHtml(step, notation))}</ol>
${path.length > 1 && markup`<div class="path">Poison spread <ol>${path}</ol></div>`}</section>`;
}

export function counterexampleHtml(example: Counterexample): Markup {
  const notation = notationFor(example);
  const card = (label: string, value: ShownValue, other?: ShownValue): Markup =>
    markup`<div class="card"><code>${label}</code> = ${valueHtml(value, notation)}${bitsHtml(value, other)}</div>`;
  const inputs = [
    ...example.inputs.map(({ name, value }) => card(`${typeName(value.type)} ${name}`, value)),
    ...example.settings.map((setting) => markup`<div class="card"><code>${setting}</code></div>`),
  ];
  const { mismatch, memory } = example;
  return markup`${inputs.length > 0 && markup`<h3>Inputs</h3><div class="cards">${inputs}</div>`}
<div class="sides">${sideHtml("Source", example.source, example, notation)}
${sideHtml("Target", example.target, example, notation)}</div>
${memory.length > 0 && markup`<h3>Memory</h3><ul>${memory.map((sentence) => markup`<li>${sentence}</li>`)}</ul>`}
${
  mismatch &&
  markup`<h3>Mismatch in <code>${mismatch.name}</code></h3><div class="sides">
${card("source", mismatch.source, mismatch.target)}${card("target", mismatch.target, mismatch.source)}</div>`
}`;
}
