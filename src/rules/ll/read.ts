import { unsupported } from "../../ir/position";
import type { Entry } from "../../ir/rule";
import type { SourceFile } from "../text";

/** As in `alive-tv`. Names carry no `@`. */
export interface ReadOptions {
  /** Check only the functions with these names. */
  readonly func?: readonly string[];
  /** What the names of sources start with; `src` by default. */
  readonly srcFn?: string;
  /** What the names of targets start with; `tgt` by default. */
  readonly tgtFn?: string;
}

export function holdsPairsOrChecks(text: string, options: ReadOptions): boolean {
  return text.includes(`@${options.srcFn ?? "src"}`);
}

export function readModule(_file: SourceFile, _options: ReadOptions): Entry[] {
  return unsupported("LLVM IR is not read yet");
}

export function readBeforeAndAfter(_before: SourceFile, _after: SourceFile, _options: ReadOptions): Entry[] {
  return unsupported("LLVM IR is not read yet");
}
