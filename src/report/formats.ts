import { githubReport } from "./github";
import { htmlReport } from "./html/page";
import { jsonReport } from "./json";
import { junitReport } from "./junit";
import { markdownReport } from "./markdown";
import type { Run } from "./outcome";
import { sarifReport } from "./sarif";
import { textReport } from "./text";
import type { TextStyle } from "./text-style";

interface Formatter {
  /** What an output file's name ends in. */
  readonly extension?: string;
  readonly render: (run: Run, style?: TextStyle) => string;
}

export type Format = "text" | "json" | "junit" | "sarif" | "github" | "markdown" | "html";

export const formats: Record<Format, Formatter> = {
  text: { render: textReport },
  json: { extension: ".json", render: jsonReport },
  junit: { extension: ".xml", render: junitReport },
  sarif: { extension: ".sarif", render: sarifReport },
  github: { render: githubReport },
  markdown: { extension: ".md", render: (run) => markdownReport(run) },
  html: { extension: ".html", render: htmlReport },
};
