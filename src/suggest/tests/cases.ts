import { variantsOf } from "../../check/variants";
import type { Value } from "../../ir/code";
import type { Condition, Rule } from "../../ir/rule";
import { boolean, scalarOf, typeName, type Typing } from "../../ir/types";
import { instructionsOf, mapInstructions, testsOf } from "../../ir/walk";
import { lowerSide } from "../../rules/ll/lower";
import { printCondition } from "../../rules/opt/print";
import { typingsOf } from "../../rules/typings";
import type { Model } from "../../smt/model";
import type { Term } from "../../smt/term";
import { withAssumptions } from "../assume";
import { Judge } from "../precondition/judge";
import { instanceOf } from "../reach";
import { mapOperands, mapTypes, mapValue } from "../rewriting";
import type { Search } from "../search";
import { conjunctsOf, constantOf, isConstant, literal, mapTests, test } from "../values";

/** A rule as LLVM IR, with a value for everything that it left open. */
export interface Case {
  readonly rule: Rule;
  readonly typing: Typing;
  /** What its constants are, in the order of their variables. */
  readonly point: readonly bigint[];
}

interface Demands {
  /** The part of the precondition that must not hold. All others must. */
  readonly broken?: Condition;
  /** A case to differ from, at the same typing. */
  readonly unlike?: Case;
}

/** Whether the choice of constants and types settles it. The other parts need an assumption in the test. */
const isSettled = (part: Condition): boolean => testsOf(part).every(isConstant);

/** The usual types of LLVM's tests first. */
function typingsFor(search: Search): Typing[] {
  const { rule, options } = search;
  const oddities = (typing: Typing): number => typing.filter((type) => /half|bfloat|fp128/.test(typeName(type))).length;
  const usual = options.widths ? [] : typingsOf(rule, [8, 16, 32]).sort((a, b) => oddities(a) - oddities(b));
  return [...usual, ...search.sampleTypings(rule)].slice(0, 24);
}

/** Constants that no simpler fold would take first, and that are easy to read. */
function wishesFor({ t, instance, variables }: Judge): Term[] {
  const { world } = instance.encoding;
  const byRank = instance.symbols.map(({ value, lanes: [lane] }) => {
    const scalar = scalarOf(world.resolve(value.type));
    const isBelow = (bound: number): Term => t.ult(lane, t.constant(BigInt(bound), lane.width));
    if (scalar.kind !== "float")
      return [t.and(t.not(isBelow(2)), t.not(t.isZero(t.not(lane)))), t.not(isBelow(3)), isBelow(64), isBelow(16)];
    return [t.any([2n, 3n, 5n].map((each) => t.eq(lane, t.float(scalar.format).integer(each))))];
  });
  const differences = variables.flatMap((a, i) =>
    variables.slice(0, i).flatMap((b) => (a.width === b.width ? [t.ne(a, b)] : [])),
  );
  return [...byRank.map(([first]) => first), ...differences, ...byRank.flat()];
}

/** A model of the formula that grants as many of the wishes as it can, the earlier first. */
async function granting(
  search: Search,
  { t }: Judge,
  formula: Term,
  wishes: readonly Term[],
): Promise<Model | undefined> {
  const first = await search.ask(t, formula);
  if (first.status !== "sat") return undefined;
  let { model } = first;
  for (const wish of wishes) {
    const answer = model.holds(wish) ? { ...first, model } : await search.ask(t, t.and(formula, wish));
    if (answer.status === "sat") [model, formula] = [answer.model, t.and(formula, wish)];
  }
  return model;
}

function concrete(rule: Rule, judge: Judge, model: Model, assumed: readonly Condition[]): Rule {
  const { world } = judge.instance.encoding;
  const fold = (value: Value): Value | undefined => {
    if (value.kind === "expression" && value.operation.op === "hasOneUse") return literal(1, boolean);
    if ((value.kind !== "symbol" && value.kind !== "expression") || !isConstant(value)) return undefined;
    const type = world.resolve(value.type);
    return constantOf(model.value(judge.compute(value).bits), scalarOf(type), type);
  };
  const bare = { ...rule, symbols: [], precondition: undefined };
  const [source, target] = [rule.source, rule.target].map((side) => {
    const folded = mapInstructions(side, (each) => mapOperands(each, fold));
    return lowerSide(bare, folded, world.settings.typing, { constants: new Map() });
  });
  const lowered: Rule = { ...bare, language: "ll", source, target, observed: [], openTypes: [], constraints: [] };
  // Lowering renames numbered registers, and keeps their order.
  const namesIn = ({ source: side }: Rule): (string | undefined)[] => [
    ...side.parameters.map(({ name }) => name),
    ...instructionsOf(side).map(({ result }) => result),
  ];
  const renamed = (value: Value): Value | undefined =>
    value.kind === "register" ? { ...value, name: namesIn(lowered)[namesIn(rule).indexOf(value.name)]! } : undefined;
  const settle = (part: Condition): Condition =>
    part.kind === "flag"
      ? test(literal(model.value(judge.truthOf(part)), boolean))
      : "parts" in part
        ? { ...part, parts: part.parts.map(settle) }
        : mapTests(part, (value) => mapTypes(mapValue(mapValue(value, fold), renamed), (type) => world.resolve(type)));
  const parts = assumed.map(settle);
  return { ...lowered, source: parts.length > 0 ? withAssumptions(lowered, { kind: "and", parts }) : source };
}

/** A case of the search's rule. One that breaks the precondition is also a counterexample, if it can be. */
export async function caseOf(search: Search, { broken, unlike }: Demands = {}): Promise<Case | undefined> {
  if (search.rule.language === "ll") return broken || unlike ? undefined : { rule: search.rule, typing: [], point: [] };
  const kept = conjunctsOf(search.rule.precondition).filter((part) => part !== broken);
  for (const typing of unlike ? [unlike.typing] : typingsFor(search)) {
    for (const { rule } of variantsOf(search.rule)) {
      if (search.isOver) return undefined;
      const precondition = kept.length > 0 ? ({ kind: "and", parts: kept } as const) : undefined;
      const judge = new Judge(search, instanceOf(search, { ...rule, precondition }, typing), false);
      const { t, instance } = judge;
      const demands = [
        instance.matters,
        ...instance.symbols.flatMap(({ lanes }) => lanes.map((lane) => t.eq(lane, lanes[0]))),
        ...(broken && isSettled(broken) ? [t.not(judge.truthOf(broken))] : []),
        ...(unlike ? [t.not(judge.isAt(unlike.point))] : []),
      ];
      const model = await granting(search, judge, t.all(demands), [
        ...(broken ? [judge.violation] : []),
        ...wishesFor(judge),
      ]);
      const assumed = kept.filter((part) => !isSettled(part) && !/^\(?hasOneUse/.test(printCondition(part)));
      if (model) return { rule: concrete(rule, judge, model, assumed), typing, point: judge.pointIn(model) };
    }
  }
  return undefined;
}
