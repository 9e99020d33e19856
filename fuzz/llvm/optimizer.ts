// Checks what InstCombine makes of random functions, and compares verdicts on mutants of that with a peer's.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { checkEntry } from "../../src/check/check";
import { defaultOptions } from "../../src/check/options";
import { parse } from "../../src/index";
import { Random } from "../../src/smt/random";
import { declarations, families, mutate, randomFunction } from "./functions";
import { optimize } from "./tools";

const definition = /^define .*@(f\d+)\([^]*?^\}\n/gm;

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
 * Without a peer, each refutation of InstCombine is a finding. With one, so is each verdict that the peer contradicts.
 * A finding is a fault of one of the three tools.
 */
export async function againstOptimizer(seed: number, count: number, peer?: string) {
  const random = new Random(seed);
  const sources = Array.from({ length: count }, (_, i) =>
    randomFunction(random, families[i % families.length], `f${i}`),
  );
  const before = declarations + sources.join("");
  const optimized = optimize(before, "instcombine<no-verify-fixpoint>");
  const isValid = (name: string, text: string) =>
    parse(
      { before, after: optimized.replace(definition, (_, each) => (each === name ? text : "")) },
      { func: [name] },
    )[0].kind === "rule";
  const mutated = () =>
    optimized.replace(definition, (text, name) => {
      const mutant = mutate(random, text);
      return isValid(name, mutant) ? mutant : text;
    });

  const counts: Record<string, number> = {};
  const findings: string[] = [];
  for (const [kind, after] of [["optimized", optimized], ...(peer ? [["mutated", mutated()]] : [])]) {
    const theirs = peer ? peerVerdicts(peer, before, after) : undefined;
    const targets = new Map([...after.matchAll(definition)].map(([text, name]) => [name, text]));
    for (const entry of parse({ before, after })) {
      const { name, verdict, message, counterexample } = await checkEntry(entry, {
        ...defaultOptions,
        undef: "whole",
        timeout: 2,
      });
      const other = theirs?.get(name);
      const isDecided = verdict === "proved" || verdict === "refuted";
      for (const key of [`${kind} ${verdict}`, ...(isDecided && other ? ["compared"] : [])])
        counts[key] = (counts[key] ?? 0) + 1;
      const isWrong =
        verdict === "error" ||
        message?.startsWith("the checker failed") ||
        (kind === "optimized" && verdict === "refuted");
      if (!isWrong && !(isDecided && other && other !== verdict)) continue;
      const heading = `; ${kind}: ${verdict}, and ${other ?? "no verdict"} by the peer. ${message ?? counterexample?.summary ?? ""}`;
      findings.push(`${heading}\n${sources[Number(name.slice(1))]}${targets.get(name)}`);
    }
  }
  return { findings, counts };
}
