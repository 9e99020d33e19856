// Rows for `verdicts` that state one fact about a few instructions. ` | ` separates lines.
import type { Options } from "../../src/index";
import { pair } from "./pairs";

type Row = [name: string, verdict: string, text: string, options?: Options];

/** Makes rows whose functions stand in a module with these declarations. */
export function inModule(module: string) {
  const change = (name: string, verdict: string, header: string | [string, string], source: string, target = source) =>
    [name, verdict, pair(header, source, target, module)] as Row;
  const headerFor = (type: string, parameters: string) =>
    parameters.includes(";") ? `${type} (${parameters.replace(";", ")")}` : `${type} (${parameters})`;
  const dropped =
    (verdict: string) =>
    (name: string, body: string, parameters = "") =>
      change(name, verdict, headerFor("void", parameters), `${body} | ret void`, "unreachable");
  const returning =
    (verdict: string, options?: Options) =>
    (name: string, value: string, body: string, parameters = ""): Row => {
      const [type] = value.match(/^<.*?>|^\S+/)!;
      const text = pair(headerFor(type, parameters), `${body} | ret ${type} %r`, `ret ${value}`, module);
      return [name, verdict, text, options];
    };
  // The function's attributes may follow its parameters, after a semicolon.
  return {
    change,
    /** The body is UB for every input. */
    isUB: dropped("proved"),
    /** It is not. */
    mayRun: dropped("refuted"),
    /** The target may not add it, and the source's is `unknown`: LangRef does not say whether it is UB. */
    mayBeUB: dropped("unknown"),
    /** `%r` is just that value, for every input, and the body has no UB. */
    gives: returning("proved", { bidirectional: true }),
    /** That value may replace `%r`. */
    allows: returning("proved"),
    /** It may not. */
    rulesOut: returning("refuted"),
  };
}
