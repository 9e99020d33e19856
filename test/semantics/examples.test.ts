import { expect, test } from "vitest";
import { checkRule } from "../../src/check/check";
import { defaultOptions } from "../../src/check/options";
import { examples } from "./examples";

test.each(examples)("$name", async ({ rule, verdict }) => {
  const result = await checkRule(rule, { ...defaultOptions, timeout: 100, skipProfile: true });
  expect(verdict === "unproved" ? ["refuted", "unknown", "unsupported"] : [verdict], result.message).toContain(
    result.verdict,
  );
});
