import { expect } from "vitest";
import { verify } from "../../src/index";

/** Far more time than any of these needs, so that a busy machine changes nothing. */
export const ample = { timeout: 600, suggestTimeout: 600 };

export async function resultOf(text, options = {}) {
  const [result] = await verify(text, { ...ample, ...options });
  expect(result.notes.join()).not.toContain("failed");
  return result;
}

/** The suggestions, each of which must be proved as it stands, and say something. */
export async function suggestionsFor(text, options: object = { suggest: true }) {
  const { suggestions = [] } = await resultOf(text, options);
  for (const { rule } of suggestions) {
    const again = await resultOf(rule, { ...options, suggest: false, generalize: false });
    expect(again, rule).toMatchObject({ verdict: "proved", notes: [] });
  }
  return suggestions;
}

export const pair = (signature, source, target, declarations = "") =>
  [
    declarations,
    ...Object.entries({ src: source, tgt: target }).map(
      ([name, body]) => `define ${signature.replace("(", ` @${name}(`)} {\n${body}\n}`,
    ),
  ].join("\n");
