import { expect, test } from "vitest";
import { expandListed } from "../../../src/smt/float/abstraction/listed";
import { Shrunk } from "../../../src/smt/float/abstraction/shrink";
import { Model } from "../../../src/smt/model";
import { Random } from "../../../src/smt/random";
import { solve } from "../../../src/smt/solve";
import { Terms } from "../../../src/smt/terms";
import { format } from "../../support/floats";
import { allModels } from "../../support/random-terms";

test("a formula that has a solution still has one with narrower fractions", async () => {
  const random = new Random(1);
  let narrowed = 0;
  for (let round = 0; round < 600; round++) {
    const t = new Terms();
    const f = t.float(format(3, 12));
    const variables = ["a", "b", "c"].map((name) => t.variable(name, f.width));
    // Values crowd together, so that the room between constants matters.
    const near = () =>
      random.pick([0n, 0x7000n, 0x7800n, 0xb000n]) + random.pick([0n, 0x100n, 0x7f9n]) + BigInt(random.below(7));
    const leaf = () => (random.below(3) === 0 ? t.constant(near(), f.width) : random.pick(variables));
    const value = () =>
      random.pick([
        ...Array(6).fill(leaf),
        () => f.neg(leaf()),
        () => f.abs(leaf()),
        () => f.quiet(leaf()),
        () => t.ite(atom(), leaf(), leaf()),
        () => t.xor(leaf(), t.constant(random.pick([0x8000n, 0x100n]), f.width)),
        () => (random.below(8) === 0 ? t.add(leaf(), leaf()) : leaf()),
      ])();
    const atom = () =>
      random.pick([
        () => f.lt(value(), value()),
        () => f.eq(value(), value()),
        () => f.isNaN(value()),
        () => t[random.pick(["eq", "ult", "slt"])](value(), value()),
        () => t.eq(f.payload(value()), f.payload(value())),
        () => t.isNegative(value()),
      ])();
    const model = new Model(new Map(variables.map((each) => [each, near()])));
    const formula = t.all(Array.from({ length: 10 }, atom).map((each) => (model.holds(each) ? each : t.not(each))));
    const shrunk = new Shrunk(t, formula).formula;
    if (shrunk === formula) continue;
    narrowed++;
    const answer = await solve({ t, formula: shrunk }, { deadline: Infinity, engines: ["diagrams", "sat"] });
    expect(answer.status, `round ${round}`).toBe("sat");
  }
  expect(narrowed).toBeGreaterThan(200);
});

test("going through the listed values of a variable keeps a formula's meaning", () => {
  const t = new Terms();
  const f = t.float(format(2, 2));
  const [a, b] = ["a", "b"].map((name) => t.variable(name, f.width));
  const [one, two] = [f.integer(1n), f.integer(2n)];
  const lists = [
    t.or(f.eq(a, one), f.eq(a, f.zero())),
    t.or(t.eq(a, one), t.eq(a, two)),
    t.or(f.eq(a, one), f.eq(b, two)),
    t.or(t.eq(a, one), t.eq(b, two)),
    t.or(t.eq(a, one), t.eq(a, b)),
    t.or(t.eq(a, one), f.lt(a, two)),
  ];
  for (const list of lists) {
    const formula = t.and(list, f.lt(f.mul(a, b), f.add(a, b)));
    const differs = t.xor(formula, expandListed(t, formula));
    expect([...allModels([a, b])].filter((model) => model.holds(differs))).toEqual([]);
  }
});
