import { expect, test } from "vitest";
import { normalizingRewrites } from "../../../src/smt/abstraction/normalize";
import { widthOf } from "../../../src/smt/float/format";
import { Model } from "../../../src/smt/model";
import { Random } from "../../../src/smt/random";
import { rewrites as buildingRewrites } from "../../../src/smt/rewrite/simplify";
import { postOrder, variablesOf } from "../../../src/smt/term";
import { writtenScope } from "../../support/examples";
import { format } from "../../support/floats";
import { assertEqual, instance } from "../../support/variations";

const rewrites = [...buildingRewrites, ...normalizingRewrites];

/** Words that can take one another's place in an example. */
const kinds = [
  "add sub mul and or xor shl lshr ashr udiv urem sdiv srem",
  "eq ult slt",
  "zext sext",
  "not reverse ctpop ctlz cttz",
  "signed unsigned",
  "f.add f.mul f.div f.rem f.withNaN",
  "g.add g.mul g.div g.rem g.withNaN",
  "f.neg f.abs f.sqrt",
  "g.neg g.abs g.sqrt",
  "f.eq f.lt",
  "f.withSign f.withZeroSign",
].map((kind) => kind.split(" "));

const others = (name, rest) => [...[...rest].filter((each) => each !== name), ...(name === "x" ? ["3"] : [])];

/** What may stand for one word: its kin, another variable or literal, or an operation on it. */
function standIns(word) {
  if (/^[xyz]$/.test(word))
    return [...others(word, "xyz"), `(not ${word})`, `(add ${word} z)`, `(zext 1 (extract 1 2 ${word}))`];
  if (/^[pq]$/.test(word)) return [...others(word, "pqr"), `(not ${word})`];
  if (/^[abc]$/.test(word))
    return [...others(word, "abc"), `(f.neg ${word})`, `(f.abs ${word})`, `(f.withZeroSign ${word} q)`];
  if (/^-?(\d+\.\d+|inf)$/.test(word)) return ["b", "(f.abs b)"];
  return kinds.find((kind) => kind.includes(word))?.filter((each) => each !== word) ?? [];
}

/** The example with one word changed. */
function nearMisses(example) {
  const parts = example.split(/([\s()]+)/);
  return parts.flatMap((word, i) => standIns(word).map((other) => parts.with(i, other).join("")));
}

const wouldFold = ({ args }) => args.length > 0 && args.every(({ op }) => op === "const");

/** Whether the rewrite fired. It throws if the value changed. */
function keepsValue({ on, to }, example, scope) {
  const { t, term } = instance(example, scope) ?? {};
  if (!term || !on.includes(term.op) || postOrder([term]).some(wouldFold)) return false;
  const [a, b = a, c = a] = term.args;
  const result = to(t, term, a, b, c);
  if (result && result !== term) assertEqual(term, result, sample(term));
  return !!result;
}

const tiny = { width: 3, f: format(2, 2), g: format(4, 7) };
const random = new Random(1);

function sample(term) {
  const variables = variablesOf([term]);
  // Zeros of either sign are where float rewrites go wrong.
  const valueOf = ({ width }) =>
    width === widthOf(tiny.f) && random.below(3) === 0 ? random.bits(1) << BigInt(width - 1) : random.bits(width);
  return Array.from({ length: 48 }, () => new Model(new Map(variables.map((each) => [each, valueOf(each)]))));
}

test.each(rewrites)("$name keeps the value of whatever is one word away from its examples", (rewrite) => {
  const examples = new Set([...rewrite.fires, ...rewrite.declines].flatMap((each) => [each, ...nearMisses(each)]));
  const fired = [...examples].filter((example) =>
    [tiny, writtenScope].some((scope) => keepsValue(rewrite, example, scope)),
  );
  expect(fired).not.toEqual([]);
});
