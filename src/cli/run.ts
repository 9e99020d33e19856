import type { Result } from "../check/result";
import { formats } from "../report/formats";
import { markdownReport } from "../report/markdown";
import type { Run } from "../report/outcome";
import { statsText } from "../report/stats";
import { TextReport } from "../report/text";
import { emitter, saveFile } from "./files";
import type { Input } from "./inputs";
import { Pool } from "./pool";
import type { Settings } from "./settings";
import { Terminal } from "./terminal";
import type { StartWorker } from "./threads";

/** GitHub drops a step's summary if it is over 1 MiB. */
const stepSummaryBytes = 1_000_000;

function writeReport(run: Run, { format, output, detail }: Settings, terminal: Terminal): void {
  const report = (): string => formats[format].render(run, { detail });
  if (output) saveFile(output, report());
  else if (format !== "text") terminal.print(report());
  const summaryFile = process.env.GITHUB_STEP_SUMMARY;
  if (format === "github" && summaryFile) saveFile(summaryFile, markdownReport(run, stepSummaryBytes), "append");
}

/** Checks the inputs and writes all that the settings ask for. Text is printed as it comes. */
export async function checkAndReport(
  inputs: readonly Input[],
  settings: Settings,
  startWorker: StartWorker,
  signal: AbortSignal,
): Promise<Run> {
  const terminal = new Terminal();
  const printsText = settings.format === "text" || settings.output !== undefined;
  const text = printsText ? new TextReport({ color: terminal.color, detail: settings.detail }) : undefined;
  const saveModule = settings.emitLl ? emitter(settings.emitLl, ".ll") : undefined;
  const saveTests = settings.emitTests === undefined ? undefined : emitter(settings.emitTests, ".test.ll");
  const saveQuery = settings.emitSmt ? emitter(settings.emitSmt, ".smt2") : undefined;
  const results: Result[] = [];
  let queries = 0;
  // Fails now, not after a long run, if the report cannot be written.
  if (settings.output) saveFile(settings.output, "", "append");

  const pool = new Pool(startWorker, inputs, settings, {
    onResult(result) {
      results.push(result);
      if (text) terminal.print(text.add(result));
      if (result.tests) saveTests?.(result.name, result.tests);
      if (result.counterexample?.ll) saveModule?.(result.name, result.counterexample.ll);
    },
    onProgress: ({ results: count, share }, current = "") =>
      terminal.showProgress(`${Math.floor(share * 100)}%  ${count} checked  ${current}`),
    onQuery(name, smtlib) {
      queries++;
      saveQuery?.(name, smtlib);
    },
    onWarning: (warning) => terminal.warn(warning),
  });
  await pool.run(signal).finally(() => terminal.hideProgress());

  const run = { results, interrupted: signal.aborted };
  if (text) terminal.print(text.end(run));
  writeReport(run, settings, terminal);
  if (results.length === 0 && !signal.aborted && (settings.filter || settings.reading.func)) {
    terminal.warn(`no name matches ${settings.filter ? "--filter" : "--func"}`);
  }
  if (saveQuery && queries === 0) {
    terminal.warn("no query reached the SMT solver; --cross-check sends every one there");
  }
  if (settings.stats) process.stderr.write(`\n${statsText(results)}`);
  return run;
}
