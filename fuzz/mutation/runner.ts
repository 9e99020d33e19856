// Stands in for vitest in the instrumented bundle, where a run has to start in a fraction of a second.
import { writeFileSync } from "node:fs";
export { expect } from "vitest";

/** A test by its file and place, with what it cost and the mutations that it reached. */
export interface Coverage {
  readonly file: string;
  readonly index: number;
  readonly ms: number;
  readonly reached: readonly number[];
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

/** With a mutation's number, runs the given tests and throws at the first failure. Without, records every test. */
export async function run(files: Record<string, () => Promise<unknown>>): Promise<void> {
  const { id, tests, output } = JSON.parse(process.argv[2]);
  const bodies = new Map<string, Body[]>();
  async function testsIn(file: string): Promise<Body[]> {
    if (!bodies.has(file)) {
      bodies.set(file, (collected = []));
      await files[file]();
    }
    return bodies.get(file)!;
  }

  let reached = new Set<number>();
  const mutant = id === undefined ? (each: number) => !reached.add(each) : (each: number) => each === id;
  Object.assign(globalThis, { mutant });
  for (const [file, index] of tests ?? []) await (await testsIn(file))[index]();
  if (id !== undefined) process.exit(0);

  const coverage: Coverage[] = [];
  for (const file of Object.keys(files)) {
    reached = new Set();
    const all = await testsIn(file);
    // What runs as the modules load bears on every test.
    coverage.push({ file, index: -1, ms: 0, reached: [...reached] });
    for (const [index, body] of all.entries()) {
      reached = new Set();
      const before = process.cpuUsage();
      try {
        await body();
        coverage.push({ file, index, ms: process.cpuUsage(before).user / 1000, reached: [...reached] });
      } catch (problem) {
        console.error(`test ${index} of ${file} fails with no mutation, and is left out: ${problem}`.slice(0, 300));
      }
    }
  }
  writeFileSync(output, JSON.stringify(coverage));
  process.exit(0);
}
