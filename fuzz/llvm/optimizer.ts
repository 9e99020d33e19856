// Checks what InstCombine makes of random functions, and compares verdicts on mutants of that with a peer's.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { checkEntry } from "../../src/check/check";
import { defaultOptions } from "../../src/check/options";
import { parse } from "../../src/index";
import { Random } from "../../src/smt/random";
import { declarations, families, randomFunction } from "./functions";
import { mutate } from "./mutants";
import { optimize } from "./tools";

const definition = /^define .*@(f\d+)\([^]*?^\}\n/gm;

const only = (module: string, names: readonly string[]): string =>
  module.replace(definition, (text, name) => (names.includes(name) ? text : ""));

/** The verdicts of alive-tv, for the functions that it decides. */
function peerVerdicts(peer: string, before: string, after: string): Map<string, string> {
  const folder = mkdtempSync(join(tmpdir(), "verify-rule-"));
  const files = [before, after].map((text, i) => {
    writeFileSync(join(folder, `${i}.ll`), text);
    return `${i}.ll`;
  });
  const run = spawnSync(peer, ["--smt-to=300", ...files], { cwd: folder, encoding: "utf8", maxBuffer: 2 ** 30 });
  rmSync(folder, { recursive: true });
  if (run.error) throw run.error;
  const verdicts = new Map<string, string>();
  for (const report of run.stdout.split(/^-{40}$/m)) {
    const name = /^define .*@(f\d+)\(/m.exec(report)?.[1];
    if (name && report.includes("seems to be correct")) verdicts.set(name, "proved");
    else if (name && /^Transformation doesn't verify/m.test(report)) verdicts.set(name, "refuted");
  }
  return verdicts;
}

/**
 * Each refutation of InstCombine is a finding. With a peer, so is each proof of a mutant that the peer refutes.
 * A finding is a fault of one of the three tools.
 */
export async function againstOptimizer(seed: number, count: number, peer?: string) {
  const random = new Random(seed);
  const sources = Array.from({ length: count }, (_, i) =>
    randomFunction(random, families[i % families.length], `f${i}`),
  );
  const before = declarations + sources.join("");
  const optimized = optimize(before, "instcombine<no-verify-fixpoint>");
  /** The mutants that are well formed. The other functions are left out. */
  const mutated = (module: string) =>
    module.replace(definition, (text, name) => {
      const mutant = mutate(random, text);
      const [entry] = parse({ before: only(before, [name]), after: only(module, []) + mutant });
      return mutant !== text && entry.kind === "rule" ? mutant : "";
    });
  const rounds = [["optimized", optimized]];
  if (peer)
    rounds.push(["mutated result", mutated(optimized)], ["mutated source", mutated(optimize(before, "verify"))]);

  const counts: Record<string, number> = {};
  const findings: string[] = [];
  for (const [kind, after] of rounds) {
    const targets = new Map([...after.matchAll(definition)].map(([text, name]) => [name, text]));
    const results = [];
    for (const entry of parse({ before: only(before, [...targets.keys()]), after }))
      results.push(await checkEntry(entry, { ...defaultOptions, undef: "whole", timeout: 2 }));
    // The peer takes most of the time, and matters most where it can show a proof to be false.
    const proved = results.flatMap(({ name, verdict }) => (verdict === "proved" ? name : []));
    const theirs = kind === "optimized" ? undefined : peerVerdicts(peer!, only(before, proved), only(after, proved));
    for (const { name, verdict, message, counterexample } of results) {
      const other = theirs?.get(name);
      for (const key of [`${kind} ${verdict}`, ...(other ? ["compared"] : [])]) counts[key] = (counts[key] ?? 0) + 1;
      const isWrong =
        verdict === "error" ||
        message?.startsWith("the checker failed") ||
        (kind === "optimized" && verdict === "refuted");
      if (!isWrong && other !== "refuted") continue;
      const heading = `; ${kind}: ${verdict}, and ${other ?? "no verdict"} by the peer. ${message ?? counterexample?.summary ?? ""}`;
      findings.push(`${heading}\n${sources[Number(name.slice(1))]}${targets.get(name)}`);
    }
  }
  return { findings, counts };
}
