import { expect, test } from "vitest";
import { check, rule } from "../support/pairs";

const times = (count, line) => Array.from({ length: count }, (_, i) => line(i)).join(" | ");

test("a rule with too many open predicates is refused", async () => {
  const chain = times(5, (i) => `%c${i + 1} = icmp P${i} i1 %c${i}, %y`);
  expect(await check(rule(`${chain} | => | %c5 = icmp P4 %c4, %y`))).toMatchObject({
    verdict: "unsupported",
    message: expect.stringContaining("65536 ways"),
  });
});
