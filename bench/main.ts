// `npm run bench [-- WORD]` prints a Markdown table of the cases, or of those whose name holds the word.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism, cpus, tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { chromiumPath } from "../test/support/browser";
import { busyFunction, everyWidth, largeModule, longFunction, pairs, rules, xorAt } from "./inputs";
import { measure, median, type Conditions, type Measurement } from "./measure";
import { playgroundLatencies } from "./playground";

const [word = ""] = process.argv.slice(2);
const folder = mkdtempSync(join(tmpdir(), "verify-rule-bench-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

function file(name: string, text: string): string {
  const path = join(folder, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
  return path;
}

const command = (...args: string[]): string[] => ["dist/cli.cjs", ...args];
const library = (...args: string[]): string[] => ["bench/library.mjs", ...args];
const time = (ms: number): string => (ms < 1000 ? `${ms.toFixed(0)} ms` : `${(ms / 1000).toFixed(2)} s`);
const printRow = (...cells: string[]): void => console.log(`| ${cells.join(" | ")} |`);

function row(name: string, args: string[], compare?: (ms: number) => string, conditions?: Conditions): Measurement {
  if (!name.includes(word) && name !== "`node -e 0`") return { ms: NaN, megabytes: NaN, outcome: "" };
  const found = measure(args, conditions);
  printRow(name, time(found.ms), `${found.megabytes.toFixed(0)} MB`, compare?.(found.ms) ?? "", found.outcome);
  return found;
}

function oneAndTwoCores(name: string, path: string): void {
  const { ms: alone } = row(`${name}, one core`, command("--jobs", "1", path), undefined, { oneCore: true });
  row(`${name}, two cores`, command("--jobs", "2", path), (ms) => `${(alone / ms).toFixed(2)}x as fast as one core`);
}

console.log(`Node ${process.version}, ${availableParallelism()} cores of ${cpus()[0]?.model}\n`);
printRow("Case", "Wall time", "Peak memory", "Compared", "Result");
printRow("---", "--:", "--:", "---", "---");

const bare = row("`node -e 0`", ["-e", "0"]);
const againstNode = (ms: number): string => `${(ms / bare.ms).toFixed(2)}x \`node -e 0\``;
const small = file("small.ll", pairs(1, 3));
row("One small `.ll` proof", command(small), againstNode);
row("One small `.ll` proof, library", library("verify", small), againstNode);
row("`zext nneg` to `sext`, every width", command(file("small.opt", everyWidth)), againstNode);
row("`rules/nneg.opt`", command("rules/nneg.opt"));
row("`rules/nneg.opt`, library", library("verify", "rules/nneg.opt"));
oneAndTwoCores("All of `rules/`", "rules");

const many = file("many.ll", pairs(3000));
const cache = join(folder, "cache");
oneAndTwoCores("3,000 pairs", many);
row("3,000 pairs, library", library("verify", many));
const emptyCache = (): void => rmSync(cache, { recursive: true, force: true });
row("3,000 pairs, empty cache", command("--cache", cache, many), undefined, { before: emptyCache });
row("3,000 pairs, full cache", command("--cache", cache, many));

const large = file("large.ll", largeModule(10e6));
row("A 10 MB module, read by the library", library("parse", large));
row("A 10 MB module", command(large));
oneAndTwoCores("50,000 rules", file("many.opt", rules(50_000)));
row("A 5,000-instruction function", command(file("long.ll", longFunction(5000))));
row("5,000 instructions with branches, calls and memory", command(file("busy.ll", busyFunction(5000))));
row("i4096", command(file("wide.ll", xorAt("i4096"))));
row("1,024 lanes", command(file("lanes.ll", xorAt("<1024 x i32>"))));

if ("Playground".includes(word)) {
  const name = "Playground, from debounce to verdict, median of `rules/nneg.opt`";
  const times = chromiumPath ? await playgroundLatencies("rules/nneg.opt") : undefined;
  if (times) printRow(name, time(median(times)), "", `slowest ${time(Math.max(...times))}`, `${times.length} rules`);
  else printRow(name, "", "", "", "not run: chromium is not on PATH");
}
