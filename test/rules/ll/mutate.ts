import { readdirSync, readFileSync } from "node:fs";
import { Random } from "../../../src/smt/random";

const folder = new URL("modules/", import.meta.url);

/** Valid LLVM 22 modules that between them use every form of the grammar. */
export const modules = Object.fromEntries(
  readdirSync(folder).map((name) => [name, readFileSync(new URL(name, folder), "utf8")]),
);

const split = (text) => text.match(/[-\w$.%@!#]+|\s+|[^]/g);
const oddWords = [
  "0",
  "-1",
  "4294967296",
  "1.0",
  "0x",
  "i0",
  "i1",
  "i7",
  "void",
  "label",
  "token",
  "...",
  '"',
  "é",
  "*",
];
const inherited = ["constructor", "__proto__", "toString"];

/** Texts that each differ from one of the modules by a few deleted, repeated or replaced tokens or lines. */
export function* mutants(seed, count, originals = Object.values(modules)) {
  const random = new Random(seed);
  const pick = (list) => list[random.below(list.length)];
  const texts = originals.map(split);
  const words = [...texts.flat().filter((token) => token.trim()), ...oddWords, ...oddWords, ...inherited];
  const kindOf = (token) =>
    token.replace(/^(?:([%@!#]).*|(i)\d+|-?(\d).*|([a-z]).*)$/, (_, a, b, c) => a ?? b ?? (c ? "0" : "a"));
  const alike = new Map(words.map((word) => [kindOf(word), []]));
  for (const word of new Set(words)) alike.get(kindOf(word)).push(word);

  function edit(tokens) {
    let at = random.below(tokens.length);
    while (at > 0 && !tokens[at].trim()) at--;
    const lines = () => tokens.join("").split("\n");
    const line = random.below(lines().length);
    return pick([
      () => tokens.toSpliced(at, 1),
      () => tokens.toSpliced(at, 0, pick(words), " "),
      () => tokens.with(at, pick(words)),
      () => tokens.with(at, pick(alike.get(kindOf(tokens[at])) ?? words)),
      () => tokens.with(at, pick(alike.get(kindOf(tokens[at])) ?? words)),
      () => tokens.with(at, pick(alike.get(kindOf(tokens[at])) ?? words)),
      () => split(lines().toSpliced(line, 1).join("\n")),
      () => split(lines().toSpliced(line, 0, pick(lines())).join("\n")),
    ])();
  }

  for (let made = 0; made < count; made++) {
    let tokens = edit(pick(texts));
    while (random.below(4) === 0) tokens = edit(tokens);
    yield tokens.join("");
  }
}
