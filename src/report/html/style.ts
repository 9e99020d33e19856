/** Shared by the report and the playground. */
export const reportStyle = `
:root {
  color-scheme: light dark;
  --page: #f6f7f9; --panel: #fff; --inset: #f3f4f7; --line: #d7dbe2; --ink: #1b2028; --faint: #59616e;
  --good: #17733a; --bad: #bf2130; --open: #865c00; --poison: #8a30c0; --accent: #0b5cc4;
  --mono: ui-monospace, "SF Mono", Menlo, Consolas, "DejaVu Sans Mono", monospace;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #111419; --panel: #191d24; --inset: #20252e; --line: #343b47; --ink: #e3e7ee; --faint: #9aa4b2;
    --good: #58cb82; --bad: #ff8189; --open: #e3b54d; --poison: #d39bfa; --accent: #7ab6ff;
  }
}
* { box-sizing: border-box; }
[hidden] { display: none !important; }
:focus-visible { outline: 2px solid var(--accent); outline-offset: 1px; }
body { margin: 0; background: var(--page); color: var(--ink); font: 15px/1.45 system-ui, sans-serif; }
h1 { margin: 0; font-size: 1.2rem; }
h2 { margin: 1.4rem 0 0.5rem; font: 600 0.9rem var(--mono); overflow-wrap: anywhere; }
h3 { margin: 1rem 0 0.35rem; color: var(--faint); font-size: 0.82rem; }
code, pre { font: 13px/1.5 var(--mono); overflow-wrap: anywhere; }
pre { margin: 0.4rem 0; padding: 0.5rem 0.7rem; border-radius: 6px; background: var(--inset); overflow-x: auto; }
button, select, input[type="search"] {
  padding: 0.3rem 0.7rem; border: 1px solid var(--line); border-radius: 6px;
  background: var(--panel); color: inherit; font: inherit;
}
button, summary, label { cursor: pointer; }

.report { max-width: 72rem; margin: 0 auto; padding: 1.2rem 1rem 3rem; }
.filters { display: flex; flex-wrap: wrap; gap: 0.5rem; margin-top: 0.8rem; }
.filters label { padding: 0.3rem 0.7rem; border: 1px solid var(--line); border-radius: 6px; background: var(--panel); }
.filters label { color: var(--tone); font-weight: 600; }
.filters input { accent-color: var(--tone); }
.filters input[type="search"] { flex: 1 1 12rem; }

.proved, .expected { --tone: var(--good); }
.refuted, .unexpected, .error { --tone: var(--bad); }
.unknown, .unsupported { --tone: var(--open); }
.result { margin-bottom: 0.4rem; border: 1px solid var(--line); border-radius: 8px; background: var(--panel); }
.result > summary { padding: 0.5rem 0.8rem; border-radius: 8px; overflow-wrap: anywhere; }
.result > summary::marker { color: var(--faint); }
.badge {
  margin: 0 0.3rem; padding: 0.1rem 0.55rem; border-radius: 1rem; font-size: 0.82rem; font-weight: 600;
  background: color-mix(in srgb, var(--tone) 13%, transparent); color: var(--tone); white-space: nowrap;
}
.name { margin-right: 0.4rem; font-weight: 600; }
.aside, .place, .remark { color: var(--faint); font-size: 0.87rem; }
.body { padding: 0 0.9rem 0.2rem; border-top: 1px solid var(--line); container-type: inline-size; }
.body p { margin: 0.6rem 0; overflow-wrap: anywhere; }
.reason { white-space: pre-wrap; }

.cards { display: flex; flex-wrap: wrap; gap: 0.5rem; }
.card { min-width: 0; padding: 0.4rem 0.7rem; border-radius: 6px; background: var(--inset); }
.sides { display: grid; grid-template-columns: repeat(2, minmax(0, 1fr)); gap: 0.5rem 0.8rem; }
@container (max-width: 36rem) { .sides { grid-template-columns: minmax(0, 1fr); } }
.shown { color: var(--accent); }
.poison, .spread { color: var(--poison); }
.ub { color: var(--bad); }
.read { color: var(--faint); }
.steps { margin: 0; padding: 0; border-radius: 6px; background: var(--inset); list-style: none; overflow: hidden; }
.steps li { display: flex; flex-wrap: wrap; column-gap: 1rem; padding: 0.3rem 0.7rem; }
.steps li + li { border-top: 1px solid var(--panel); }
.steps code + code { margin-left: auto; }
.steps .note { flex-basis: 100%; margin: 0; font-size: 0.85rem; }
.poison-step { background: color-mix(in srgb, var(--poison) 11%, transparent); }
.poison-step, .spread-step { box-shadow: inset 3px 0 var(--poison); }
.ub-step { background: color-mix(in srgb, var(--bad) 11%, transparent); box-shadow: inset 3px 0 var(--bad); }
.path { margin-top: 0.4rem; color: var(--faint); font-size: 0.85rem; }
.path ol, .path li { display: inline; padding: 0; color: var(--poison); }
.path li + li::before { content: " \\2192  "; }

.bits { display: flex; gap: 3px; margin-top: 0.3rem; font: 12px/1.5 var(--mono); }
.bits small { color: var(--faint); font: 10px/1.8 system-ui, sans-serif; white-space: nowrap; }
.field { display: flex; flex: none; flex-direction: column; text-align: center; --tone: var(--accent); }
.field:last-child { flex: 0 1 auto; min-width: 0; }
.field.sign { align-items: center; --tone: var(--open); }
.field.exponent { --tone: var(--good); }
.field span {
  padding: 0 0.3rem; border-radius: 3px; background: color-mix(in srgb, var(--tone) 17%, transparent);
  text-align: left; overflow-wrap: anywhere;
}
.field mark { background: var(--bad); color: var(--panel); }

.strip { display: grid; grid-template-columns: repeat(64, minmax(0, 1fr)); gap: 0 1px; }
.strip i { color: var(--faint); font: 10px/1.6 system-ui, sans-serif; direction: rtl; white-space: nowrap; }
.strip i::before, .legend i { display: block; height: 14px; border-radius: 2px; background: var(--fill); content: ""; }
.legend { margin-left: 0.4rem; font-weight: 400; }
.legend i { display: inline-block; width: 10px; height: 10px; margin-left: 0.5rem; }
.holds { --fill: var(--good); }
.fails { --fill: repeating-linear-gradient(45deg, var(--bad) 0 3px, transparent 3px 4px); }
.open { --fill: var(--line); }

.suggestions { margin: 0; padding: 0; list-style: none; }
.suggestion { margin-bottom: 0.5rem; padding: 0 0.7rem 0.5rem; border: 1px solid var(--line); border-radius: 6px; }
.suggestion summary { color: var(--faint); font-size: 0.85rem; }
del, ins { display: block; text-decoration: none; }
del { color: var(--bad); }
ins { color: var(--good); }
`;
