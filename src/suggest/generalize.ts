import type { Suggestion } from "../check/result";
import type { Value } from "../ir/code";
import type { Rule } from "../ir/rule";
import { typeName } from "../ir/types";
import { leavesOf } from "../ir/walk";
import { printCondition } from "../rules/opt/print";
import { distinct, filled, isIdiom, literalsOf, named, type Hole } from "./holes";
import { learnPreconditions } from "./precondition";
import { Block, inBlocks, type Point } from "./precondition/block";
import { familiesOver, type Expression } from "./precondition/expressions";
import { Sampler } from "./precondition/sampler";
import { Stage, type Aim } from "./precondition/stage";
import { forcedIn } from "./reach";
import { patternOf } from "./rewriting";
import type { Search } from "./search";
import { literal, symbolsOf } from "./values";

const aim: Aim = { withInputs: false, inputsMayBe: "poison or undef" };
const mostHoles = 4;
const mostGuesses = 300;
/** A longer precondition describes accidents, and not a fold. */
const mostTests = 4;
/** Equal literals become different constants only if the rule then holds for this share of their values. */
const independentShare = 0.3;

/** The cheapest ways to pick one of each. */
function cheapestPicks(choices: readonly (readonly Expression[])[]): Expression[][] {
  const costOf = (pick: readonly Expression[]): number => pick.reduce((sum, { cost }) => sum + cost, 0);
  return choices.reduce(
    (picks: Expression[][], options) =>
      picks
        .flatMap((pick) => options.map((option) => [...pick, option]))
        .sort((a, b) => costOf(a) - costOf(b))
        .slice(0, mostGuesses),
    [[]],
  );
}

interface Guess {
  readonly rule: Rule;
  /** The values of its constants that give back the original. */
  readonly origin: Point;
  /** Of the points tried, how many it holds at. */
  readonly share: number;
}

/** Among the expressions that give the target's literals at the source's, those with which the rule holds most often. */
async function bestGuess(
  search: Search,
  sources: readonly Hole[],
  targets: readonly Hole[],
): Promise<Guess | undefined> {
  const [typing] = search.telling;
  const symbolic = filled(search.rule, sources);
  const stage = new Stage(search, filled(symbolic, targets), typing, { ...aim, inputsMayBe: "nothing" });
  const { judge } = stage;
  const { world } = judge.instance.encoding;
  const bitsOf = ({ literal, type }: Hole): bigint => BigInt.asUintN(world.widthOf(world.resolve(type)), literal);
  const variables = judge.variables.slice(0, -distinct(targets).length || undefined);
  const known = await search.ask(
    judge.t,
    judge.t.all([
      judge.instance.matters,
      ...distinct([...sources, ...targets]).map((hole, i, all) => {
        const variable = judge.variables.at(i - all.length)!;
        return judge.t.eq(variable, judge.t.constant(bitsOf(hole), variable.width));
      }),
    ]),
  );
  if (known.status !== "sat") return undefined;
  const origin = variables.map((variable) => known.model.value(variable));

  const sampler = new Sampler(symbolic.symbols.flatMap(({ type }) => world.scalars(world.resolve(type))));
  const near = sampler.near([origin], 48);
  const blocks = inBlocks([...near, ...sampler.near(near, 16), ...sampler.spread(32)]).map(
    (some) => new Block(variables, some),
  );
  const atOrigin = new Block(variables, [origin]);
  const families = familiesOver(
    filled(symbolic, targets),
    symbolsOf(symbolic),
    search.sampleTypings(symbolic),
    targets.map(({ type }) => type),
  );
  const choices = distinct(targets).map((hole) => {
    const { simple, compound } = families.find(({ type }) => typeName(type) === typeName(hole.type))!;
    const unchanged = { value: literal(hole.literal, hole.type), cost: 1, leaves: 0 };
    const byValues = new Map<string, Expression>();
    for (const each of [unchanged, ...simple, ...compound].sort((a, b) => a.cost - b.cost)) {
      const { bits, fault } = judge.compute(each.value);
      if (atOrigin.mask(fault) || atOrigin.column(bits)[0] !== bitsOf(hole)) continue;
      const values = blocks.map((block) => block.column(bits)).join();
      if (!byValues.has(values)) byValues.set(values, each);
    }
    return [...byValues.values()];
  });

  const { deadline } = search.prover.withShare(0.3).options;
  let best: { pick: Expression[]; count: number } | undefined;
  for (const pick of cheapestPicks(choices)) {
    if (search.isOver || performance.now() > deadline) break;
    const computed = pick.map(({ value }) => judge.compute(value));
    const points = blocks.flatMap((block) => {
      const faults = computed.reduce((mask, { fault }) => mask | block.mask(fault), 0);
      return block.points.flatMap((point, i) =>
        (faults >> i) & 1 ? [] : [[...point, ...computed.map(({ bits }) => block.column(bits)[i])]],
      );
    });
    const count = await stage.countGood(points);
    // A dearer pick has to do clearly better.
    if (count > 1.1 * (best?.count ?? 0)) best = { pick, count };
  }
  const given = new Map(distinct(targets).map(({ name }, i) => [name, best?.pick[i].value as Value]));
  return best && { rule: filled(symbolic, targets, given), origin, share: best.count / 96 };
}

/** The rule with symbolic constants for its source's literals, and the precondition that they then need. */
export async function generalizations(search: Search): Promise<Suggestion[]> {
  const { rule } = search;
  if (rule.source.blocks.length > 1 || rule.target.blocks.length > 1) return [];
  const all = literalsOf(rule, patternOf(rule.source));
  const literals = (all.every(isIdiom) ? all : all.filter((each) => !isIdiom(each))).slice(0, mostHoles);
  if (literals.length === 0) return [];
  const own = patternOf(rule.target).filter(({ inherited }) => !inherited);
  const targets = named(rule, literalsOf(rule, own), "C_", false);
  const [apart, shared] = [false, true].map((isShared) => named(rule, literals, "C", isShared));

  let [holes, guess] = [apart, await bestGuess(search, apart, targets)];
  if (distinct(shared).length < apart.length && (guess?.share ?? 0) < independentShare)
    [holes, guess] = [shared, await bestGuess(search, shared, targets)];
  if (!guess) return [];
  const origins = distinct(holes).map((hole) => `${hole.name} = ${hole.literal}`);
  const summary = `it holds for other constants than ${origins.join(", ")}`;

  const inner = search.about(guess.rule);
  const proof = (await inner.passesScreen(guess.rule)) && (await inner.prove(guess.rule));
  if (proof) return [search.suggestion("generalization", `${summary}, with no precondition`, proof)];
  const anchor = { typing: search.telling[0], point: guess.origin };
  const suggestions: Suggestion[] = [];
  for (const { proof, condition, edits, share, strength } of await learnPreconditions(inner, guess.rule, {
    ...aim,
    anchor,
  })) {
    if (
      edits.length > 0 ||
      leavesOf(condition).length > (share < 0.9 ? mostTests / 2 : mostTests) ||
      (await forcedIn(search, proof.witness)).length >= distinct(holes).length
    )
      continue;
    suggestions.push(
      search.suggestion("generalization", `${summary}, if ${printCondition(condition)}. ${strength}`, proof),
    );
  }
  return suggestions;
}
