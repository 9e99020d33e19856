import type { Entry } from "../ir/rule";
import { holdsPairsOrChecks, readBeforeAndAfter, readModule, type ReadOptions } from "./ll/read";
import { readOpt } from "./opt/read";
import { problemEntry } from "./problems";
import { cleanText, type SourceFile } from "./text";

export type { ReadOptions, SourceFile };

/** By the extension, or else by whether a line starts as only a module's lines do. */
export function languageOf({ path, text }: SourceFile): "opt" | "ll" {
  if (/\.opt$/i.test(path)) return "opt";
  return /\.(?:ll|bc)$/i.test(path) || /^[^\S\r\n]*(?:define|declare)\s/m.test(text) ? "ll" : "opt";
}

/** The rules of an `.opt` file, or of a module with `@src` and `@tgt` pairs or generated CHECK lines. */
export function readRules(file: SourceFile, options: ReadOptions = {}): Entry[] {
  return readCleaned([file], ([clean]) => (languageOf(clean) === "opt" ? readOpt(clean) : readModule(clean, options)));
}

/** A rule for each function of `before`, whose target is the function of that name in `after`. */
export function readModulePair(before: SourceFile, after: SourceFile, options: ReadOptions = {}): Entry[] {
  return readCleaned([before, after], ([first, second]) => readBeforeAndAfter(first, second, options));
}

/** Whether a file is a module with neither pairs nor CHECK lines, so that it can only be one side of a check. */
export function isPlainModule(file: SourceFile, options: ReadOptions = {}): boolean {
  return languageOf(file) === "ll" && !holdsPairsOrChecks(file.text, options);
}

function readCleaned(files: SourceFile[], read: (files: SourceFile[]) => Entry[]): Entry[] {
  try {
    return read(files.map(cleanText));
  } catch (caught) {
    return [problemEntry(caught, files[0].path, { file: files[0].path, line: 1, column: 1 })];
  }
}
