import { postOrder, type Term } from "../term";
import { conjunctsOf, type Conjunct } from "./conjuncts";
import { signedValue } from "./generic-terms";
import type { Lowering } from "./lower";

/** The `a` of a test that `a & (a - 1)` is zero. */
function testedForOneBit({ op, args }: Term): Term | undefined {
  const masked =
    op === "eq" && args.some((arg) => arg.op === "const" && arg.value === 0n) && args.find((arg) => arg.op === "and");
  if (!masked) return undefined;
  const [a, less] = masked.args;
  const isLess =
    less.op === "sub" && less.args[0] === a && less.args[1].op === "const" && signedValue(less.args[1]) === 1n;
  return isLess ? a : undefined;
}

/** A variable and the term that it must equal. */
function equation({ term, value }: Conjunct): readonly Term[] | undefined {
  const sides = value && term.op === "eq" ? [term.args, term.args.toReversed()] : [];
  return sides.find(([variable]) => variable.op === "var");
}

/** A word with at most one bit set is `1 << cttz(word)`. */
function assumeSingleBit(lowering: Lowering, test: Term, word: Term): Term {
  const { t } = lowering;
  const [condition, before] = [lowering.lower(test), lowering.lower(word)];
  const bit = lowering.singleBits.at(lowering.lower(t.cttz(word)));
  for (const each of [word, before]) lowering.equate(each, bit);
  return t.and(condition, t.eq(before, bit));
}

function assumeConjunct(lowering: Lowering, conjunct: Conjunct): Term {
  const { t } = lowering;
  const condition = conjunct.value ? lowering.lower(conjunct.term) : t.not(lowering.lower(conjunct.term));
  const [variable, other] = equation(conjunct) ?? [];
  if (variable && lowering.lower(variable) === variable) lowering.equate(variable, lowering.lower(other));
  for (const { term, value } of [conjunct, ...conjunctsOf([condition])]) lowering.equate(term, t.boolean(value));
  return condition;
}

/**
 * Lowers a formula to conditions that must all hold. Each is taken to be true in lowering whatever follows it:
 * the tests that it settles are constants, and a variable that it equates with a term is that term.
 */
export function assume(lowering: Lowering, formula: Term): Term[] {
  const counted = postOrder([formula]).flatMap(({ op, args }) => (op === "ctlz" || op === "cttz" ? args : []));
  const ranked = conjunctsOf([formula]).map((conjunct) => {
    const bit = counted.find((word) => conjunct.value && word === testedForOneBit(conjunct.term));
    return { conjunct, bit, rank: equation(conjunct) ? 0 : bit ? 1 : postOrder([conjunct.term]).length };
  });
  return ranked
    .sort((a, b) => a.rank - b.rank)
    .map(({ conjunct, bit }) =>
      bit ? assumeSingleBit(lowering, conjunct.term, bit) : assumeConjunct(lowering, conjunct),
    );
}
