import type { UndefMode } from "../check/options";
import type { Result } from "../check/result";
import { resultHtml } from "../report/html/result";
import { reportStyle } from "../report/html/style";
import { statusOf, summaryText } from "../report/outcome";
import type { SourceFile } from "../rules/text";
import type { VerifyOptions } from "../verify/options";
import { Checker } from "./checker";
import { Editor } from "./editor";
import { examplesIn, firstExample } from "./examples";
import type { Reply } from "./protocol";
import { withRepair } from "./repair";

/** The files of rules/, which the build supplies. */
declare const RULE_FILES: SourceFile[];

const debounceMs = 150;
/** With more rules than this, those that succeed start folded. */
const mostUnfolded = 2;

const element = <T extends HTMLElement>(id: string): T => document.getElementById(id) as T;
const [list, status] = [element("results"), element("status")];
const [examples, undef] = [element<HTMLSelectElement>("examples"), element<HTMLSelectElement>("undef")];

let results: Result[] = [];
let debounce: ReturnType<typeof setTimeout> | undefined;
const checker = new Checker(receive);
const editor = new Editor(element("editor"), () => {
  list.ariaBusy = "true";
  list.inert = true;
  clearTimeout(debounce);
  debounce = setTimeout(check, debounceMs);
});

function saveLink(): void {
  const link = new URLSearchParams({ ...(undef.value !== "any" && { undef: undef.value }), rule: editor.text });
  history.replaceState(undefined, "", `#${link}`);
}

function check(options: Partial<VerifyOptions> = {}): void {
  clearTimeout(debounce);
  debounce = undefined;
  results = [];
  list.ariaBusy = "true";
  list.inert = true;
  status.textContent = options.suggest ? "Searching…" : "Checking…";
  performance.mark("check");
  checker.check({ text: editor.text, options: { undef: undef.value as UndefMode, ...options } });
  saveLink();
}

function load(text: string): void {
  editor.text = text;
  check();
}

function addRepairButtons(view: Element, { suggestions = [], at }: Result): void {
  view.querySelectorAll(".suggestion").forEach((item, index) => {
    const button = Object.assign(document.createElement("button"), { textContent: "Apply" });
    button.addEventListener("click", () => {
      const ruleLines = results.map((result) => result.at.line);
      load(withRepair(editor.text, at.line, ruleLines, suggestions[index].rule));
      editor.focus();
    });
    item.prepend(button);
  });
}

function show(result: Result): void {
  if (results.push(result) === 1) list.replaceChildren();
  list.inert = false;
  list.insertAdjacentHTML(
    "beforeend",
    resultHtml(result, statusOf(result) !== 0 || results.length <= mostUnfolded).text,
  );
  addRepairButtons(list.children[results.length - 1], result);
}

function receive(reply: Reply): void {
  // The text has changed since, so these results are about something else.
  if (debounce !== undefined || reply.kind === "started") return;
  if (reply.kind === "result") return show(reply.result);
  if (results.length === 0) list.replaceChildren();
  list.ariaBusy = "false";
  status.textContent = reply.kind === "failed" ? `The check failed: ${reply.message}` : summaryText({ results });
  editor.mark(results);
  performance.measure("verdict", "check");
}

function followLink(): void {
  const link = new URLSearchParams(location.hash.slice(1));
  undef.value = link.get("undef") ?? "";
  undef.value ||= "any";
  load(link.get("rule") ?? firstExample);
}

async function copyLink(): Promise<void> {
  saveLink();
  try {
    await navigator.clipboard.writeText(location.href);
    status.textContent = "The link is copied.";
  } catch {
    status.textContent = "Copy the link from the address bar.";
  }
}

/** On a static host, a service worker supplies the headers that Z3 needs, from the next load on. */
async function isolate(): Promise<void> {
  if (crossOriginIsolated || !navigator.serviceWorker || sessionStorage.reloaded) return;
  await navigator.serviceWorker.register("service-worker.js");
  await navigator.serviceWorker.ready;
  sessionStorage.reloaded = true;
  saveLink();
  location.reload();
}

for (const file of RULE_FILES) {
  const group = Object.assign(document.createElement("optgroup"), { label: file.path });
  group.append(...examplesIn(file).map(({ name, text }) => new Option(name, text)));
  examples.append(group);
}
document.head.prepend(Object.assign(document.createElement("style"), { textContent: reportStyle }));
examples.addEventListener("change", () => load(examples.value));
undef.addEventListener("change", () => check());
element("suggest").addEventListener("click", () => check({ suggest: true }));
element("copy").addEventListener("click", copyLink);
addEventListener("hashchange", followLink);
followLink();
void isolate();
