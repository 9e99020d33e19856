import type { Result } from "../check/result";
import { groupBy } from "../ir/lists";

export const byFile = (results: readonly Result[]): [string, Result[]][] => [...groupBy(results, ({ file }) => file)];
