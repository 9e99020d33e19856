import type { Rule } from "../../src/ir/rule";
import { readRules } from "../../src/rules/read";
import { small, tiny, tinyBits } from "./oracle/program";

const formats = new Map(
  [tiny, small].map(({ name, width, exponent }) => [name, { exponent, fraction: width - 1 - exponent! }]),
);

function shrunk(data) {
  if (typeof data !== "object" || data === null) return data;
  if (Array.isArray(data)) return data.map(shrunk);
  if (data.kind === "float" && formats.has(data.name)) return { ...data, format: formats.get(data.name) };
  if (data.kind === "integer" && `i${data.width}` === tinyBits.name) return { ...data, width: tinyBits.width };
  const copy = {};
  for (const key in data) copy[key] = shrunk(data[key]);
  return copy;
}

/** Reads one rule. If it has floats, they get the oracle's tiny formats, and `i16` the size of a tiny `half`. */
export function readTinyRule(text: string): Rule {
  const [entry] = readRules({ path: text.includes("define ") ? "tiny.ll" : "tiny.opt", text });
  if (entry.kind !== "rule") throw new Error(`${entry.message}, in line ${entry.at.line} of\n${text}`);
  return /\b(half|float)\b/.test(text) ? shrunk(entry.rule) : entry.rule;
}
