import type { Type } from "../../ir/types";
import { instructions } from "../../semantics/instructions";
import { fastMathFlags } from "../../semantics/signature";
import { didYouMean } from "../nearest";
import { holdsFloats } from "./attributes";
import type { Source, Spelling } from "./source";
import { shown } from "./types";

const noFlags: readonly string[] = [];

export const isFastMath = (word: string): boolean =>
  word === "fast" || (fastMathFlags as readonly string[]).includes(word);

/** In the table's order, with `fast` spelled out. */
export function readFlags(source: Source, op: string, words: readonly Spelling[]): readonly string[] {
  if (words.length === 0) return noFlags;
  const allowed = instructions[op].flags;
  const given = new Set<string>();
  for (const word of words) {
    if (
      given.has(word.image) &&
      /^(?:ns|nu)w$|^exact$|^disjoint$|^samesign$|^nneg$/.test(word.image) &&
      op !== "getelementptr"
    ) {
      source.illFormed(`'${word.image}' is written twice`, word);
    }
    for (const flag of word.image === "fast" ? fastMathFlags : [word.image]) {
      if (!allowed.includes(flag))
        source.illFormed(`'${op}' has no flag '${word.image}'${didYouMean(flag, allowed)}`, word);
      given.add(flag);
    }
  }
  return allowed.filter((flag) => given.has(flag));
}

/** For `select`, `phi` and `call`, which take fast-math flags at some types only. */
export function checkFloatResult(source: Source, words: readonly Spelling[], type: Type): void {
  if (words.length > 0 && !holdsFloats(type)) {
    source.illFormed(`'${words[0].image}' needs a float result, not ${shown(type)}`, words[0]);
  }
}
