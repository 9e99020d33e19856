import { WordReasoning } from "./abstraction";
import { isCostly, isLargeAsGates } from "./abstraction/opaque";
import { append } from "./arrays";
import { checkClock, draw, pause, stopped } from "./budget";
import { decideAbstractly, invitesAbstraction } from "./float/abstraction";
import { FunctionElimination } from "./functions";
import { allows, climb, firstRungs, stages, type Rung } from "./ladder";
import { Model } from "./model";
import { shapeKey, splitDisjunction, splitOnGuards, type Part } from "./parts";
import { Problem } from "./problem";
import { resolveEqualities } from "./quantifiers";
import { Simplified } from "./simplified";
import type { Answer, Query, SolveOptions } from "./solver";
import { sweep } from "./sweeping";
import { postOrder, type Term } from "./term";
import { takeTurns, type Attempt } from "./turns";
import { decideBySolver } from "./z3/decide";

/** A formula with more terms than this is split before any engine sees it. */
const LARGE = 200;
/** Testing seldom finds the solutions of a formula with more terms than this. */
const INTRICATE = 60;
/** In quick queries, for an allowance. None covers the later stages. */
const STAGE_COSTS = { plain: [40, 200], quantified: [10] };

const isApplication = ({ op }: Term): boolean => op === "apply";

/** Decides a query with the cheapest engine that can. The answer depends on nothing else, the deadline aside. */
export async function solve(query: Query, options: SolveOptions): Promise<Answer> {
  try {
    draw(options, 1);
    const work = attempt(query, options, true);
    let step = await work.next();
    while (!step.done) step = await work.next();
    const answer = step.value;
    if (answer.status !== "sat" || query.forall?.length || answer.model.holds(query.formula)) return answer;
    return { status: "unknown", reason: `the ${answer.engine} engine gave values that do not satisfy the query` };
  } catch (thrown) {
    if (thrown !== stopped) throw thrown;
    return { status: "unknown", reason: options.signal?.aborted ? "cancelled" : "out of time" };
  }
}

/** Tries the first rungs, and then splits the query if it can. */
async function* attempt(query: Query, options: SolveOptions, maySplit: boolean, rungs = firstRungs): Attempt {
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
    const parts = splitDisjunction(t, formula, options);
    if (parts.length > 0) return yield* attemptParts(query, parts, options, firstRungs);
  }
  if (forall.length === 0 && allows(options, "abstraction") && terms.some(invitesAbstraction)) {
    const answer = await decideAbstractly(t, formula, options);
    if (answer) return answer;
  }
  if (bound.some(isApplication)) return lastRung(query, options);

  const quick = await tryQuickly({ t, formula, forall }, terms, rungs, options);
  if (quick) return quick;
  const parts = maySplit ? splitDisjunction(t, formula, options) : [];
  if (parts.length > 0) return yield* attemptParts(query, parts, options, []);
  const cases = splitOnGuards(t, formula, forall);
  if (cases.length === 0) return yield* attemptSimplified({ t, formula, forall }, options);
  return yield* takeTurns(
    cases.map((each) => attemptSimplified({ t, formula: each, forall }, options)),
    options,
  );
}

/** Large products and quotients wait for word-level reasoning before they become gates. */
async function tryQuickly(
  query: Required<Query>,
  terms: Term[],
  rungs: readonly Rung[],
  options: SolveOptions,
): Promise<Answer | undefined> {
  const { t, formula, forall } = query;
  if (forall.length === 0 && terms.some(isLargeAsGates)) {
    rungs = rungs.filter(([method]) => method === "testing" || (method === "narrowed" && terms.length > INTRICATE));
  }
  if (rungs.length === 0) return undefined;
  if (!terms.some(isApplication)) return climb(new Problem(t, formula, forall, options, terms), rungs, options);
  const functions = new FunctionElimination(t, terms);
  const answer = await climb(new Problem(t, functions.loose(), forall, options), rungs, options);
  return answer && confirmLoose(query, functions, answer);
}

