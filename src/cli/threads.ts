import { Worker } from "node:worker_threads";

const resourceLimits = { maxOldGenerationSizeMb: 800, maxYoungGenerationSizeMb: 96, stackSizeMb: 64 };

/** Gives a thread that loads the checker and waits for its `WorkerSetup`. */
export type StartWorker = () => Worker;

const startWorker: StartWorker = () =>
  new Worker(new URL("worker.cjs", import.meta.url), { resourceLimits, stdout: true, stderr: true });

/** Starts the first worker at once. Until it is asked for, it does not keep the process alive. */
export function withHeadStart(): StartWorker {
  let first: Worker | undefined = startWorker();
  first.once("error", () => (first = undefined)).unref();
  return () => {
    const worker = first ?? startWorker();
    first = undefined;
    worker.ref();
    // Nothing that a worker prints may end up in a report.
    for (const stream of [worker.stdout, worker.stderr]) stream.on("data", (text) => process.stderr.write(text));
    return worker;
  };
}
