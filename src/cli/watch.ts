import { statSync } from "node:fs";
import { resolve, sep } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Failure } from "./failure";
import { findInputs, type Input } from "./inputs";
import { checkAndReport } from "./run";
import type { Settings } from "./settings";
import type { StartWorker } from "./threads";

/** Polling sees every way of saving (in place, by rename, over a network), which change events do not. */
const pollMs = 150;

/** Differs once any file of the input has been saved. */
function stampOf({ files }: Input): string {
  return JSON.stringify(
    files.map(({ path, problem }) => {
      const stats = problem ? undefined : statSync(path, { throwIfNoEntry: false });
      return [path, problem, stats?.mtimeMs, stats?.size, stats?.ino];
    }),
  );
}

/** Checks everything, and then what is saved, until aborted. A save ends the check that is under way. */
export async function watch(
  paths: readonly string[],
  settings: Settings,
  startWorker: StartWorker,
  signal: AbortSignal,
): Promise<void> {
  if (paths.includes("-")) throw new Failure("--watch needs files, not standard input");
  const isEmitted = ({ files }: Input): boolean =>
    (settings.emitLl !== undefined && resolve(files[0].path).startsWith(resolve(settings.emitLl) + sep)) ||
    (settings.emitTests !== undefined && files[0].path.endsWith(".test.ll"));
  const look = async (): Promise<Map<string, Input>> =>
    new Map(
      (await findInputs(paths, settings)).filter((input) => !isEmitted(input)).map((input) => [stampOf(input), input]),
    );

  async function abortOnSave(known: Map<string, Input>, round: AbortController): Promise<void> {
    const stamps = [...known.keys()].join();
    do await sleep(pollMs);
    while (!signal.aborted && !round.signal.aborted && [...(await look()).keys()].join() === stamps);
    round.abort();
  }

  let checked = new Map<string, Input>();
  async function checkWhatChanged(current: Map<string, Input>, round: AbortSignal): Promise<void> {
    // A report in a file is replaced, so it must cover every input.
    const due = [...current].filter(([stamp]) => settings.output || !checked.has(stamp)).map(([, input]) => input);
    if (due.length === 0 || (await checkAndReport(due, settings, startWorker, round)).interrupted) return;
    checked = current;
    process.stderr.write("Watching for changes. Ctrl-C ends.\n\n");
  }

  while (!signal.aborted) {
    const [current, round] = [await look(), new AbortController()];
    await Promise.all([abortOnSave(current, round), checkWhatChanged(current, round.signal)]).finally(() =>
      round.abort(),
    );
  }
}
