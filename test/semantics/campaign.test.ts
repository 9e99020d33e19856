import { expect, test } from "vitest";
import { isFault, trial } from "../support/campaign";
import { kinds } from "../support/oracle/generate";

test.each(Object.keys(kinds))("verdicts agree with brute force: %s", async (kind) => {
  const trials = [];
  for (let seed = 0; seed < 100; seed++) trials.push(await trial(kind, seed));
  expect(trials.filter(isFault).map(({ outcome, report }) => `${outcome}\n${report}`)).toEqual([]);
  for (const outcome of ["proved", "refuted"])
    expect(trials.filter((each) => each.outcome === outcome).length).toBeGreaterThan(10);
});
