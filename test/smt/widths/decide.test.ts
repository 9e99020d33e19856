import { expect, test } from "vitest";
import { allOnes } from "../../../src/smt/bits";
import { Model } from "../../../src/smt/model";
import { solve } from "../../../src/smt/solve";
import { variablesOf, type Term } from "../../../src/smt/term";
import { Terms } from "../../../src/smt/terms";
import { decideEveryWidth, satisfyingWidths } from "../../../src/smt/widths/decide";
import { GenericTerms, openWidth } from "../../../src/smt/widths/generic-terms";
import { masked } from "../../../src/smt/widths/masked";
import { contains } from "../../../src/smt/widths/runs";
import { randomCondition } from "../../support/random-generic";
import { allModels, binaryOps, predicateOps, unaryOps } from "../../support/random-terms";

const [w, v] = [openWidth(0), openWidth(1)];
const clock = { deadline: Infinity, steps: 100_000 };
type Claim = (t: GenericTerms, x: Term, y: Term, z: Term) => Term;

function refute(claim: Claim, order: [number, number][] = []) {
  const t = new GenericTerms(order);
  const formula = t.not(claim(t, t.variable("x", w), t.variable("y", w), t.variable("z", w)));
  const widths = order.flat().includes(v) ? [w, v] : [w];
  const answer = decideEveryWidth({ t, formula, widths }, { ...clock, steps: 500_000 });
  return answer.status === "sat" ? widths.map((width) => answer.assignment.widths.get(width)) : answer.status;
}

const top = (t: Terms) => t.sub(t.widthValue(w, w), t.one(w));

test.each<[string, Claim]>([
  ["a sum of and and or", (t, x, y) => t.eq(t.add(t.and(x, y), t.or(x, y)), t.add(x, y))],
  ["the sign by a shift", (t, x) => t.eq(t.neg(t.lshr(x, top(t))), t.ashr(x, top(t)))],
  ["distribution", (t, x, y, z) => t.eq(t.mul(t.add(x, y), z), t.add(t.mul(z, y), t.mul(x, z)))],
  ["a shift as a product", (t, x, y) => t.eq(t.shl(x, y), t.mul(t.shl(t.one(w), y), x))],
  ["there and back", (t, x, y) => t.eq(t.shl(t.lshr(x, y), y), t.and(x, t.shl(t.ones(w), y)))],
  ["no zeros shifted in", (t, x, y) => t.eq(t.not(t.ashr(t.not(x), y)), t.ashr(x, y))],
  ["equal divisors", (t, x, y, z) => t.implies(t.eq(y, z), t.eq(t.sdiv(x, y), t.sdiv(x, z)))],
  ["a small remainder", (t, x, y) => t.or(t.isZero(y), t.ult(t.urem(x, y), y))],
])("proves %s", (_, claim) => expect(refute(claim)).toBe("unsat"));

test("finds the smallest failing width, however large", () => {
  expect(refute((t, x) => t.ult(x, t.signedMin(w)))).toEqual([1]);
  expect(refute((t, x) => t.isZero(t.and(x, t.constant(1n << 99n, w))))).toEqual([100]);
  expect(refute((t, x) => t.isZero(t.shl(x, t.constant(70n, w))), [[6, w]])).toEqual([71]);
  expect(refute((t) => t.ule(t.widthValue(w, w), t.constant(200n, w)), [[7, w]])).toEqual([201]);
});

test("keeps to the order of the widths", () => {
  const roundTrip: Claim = (t, x) => t.eq(t.resize(t.resize(x, v, true), w), x);
  expect(refute(roundTrip, [[w, v]])).toBe("unsat");
  expect(refute(roundTrip, [[v, w]])).toEqual([2, 1]);
  const fitsByte: Claim = (t, x) => t.eq(t.resize(t.resize(x, 8), w), x);
  expect(refute(fitsByte, [[w, 9]])).toBe("unsat");
  expect(refute(fitsByte, [[w, 10]])).toEqual([9]);
});

test("an opaque term never gives a solution that is not one", () => {
  expect(refute((t, x) => t.eq(t.reverse(t.reverse(x)), x))).toBe("unknown");
});

test("finds a periodic set of widths", () => {
  // 2^w - 1 is a multiple of 3 at even widths.
  const t = new GenericTerms([[1, w]]);
  const { pattern, period } = satisfyingWidths(
    { t, formula: t.isZero(t.urem(t.ones(w), t.constant(3n, w))), widths: [w] },
    clock,
  )!;
  expect(period).toBe(2);
  expect(pattern).toEqual(pattern.map((_, below) => below % 2 === 1));
});

