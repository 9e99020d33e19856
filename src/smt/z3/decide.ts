import { checkClock, stopped, type Clock } from "../budget";
import { tabulate } from "../functions";
import type { Answer, Query, SolveOptions } from "../solver";
import { Script } from "./smtlib";
import { runNative, runPackaged } from "./transport";

/** Z3 gives up past this, well before its WebAssembly memory is full. */
const MEGABYTES = 700;
const OUT_OF_MEMORY = "exit(101)";
const LONGEST_TIMER = 2 ** 31 - 1;

/** Runs work that ends when its signal fires, which it does at the deadline. */
async function untilDeadline(clock: Clock, work: (signal: AbortSignal) => Promise<string>): Promise<string> {
  checkClock(clock);
  const controller = new AbortController();
  const stop = (): void => controller.abort();
  const timer = setTimeout(stop, Math.min(clock.deadline - performance.now(), LONGEST_TIMER));
  clock.signal?.addEventListener("abort", stop);
  try {
    return await work(controller.signal);
  } catch (error) {
    throw controller.signal.aborted ? stopped : error;
  } finally {
    clearTimeout(timer);
    clock.signal?.removeEventListener("abort", stop);
  }
}

/** The values in an answer to `get-value`, in the order asked. Every name asked for is `t` and a number. */
function readValues(output: string): Map<string, bigint> {
  const values = new Map<string, bigint>();
  for (const [, name, value, decimal] of output.matchAll(
    /\(\s*(t\d+)\s+(true|false|#b[01]+|#x[\da-fA-F]+|\(_ bv(\d+))/g,
  )) {
    values.set(name, BigInt(decimal ?? (value[0] === "#" ? value.replace("#", "0") : value === "true")));
  }
  return values;
}

/**
 * The last rung. A function applied to quantified variables has no finite table, so the model lists only its
 * other applications.
 */
export async function decideBySolver({ t, formula, forall = [] }: Query, options: SolveOptions): Promise<Answer> {
  const { solverPath } = options;
  const script = new Script(t, formula, forall, solverPath !== undefined);
  const query = `${script.text}(check-sat)\n`;
  options.onQuery?.(query);
  const names = script.unknowns.map((term) => script.nameOf(term));
  const commands = names.length > 0 ? `${query}(get-value (${names.join(" ")}))\n` : query;

  const solver = solverPath ?? "Z3";
  let output: string;
  try {
    output = await untilDeadline(options, (signal) =>
      solverPath === undefined
        ? runPackaged(`(set-option :memory_max_size ${MEGABYTES})\n${commands}`, signal)
        : runNative(solverPath, commands, signal),
    );
  } catch (error) {
    if (!(error instanceof Error)) throw error;
    const problem = error.message.endsWith(OUT_OF_MEMORY) ? "ran out of memory" : `failed: ${error.message}`;
    return { status: "unknown", reason: `${solver} ${problem}` };
  }

  // Only the first line counts: after an error the solver goes on without the command that caused it.
  const status = output.trimStart().split("\n", 1)[0].trim();
  if (status === "unsat") return { status, engine: "z3" };
  if (status === "unknown") return { status, reason: `${solver} gave up` };
  if (status !== "sat")
    return { status: "unknown", reason: `${solver} failed: ${status.slice(0, 200) || "it gave no answer"}` };
  const values = readValues(output);
  if (!names.every((name) => values.has(name))) return { status: "unknown", reason: `${solver} gave no model` };
  const found = new Map(script.unknowns.map((term, i) => [term, values.get(names[i])!]));
  const variables = new Map([...found].filter(([term]) => term.op === "var"));
  const applications = script.unknowns.filter((term) => term.op === "apply");
  return { status, engine: "z3", model: tabulate(variables, applications, (term) => found.get(term)!) };
}
