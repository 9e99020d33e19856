import { distance } from "fastest-levenshtein";

const letters = (text: string): string => [...text].sort().join("");

/** The candidate that `word` is most likely a misspelling of, if any is close or has its letters in another order. */
export function nearestName(word: string, candidates: Iterable<string>): string | undefined {
  let nearest: string | undefined;
  let bound = word.length <= 3 ? 2 : 3;
  for (const candidate of candidates) {
    if (candidate === word || Math.abs(candidate.length - word.length) >= bound) continue;
    const edits = distance(word.toLowerCase(), candidate.toLowerCase());
    const cost = edits === 2 && letters(word) === letters(candidate) ? 0.5 : edits;
    if (cost < bound) [nearest, bound] = [candidate, cost];
  }
  return nearest;
}

/** The end of a message, such as `; did you mean 'add'?`, or nothing. The sigil is only shown. */
export function didYouMean(word: string, candidates: Iterable<string>, sigil = ""): string {
  const nearest = nearestName(word, candidates);
  // Any two names of one letter are close.
  return nearest === undefined ||
    (word.length === 1 && nearest.length === 1 && nearest.toLowerCase() !== word.toLowerCase())
    ? ""
    : `; did you mean '${sigil}${nearest}'?`;
}
