import type { Value } from "../ir/code";
import type { Rule } from "../ir/rule";
import type { Typing } from "../ir/types";
import { settingsFor } from "../check/typing-loop";
import { variantsOf } from "../check/variants";
import { symbolLanes } from "../semantics/constants";
import { encode, type Encoding } from "../semantics/refinement";
import type { Model } from "../smt/model";
import { variablesOf, type Term } from "../smt/term";
import { Terms } from "../smt/terms";
import { inputsOf } from "./rewriting";
import type { Search } from "./search";

/** An input or a symbolic constant at one typing. */
export interface Unknown {
  readonly value: Extract<Value, { kind: "register" | "symbol" }>;
  readonly lanes: readonly Term[];
}

/** A rule at one typing. Unless asked for, no input is undef or poison. */
export interface Instance {
  readonly encoding: Encoding;
  readonly symbols: readonly Unknown[];
  readonly inputs: readonly Unknown[];
  /** The precondition holds, and the source gives something other than UB or poison. */
  readonly matters: Term;
}

export type Indefinite = "nothing" | "poison" | "poison or undef";

export function instanceOf(search: Search, rule: Rule, typing: Typing, inputsMayBe: Indefinite = "nothing"): Instance {
  const t = new Terms();
  const settings = settingsFor(rule, search.options, typing);
  const encoding = encode(t, rule, {
    ...settings,
    undefInputs: settings.undefInputs && inputsMayBe === "poison or undef",
    poisonInputs: settings.poisonInputs && inputsMayBe !== "nothing",
  });
  const { world, precondition, sourceResult, source } = encoding;
  const isPoison =
    sourceResult?.lanes.length && source.calls.length === 0
      ? t.all(sourceResult.lanes.map(({ poison }) => poison))
      : t.false;
  return {
    encoding,
    symbols: rule.symbols.map(({ name, type }) => ({
      value: { kind: "symbol", name, type },
      lanes: symbolLanes(world, name, world.resolve(type)).map(({ bits }) => bits),
    })),
    inputs: inputsOf(rule.source).map((value, i) => ({ value, lanes: encoding.inputs[i].map(({ bits }) => bits) })),
    matters: t.all([precondition, t.not(t.any([isPoison, ...world.excuses]))]),
  };
}

/** A case in which a rule says something. */
export interface Witness {
  readonly instance: Instance;
  readonly model: Model;
}

const witnessRounds = 8;

/** A case that matters whatever the source chooses, since a source that can choose poison or UB demands nothing. */
async function modelOf(search: Search, { encoding: { world }, matters }: Instance): Promise<Model | undefined> {
  const { t } = world;
  const choices = world.choices
    .within([matters])
    .flatMap(({ side, variable }) => (side === "source" ? [variable] : []));
  const others = choices.length > 0 ? variablesOf([matters]).filter((each) => !choices.includes(each)) : [];
  let formula = matters;
  for (let round = 0; round < witnessRounds; round++) {
    const answer = await search.ask(t, formula);
    if (answer.status !== "sat") break;
    if (choices.length === 0) return answer.model;
    const escape = await search.ask(t, t.not(fixing(t, matters, others, answer.model)));
    if (escape.status !== "sat") return escape.status === "unsat" ? answer.model : undefined;
    formula = t.and(formula, fixing(t, matters, choices, escape.model));
  }
  return undefined;
}

/** The formula with the model's values for some of its variables. */
export const fixing = (t: Terms, formula: Term, variables: readonly Term[], model: Model): Term =>
  t.substitute([formula], new Map(variables.map((each) => [each, t.constant(model.value(each), each.width)])))[0];

/** A witness at the first of the typings that has one. */
export async function witnessOf(search: Search, rule: Rule, typings: readonly Typing[]): Promise<Witness | undefined> {
  const variants = variantsOf(rule);
  for (const typing of typings) {
    for (const variant of variants) {
      if (search.isOver) return undefined;
      const instance = instanceOf(search, variant.rule, typing);
      const model = await modelOf(search, instance);
      if (model) return { instance, model };
    }
  }
  return undefined;
}

/** The scalars of more than two bits that can have no other value than the witness's, wherever the rule matters. */
export async function forcedIn(search: Search, { instance, model }: Witness): Promise<Unknown[]> {
  const { t } = instance.encoding.world;
  const forced: Unknown[] = [];
  for (const unknown of [...instance.inputs, ...instance.symbols]) {
    const [lane, ...others] = unknown.lanes;
    if (!lane || others.length > 0 || lane.width <= 2) continue;
    const differs = t.and(instance.matters, t.ne(lane, t.constant(model.value(lane), lane.width)));
    if ((await search.ask(t, differs)).status === "unsat") forced.push(unknown);
  }
  return forced;
}
