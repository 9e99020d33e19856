// Stands in for vitest in the instrumented bundle. It runs in a thread, which tries one mutant after another.
import { parentPort, workerData } from "node:worker_threads";
export { expect } from "vitest";

/** Runs one test with one mutant on, or none. Without `index`, only loads the file. */
export interface Request {
  readonly file: string;
  readonly index?: number;
  readonly id?: number;
  readonly records?: boolean;
}

export interface Reply {
  readonly failure?: string;
  /** How many tests the file has. */
  readonly count: number;
  /** The mutants that would have made a difference, if the request `records`. */
  readonly reached?: number[];
}

export interface Start {
  /** The mutant that is on while the modules load. */
  readonly id?: number;
  /** Set from outside to end a test without losing the thread. */
  readonly halt: Int32Array;
}

type Body = (...args: unknown[]) => unknown;
let collected: Body[] = [];

function registrar(register: (body: Body) => unknown) {
  const bodyIn = (args: unknown[]) => args.find((each) => typeof each === "function") as Body;
  const plain = (...args: unknown[]) => register(bodyIn(args));
  const each =
    (rows: unknown[]) =>
    (...args: unknown[]) => {
      for (const row of rows) register(() => bodyIn(args)(...(rows.every(Array.isArray) ? (row as unknown[]) : [row])));
    };
  return Object.assign(plain, { each, skipIf: (skips: unknown) => (skips ? () => {} : plain) });
}

export const describe = registrar((body) => body());
export const test = registrar((body) => collected.push(body));
export const it = test;

export function serve(files: Record<string, () => Promise<unknown>>, mutants: number): void {
  const { id: fromStart = -1, halt } = workerData as Start;
  const asked = new Uint8Array(mutants);
  let on = fromStart;
  function mutant(id: number): boolean {
    if (halt[0]) throw new Error("halted");
    asked[id] = 1;
    return id === on;
  }
  Object.assign(globalThis, { mutant });
  const now = performance.now.bind(performance);
  performance.now = () => (halt[0] ? Infinity : now());

  const bodies = new Map<string, Body[]>();
  parentPort!.on("message", async ({ file, index, id = fromStart, records }: Request) => {
    let failure: string | undefined;
    asked.fill(0);
    try {
      if (!bodies.has(file)) {
        bodies.set(file, (collected = []));
        await files[file]();
      }
      on = id;
      if (index !== undefined) await bodies.get(file)![index]();
    } catch (problem) {
      failure = String(problem).slice(0, 200);
    }
    on = fromStart;
    const reached = records ? [...asked.keys()].filter((each) => asked[each]) : undefined;
    parentPort!.postMessage({ failure, count: bodies.get(file)!.length, reached } satisfies Reply);
  });
}
