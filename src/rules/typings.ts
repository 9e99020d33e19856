import { limits } from "../ir/limits";
import { unsupported } from "../ir/position";
import type { Rule } from "../ir/rule";
import { float, integer, resolveType, type Type, type Typing } from "../ir/types";
import { greatestLandmark } from "./landmarks";
import { sizeInRules, typeDemands } from "./type-demands";
import { widener } from "./wide-types";

export const upTo = (last: number): number[] => Array.from({ length: last }, (_, index) => index + 1);

export const defaultWidths: readonly number[] = upTo(64);

export const floatTypes = (["half", "float", "double", "bfloat", "fp128"] as const).map(float);

/** A counterexample is easiest to follow at these widths, so they are tried before the rest. */
const readableWidths = [4, 8];

/** A condition on the sizes of two scalar types. */
interface Check {
  readonly left: Type;
  readonly right: Type;
  readonly holds: (left: number, right: number) => boolean;
}

const relations = {
  narrower: (left: number, right: number) => left < right,
  sameSize: (left: number, right: number) => left === right,
  holdsSize: (holder: number, size: number) => size < 2 ** holder,
};

/**
 * Every way to fill in a rule's open types, the smallest and most readable first. A rule with no open types has one,
 * and a rule whose types cannot be met within `widths` has none. Throws `unsupported` past the limit on typings.
 */
export function typingsOf(rule: Rule, widths?: readonly number[]): Typing[] {
  if (rule.openTypes.length === 0) return [[]];
  const { leastWidths, multiples, widthValues } = typeDemands(rule);
  const isWide = (type: Type): boolean => type.kind === "open" && rule.openTypes[type.index].wide === true;
  const checks: Check[] = [
    ...rule.constraints.map(({ relation, left, right }) => ({ left, right, holds: relations[relation] })),
    ...widthValues.map(({ holder, of }) => ({ left: holder, right: of, holds: relations.holdsSize })),
  ];
  const tried = widths ?? widthsPast(greatestLandmark(rule, leastWidths), multiples);
  const candidates = rule.openTypes.map(({ kinds, wide }, index): Type[] => {
    if (wide) return [kinds.includes("integer") ? integer(1) : float("fp128")];
    const all = new Set([...tried, ...forcedWidths(rule, index, widths === undefined)]);
    const fitting = [...all]
      .filter((width) => width >= leastWidths[index] && width % multiples[index] === 0)
      .sort((a, b) => rank(a) - rank(b));
    return [...(kinds.includes("integer") ? fitting.map(integer) : []), ...(kinds.includes("float") ? floatTypes : [])];
  });
  const early = checks.filter(({ left, right }) => !isWide(left) && !isWide(right));
  // Counting first refuses a rule with too many typings before they fill the memory.
  if (candidates.reduce((product, { length }) => product * length, 1) > limits.typings) search(rule, candidates, early);
  const shells: Type[][][] = [];
  search(rule, candidates, early, (typing, shell) => (shells[shell] ??= []).push(typing.slice()));
  const typings = shells.flat();
  if (!rule.openTypes.some(({ wide }) => wide)) return typings;
  typings.forEach(widener(rule));
  return typings.filter((typing) => checks.every((check) => passes(check, typing)));
}

/** The default widths, and more if it takes them to put each open type past the landmark and past the one before. */
function widthsPast(landmark: number, multiples: readonly number[]): readonly number[] {
  if (landmark < defaultWidths.length) return defaultWidths;
  const last = multiples.reduce((width, multiple) => width + multiple, landmark);
  return upTo(Math.min(last, limits.integerWidth));
}

function rank(width: number): number {
  const place = readableWidths.indexOf(width);
  return place < 0 ? width : place - readableWidths.length;
}

/** The widths that a `bitcast` calls for, which count even outside the range. */
function forcedWidths(rule: Rule, index: number, withOpenFloats: boolean): number[] {
  return rule.constraints.flatMap(({ relation, left, right }) => {
    const [other] = [left, right].filter((type) => type.kind !== "open" || type.index !== index);
    const involved = [left, right].some((type) => type.kind === "open" && type.index === index);
    if (relation !== "sameSize" || !involved || !other) return [];
    if (other.kind !== "open") return [sizeInRules(other)];
    const isFloat = !rule.openTypes[other.index].kinds.includes("integer");
    return withOpenFloats && isFloat ? floatTypes.map(sizeInRules) : [];
  });
}

const passes = ({ left, right, holds }: Check, typing: Typing): boolean =>
  holds(sizeInRules(resolveType(left, typing)), sizeInRules(resolveType(right, typing)));

/** `shell` is the latest place that any type of the typing has among its candidates. */
function search(
  rule: Rule,
  candidates: readonly (readonly Type[])[],
  checks: readonly Check[],
  found?: (typing: Typing, shell: number) => void,
): void {
  const refuse = (): never =>
    unsupported(`more than ${limits.typings} typings; name some types, or narrow --widths`, rule.at);
  if (candidates.length > limits.nesting) unsupported(`more than ${limits.nesting} open types; name some`, rule.at);
  // The sizes of the open types, and after them those of the named types that the checks mention.
  const sizes = candidates.map(() => 0);
  const placeOf = (type: Type): number => (type.kind === "open" ? type.index : sizes.push(sizeInRules(type)) - 1);
  const indexOf = (type: Type): number => (type.kind === "open" ? type.index : 0);
  const due = candidates.map((): { left: number; right: number; holds: Check["holds"] }[] => []);
  for (const { left, right, holds } of checks) {
    due[Math.max(indexOf(left), indexOf(right))].push({ left: placeOf(left), right: placeOf(right), holds });
  }
  const isMet = ({ left, right, holds }: (typeof due)[number][number]): boolean => holds(sizes[left], sizes[right]);
  const candidateSizes = candidates.map((types) => types.map(sizeInRules));
  const typing: Type[] = [];
  let count = 0;
  let stepsLeft = 8 * limits.typings;
  const extend = (index: number, shell: number): void => {
    if (index === candidates.length) {
      if (++count > limits.typings) refuse();
      found?.(typing, shell);
      return;
    }
    for (let place = 0; place < candidates[index].length; place++) {
      if (--stepsLeft < 0) refuse();
      typing[index] = candidates[index][place];
      sizes[index] = candidateSizes[index][place];
      if (due[index].every(isMet)) extend(index + 1, Math.max(shell, place));
    }
  };
  extend(0, 0);
}