async function* attemptSimplified(
  { t, formula, forall }: Required<Query>,
  options: SolveOptions,
  maySweep = true,
): Attempt {
  if (forall.length > 0) {
    formula = resolveEqualities(t, formula, forall);
    const present = new Set(postOrder([formula]));
    forall = forall.filter((variable) => present.has(variable));
  }
  const simplified = new Simplified(t, formula, forall.length > 0);
  const terms = postOrder([simplified.forBits]);
  const answer = yield* postOrder([simplified.forWords]).some(isApplication)
    ? attemptWithFunctions({ t, formula: simplified.forBits, forall }, terms, options)
    : attemptInStages(simplified, new Problem(t, simplified.forBits, forall, options, terms), options, maySweep);
  return answer.status === "sat" ? { ...answer, model: simplified.complete(answer.model) } : answer;
}

/** Word-level reasoning and the bit-level engines take turns, with more work each time. */
async function* attemptInStages(
  { forWords }: Simplified,
  problem: Problem,
  options: SolveOptions,
  maySweep: boolean,
): Attempt {
  const { t, formula, forall } = problem;
  if (formula.op === "const") return yield* attempt({ t, formula }, options, false);
  const words = forall.length === 0 && allows(options, "abstraction") && new WordReasoning(t, forWords, options);
  const abstracted = { status: "unsat", engine: "abstraction" } as const;
  if (words && problem.terms.some(isCostly) && (await words.refute(0))) return abstracted;
  const deferred = problem.terms.some(isLargeAsGates) && (await climb(problem, firstRungs, options));
  if (deferred) return deferred;
  for (const [stage, rungs] of stages.entries()) {
    draw(options, STAGE_COSTS[forall.length > 0 ? "quantified" : "plain"][stage] ?? Infinity);
    if (words && stage > 0 && (await words.refute(stage))) return abstracted;
    const answer = await climb(problem, rungs, options);
    if (answer) return answer;
    const swept = stage === 0 && maySweep && allows(options, "diagrams") && sweep(t, postOrder([forWords]), options);
    if (swept && swept !== forWords) {
      const smaller = yield* attemptSimplified({ t, formula: swept, forall }, options, false);
      return smaller.status !== "unknown" && smaller.engine === "terms" ? { ...smaller, engine: "diagrams" } : smaller;
    }
    yield;
    if (stage > 0) await pause(options);
  }
  return lastRung({ t, formula, forall }, options);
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

async function* attemptWithFunctions(query: Required<Query>, terms: Term[], options: SolveOptions): Attempt {
  const { t, forall } = query;
  const functions = new FunctionElimination(t, terms);
  if (functions.mayCollide(options)) {
    const { value } = await attemptSimplified({ t, formula: functions.loose(), forall }, options).next();
    const answer = value && confirmLoose(query, functions, value);
    if (answer) return answer;
  }
  const answer = yield* attempt({ t, formula: functions.exact(options), forall }, options, false);
  return answer.status === "sat" ? { ...answer, model: functions.model(answer.model.variables) } : answer;
}

/** What an answer for the loose form of a query says of the query. */
function confirmLoose(
  { formula, forall }: Required<Query>,
  functions: FunctionElimination,
  answer: Answer,
): Answer | undefined {
  if (answer.status !== "sat") return answer.status === "unsat" ? answer : undefined;
  const model = functions.model(answer.model.variables);
  return forall.length === 0 && model.holds(formula) ? { ...answer, model } : undefined;
}

/** The checker asks again each time that it has mended one part, so the others are remembered. */
const refutedCores = new WeakMap<Term, Answer>();

/** Takes parts that differ only in their variables. If the first core has no solution, none has. */
async function* attemptAlike(
  { t, formula }: Query,
  alike: readonly Part[],
  options: SolveOptions,
  rungs: readonly Rung[],
): Attempt {
  const [{ core: first }] = alike;
  let answer = refutedCores.get(first) ?? (yield* attempt({ t, formula: first }, options, false, rungs));
  if (answer.status === "unsat") refutedCores.set(first, answer);
  if (answer.status !== "sat" || answer.model.holds(formula)) return answer;
  for (const { core, rest } of alike) {
    answer = yield* attempt({ t, formula: t.and(core, rest()) }, options, false);
    if (answer.status !== "unsat") break;
  }
  return answer;
}

function attemptParts(query: Query, parts: readonly Part[], options: SolveOptions, rungs: readonly Rung[]): Attempt {
  const shapes = new Map<string, Part[]>();
  for (const part of parts) {
    checkClock(options);
    append(shapes, shapeKey(part.core), part);
  }
  return takeTurns(
    [...shapes.values()].map((alike) => attemptAlike(query, alike, options, rungs)),
    options,
  );
}
