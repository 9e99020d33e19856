import { illFormed, InputProblem, unsupported } from "../../ir/position";
import type { Entry } from "../../ir/rule";
import { typeName } from "../../ir/types";
import type { ReadFunction } from "./function";
import type { Omission } from "./scope";
import { setting } from "./settings";

/** Given a triple, `opt` fills in a missing layout and adds to an older one, before it runs any pass. */
function sharedLayout(source: ReadFunction, target: ReadFunction): string {
  const [before, after] = [source, target].map(({ module }) => ({
    layout: setting(module, "datalayout"),
    triple: setting(module, "triple"),
  }));
  if (before.layout === after.layout) return before.layout;
  const added = after.layout.split("-");
  const isCompleted = before.layout.split("-").every((part) => part === "" || added.includes(part));
  if (isCompleted && before.triple !== "" && before.triple === after.triple) return after.layout;
  return illFormed(`the data layouts differ: "${before.layout}" and "${after.layout}"`, target.func.at);
}

function signatureOf({ func, variadic }: ReadFunction): string {
  const parameters = func.parameters.map(({ type }) => typeName(type)).concat(variadic ? ["..."] : []);
  return `${typeName(func.returnType)} (${parameters.join(", ")})`;
}

/** What was left out of the source and might justify the fold. Refuses a target that promises more. */
function compareOmissions(source: readonly Omission[], target: readonly Omission[]): string[] {
  const key = ({ text, holder }: Omission): string => `${text} ${holder}`;
  const promised = new Set(source.map(key));
  for (const omission of target) {
    const { kind, text, holder, at } = omission;
    if (holder === "") continue;
    if (kind === "local") unsupported(`'${text}' in the target is not modelled`, at);
    if (!promised.has(key(omission))) unsupported(`the target adds '${text}' to ${holder}, which is not modelled`, at);
  }
  return [...new Set(source.filter(({ kind }) => kind !== "inert").map(({ text }) => text))];
}

/** `ifSignaturesDiffer` is `error` where a person wrote both sides, and `unsupported` where a pass may have. */
export function makeRule(
  name: string,
  source: ReadFunction,
  target: ReadFunction,
  ifSignaturesDiffer: InputProblem["verdict"],
): Entry {
  const [before, after] = [signatureOf(source), signatureOf(target)];
  if (before !== after) {
    throw new InputProblem(ifSignaturesDiffer, `the source is ${before}, but the target is ${after}`, target.func.at);
  }
  const ignored = compareOmissions(source.omissions, target.omissions);
  const rule = {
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
    dataLayout: sharedLayout(source, target),
    expectRefuted: false,
    ...(ignored.length > 0 && { ignored }),
  } as const;
  return { kind: "rule", rule };
}
