// What opt folds and lli computes must be a behaviour that the instruction table allows, and usually the only one.
import { readFileSync } from "node:fs";
import { checkRule } from "../../src/check/check";
import { defaultOptions } from "../../src/check/options";
import { settingsFor } from "../../src/check/typing-loop";
import { parse } from "../../src/index";
import type { Rule } from "../../src/ir/rule";
import { typeName } from "../../src/ir/types";
import { instructions } from "../../src/semantics/instructions";
import { encode } from "../../src/semantics/refinement";
import { Random } from "../../src/smt/random";
import { solve } from "../../src/smt/solve";
import { Terms } from "../../src/smt/terms";
import { hostFault, folderFault, leavesOpen, notExercised } from "./exceptions";
import { libraryFunctions, libraryPrograms } from "./library";
import { programs } from "./programs";
import { shapeFor, type Shape } from "./shapes";
import { compute, optimize, symbolsOf, type Case, type Computed } from "./tools";
import { constant, isNaNBits, literal, randomLiteral, scalarsOf } from "./values";

/** Each key of the table that LLVM has, alone and with each flag and predicate. */
const variants = Object.entries(instructions)
  .filter(([, { optOnly, llvmName, syntax }]) => !optOnly && !llvmName && syntax !== "function")
  .flatMap(([key, { flags, predicates = [] }]) => ["", ...flags, ...predicates].map((variant) => ({ key, variant })))
  .filter(({ key, variant }) => !notExercised(`${key} ${variant}`.trim()));

/** All that a campaign must exercise. A function of the C library has its sigil. */
export const entries = [
  ...variants.map(({ key, variant }) => `${key} ${variant}`.trim()),
  ...[...libraryFunctions.keys()].map((name) => `@${name}`),
];

/** Shapes are made up to the first that the host can run, since opt does not fold everything. */
function untilRunnable(make: () => Shape): Shape[] {
  const shape = make();
  const isLast = (!shape.layout && !hostFault(shape.body)) || shape.body.includes("ptr null");
  return isLast ? [shape] : [shape, ...untilRunnable(make)];
}

function shapesFor(random: Random): Shape[] {
  const written = programs.flatMap((make) => untilRunnable(() => make(random)));
  const covered = new Set(written.flatMap(({ covers }) => covers));
  const others = variants.filter(({ key }) => !covered.has(key));
  const made = others.flatMap(({ key, variant }) => untilRunnable(() => shapeFor(random, key, variant)));
  return [...written, ...made, ...libraryPrograms(random)];
}

function caseOf(random: Random, shape: Shape): Case {
  const isOdd = !shape.witness && !/\n|x86_fp80/.test(shape.body) && random.below(8) === 0;
  const operands = shape.operands.map((type) =>
    constant(type, (scalar) =>
      isOdd && random.below(3) === 0 ? random.pick(["undef", "poison"]) : randomLiteral(random, scalar),
    ),
  );
  return { shape, operands };
}

const define = ({ shape }: Case, name: string, body: string): string =>
  `define ${typeName(shape.result)} @${name}() {\n${body}\n}\n`;
const returning = ({ shape }: Case, value: string): string => `ret ${typeName(shape.result)} ${value}`;
const bodyOf = (each: Case): string =>
  `${each.shape.body.replace(/%a(\d)\b/g, (_, i) => each.operands[i])}\n${returning(each, "%r")}`;
const headerOf = ({ layout }: Shape): string => (layout ? `target datalayout = "${layout}"\n` : "");

function ruleOf(each: Case, source: string, target: string): Rule {
  const text = headerOf(each.shape) + symbolsOf([each]) + define(each, "src", source) + define(each, "tgt", target);
  const [entry] = parse(text);
  if (entry.kind !== "rule") throw new Error(`${entry.message}\n${text}`);
  return entry.rule;
}

const encoded = (rule: Rule) => encode(new Terms(), rule, settingsFor(rule, defaultOptions, []));

const verdictOn = async (rule: Rule, timeout = 60) => (await checkRule(rule, { ...defaultOptions, timeout })).verdict;

/** Where the model leaves something to the machine, such as how `sin` rounds, one machine that fits is enough.
 * So is one value, where no way is found in time to match every value of an `undef`. */
