import { expect, test } from "vitest";
import { check, rule } from "../support/pairs";

const verdictOf = async (text: string) => (await check(rule(text))).verdict;

test.each([
  "%e = exp half %x | %r = fcmp olt %e, 0.0 | => | %r = false",
  "%n = fneg half %x | %r = cos %n | => | %r = cos %x",
  "%n = fneg half %x | %r = sin %n | => | %s = sin %x | %r = fneg %s",
  "%r = log half 1.0 | => | %r = 0.0",
  "%r = pow half %x, 0.0 | => | %r = 1.0",
  "%p = pow half %x, 4.0 | %r = fcmp olt %p, 0.0 | => | %r = false",
  "%r = fmul half %x, %x | => | %r = powi %x, i8 2",
])("proves %s", { timeout: 100_000 }, async (text) => {
  expect(await verdictOf(text)).toBe("proved");
});

test.each([
  "%e = exp half %x | %r = fcmp oeq %e, 0.0 | => | %r = false",
  "%r = exp half %x | => | %r = exp2 %x",
  "%n = fneg half %x | %r = sin %n | => | %r = sin %x",
  "%l = log half %x | %r = fcmp olt %l, 0.0 | => | %r = false",
  "%p = pow half %x, 3.0 | %r = fcmp olt %p, 0.0 | => | %r = false",
  "%p = powi half %x, i8 -1 | %r = fcmp olt %p, 0.0 | => | %r = false",
  "%r = exp2 half 3.0 | => | %r = 8.0",
])("neither proves nor refutes %s", { timeout: 100_000 }, async (text) => {
  expect(await verdictOf(text)).toBe("unsupported");
});
