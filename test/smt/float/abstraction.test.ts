import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { opaqueOf } from "../../../src/smt/float/abstraction";
import { facts } from "../../../src/smt/float/abstraction/facts";
import { relations } from "../../../src/smt/float/abstraction/relations";
import { Model } from "../../../src/smt/model";
import { solve } from "../../../src/smt/solve";
import { variablesOf } from "../../../src/smt/term";
import { Terms } from "../../../src/smt/terms";
import { encodings, format, realFormats } from "../../support/floats";
import { instance, modelsOf, show, showModel, variations } from "../../support/variations";

/** Checks statements about stand-in variables, with each stand-in set to its operation's result. */
function check(t, terms, state, models = modelsOf(terms, 15)) {
  const opaque = terms.map((term) => opaqueOf(t, term, t.variable("r", term.width)));
  const statements = state(...opaque);
  const all = t.all(statements);
  for (const inputs of statements.length > 0 ? models : []) {
    const model = inputs.with(opaque.map(({ term, r }) => [r, inputs.value(term)]));
    if (!model.holds(all)) throw new Error(`false of ${terms.map(show).join(" and ")} at ${showModel(model)}`);
  }
  return statements.length;
}

/** Each real format beside the next, so that conversions widen, narrow, and trade range for precision. */
const realScopes = realFormats.flatMap((f, i) =>
  [1, realFormats.length - 1].map((step) => ({
    width: step === 1 ? 8 : 130,
    f,
    g: realFormats[(i + step) % realFormats.length],
  })),
);

/** Values near the edges of each variable's format. One often repeats another, or its negation, since many facts ask for that. */
function boundaryModels(terms, { f, g }, count = 60) {
  const variables = variablesOf(terms);
  const valuesOf = ({ name, width }) => {
    if (/^[a-e]$/.test(name)) return encodings(/[de]/.test(name) ? g : f);
    const nearPower = fc.tuple(fc.nat(width), fc.bigInt(-2n, 2n)).map(([power, by]) => (1n << BigInt(power)) + by);
    return fc
      .oneof(
        nearPower,
        nearPower.map((n) => -n),
      )
      .map((n) => BigInt.asUintN(width, n));
  };
  return fc.sample(fc.tuple(...variables.map(valuesOf)), { seed: 1, numRuns: count }).map((values, round) => {
    const [to, from] = [round % variables.length, (round >> 2) % variables.length];
    const { width } = variables[to];
    if (round % 5 < 2 && variables[from].width === width)
      values[to] = values[from] ^ (BigInt(round % 5) << BigInt(width - 1));
    return new Model(new Map(variables.map((variable, i) => [variable, values[i]])));
  });
}

describe.each(facts)("$name", { timeout: 120_000 }, (fact) => {
  test("holds in tiny formats", () => {
    const stated = new Set();
    for (const { t, term } of fact.examples.flatMap((example) => [...variations(example, 8)])) {
      if (check(t, [term], (x) => fact.state(x, [x.f.integer(1n), x.f.bits(3n), x.f.infinity()]))) stated.add(term.op);
    }
    expect(stated).toEqual(new Set(fact.on));
  });

  test("holds at the edges of real formats", () => {
    let stated = 0;
    for (const scope of realScopes) {
      for (const example of fact.examples) {
        const { t, term } = instance(example, scope)!;
        const state = (x) => fact.state(x, [x.f.integer(1n), x.f.bits(3n), x.f.infinity()]);
        stated += check(t, [term], state, boundaryModels([term], scope));
      }
    }
    expect(stated).toBeGreaterThan(0);
  });
});

describe.each(relations)("$name", { timeout: 120_000 }, (relation) => {
  test.each(relation.examples)("holds of %s and %s in tiny formats", (first, second) => {
    let stated = 0;
    for (const [f, g] of [
      [format(2, 1), format(2, 2)],
      [format(3, 1), format(3, 2)],
      [format(2, 2), format(2, 1)],
    ]) {
      const { t, term } = instance(first, { width: 3, f, g })!;
      stated += check(t, [term, t.read(second)], relation.state);
    }
    expect(stated).toBeGreaterThan(0);
  });

  test.each(relation.examples)("holds of %s and %s at the edges of real formats", (first, second) => {
    let stated = 0;
    for (const scope of realScopes) {
      const { t, term } = instance(first, scope)!;
      const terms = [term, t.read(second)];
      stated += check(t, terms, relation.state, boundaryModels(terms, scope));
    }
    expect(stated).toBeGreaterThan(0);
  });

  test("states nothing false of the operations in other examples", () => {
    const others = new Set([...relations.flatMap(({ examples }) => examples.flat()), "(g.fromInteger x signed)"]);
    for (const [first] of relation.examples) {
      for (const second of others) {
        const { t, term } = instance(first, { width: 3, f: format(2, 2), g: format(3, 1) })!;
        const other = t.read(second);
        check(t, [term, other], relation.state);
        check(t, [other, term], relation.state);
      }
    }
  });
});

describe("in fp128", () => {
  const t = new Terms();
  const f = t.float(realFormats.at(-1)!);
  const [a, b, c] = ["a", "b", "c"].map((name) => t.variable(name, f.width));
  const decide = (formula) => solve({ t, formula }, { deadline: Infinity });

  test("facts settle what the circuits would take long over", async () => {
    for (const impossible of [
      f.lt(f.add(a, f.mul(b, b)), a),
      t.and(f.eq(a, c), f.lt(f.div(a, b), f.div(c, b))),
      t.and(f.isFinite(a), f.isZero(f.div(f.integer(1n), a))),
    ]) {
      expect(await decide(impossible)).toEqual({ status: "unsat", engine: "abstraction" });
    }
  });

  test("what the facts leave open is not called impossible", async () => {
    const regrouped = f.lt(f.add(f.add(a, b), c), f.add(a, f.add(b, c)));
    expect((await decide(regrouped)).status).toBe("sat");
  });
});
