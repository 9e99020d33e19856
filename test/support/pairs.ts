import { expect, test } from "vitest";
import { verify, type Options } from "../../src/index";

/** A module with `@src` and `@tgt`. A header is such as `i8 (i8 %x) nounwind`, and ` | ` separates lines. */
export function pair(header: string | [string, string], source: string, target: string, rest = "") {
  const [before, after] = typeof header === "string" ? [header, header] : header;
  const define = (name: string, head: string, body: string) =>
    `define ${head.replace(" (", ` @${name}(`)} {\n${body.replaceAll(" | ", "\n")}\n}\n`;
  return `${rest.replaceAll(" | ", "\n")}\n${define("src", before, source)}${define("tgt", after, target)}`;
}

export const rule = (text: string) => text.replaceAll(" | ", "\n");

export async function check(text: string, options: Options = {}) {
  const results = await verify(text, { timeout: 60, ...options });
  expect(results).toHaveLength(1);
  return results[0];
}

/** One test for each row of name, verdict, text and options. */
export function verdicts(rows: [string, string, string, Options?][]) {
  test.each(rows.map((row) => [...row, undefined].slice(0, 4)))("%s: %s", async (_, verdict, text, options) => {
    const result = await check(text, options);
    expect(result.verdict, result.message ?? result.counterexample?.summary).toBe(verdict);
  });
}
