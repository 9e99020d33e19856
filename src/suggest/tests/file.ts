import type { Func, Value } from "../../ir/code";
import { unsupported } from "../../ir/position";
import type { Rule } from "../../ir/rule";
import { instructionsOf } from "../../ir/walk";
import { printInstruction } from "../../rules/ll/print";
import { printFunction, printSymbols } from "../../rules/ll/print-module";
import { printCondition } from "../../rules/opt/print";
import { relaxations } from "../edits/assumptions";
import { flagDrops } from "../edits/flags";
import { patternOf } from "../rewriting";
import type { Search } from "../search";
import { ruleOf, textOf } from "../text";
import { conjunctsOf } from "../values";
import { caseOf, type Case } from "./cases";
import { commutedForms, multiUseForm, vectorForm } from "./forms";

const mostCommuted = 4;

interface Test {
  /** What follows the common stem of the names. */
  readonly suffix: string;
  readonly comment: readonly string[];
  readonly func: Func;
}

const tests = (suffix: string, func: Func | undefined, ...comment: string[]): Test[] =>
  func ? [{ suffix, comment, func }] : [];

function becomes({ target }: Rule): string[] {
  return ["Should become:", ...instructionsOf(target).map((each) => `  ${printInstruction(each)}`)];
}

async function vectorTests(search: Search, positive: Case): Promise<Test[]> {
  const { source } = positive.rule;
  const other = await caseOf(search, { unlike: positive });
  const pattern = patternOf(source);
  const code = instructionsOf(source);
  // A poison divisor would make the whole test UB.
  const mayBePoison = (place: number): boolean =>
    pattern.includes(code[place]) && !/^[su](?:div|rem)$/.test(code[place].op);
  const hasLiteral = code.some(
    ({ operands }, place) => mayBePoison(place) && operands.some(({ kind }) => kind !== "register"),
  );
  const poisoned = (literal: Value, place: number): Value =>
    mayBePoison(place) ? { kind: "poison", type: literal.type } : literal;
  return [
    ...tests("_vec_splat", vectorForm(source)),
    ...tests("_vec_splat_poison", hasLiteral ? vectorForm(source, poisoned) : undefined),
    ...tests(
      "_vec_non_splat",
      other && vectorForm(source, (_, place, index) => instructionsOf(other.rule.source)[place].operands[index]),
    ),
  ];
}

/** One test for each part of the precondition, each assumption, and each flag of the source that the rule needs. */
async function negativeTests(search: Search, { rule }: Case): Promise<Test[]> {
  const found: Test[] = [];
  const add = (func: Func | undefined, reason: string): void =>
    void found.push(...tests(`_negative${found.length + 1}`, func, `Negative test: ${reason}.`));
  for (const broken of conjunctsOf(search.rule.precondition)) {
    const text = printCondition(broken);
    const shared = [...text.matchAll(/hasOneUse\(%([^)]+)\)/g)].map(([, name]) => name.replace(/^\d+$/, "v$&"));
    const func =
      shared.length > 0 ? multiUseForm(rule.source, shared) : (await caseOf(search, { broken }))?.rule.source;
    add(func, `${text} does not hold`);
  }
  for (const { subject, apply } of search.rule.language === "ll" ? relaxations(rule) : [])
    add(apply(rule).source, `${subject} is missing`);
  for (const { instruction, subject, apply } of flagDrops(rule, "source")) {
    const weaker = apply(rule);
    const { verdict } = await search.check(weaker, 0.2);
    if (verdict === "refuted") add(weaker.source, `%${instruction?.result} lacks ${subject}`);
  }
  return found;
}

/** A name such as `add_of_mul` where the rule's own says nothing. */
function stemOf(name: string, source: Func): string {
  const own = name.replace(/^src_?/, "").replace(/\W+/g, "_");
  if (/^[a-z]/i.test(own)) return own;
  const ops = patternOf(source).flatMap(({ op, result }) => (result === undefined ? [] : [op.replace(/^llvm\./, "")]));
  return ops.reverse().slice(0, 3).join("_of_").replaceAll(".", "_") || "fold";
}

/** A test file for InstCombine, in the style of its contributor guide. */
export async function testFile(search: Search): Promise<string> {
  const positive = await caseOf(search);
  if (!positive) return unsupported("no case was found in which the source is neither poison nor UB");
  const reread = ruleOf(textOf(positive.rule) ?? "", "ll") ?? unsupported("LLVM IR cannot say what the rule does");
  const { source, dataLayout } = positive.rule;
  const { verdict } = await search.check(reread, 0.3);
  if (verdict === "refuted") return unsupported("the rule does not hold once it is written in LLVM IR");
  const all = [
    ...tests("", source, ...becomes(positive.rule)),
    ...commutedForms(source)
      .slice(0, mostCommuted)
      .flatMap((func, i) => tests(`_commuted${i + 1}`, func)),
    ...(await vectorTests(search, positive)),
    ...tests("_multi_use", multiUseForm(source)),
    ...(await negativeTests(search, positive)),
  ];
  const stem = stemOf(search.rule.name, source);
  const sections = [
    "; RUN: opt < %s -passes=instcombine -S | FileCheck %s\n; Add the assertions with llvm/utils/update_test_checks.py.",
    dataLayout && `target datalayout = "${dataLayout}"`,
    printSymbols(all.map(({ func }) => func)).join("\n"),
    ...all.map(({ suffix, comment, func }) =>
      [...comment.map((line) => `; ${line}`), printFunction(func, stem + suffix)].join("\n"),
    ),
  ];
  return `${sections.filter(Boolean).join("\n\n")}\n`;
}
