import { readFileSync } from "node:fs";
import { digest, Journal } from "./journal";
import type { TestThread } from "./thread";

/** A test by its file and place, with what it costs and the mutants that would make a difference in it. */
export interface Test {
  /** Changes with the text of the file. */
  readonly key: string;
  readonly file: string;
  readonly index: number;
  ms: number;
  readonly reached: ReadonlySet<number>;
}

interface MeasuredFile {
  readonly key: string;
  readonly tests: readonly { index: number; ms: number; reached: number[] }[];
}

async function measure(thread: TestThread, file: string): Promise<MeasuredFile["tests"]> {
  const { count, failure } = await thread.run({ file });
  if (failure) throw new Error(`${file} does not load: ${failure}`);
  const tests = [];
  for (let index = 0; index < count; index++) {
    const { failure, ms, reached = [] } = await thread.run({ file, index, records: true });
    if (failure) console.error(`test ${index} of ${file} fails with no mutant, and is left out: ${failure}`);
    else tests.push({ index, ms, reached });
  }
  return tests;
}

/** Runs the files that the journal at `path` does not have in their present form. */
export async function measuredTests(thread: TestThread, files: string[], path: string): Promise<Test[]> {
  const journal = new Journal<MeasuredFile>(path);
  const all: Test[] = [];
  for (const file of files) {
    const key = digest(file + readFileSync(file, "utf8"));
    const { tests } = journal.get(key) ?? journal.add({ key, tests: await measure(thread, file) });
    all.push(...tests.map((each) => ({ ...each, key: `${key}.${each.index}`, file, reached: new Set(each.reached) })));
  }
  return all;
}
