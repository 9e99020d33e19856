import { expect, test } from "vitest";
import { summarize } from "../../../src/check/widths/summary";

const widths = Array.from({ length: 64 }, (_, index) => index + 1);

test.each<[(width: number) => boolean, number | undefined, string]>([
  [(width) => width < 4 || width === 6, 1, "fails only at i1 to i3, i6"],
  [(width) => width === 1 || width > 4, 1, "fails at i1 and from i5 up"],
  [(width) => width > 4, undefined, "fails from i5 up, up to 64"],
  [(width) => width % 3 !== 0, 3, "fails wherever the width is not a multiple of 3"],
  [(width) => width % 8 === 0, undefined, "fails wherever the width is a multiple of 8, up to 64"],
  [
    (width) => width === 1 || (width > 4 && width % 4 === 3),
    4,
    "fails at i1, i7, and from i4 up the pattern repeats every 4 widths",
  ],
])("%#", (fails, period, summary) => {
  expect(summarize({ fails: widths.filter(fails), holds: widths.filter((width) => !fails(width)), period })).toBe(
    summary,
  );
});
