import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

export interface Measurement {
  readonly ms: number;
  readonly megabytes: number;
  /** The last line printed, which shows that the work was done. */
  readonly outcome: string;
}

export const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1];

const peakMemory = fileURLToPath(new URL("peak-memory.cjs", import.meta.url));
const [mostRuns, enoughMs] = [21, 2500];

export interface Conditions {
  readonly before?: () => void;
  /** Node compiles and collects garbage on other cores, so even one job has to be held to one. Needs `taskset`. */
  readonly oneCore?: boolean;
}

function runOnce(args: string[], oneCore?: boolean): Measurement {
  const start = performance.now();
  const [program, ...words] = [
    ...(oneCore ? ["taskset", "-c", "0"] : []),
    process.execPath,
    "--require",
    peakMemory,
    ...args,
  ];
  const run = spawnSync(program, words, {
    encoding: "utf8",
    maxBuffer: 2 ** 30,
    stdio: ["ignore", "pipe", "inherit", "pipe"],
  });
  const ms = performance.now() - start;
  return { ms, megabytes: Number(run.output[3]) / 1024, outcome: run.stdout.trimEnd().split("\n").at(-1) ?? "" };
}

/** The median wall time of `node ARGS`, over as many runs as fit in a few seconds. */
export function measure(args: string[], { before, oneCore }: Conditions = {}): Measurement {
  const runs: Measurement[] = [];
  for (let spent = 0; runs.length < mostRuns && spent < enoughMs; spent += runs[runs.length - 1].ms) {
    before?.();
    runs.push(runOnce(args, oneCore));
  }
  const megabytes = Math.max(...runs.map((run) => run.megabytes));
  return { ms: median(runs.map((run) => run.ms)), megabytes, outcome: runs[0].outcome };
}
