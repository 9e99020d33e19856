import type { Result } from "../check/result";
import type { SourceFile } from "../rules/text";

const longestExcerpt = 1000;

/** Gives a function that adds the line at fault to an `error` or `unsupported` result from these files. */
export function excerpter(files: readonly SourceFile[]): (result: Result) => Result {
  const lines = new Map<string, string[] | undefined>();
  return (result) => {
    if (result.verdict !== "error" && result.verdict !== "unsupported") return result;
    const { file, line } = result.at;
    if (!lines.has(file)) lines.set(file, files.find(({ path }) => path === file)?.text.split(/\r\n?|\n/));
    const excerpt = lines.get(file)?.[line - 1]?.slice(0, longestExcerpt).trimEnd();
    return excerpt ? { ...result, excerpt } : result;
  };
}