async function satisfiable(widths: number[], seed: number, finite: boolean) {
  const t = new Terms(false);
  return (await solve({ t, formula: randomCondition(t, widths, seed, finite).formula }, clock)).status === "sat";
}

test("the widths at which a random formula can be true are those that the fixed-width engines find", async () => {
  let compared = 0;
  for (let seed = 0; seed < 80; seed++) {
    const t = new GenericTerms();
    const set = satisfyingWidths({ t, formula: randomCondition(t, [w], seed, true).formula, widths: [w] }, clock);
    if (!set) continue;
    compared++;
    const has = (width: number) => contains(set, width);
    for (const width of [1, 2, 3, 4, 6])
      expect(has(width), `seed ${seed}, i${width}`).toBe(await satisfiable([width], seed, true));
  }
  expect(compared).toBeGreaterThan(60);
});

test.each([
  ["two open widths", v],
  ["an open and a fixed width", 2],
])("agrees with the fixed-width engines, given %s", async (_, second) => {
  const counts = { sat: 0, unsat: 0, unknown: 0 };
  for (let seed = 0; seed < 70; seed++) {
    const finite = seed % 2 === 0;
    const t = new GenericTerms();
    const { formula } = randomCondition(t, [w, second], seed, finite);
    const answer = decideEveryWidth({ t, formula, widths: second === v ? [w, v] : [w] }, clock);
    counts[answer.status]++;
    if (answer.status === "unknown") continue;
    const greatest = answer.status === "sat" ? Math.max(...answer.assignment.widths.values()) : Infinity;
    const typings = [1, 2, 3, 5].flatMap((a) => (second === v ? [1, 2, 3, 4] : [2]).map((b) => [a, b]));
    const smaller = typings.filter((typing) => Math.max(...typing) < greatest);
    for (const typing of smaller)
      expect(await satisfiable(typing, seed, finite), `seed ${seed}, ${typing}`).toBe(false);
  }
  expect(counts.unsat).toBeGreaterThan(7);
  expect(counts.unknown).toBeLessThan(20);
});

test("a masked formula is satisfiable just if one of the typings that it stands for is", async () => {
  const typings = [
    [1, 2],
    [1, 3],
    [2, 3],
  ];
  for (let seed = 0; seed < 60; seed++) {
    const generic = new GenericTerms([[w, v]]);
    const { formula } = randomCondition(generic, [w, v], seed, false);
    const isSatisfiable = async (condition: Term, size: number, widest?: number) => {
      const t = new Terms();
      return (await solve({ t, formula: masked(generic, condition, t, size, widest) }, clock)).status === "sat";
    };
    const expected = await Promise.all(typings.map((typing) => satisfiable(typing, seed, false)));
    expect(await isSatisfiable(formula, 3), `seed ${seed}`).toBe(expected.includes(true));
    expect(await isSatisfiable(formula, 3, v), `seed ${seed}`).toBe(expected[1] || expected[2]);
    const pinned = generic.all([formula, generic.narrower(1, w), generic.narrower(v, 4)]);
    expect(await isSatisfiable(pinned, 5), `seed ${seed}`).toBe(expected[2]);
  }
});

test.each([...binaryOps, ...unaryOps, ...predicateOps])("a masked %s gives the value at the narrow width", (op) => {
  const generic = new GenericTerms();
  const count = (unaryOps as readonly string[]).includes(op) ? 1 : 2;
  const resultWidth = (width: number) => ((predicateOps as readonly string[]).includes(op) ? 1 : width);
  const make = (t: Terms, args: Term[]) => t.make(op, resultWidth(args[0].width), args.slice(0, count));
  const operands = [generic.variable("x", w), generic.variable("y", w)];
  const t = new Terms();
  const formula = masked(generic, generic.eq(make(generic, operands), generic.variable("r", resultWidth(w))), t, 4);
  for (const width of [1, 3, 4]) {
    const fixed = new Terms(false);
    const [x, y] = [fixed.variable("x", width), fixed.variable("y", width)];
    for (const model of allModels([x, y])) {
      const values: Record<string, bigint> = {
        x: model.value(x),
        y: model.value(y),
        r: model.value(make(fixed, [x, y])),
        mask: allOnes(width),
      };
      expect(new Model(new Map(variablesOf([formula]).map((each) => [each, values[each.name]]))).holds(formula)).toBe(
        true,
      );
    }
  }
});