async function allows(rule: Rule): Promise<boolean> {
  const verdict = await verdictOn(rule, 1);
  if (verdict === "proved") return true;
  const { world, source, obligations } = encoded(rule);
  const isUpToMachine = world.doubts.length + world.remarks.length > 0;
  if (source.hasMemory || !(isUpToMachine || verdict === "unknown")) return (await verdictOn(rule)) === "proved";
  const formula = world.t.any([...source.ub, world.t.all(obligations.map(({ holds }) => holds))]);
  return (await solve({ t: world.t, formula }, { deadline: Infinity })).status === "sat";
}

/** The value that opt reduces each case to, where it does. */
function fold(cases: readonly Case[]): Map<Case, string> {
  const folded = new Map<Case, string>();
  const headerFor = ({ shape }: Case) => headerOf(shape) + (shape.triple ? `target triple = "${shape.triple}"\n` : "");
  for (const header of new Set(cases.map(headerFor))) {
    const group = cases.filter((each) => headerFor(each) === header);
    const module = header + symbolsOf(group) + group.map((each, i) => define(each, `f${i}`, bodyOf(each))).join("");
    const after = optimize(module, "instcombine<no-verify-fixpoint>,simplifycfg,gvn,instcombine<no-verify-fixpoint>");
    for (const [, i, line] of after.matchAll(/@f(\d+)\(\).*\{\n(?:\w+:.*\n)? {2}(ret .*|unreachable)\n\}/g))
      folded.set(group[Number(i)], line);
  }
  return folded;
}

function runsHere(each: Case, cpu: string): boolean {
  const { body, layout } = each.shape;
  const feature = /llvm\.x86\.(\w+)/.exec(body)?.[1].replace("avx512", "avx512bw");
  if (layout || (feature && !cpu.includes(` ${feature}`)) || hostFault(bodyOf(each))) return false;
  return !/div|rem|\.fix/.test(body) || encoded(ruleOf(each, bodyOf(each), "unreachable")).source.ub.length === 0;
}

async function faultsOf(each: Case, folded?: string, computed?: Computed): Promise<string[]> {
  const body = bodyOf(each);
  const scalars = [...(computed?.scalars ?? [])];
  const result =
    computed &&
    returning(
      each,
      constant(each.shape.result, (type) => literal(type, scalars.shift()!)),
    );
  const poison = computed?.breaksFlag ? returning(each, "poison") : undefined;
  const faults = [];
  for (const [tool, seen] of Object.entries({ opt: folded, lli: result, "the flag's definition": poison }))
    if (seen && !(await allows(ruleOf(each, body, seen))))
      faults.push(`${tool} gives \`${seen}\`, which is not allowed`);

  const seen = result ?? folded;
  const types = scalarsOf(each.shape.result);
  const hasNaN = types.some((type, i) => (computed ? isNaNBits(type, computed.scalars[i]) : type.kind === "float"));
  const isUnchecked = each.shape.witness && !computed;
  const isOpen = poison || hasNaN || isUnchecked || leavesOpen(body) || /undef|poison|unreachable/.test(body + folded);
  if (seen && !isOpen && (await verdictOn(ruleOf(each, seen, body))) !== "proved")
    faults.push(`more is allowed than \`${seen}\``);
  return faults.map((fault) => `${headerOf(each.shape)}${symbolsOf([each])}${body}\n  ${fault}`);
}

/** One round tries each variant at one random type, on `perShape` inputs. */
export async function againstLlvm(seed: number, perShape = 6) {
  const random = new Random(seed);
  const cases = shapesFor(random).flatMap((shape) => Array.from({ length: perShape }, () => caseOf(random, shape)));
  const folded = fold(cases.filter((each) => !folderFault(bodyOf(each))));
  const cpu = readFileSync("/proc/cpuinfo", "utf8");
  const computed = compute(cases.filter((each) => runsHere(each, cpu)));
  const faults: string[] = [];
  for (const each of cases) faults.push(...(await faultsOf(each, folded.get(each), computed.get(each))));
  const witnessed = cases.filter((each) => folded.has(each) || computed.has(each));
  const exercised = new Set(witnessed.flatMap(({ shape }) => shape.covers));
  return { faults, exercised, counts: { cases: witnessed.length, folded: folded.size, computed: computed.size } };
}
