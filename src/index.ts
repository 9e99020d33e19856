import type { Result } from "./check/result";
import type { Entry } from "./ir/rule";
import { formats, type Format } from "./report/formats";
import type { TextStyle } from "./report/text-style";
import { readModulePair, readRules, type ReadOptions, type SourceFile } from "./rules/read";
import { verifyEntry } from "./verify/entry";
import { excerpter } from "./verify/excerpt";
import { completeOptions, type VerifyOptions } from "./verify/options";

export type { UndefMode } from "./check/options";
export type * from "./check/result";
export type { Position } from "./ir/position";
export type { Rule } from "./ir/rule";
export type { Type } from "./ir/types";
export type { Entry, Format, SourceFile, TextStyle };
export { exitStatus } from "./report/outcome";

/** The text of an `.opt` file or of a module, the same with a path, or two modules with functions matched by name. */
export type Input = string | SourceFile | { readonly before: string | SourceFile; readonly after: string | SourceFile };

export interface Progress {
  readonly result: Result;
  readonly finished: number;
  readonly total: number;
}

export interface Options extends Partial<VerifyOptions>, ReadOptions {
  /** Makes the promise reject with the signal's reason. */
  readonly signal?: AbortSignal;
  /** Called with each result as it comes. */
  readonly onProgress?: (progress: Progress) => void;
  /** Called as each stage of a search for suggestions begins. */
  readonly onStage?: (stage: string) => void;
}

/** Quick rules never wait for anything, so without a pause this often no timer could run, and none could abort. */
const sliceMs = 20;

function filesOf(input: Input): SourceFile[] {
  const named = (file: string | SourceFile, path: string): SourceFile =>
    typeof file === "string" ? { path, text: file } : file;
  if (typeof input === "string" || "text" in input) return [named(input, "input")];
  return [named(input.before, "before.ll"), named(input.after, "after.ll")];
}

/** Reads rules without checking them. Text that cannot be read gives an entry of kind `problem`. */
export function parse(input: Input, options: ReadOptions = {}): Entry[] {
  const [first, second] = filesOf(input);
  return second ? readModulePair(first, second, options) : readRules(first, options);
}

/** A result for each rule, in order. Bad input gives `error` results; bad options reject. */
export async function verify(input: Input | Entry[], options: Options = {}): Promise<Result[]> {
  const { signal, onProgress, onStage, func, srcFn, tgtFn, ...given } = options;
  const complete = completeOptions(given);
  const entries = Array.isArray(input) ? input : parse(input, { func, srcFn, tgtFn });
  const addExcerpt = excerpter(Array.isArray(input) ? [] : filesOf(input));
  const results: Result[] = [];
  let paused = performance.now();
  for (const entry of entries) {
    if (performance.now() - paused > sliceMs) {
      await new Promise((resume) => setTimeout(resume));
      paused = performance.now();
    }
    signal?.throwIfAborted();
    const result = addExcerpt(await verifyEntry(entry, complete, { signal, onStage }));
    results.push(result);
    onProgress?.({ result, finished: results.length, total: entries.length });
  }
  signal?.throwIfAborted();
  return results;
}

/** As `verify`, with the full search for repairs and improvements in each result's `suggestions`. */
export function suggest(input: Input | Entry[], options: Options = {}): Promise<Result[]> {
  return verify(input, { ...options, suggest: true });
}

/** The report that the command would write. */
export function format(results: readonly Result[], as: Format = "text", style?: TextStyle): string {
  if (!Object.hasOwn(formats, as)) throw new TypeError(`the format must be one of ${Object.keys(formats).join(", ")}`);
  return formats[as].render({ results }, style);
}
