import type { Value } from "../ir/code";
import type { Rule } from "../ir/rule";
import type { Typing } from "../ir/types";
import { settingsFor } from "../check/typing-loop";
import { variantsOf } from "../check/variants";
import { symbolLanes } from "../semantics/constants";
import { encode, type Encoding } from "../semantics/refinement";
import type { Model } from "../smt/model";
import type { Term } from "../smt/term";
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

/** A witness at the first of the typings that has one. */
export async function witnessOf(search: Search, rule: Rule, typings: readonly Typing[]): Promise<Witness | undefined> {
  const variants = variantsOf(rule);
  for (const typing of typings) {
    for (const variant of variants) {
      if (search.isOver) return undefined;
      const instance = instanceOf(search, variant.rule, typing);
      const answer = await search.ask(instance.encoding.world.t, instance.matters);
      if (answer.status === "sat") return { instance, model: answer.model };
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
