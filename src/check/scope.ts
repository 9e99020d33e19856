import type { Rule } from "../ir/rule";
import { typeName, type Typing } from "../ir/types";

/** Such as `i1 to i8, i16`. */
export function widthRanges(widths: readonly number[]): string {
  const sorted = widths.toSorted((a, b) => a - b);
  const starts = sorted.filter((width, i) => sorted[i - 1] !== width - 1);
  const ends = sorted.filter((width, i) => sorted[i + 1] !== width + 1);
  return starts.map((start, i) => (start === ends[i] ? `i${start}` : `i${start} to i${ends[i]}`)).join(", ");
}

const enumerated = (rule: Rule, typing: Typing): Typing => typing.filter((_, index) => !rule.openTypes[index].wide);

/** The widths of the integer types that are enumerated. */
export const widthsIn = (rule: Rule, typing: Typing): number[] =>
  enumerated(rule, typing).flatMap((type) => (type.kind === "integer" ? [type.width] : []));

/** What is covered when the first `count` of the typings are proved. A typing counts under its widest integer. */
export function scopeOf(rule: Rule, typings: readonly Typing[], count: number): { scope?: string; widths?: number[] } {
  if (rule.openTypes.every(({ wide }) => wide) || count === 0) return {};
  const widthsLeft = new Set<number>();
  const floatsLeft = new Set<string>();
  const [widths, floats] = [new Set<number>(), new Set<string>()];
  typings.forEach((typing, index) => {
    const own = widthsIn(rule, typing);
    if (index < count) for (const width of own) widths.add(width);
    else widthsLeft.add(Math.max(...own));
    for (const type of enumerated(rule, typing))
      if (type.kind === "float") (index < count ? floats : floatsLeft).add(typeName(type));
  });
  const proved = [...widths].filter((width) => !widthsLeft.has(width)).sort((a, b) => a - b);
  const parts = [widthRanges(proved), ...[...floats].filter((name) => !floatsLeft.has(name))].filter(Boolean);
  return {
    scope: parts.length > 0 ? parts.join(", ") : `${count} of ${typings.length} typings`,
    widths: widths.size > 0 ? proved : undefined,
  };
}
