// Scores --suggest on a folder of labelled cases: tsx bench/suggestions.ts CORPUS repairs|flags|preconditions [REGEX]
import { readFileSync } from "node:fs";
import { globSync } from "tinyglobby";
import { parse, verify, type Entry, type Options, type Result, type Rule } from "../src/index";
import { instructionsOf, testsOf, visitValue } from "../src/ir/walk";
import { joined } from "../src/rules/opt/conditions";
import { printCondition } from "../src/rules/opt/print";
import { typingsOf } from "../src/rules/typings";
import { flagsOf } from "../src/suggest/edits/flags";
import { Judge } from "../src/suggest/precondition/judge";
import { instanceOf } from "../src/suggest/reach";
import { Search } from "../src/suggest/search";
import { ruleOf, textOf } from "../src/suggest/text";
import { conjunctsOf } from "../src/suggest/values";
import { defaultVerifyOptions } from "../src/verify/options";

const [corpus, measure, only = ""] = process.argv.slice(2);

const file = (path: string): { path: string; text: string } => ({ path, text: readFileSync(path, "utf8") });
const pathsOf = (...patterns: string[]): string[] => globSync(patterns, { cwd: corpus, absolute: true }).sort();
const rulesOf = (entries: Entry[]): Rule[] => entries.flatMap((entry) => (entry.kind === "rule" ? [entry.rule] : []));
const label = (rule: Rule): string => `${rule.at.file.split("/").at(-1)} ${rule.name}`;
const isChosen = (rule: Rule): boolean => new RegExp(only).test(label(rule));
const pairAt = (path: string): Rule[] =>
  rulesOf(parse({ before: file(path), after: file(path.replace(".src.", ".tgt.")) }));

async function check(rule: Rule, options: Options = {}): Promise<Result> {
  const [result] = await verify([{ kind: "rule", rule: { ...rule, expectRefuted: false } }], options);
  return result;
}

const outcomes = new Map<string, number>();
function record(outcome: string, rule: Rule, result?: Result, ...details: string[]): void {
  outcomes.set(outcome, (outcomes.get(outcome) ?? 0) + 1);
  const advice = [...(result?.suggestions ?? []).map(({ summary }) => summary), ...(result?.notes ?? [])];
  console.log([`${outcome}: ${label(rule)} (${Math.round(result?.ms ?? 0)} ms)`, ...details, ...advice].join("\n    "));
}

/** How many refuted rules get a repair within 5 s. */
async function repairs(): Promise<void> {
  const paths = pathsOf("mission/*.opt", "classic/bugs/*.opt", "bugs/*-bug.ll", "!bugs/mem-*");
  for (const rule of paths.flatMap((path) => rulesOf(parse(file(path)))).filter(isChosen)) {
    if ((await check(rule)).verdict !== "refuted") continue;
    const result = await check(rule, { suggest: true });
    record(result.suggestions?.length && result.ms <= 5000 ? "repaired" : "not repaired", rule, result);
  }
}

/** The mutant's target, less one flag, is the original's. */
function addsOnlyAFlag(original: Rule, mutant: Rule): boolean {
  const [before, after] = [original, mutant].map(({ target }) => instructionsOf(target));
  const added = after.flatMap((each, i) =>
    each.flags.filter((flag) => before[i] && !flagsOf(before[i]).includes(flag)),
  );
  const words = (rule: Rule): string[] =>
    textOf(rule)
      ?.split(/\s+/)
      .filter((word) => word !== added[0]) ?? [];
  return added.length === 1 && words(original).join() === words(mutant).join();
}

/** How many mutants with one added flag get its removal first. */
async function flags(): Promise<void> {
  for (const path of pathsOf("mutants/*.src.ll")) {
    const originals = pairAt(path.replace("/mutants/", "/instcombine/"));
    for (const rule of pairAt(path).filter(isChosen)) {
      const original = originals.find(({ name }) => name === rule.name);
      if (!original || !addsOnlyAFlag(original, rule)) continue;
      const quick = await check(rule);
      if (quick.verdict !== "refuted") continue;
      const restores = ({ suggestions }: Result): boolean => suggestions?.[0]?.rule === textOf(original);
      const result = await check(rule, { suggest: true, suggestTimeout: 1 });
      const miss = async (): Promise<string> =>
        (await check(original)).verdict === "proved" ? "not first" : "original not proved";
      const outcome = !restores(result) ? await miss() : restores(quick) ? "first" : "first only with --suggest";
      record(outcome, rule, result);
    }
  }
}

function isOnConstantsAlone({ precondition }: Rule): boolean {
  const asksOfRegisters = /%/.test(
    precondition ? printCondition(precondition).replace(/width\(%[\w.]+\)|%u? /gi, "") : "",
  );
  let hasConstant = false;
  for (const test of testsOf(precondition)) visitValue(test, ({ kind }) => (hasConstant ||= kind === "symbol"));
  return hasConstant && !asksOfRegisters;
}

/** Whether the learnt precondition holds wherever the original does and the source is defined, at widths up to 8. */
async function isImplied(original: Rule, learnt: Rule, result: Result): Promise<boolean> {
  const parts = conjunctsOf(original.precondition);
  const text = textOf(original)!.replace(
    /^Pre: (.*)$/m,
    (_, own) => `Pre: (${own}) && (${printCondition(learnt.precondition!)})`,
  );
  const both = ruleOf(text, "opt")!;
  const [given, wanted] = [
    conjunctsOf(both.precondition).slice(0, parts.length),
    conjunctsOf(both.precondition).slice(parts.length),
  ];
  const search = new Search(both, result, defaultVerifyOptions, 600, {});
  for (const typing of typingsOf(both, [1, 2, 3, 4, 5, 6, 7, 8])) {
    const judge = new Judge(search, instanceOf(search, { ...both, precondition: joined("and", given) }, typing), false);
    const { t, instance } = judge;
    const missed = t.and(instance.matters, t.not(judge.truthOf(joined("and", wanted))));
    if ((await search.ask(t, missed)).status !== "unsat") return false;
  }
  return true;
}

/** How many proved rules get back, within 10 s, a precondition as weak as the one that is deleted. */
async function preconditions(): Promise<void> {
  const rules = pathsOf("classic/**/*.opt").flatMap((path) => rulesOf(parse(file(path))));
  for (const rule of rules.filter(isOnConstantsAlone).filter(isChosen)) {
    if ((await check(rule)).verdict !== "proved") continue;
    const bare = ruleOf(textOf({ ...rule, precondition: undefined }) ?? "", "opt");
    const verdict = bare && (await check(bare)).verdict;
    const result = bare && verdict === "refuted" ? await check(bare, { suggest: true }) : undefined;
    let outcome = verdict === "proved" ? "needs none" : "none found";
    for (const { kind, rule: text } of result && result.ms <= 10_000 ? (result.suggestions ?? []) : []) {
      if (kind !== "precondition" || outcome === "as weak") continue;
      outcome = (await isImplied(rule, ruleOf(text, "opt")!, result!)) ? "as weak" : "not as weak";
    }
    record(outcome, rule, result, `Deleted ${printCondition(rule.precondition!)}`);
  }
}

const measures: Record<string, () => Promise<void>> = { repairs, flags, preconditions };
await measures[measure]();
console.log(Object.fromEntries(outcomes));
