// Mutates modules and compares what the reader accepts with what LLVM does.
// Usage: tsx fuzz/ll-grammar.ts [COUNT] [SEED]
import { spawnSync } from "node:child_process";
import { printModule } from "../src/rules/ll/print-module";
import { readRules } from "../src/rules/read";
import { mutants } from "../test/rules/ll/mutate";

/** LLVM's complaints about what docs/llvm-ir.md lists as shorthands and newer spellings, and about unread metadata. */
const tolerated = [
  /use of undefined value '@/,
  /unknown intrinsic/,
  /floating point constant (?:invalid for|does not have) type/,
  /branch_weights|!prof|llvm\.ident|Wrong number of operands|expected string with name/,
];

/** Problems with a module that is valid, but holds nothing to check. */
const notOfTheGrammar = /has no partner|no CHECK lines|^the source is /;

function complaintOf(text: string): string | undefined {
  const run = spawnSync("opt-22", ["-passes=verify", "-disable-output"], { input: text, encoding: "utf8" });
  if (run.error) throw run.error;
  return run.status === 0 ? undefined : run.stderr;
}

function disagreement(text: string): string | undefined {
  const entries = readRules({ path: "mutant.ll", text });
  const problems = entries.filter((entry) => entry.kind === "problem");
  const error = problems.find(({ verdict, message }) => verdict === "error" && !notOfTheGrammar.test(message));
  if (problems.length > 0 && error === undefined) return undefined;
  const complaint = complaintOf(text);
  if (error) return complaint ? undefined : `only we refuse: ${error.message}\n${text.split("\n")[error.at.line - 1]}`;
  if (complaint) return tolerated.some((each) => each.test(complaint)) ? undefined : `only LLVM refuses: ${complaint}`;
  const printed = entries.map((entry) => entry.kind === "rule" && complaintOf(printModule(entry.rule))).find(Boolean);
  return printed ? `LLVM refuses the printed rule: ${printed}` : undefined;
}

const [count = 20_000, seed = 1] = process.argv.slice(2).map(Number);
let found = 0;
for (const text of mutants(seed, count)) {
  const report = disagreement(text);
  if (report) console.log(`${++found}. ${report.split("\n").slice(0, 2).join("\n").slice(0, 400)}`);
}
console.log(`${count} mutants, ${found} disagreements`);
process.exitCode = found > 0 ? 1 : 0;
