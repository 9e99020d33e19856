import type { Func } from "../../ir/code";
import { illFormed, unsupported } from "../../ir/position";
import type { Rule } from "../../ir/rule";
import { typeName } from "../../ir/types";
import { instructionsOf } from "../../ir/walk";
import { anyEffects, permitsEffects } from "../../semantics/memory/claims";
import { readDeclaration } from "./calls";
import type { ReadFunction } from "./function";
import type { Omission } from "./scope";
import { setting } from "./settings";
import { impliedLayout } from "./triples";

/** What LLVM adds to the layout of older bitcode, on the commonest targets. */
const upgrade = /^(?:p27[012]:.*|i128:128|m:.|Fn32|G1)$/;

/** Given a triple, `opt` fills in a missing layout and may add to an older one, before it runs any pass. */
function sharedLayout(source: ReadFunction, target: ReadFunction): string {
  const [before, after] = [source, target].map(({ module }) => ({
    layout: setting(module, "datalayout"),
    triple: setting(module, "triple"),
  }));
  if (before.layout === after.layout) return before.layout;
  const [old, parts] = [before.layout.split("-"), after.layout.split("-")];
  const isCompleted =
    before.layout === "" ||
    parts.filter((part) => old.includes(part) || !upgrade.test(part)).join("-") === before.layout;
  if (isCompleted && before.triple !== "" && before.triple === after.triple) return after.layout;
  return illFormed(`the data layouts differ: "${before.layout}" and "${after.layout}"`, target.func.at);
}

function signatureOf({ func, variadic }: ReadFunction): string {
  const parameters = func.parameters.map(({ type }) => typeName(type)).concat(variadic ? ["..."] : []);
  return `${typeName(func.returnType)} (${parameters.join(", ")})`;
}

/** What LLVM infers for most small functions. `willreturn` is checked in its own right. */
function holdsAnyway(promise: string, func: Func): boolean {
  if (promise === "mustprogress") return func.attributes.willreturn === true;
  return promise === "norecurse" && instructionsOf(func).every(({ op }) => op !== "call");
}

/** What was left out of the source and might justify the fold. Refuses a target that promises more. */
function compareOmissions(source: readonly Omission[], { func, omissions }: ReadFunction): string[] {
  const key = ({ text, holder }: Omission): string => `${text} ${holder}`;
  const promised = new Set(source.map(key));
  for (const omission of omissions) {
    const { kind, text, holder, at } = omission;
    if (holder === "" || (holder === "the function" && holdsAnyway(text, func))) continue;
    if (kind === "local") unsupported(`'${text}' in the target is not modelled`, at);
    if (!promised.has(key(omission))) unsupported(`the target adds '${text}' to ${holder}, which is not modelled`, at);
  }
  return [...new Set(source.filter(({ kind }) => kind !== "inert").map(({ text }) => text))];
}

/** A call that the target adds rests on its declaration alone, so the source's module must say the same. */
function checkSpeculation(source: ReadFunction, target: ReadFunction): void {
  for (const { call, at } of instructionsOf(target.func)) {
    if (!call?.attributes.speculatable || call.callee.kind !== "global") continue;
    const { name } = call.callee;
    const [before, after] = [source, target].map(({ module }) => module.find("@", name));
    if (before === after || name.startsWith("llvm.")) continue;
    const known = before && readDeclaration(before)?.attributes;
    if (!known?.speculatable || !permitsEffects(call.attributes.memory ?? anyEffects, known.memory ?? anyEffects))
      unsupported(`@${name} is speculatable only as the target declares it`, at);
  }
}

/** A pass may inline a function that the module defines, or draw on its body. Calls are known only by attributes. */
function bodiesInPlay(source: ReadFunction, target: ReadFunction): string[] {
  const [before, after] = [source, target].map(({ func }) => {
    const calls = new Map<string, string>();
    for (const { call } of instructionsOf(func)) {
      if (call?.callee.kind !== "global" || source.module.find("@", call.callee.name)?.kind !== "define") continue;
      calls.set(call.callee.name, (calls.get(call.callee.name) ?? "") + JSON.stringify(call.attributes));
    }
    return calls;
  });
  return [...before].filter(([name, calls]) => after.get(name) !== calls).map(([name]) => `the body of @${name}`);
}

/** `author` is who wrote the target. A pass may do what is only a mistake in a pair. `run` is how `opt` was started. */
export function makeRule(
  name: string,
  source: ReadFunction,
  target: ReadFunction,
  author: "person" | "pass",
  run: { readonly layout?: string; readonly triple?: string } = {},
): Rule {
  const [before, after] = [signatureOf(source), signatureOf(target)];
  const refuse = author === "person" ? illFormed : unsupported;
  if (before !== after) refuse(`the source is ${before}, but the target is ${after}`, target.func.at);
  const ignored = compareOmissions(source.omissions, target);
  checkSpeculation(source, target);
  if (author === "pass") ignored.push(...bodiesInPlay(source, target));
  const { layout = sharedLayout(source, target), triple = setting(source.module, "triple") } = run;
  return {
    name,
    language: "ll",
    at: source.func.at,
    source: source.func,
    target: target.func,
    observed: [],
    symbols: [],
    openTypes: [],
    constraints: [],
    predicates: [],
    dataLayout: impliedLayout(layout, triple, [source.func, target.func]),
    expectRefuted: false,
    ...(ignored.length > 0 && { ignored }),
  };
}
