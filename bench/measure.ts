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

function runOnce(args: string[]): Measurement {
  const start = performance.now();
  const run = spawnSync(process.execPath, ["--require", peakMemory, ...args], {
    encoding: "utf8",
    maxBuffer: 2 ** 30,
    stdio: ["ignore", "pipe", "inherit", "pipe"],
  });
  const ms = performance.now() - start;
  return { ms, megabytes: Number(run.output[3]) / 1024, outcome: run.stdout.trimEnd().split("\n").at(-1) ?? "" };
}

/** The median wall time of `node ARGS`, over as many runs as fit in a few seconds. */
export function measure(args: string[], before = (): void => {}): Measurement {
  const runs: Measurement[] = [];
  for (let spent = 0; runs.length < mostRuns && spent < enoughMs; spent += runs[runs.length - 1].ms) {
    before();
    runs.push(runOnce(args));
  }
  const megabytes = Math.max(...runs.map((run) => run.megabytes));
  return { ms: median(runs.map((run) => run.ms)), megabytes, outcome: runs[0].outcome };
}
