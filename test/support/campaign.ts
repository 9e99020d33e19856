import { checkRule } from "../../src/check/check";
import { decide } from "../../src/check/decide";
import { defaultOptions, type CheckOptions } from "../../src/check/options";
import { Prover } from "../../src/check/prover";
import { settingsFor } from "../../src/check/typing-loop";
import type { Engine } from "../../src/smt/solver";
import { enumerate, type Judgement } from "./oracle/enumerate";
import { Dice } from "./oracle/environment";
import { atWidth, generate, type Kind } from "./oracle/generate";
import { programText } from "./oracle/print";
import { int, type Program } from "./oracle/program";
import { readTinyRule } from "./tiny-rules";

/** How one generated rule fared. */
export interface Trial {
  /**
   * - `proved`, `refuted`: the oracle agrees.
   * - `unconfirmed`: it was refuted, and the oracle, which could not try everything, found no counterexample.
   */
  readonly outcome: "proved" | "refuted" | "unconfirmed" | "unknown" | "false proof" | "false refutation" | "crash";
  /** The one engine that was allowed, or `ladder`. */
  readonly engine: string;
  /** Whether the oracle tried every input, or found a counterexample. */
  readonly certain: boolean;
  readonly report: string;
}

export const isFault = ({ outcome }: Trial): boolean => /^false|crash/.test(outcome);

/** Z3 is left out of the ladder here, since it costs more than a hundred other rules. */
const ladder: Engine[] = ["terms", "testing", "abstraction", "diagrams", "sat", "enumeration"];
const alone: Engine[] = ["terms", "testing", "abstraction", "diagrams", "diagrams", "sat", "sat", "enumeration"];

interface Answer {
  readonly verdict: string;
  readonly reason?: string;
}

/** Goes round the typing loop and the making of a report, which take most of the time. */
async function decideOnly(text: string, options: CheckOptions): Promise<Answer> {
  const rule = readTinyRule(text);
  const prover = new Prover({ deadline: performance.now() + 1000 * options.timeout, engines: options.engines });
  const task = { rule, settings: settingsFor(rule, options, []), undef: options.undef, rewriting: true };
  const decision = await decide(task, prover);
  return { verdict: decision.status, reason: decision.status === "unknown" ? decision.reason : undefined };
}

async function checkFully(text: string, options: CheckOptions) {
  const { verdict, message, counterexample } = await checkRule(readTinyRule(text), options);
  if (/^the checker failed/.test(message ?? "")) throw new Error(message);
  const isVacuous = /^the precondition holds at no/.test(message ?? "");
  return { verdict: isVacuous ? "proved" : verdict, reason: message, typing: counterexample?.typing };
}

/** With its type left open. A proof must hold at each small width, and a refutation at the width that it names. */
async function atEveryWidth(program: Program, options: CheckOptions): Promise<[Answer, Program[]]> {
  const text = programText(atWidth(program, { name: "", width: 64 }));
  const answer = await checkFully(text, { ...options, skipProfile: true });
  const widths = answer.typing?.slice(0, 1).map((type) => ("width" in type ? type.width : 0)) ?? [1, 2, 3];
  const isPlain = (answer.typing?.length ?? 1) === 1 && widths[0] > 0 && widths[0] < 6;
  return isPlain ? [answer, widths.map((width) => atWidth(program, int(width)))] : [{ verdict: "unknown" }, []];
}

function outcomeOf({ verdict }: Answer, judgements: Judgement[]): Trial["outcome"] {
  const fails = judgements.some((each) => each.verdict === "fails");
  if (verdict === "proved") return fails ? "false proof" : "proved";
  if (verdict !== "refuted") return "unknown";
  return fails ? "refuted" : judgements[0].verdict === "holds" ? "false refutation" : "unconfirmed";
}

/** Generates the rule of that kind and seed, and compares the product's verdict with the oracle's. */
export async function trial(kind: Kind, seed: number, only?: Engine): Promise<Trial> {
  const dice = new Dice(Math.imul(seed, 0x9e3779b1));
  const program = generate(kind, dice);
  const undef = dice.pick(["any", "any", "whole", "none"] as const);
  const engine = only ?? (kind !== "widths" && dice.oneIn(4) ? dice.pick(alone) : undefined);
  const options = { ...defaultOptions, undef, timeout: only ? 5 : 0.3, engines: engine ? [engine] : ladder };
  const text = programText(program);
  const heading = `; ${kind} ${seed}, --undef ${undef}, ${engine ?? "ladder"}`;
  try {
    const [answer, programs] =
      kind === "widths" && !only
        ? await atEveryWidth(program, { ...options, engines: undefined, timeout: 0.15 })
        : [await (dice.oneIn(16) ? checkFully : decideOnly)(text, options), [program]];
    const budget = { proved: kind === "widths" ? 1000 : 3000, refuted: 100_000 }[answer.verdict];
    const judgements = budget ? programs.map((each) => enumerate(each, undef, budget)) : [];
    const details = [answer.reason, ...judgements.map(({ witness }) => witness)].filter(Boolean);
    return {
      outcome: outcomeOf(answer, judgements),
      engine: engine ?? "ladder",
      certain: judgements.length > 0 && judgements.every(({ verdict }) => verdict !== "survives"),
      report: [heading, ...details.map((each) => `; ${each}`), text].join("\n"),
    };
  } catch (problem) {
    const report = `${heading}\n${(problem as Error).stack}\n${text}`;
    return { outcome: "crash", engine: engine ?? "ladder", certain: false, report };
  }
}
