import { once } from "node:events";
import { Worker } from "node:worker_threads";
import type { Reply, Request, Start } from "./runner";

export interface Outcome extends Reply {
  readonly ms: number;
  readonly isOverdue: boolean;
}

/** Of the whole process. Unlike the time of day, it does not depend on what else the machine does. */
export function cpuMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** How long a halted test has to end before its thread is dropped. */
const graceMs = 500;

/** Runs tests in the bundle, which stays loaded and warm until a test hangs or crashes it. */
export class TestThread {
  private readonly halt = new Int32Array(new SharedArrayBuffer(4));
  private readonly loaded = new Set<string>();
  private worker?: Worker;

  constructor(
    private readonly bundle: string,
    private readonly mutantFromStart?: number,
  ) {}

  async run(request: Request, limitMs = Infinity): Promise<Outcome> {
    if (request.index !== undefined && !this.loaded.has(request.file)) {
      const loading = await this.run({ file: request.file }, 20_000);
      if (loading.failure) return loading;
    }
    this.loaded.add(request.file);
    const worker = (this.worker ??= new Worker(this.bundle, {
      execArgv: [],
      workerData: { id: this.mutantFromStart, halt: this.halt } satisfies Start,
      resourceLimits: { maxOldGenerationSizeMb: 2000, maxYoungGenerationSizeMb: 192 },
    }).on("error", () => {}));
    const [start, hang] = [cpuMs(), new AbortController()];
    const watch = setInterval(() => {
      if (cpuMs() - start > limitMs) this.halt[0] = 1;
      if (cpuMs() - start > limitMs + graceMs) hang.abort();
    }, 50);
    worker.postMessage(request);
    const [reply] = await once(worker, "message", { signal: hang.signal }).catch(async (problem) => {
      await this.close();
      return [{ failure: String(problem), count: 0 }];
    });
    clearInterval(watch);
    return { ...reply, ms: cpuMs() - start, isOverdue: Atomics.exchange(this.halt, 0, 0) === 1 };
  }

  async close(): Promise<void> {
    await this.worker?.terminate();
    this.worker = undefined;
    this.loaded.clear();
  }
}
