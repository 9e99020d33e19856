import type { Result } from "../check/result";

export function byFile(results: readonly Result[]): [string, Result[]][] {
  const groups = new Map<string, Result[]>();
  for (const result of results) {
    if (!groups.has(result.file)) groups.set(result.file, []);
    groups.get(result.file)?.push(result);
  }
  return [...groups];
}
