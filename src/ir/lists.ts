import { append } from "../smt/arrays";

/** The items by their key, with keys and items in their first order. */
export function groupBy<T, Key>(items: Iterable<T>, keyOf: (item: T) => Key): Map<Key, T[]> {
  const groups = new Map<Key, T[]>();
  for (const item of items) append(groups, keyOf(item), item);
  return groups;
}

/** Every way to pick one item from each list. The last list varies fastest. */
export const combinations = <T>(lists: readonly (readonly T[])[]): T[][] =>
  lists.reduce((picks: T[][], list) => picks.flatMap((pick) => list.map((item) => [...pick, item])), [[]]);
