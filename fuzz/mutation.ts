// Changes the semantics, the rewrites and the lemmas in one place at a time, and lists the changes that no test notices.
// Usage: tsx fuzz/mutation.ts [COUNT] [SEED] [PATTERN], where the pattern picks mutants by their line of output
import { build, type Plugin } from "esbuild";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { globSync } from "tinyglobby";
import { Dice } from "../test/support/oracle/environment";
import { instrument, type Mutation } from "./mutation/instrument";
import type { Coverage } from "./mutation/runner";

const subjects = globSync(
  "src/{semantics,smt/rewrite,smt/abstraction,smt/float/rewrite,smt/float/abstraction}/**/*.ts",
);
const testFiles = globSync([
  "test/{semantics,check,smt/rewrite,smt/abstraction}/*.test.ts",
  "test/smt/{terms,simplified,float/abstraction,float/random,float/reductions}.test.ts",
]).sort();
const [bundle, coverageFile] = ["dist/fuzz/mutants.mjs", "dist/fuzz/coverage.json"];

const mutations: Mutation[] = [];
const instrumented = new Map(
  subjects.sort().map((file) => [resolve(file), instrument(file, readFileSync(file, "utf8"), mutations)]),
);

const runner = resolve("fuzz/mutation/runner.ts");
const plugin: Plugin = {
  name: "mutants",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^vitest$/ }, ({ importer }) => (importer === runner ? { external: true } : { path: runner }));
    onLoad({ filter: /\.ts$/ }, ({ path }) => {
      const text = instrumented.get(path) ?? readFileSync(path, "utf8");
      return { contents: text.replaceAll("import.meta.url", JSON.stringify(pathToFileURL(path))), loader: "ts" };
    });
  },
};
const loaders = testFiles.map((file) => `"${file}": () => import("./${file}")`);
await build({
  stdin: { contents: `import { run } from "./fuzz/mutation/runner"; await run({ ${loaders} });`, resolveDir: "." },
  ...{ bundle: true, platform: "node", format: "esm", outfile: bundle, plugins: [plugin] },
  banner: { js: 'const require = (await import("node:module")).createRequire(import.meta.url);' },
});

spawnSync(process.execPath, [bundle, JSON.stringify({ output: coverageFile })], { stdio: "inherit" });
const coverage = (JSON.parse(readFileSync(coverageFile, "utf8")) as Coverage[]).sort((a, b) => a.ms - b.ms);

function fateOf(id: number): string {
  const reaching = coverage.filter(({ reached }) => reached.includes(id));
  if (reaching.length === 0) return "unreached";
  const tests = (reaching.some(({ index }) => index < 0) ? coverage : reaching).filter(({ index }) => index >= 0);
  const job = JSON.stringify({ id, tests: tests.map(({ file, index }) => [file, index]) });
  const timeout = Math.round(20_000 + 4 * tests.reduce((sum, { ms }) => sum + ms, 0));
  const { status, error } = spawnSync(process.execPath, [bundle, job], { timeout, stdio: "ignore" });
  return error ? "timed out" : status === 0 ? "survived" : "killed";
}

const [count = mutations.length, seed = 1] = process.argv.slice(2, 4).map(Number);
const dice = new Dice(seed);
const labels = mutations.map(({ file, line, change }) => `${file}:${line} ${change}`);
const waiting = [...mutations.keys()].filter((id) => new RegExp(process.argv[4] ?? "").test(labels[id]));
const fates: Record<string, number> = {};
for (let done = 0; done < count && waiting.length > 0; done++) {
  const [id] = waiting.splice(dice.below(waiting.length), 1);
  const fate = fateOf(id);
  fates[fate] = (fates[fate] ?? 0) + 1;
  console.log(`${fate} ${labels[id]}`);
}
console.log(`of ${mutations.length} possible mutants:`, fates);
