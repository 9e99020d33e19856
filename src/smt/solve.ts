import { WordReasoning } from "./abstraction";
import { checkClock, stopped } from "./budget";
import { FunctionElimination } from "./functions";
import { allows, cheapRungs, climb, costlyRungs, decideCheaply, quickRungs } from "./ladder";
import { Model } from "./model";
import { shapeKey, splitDisjunction, type Part } from "./parts";
import { Problem } from "./problem";
import { engines, type Answer, type Query, type SolveOptions } from "./solver";
import { postOrder, type Term } from "./term";
import { decideBySolver } from "./z3/decide";

/** A formula with more terms than this is split before any engine sees it. */
const LARGE = 200;
/** In quick queries, for an allowance. */
const CHEAP_RUNGS_COST = 40;

function draw({ allowance }: SolveOptions, queries: number): void {
  if (allowance && (allowance.queries -= queries) < 0) throw stopped;
}

/** Decides a query with the cheapest engine that can. The answer depends on nothing else, the deadline aside. */
export async function solve(query: Query, options: SolveOptions): Promise<Answer> {
  try {
    draw(options, 1);
    const answer = await decide(query, options, true);
    if (answer.status !== "sat" || query.forall?.length || answer.model.holds(query.formula)) return answer;
    return { status: "unknown", reason: `the ${answer.engine} engine gave values that do not satisfy the query` };
  } catch (thrown) {
    if (thrown !== stopped) throw thrown;
    return { status: "unknown", reason: options.signal?.aborted ? "cancelled" : "out of time" };
  }
}

async function decide(query: Query, options: SolveOptions, maySplit: boolean): Promise<Answer> {
  const { t, formula } = query;
  if (formula === t.false) return { status: "unsat", engine: "terms" };
  if (formula === t.true) return { status: "sat", engine: "terms", model: new Model() };
  checkClock(options);
  if (options.engines?.every((engine) => engine === "z3")) return lastRung(query, options);

  const terms = postOrder([formula]);
  const bound = dependents(terms, query.forall ?? []);
  const forall = bound.filter((term) => term.op === "var");
  maySplit &&= forall.length === 0;
  if (maySplit && terms.length > LARGE) {
    const parts = splitDisjunction(t, formula);
    if (parts.length > 0) return decideParts(query, parts, options);
  }
  if (bound.some((term) => term.op === "apply")) return lastRung(query, options);
  if (terms.some((term) => term.op === "apply")) return decideWithFunctions({ t, formula, forall }, terms, options);

  const problem = new Problem(t, formula, forall, options, terms);
  const quick = await climb(problem, quickRungs, options);
  if (quick) return quick;
  const parts = maySplit ? splitDisjunction(t, formula) : [];
  if (parts.length > 0) return decideParts(query, parts, options);
  const words = forall.length === 0 && allows(options, "abstraction") && new WordReasoning(t, formula, options);
  if (words && (await words.refuteQuickly())) return { status: "unsat", engine: "abstraction" };
  draw(options, CHEAP_RUNGS_COST);
  const cheap = await climb(problem, cheapRungs, options);
  if (cheap) return cheap;
  draw(options, Infinity);
  if (words && (await words.refutePatiently())) return { status: "unsat", engine: "abstraction" };
  return (await climb(problem, costlyRungs, options)) ?? lastRung(query, options);
}

async function lastRung(query: Query, options: SolveOptions): Promise<Answer> {
  draw(options, Infinity);
  if (allows(options, "z3")) return decideBySolver(query, options);
  return { status: "unknown", reason: "too hard for the engines allowed" };
}

/** The terms, given arguments first, that depend on any of the variables. */
function dependents(terms: readonly Term[], variables: readonly Term[]): Term[] {
  if (variables.length === 0) return [];
  const found = new Set(variables);
  return terms.filter((term) => (found.has(term) || term.args.some((arg) => found.has(arg))) && found.add(term));
}

async function decideWithFunctions(query: Required<Query>, terms: Term[], options: SolveOptions): Promise<Answer> {
  const { t, formula, forall } = query;
  const functions = new FunctionElimination(t, terms);
  const loose = functions.loose();
  if (loose === t.false) return { status: "unsat", engine: "terms" };
  const first = await decideCheaply(new Problem(t, loose, forall, options), options);
  if (first?.status === "unsat") return first;
  if (first?.status === "sat" && forall.length === 0) {
    const model = functions.model(first.model.variables);
    if (model.holds(formula)) return { ...first, model };
  }
  const answer = await decide({ t, formula: functions.exact(options), forall }, options, true);
  return answer.status === "sat" ? { ...answer, model: functions.model(answer.model.variables) } : answer;
}

/** Decides each part, and parts that differ only in their variables once. The engine named is the highest used. */
async function decideParts({ t, formula }: Query, parts: readonly Part[], options: SolveOptions): Promise<Answer> {
  const seen = new Set<string>();
  let highest = 0;
  let unknown: Answer | undefined;
  for (const { core, rest } of parts) {
    const key = shapeKey(core);
    if (seen.has(key)) continue;
    let answer = await decide({ t, formula: core }, options, false);
    if (answer.status !== "sat") seen.add(key);
    else if (!answer.model.holds(formula)) answer = await decide({ t, formula: t.and(core, rest()) }, options, false);
    if (answer.status === "sat") return answer;
    if (answer.status === "unknown") unknown ??= answer;
    else highest = Math.max(highest, engines.indexOf(answer.engine));
  }
  return unknown ?? { status: "unsat", engine: engines[highest] };
}
