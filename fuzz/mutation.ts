// Changes the semantics, the rewrites and the lemmas in one place at a time, and lists the changes that no test notices.
// Usage: tsx fuzz/mutation.ts [ALLOWANCE_MS] [SEED] [PATTERN], where the pattern picks mutants by their line of output.
// Nothing is random, so the seed is not used. A run resumes from the journals in dist/fuzz/mutation: it gives each
// survivor the allowance again, for tests that it has not met yet.
import { globSync } from "tinyglobby";
import { bundleMutants } from "./mutation/bundle";
import { measuredTests, type Test } from "./mutation/coverage";
import { digest, Journal } from "./mutation/journal";
import { cpuMs, TestThread } from "./mutation/thread";

interface Fate {
  readonly key: string;
  readonly fate: "killed" | "timed out" | "survived" | "unreached";
  /** The last of them decided the fate of one that did not survive. */
  readonly tried: readonly string[];
}

const subjects = globSync(
  "src/{semantics,smt/rewrite,smt/abstraction,smt/float/rewrite,smt/float/abstraction}/**/*.ts",
).sort();
const testFiles = globSync([
  "test/{semantics,check,smt/rewrite,smt/abstraction}/*.test.ts",
  "test/smt/{terms,simplified,float/{abstraction,edges,random,reductions}}.test.ts",
]).sort();
const [folder, library] = ["./dist/fuzz/mutation", "src/index.ts"];
const bundle = `${folder}/mutants.mjs`;
const [allowance, pattern] = [Number(process.argv[2] ?? 1000), new RegExp(process.argv[4] ?? "")];

const mutations = await bundleMutants(subjects, [library, ...testFiles], bundle);
const warm = new TestThread(bundle);
const reachedOnLoading = new Set((await warm.run({ file: library, records: true })).reached);
const version = digest(mutations.map(({ key }) => key).join());
const tests = await measuredTests(warm, testFiles, `${folder}/coverage-${version}.jsonl`);
const fates = new Journal<Fate>(`${folder}/fates.jsonl`);

/** The tests that a mutant could fail, with those first that are cheap, narrow, or have killed its neighbours. */
function suspects(id: number): Test[] {
  const { file, line } = mutations[id];
  const neighbours = [...mutations.keys()].filter((each) => mutations[each].file === file);
  const kills = new Map<string, number>();
  for (const each of neighbours) {
    const known = fates.get(mutations[each].key);
    const killer = known?.fate === "killed" && known.tried.at(-1);
    if (killer) kills.set(killer, (kills.get(killer) ?? 0) + 100 / (3 + Math.abs(mutations[each].line - line)));
  }
  const signs = reachedOnLoading.has(id) ? neighbours : [id];
  const promise = ({ key, ms, reached }: Test) => (1 + (kills.get(key) ?? 0)) / (ms + 1) / reached.size;
  return tests.filter(({ reached }) => signs.some((each) => reached.has(each))).sort((a, b) => promise(b) - promise(a));
}

async function hunt(id: number, thread: TestThread, before: readonly string[]): Promise<Omit<Fate, "key">> {
  const [candidates, tried] = [suspects(id), new Set(before)];
  const untried = candidates.filter(({ key }) => !tried.has(key));
  // The narrowest is most likely the test of just this code, so it is run whatever it costs.
  const [narrowest] = untried.toSorted((a, b) => a.reached.size - b.reached.size);
  let left = allowance;
  for (const test of untried) {
    if (test.ms > left && test !== narrowest) continue;
    const place = { file: test.file, index: test.index };
    const { failure, isOverdue, ms } = await thread.run({ ...place, id }, 2000 + 4 * test.ms);
    // An earlier mutant may have spoilt a cache, and then the test fails without this one too.
    if (failure && !isOverdue && thread === warm && (await warm.run(place, 2000 + 4 * test.ms)).failure) {
      await warm.close();
      continue;
    }
    tried.add(test.key);
    if (failure) return { fate: isOverdue ? "timed out" : "killed", tried: [...tried] };
    test.ms = Math.min(test.ms, ms);
    left -= ms;
  }
  return { fate: candidates.length > 0 ? "survived" : "unreached", tried: [...tried] };
}

const counts: Record<string, number> = {};
for (const [id, { key, file, line, change }] of mutations.entries()) {
  const label = `${file}:${line} ${change}`;
  let known = fates.get(key);
  if (known?.fate !== "killed" && known?.fate !== "timed out" && pattern.test(label)) {
    const thread = reachedOnLoading.has(id) ? new TestThread(bundle, id) : warm;
    known = fates.add({ key, ...(await hunt(id, thread, known?.tried ?? [])) });
    if (thread !== warm) await thread.close();
  }
  const fate = known?.fate ?? "not run";
  counts[fate] = (counts[fate] ?? 0) + 1;
  if (known && fate !== "killed") console.log(`${fate} ${label}`);
}
await warm.close();
console.log(`of ${mutations.length} mutants, in ${Math.round(cpuMs() / 1000)} s of CPU:`, counts);
