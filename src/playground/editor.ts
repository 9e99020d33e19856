import { lintGutter, setDiagnostics, type Diagnostic } from "@codemirror/lint";
import { EditorState, type Text } from "@codemirror/state";
import { EditorView, lineNumbers } from "@codemirror/view";
import { minimalSetup } from "codemirror";
import type { Result } from "../check/result";
import type { Position } from "../ir/position";
import { statusOf } from "../report/outcome";
import { reasonOf } from "../report/wording";
import { highlighting } from "./highlighting";

/** The word at a place, or with `rest`, all that is left of its line. */
function rangeAt(doc: Text, at: Position, extent: "word" | "rest"): { from: number; to: number } {
  const line = doc.line(Math.max(1, Math.min(at.line, doc.lines)));
  const from = Math.min(line.from + at.column - 1, line.to);
  const word = /^[-\w%@$.]+|^.?/.exec(line.text.slice(from - line.from))?.[0] ?? "";
  return { from, to: extent === "rest" ? line.to : from + word.length };
}

function diagnosticsOf(doc: Text, result: Result): Diagnostic[] {
  if (statusOf(result) === 0) return [];
  const isInputProblem = result.verdict === "error" || result.verdict === "unsupported";
  const causes = (result.counterexample?.target ?? []).flatMap(({ at, cause }): Diagnostic[] =>
    cause ? [{ ...rangeAt(doc, at, "rest"), severity: "warning", message: cause.text }] : [],
  );
  const severity = statusOf(result) === 3 ? "warning" : "error";
  return [
    { ...rangeAt(doc, result.at, isInputProblem ? "word" : "rest"), severity, message: reasonOf(result) },
    ...causes,
  ];
}

export class Editor {
  private readonly view: EditorView;

  constructor(parent: Element, onChange: () => void) {
    const extensions = [
      minimalSetup,
      lineNumbers(),
      lintGutter(),
      highlighting,
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": "Rules to check" }),
      EditorView.updateListener.of(({ docChanged }) => docChanged && onChange()),
    ];
    this.view = new EditorView({ parent, state: EditorState.create({ extensions }) });
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  /** One step, which can be undone. */
  set text(insert: string) {
    this.view.dispatch({ changes: { from: 0, to: this.view.state.doc.length, insert } });
  }

  mark(results: readonly Result[]): void {
    const { state } = this.view;
    const diagnostics = results.flatMap((result) => diagnosticsOf(state.doc, result));
    this.view.dispatch(setDiagnostics(state, diagnostics));
  }

  focus(): void {
    this.view.focus();
  }
}
