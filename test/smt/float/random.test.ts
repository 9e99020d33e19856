import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { decideAbstractly } from "../../../src/smt/float/abstraction";
import { roundings, widthOf } from "../../../src/smt/float/format";
import { Model } from "../../../src/smt/model";
import { Random } from "../../../src/smt/random";
import { Terms } from "../../../src/smt/terms";
import { assignments, encodings, format, realFormats } from "../../support/floats";
import { show } from "../../support/variations";

/** Random float terms in two formats. One seed gives the same terms in any builder. */
function grow(t, seed, formats) {
  const random = new Random(seed);
  const builders = formats.map((each) => t.float(each));
  const pools = builders.map((f) => [t.variable("a", f.width), t.variable("b", f.width)]);
  const bits = [t.variable("p", 1)];
  const integers = [t.variable("x", 3), t.variable("y", 12)];
  const variables = [...pools.flat(), ...bits, ...integers];
  const recent = (pool) => pool[pool.length - 1 - random.below(1 + random.below(pool.length))];
  for (let i = 0; i < 14; i++) {
    const side = random.below(2);
    const [f, other] = [builders[side], builders[1 - side]];
    const literal = () =>
      random.pick([f.zero(), f.zero(true), f.infinity(), ...[1n, -1n, 2n, 3n].map((n) => f.integer(n))]);
    const [a, b, c] = [0, 1, 2].map(() => (random.below(5) === 0 ? literal() : recent(pools[side])));
    const [p, n, signed] = [recent(bits), recent(integers), random.below(2) === 0];
    const foreign = recent(pools[1 - side]);
    const made = random.pick([
      ...["neg", "abs", "sqrt", "quiet", "add", "sub", "mul", "div", "rem", "fma", "withNaN"].map(
        (op) => () => f[op](a, b, c),
      ),
      () => f.withSign(a, p),
      () => f.withZeroSign(a, p),
      () => t.ite(p, a, b),
      () => f.round(a, random.pick(roundings)),
      () => f.scale(a, n),
      () => f.fromInteger(n, signed),
      () => f.convert(foreign, other.format),
      () => f.convert(foreign, other.format),
      () => (f.width === other.width ? foreign : f.adoptNaN(foreign, other.format)),
    ])();
    pools[side].push(made);
    const tests = [
      () => f.lt(made, b),
      () => f.eq(made, b),
      () => f.isNaN(made),
      () => t.eq(f.payload(made), f.payload(b)),
    ];
    bits.push(random.pick(f.format.fraction > 1 ? tests : tests.slice(0, 3))());
    if (random.below(4) === 0) integers.push(f.toInteger(made, 2 + random.below(10), signed));
  }
  return { variables, terms: [...pools.flat(), ...bits, ...integers], bits };
}

function valuesFor(formats, seed, count) {
  const [first, second] = formats.map(encodings);
  const all = fc.tuple(first, first, second, second, fc.bigInt(0n, 1n), fc.bigInt(0n, 7n), fc.bigInt(0n, 4095n));
  return fc.sample(all, { seed, numRuns: count });
}

const modelOf = (variables, values) => new Model(new Map(variables.map((variable, i) => [variable, values[i]])));

const [half, bfloat, single, double] = realFormats;

describe.each([
  [format(2, 3), format(3, 2)],
  [format(3, 2), format(5, 7)],
  [half, bfloat],
  [half, single],
  [single, double],
])("random terms in %j and %j", { timeout: 600_000 }, (...formats) => {
  test("keep their values when rewritten", () => {
    const inputs = valuesFor(formats, 1, 30);
    for (let seed = 1; seed <= 120; seed++) {
      const [written, rewritten] = [false, true].map((rewriting) => grow(new Terms(rewriting), seed, formats));
      for (const values of inputs) {
        const [before, after] = [written, rewritten].map(({ variables }) => modelOf(variables, values));
        const wrong = written.terms.find((term, i) => before.value(term) !== after.value(rewritten.terms[i]));
        if (wrong) throw new Error(`${show(wrong)} changes at ${values}`);
      }
    }
  });

  test("are never called impossible where they have a solution", async () => {
    for (const [seed, values] of valuesFor(formats, 2, 8).entries()) {
      const t = new Terms();
      const { variables, bits } = grow(t, seed + 1, formats);
      const model = modelOf(variables, values);
      const formula = t.all(bits.map((bit) => (model.holds(bit) ? bit : t.not(bit))));
      const answer = await decideAbstractly(t, formula, { deadline: Infinity, allowance: { queries: 1 } });
      expect(answer?.status, `seed ${seed}`).not.toBe("unsat");
    }
  });
});

test("shrinking leaves room for every variable between two constants", async () => {
  const t = new Terms();
  const f = t.float(double);
  const chain = (count, gap) => {
    const inner = Array.from({ length: count }, () => t.variable("a", f.width));
    const all = [f.bits(1000n), ...inner, f.bits(1000n + gap)];
    return t.all(all.slice(1).map((next, i) => f.lt(all[i], next)));
  };
  const decide = async (formula) => (await decideAbstractly(t, formula, { deadline: Infinity }))?.status;
  expect(await decide(chain(5, 1n << 40n))).toBe("sat");
  expect(await decide(chain(5, 6n))).toBe("sat");
  expect(await decide(chain(5, 5n))).toBe("unsat");
});

describe("two roundings become one", { timeout: 600_000 }, () => {
  const narrow = format(3, 2);
  const wides = [3, 4, 5].flatMap((exponent) => [4, 5, 6, 7, 8].map((fraction) => format(exponent, fraction)));
  test.each(["add", "mul", "div", "sqrt"])("for %s only where that changes nothing", (op) => {
    let joined = 0;
    for (const wide of wides) {
      const [written, rewritten] = [false, true].map((rewriting) => {
        const t = new Terms(rewriting);
        const [f, g] = [t.float(narrow), t.float(wide)];
        const variables = ["a", "b"].map((name) => t.variable(name, widthOf(narrow)));
        return { variables, term: f.convert(g[op](...variables.map((each) => g.convert(each, narrow))), wide) };
      });
      if (show(rewritten.term).includes(`(fconvert (f${op}`)) continue;
      joined++;
      for (const values of assignments(written.variables)) {
        const [before, after] = [written, rewritten].map(({ variables, term }) =>
          modelOf(variables, values).value(term),
        );
        if (before !== after) throw new Error(`${op} through ${JSON.stringify(wide)} changes at ${values}`);
      }
    }
    expect(joined).toBeGreaterThan(0);
  });
});
