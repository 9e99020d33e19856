import type { Entry } from "../ir/rule";
import { holdsPairsOrChecks, listBeforeAndAfter, listModule, type ReadOptions } from "./ll/read";
import { listOpt } from "./opt/read";
import { problemEntry, type Listed } from "./problems";
import { cleanText, type SourceFile } from "./text";

export type { Listed, ReadOptions, SourceFile };

/** By the extension, or else by whether a line starts as only a module's lines do. */
export function languageOf({ path, text }: SourceFile): "opt" | "ll" {
  if (/\.opt$/i.test(path)) return "opt";
  return /\.(?:ll|bc)$/i.test(path) || /^[^\S\r\n]*(?:define|declare)\s/m.test(text) ? "ll" : "opt";
}

/** The rules of an `.opt` file, or of a module with `@src` and `@tgt` pairs or generated CHECK lines. */
export function readRules(file: SourceFile, options: ReadOptions = {}): Entry[] {
  return listRules(file, options).flatMap((each) => each.read());
}

/** A rule for each function of `before`, whose target is the function of that name in `after`. */
export function readModulePair(before: SourceFile, after: SourceFile, options: ReadOptions = {}): Entry[] {
  return listModulePair(before, after, options).flatMap((each) => each.read());
}

/** As `readRules`, but a function is parsed only when it is asked for. */
export function listRules(file: SourceFile, options: ReadOptions = {}): Listed[] {
  const isChosen = ({ name }: Listed): boolean => !options.func?.length || options.func.includes(name);
  return listCleaned([file], ([clean]) =>
    languageOf(clean) === "opt" ? listOpt(clean).filter(isChosen) : listModule(clean, options),
  );
}

/** As `readModulePair`, but a function is parsed only when it is asked for. */
export function listModulePair(before: SourceFile, after: SourceFile, options: ReadOptions = {}): Listed[] {
  return listCleaned([before, after], ([first, second]) => listBeforeAndAfter(first, second, options));
}

/** Whether a file is a module with neither pairs nor CHECK lines, so that it can only be one side of a check. */
export function isPlainModule(file: SourceFile, options: ReadOptions = {}): boolean {
  return languageOf(file) === "ll" && !holdsPairsOrChecks(file, options);
}

function listCleaned(files: SourceFile[], list: (files: SourceFile[]) => Listed[]): Listed[] {
  try {
    return list(files.map(cleanText));
  } catch (caught) {
    const problem = problemEntry(caught, "", { file: files[0].path, line: 1, column: 1 });
    return [{ name: "", read: () => [problem] }];
  }
}
