// Mutates modules, and compares what the reader accepts with what LLVM does.
// Usage: tsx fuzz/ll-grammar.ts [COUNT] [SEED] [FOLDER OF MODULES]
import { spawnSync } from "node:child_process";
import type { Entry } from "../src/ir/rule";
import { intrinsicKey } from "../src/rules/ll/intrinsics";
import { printModule } from "../src/rules/ll/print-module";
import { readModulePair } from "../src/rules/read";
import { modules, mutants } from "../test/rules/ll/mutate";
import { crashOf } from "./grammar/crash";
import { modulesBelow } from "./grammar/seeds";

/** LLVM's complaints about what docs/llvm-ir.md lists as shorthands and newer spellings, and about unread metadata. */
const tolerated = [
  /use of undefined value '@/,
  /unknown intrinsic/,
  /floating point constant (?:invalid for|does not have) type/,
  /branch_weights|!prof|llvm\.ident|Wrong number of operands|expected string with name/,
  /!DI|!dbg|#dbg_|@llvm\.dbg\.|module flag|uselistorder|invalid value for '/,
];

function isTolerated(complaint: string): boolean {
  const intrinsic = /intrinsic[^]*?@(llvm\.[\w.]+)/i.exec(complaint)?.[1];
  return tolerated.some((each) => each.test(complaint)) || (intrinsic !== undefined && !intrinsicKey(intrinsic));
}

/** Asking LLVM takes far longer than reading, and a wrong refusal proves nothing. */
const refusalsPerQuestion = 10;

function complaintOf(text: string): string | undefined {
  const run = spawnSync("llvm-as-22", ["-disable-output"], { input: text, encoding: "utf8" });
  if (run.error) throw run.error;
  return run.status === 0 ? undefined : run.stderr || "it crashes";
}

const read = (text: string): Entry[] => readModulePair({ path: "a.ll", text }, { path: "b.ll", text });
const counts = { accepted: 0, refused: 0, unsupported: 0, disagreements: 0 };

async function disagreement(text: string): Promise<string | undefined> {
  const entries = read(text);
  const problems = entries.filter((entry) => entry.kind === "problem");
  const error = problems.find(({ verdict }) => verdict === "error");
  if (error) {
    if (++counts.refused % refusalsPerQuestion !== 0 || complaintOf(text)) return undefined;
    return `only we refuse: ${error.message}\n${text.split("\n")[error.at.line - 1]}`;
  }
  if (problems.length > 0 || entries.length === 0) return void counts.unsupported++;
  const complaint = complaintOf(text);
  const entry = entries[counts.accepted++ % entries.length];
  if (complaint) return isTolerated(complaint) ? undefined : `only LLVM refuses: ${complaint}`;
  const printed = counts.accepted % 10 === 0 && entry.kind === "rule" && complaintOf(printModule(entry.rule));
  return printed ? `LLVM refuses the printed rule: ${printed}` : crashOf(entry);
}

function seedsBelow(folder: string): string[] {
  return modulesBelow(folder, 8000)
    .map((text) => text.replace(/^[ \t]*;.*\n/gm, ""))
    .filter((text) => read(text).every(({ kind }) => kind === "rule") && !complaintOf(text));
}

const [count = 20_000, seed = 1] = process.argv.slice(2, 4).map(Number);
const seeds = process.argv[4] ? seedsBelow(process.argv[4]) : Object.values(modules);
for (const text of mutants(seed, count, seeds)) {
  const report = await disagreement(text);
  if (report) console.log(`${++counts.disagreements}. ${report.split("\n").slice(0, 2).join("\n").slice(0, 400)}`);
}
console.log(`${count} mutants of ${seeds.length} modules:`, counts);
process.exitCode = counts.disagreements > 0 ? 1 : 0;
