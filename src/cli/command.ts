import { constants } from "node:os";
import { exitStatus } from "../report/outcome";
import { tool } from "../report/tool";
import { printable } from "../report/wording";
import { parseArguments } from "./arguments";
import { causeOf, Failure } from "./failure";
import { outputFailure, writeOutput } from "./files";
import { helpText } from "./flags";
import { findInputs } from "./inputs";
import { checkAndReport } from "./run";
import { settingsOf } from "./settings";
import type { StartWorker } from "./threads";

/** As shells report a process that a signal ended. */
const statusAfter = (signal: NodeJS.Signals): number => 128 + constants.signals[signal];

const closedPipeStatus = 141;

/** Aborts on the first Ctrl-C, with the exit status as its reason. A second one ends the process at once. */
function interruption(): AbortSignal {
  const controller = new AbortController();
  for (const name of ["SIGINT", "SIGTERM"] as const) process.once(name, () => controller.abort(statusAfter(name)));
  return controller.signal;
}

async function dispatch(argv: readonly string[], startWorker: StartWorker): Promise<number> {
  const { values, paths } = parseArguments(argv);
  if (values.help || values.version) {
    writeOutput(values.help ? helpText() : `${tool.name} ${tool.version}\n`);
    return 0;
  }
  if (paths.length === 0) throw new Failure("name a file or a folder to check, or - for standard input; see --help");
  if (paths.length === 1 && paths[0] === "playground") {
    const { playground } = await import("./playground");
    await playground(values, interruption());
    return 0;
  }
  const settings = settingsOf(values);
  if (values.watch) {
    const { watch } = await import("./watch");
    await watch(paths, settings, startWorker, interruption());
    return 0;
  }
  const inputs = await findInputs(paths, settings);
  const signal = interruption();
  const { results } = await checkAndReport(inputs, settings, startWorker, signal);
  return signal.aborted ? signal.reason : exitStatus(results);
}

function complain(error: unknown): number {
  const prefix = error instanceof Failure ? "" : "internal error: ";
  process.stderr.write(`verify-rule: ${prefix}${printable(causeOf(error))}\n`);
  return 2;
}

function endOnOutputError(error: NodeJS.ErrnoException): never {
  // A reader such as `head` has seen enough, which needs no message.
  if (error.code === "EPIPE") process.exit(closedPipeStatus);
  process.exit(complain(outputFailure(error)));
}

export async function runCommand(argv: readonly string[], startWorker: StartWorker): Promise<void> {
  process.stdout.on("error", endOnOutputError);
  process.stderr.on("error", () => process.exit(2));
  process.exitCode = await dispatch(argv, startWorker).catch(complain);
}
