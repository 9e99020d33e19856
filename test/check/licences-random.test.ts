import { expect, test } from "vitest";
import { verify } from "../../src/index";
import { Random } from "../../src/smt/random";

// A tree is a register, a literal, or [operation, ...operands]. The oracle shares no arithmetic with the checker.

const exactly = {
  fadd: ([a, b], [c, d]) => [a * d + c * b, b * d],
  fsub: ([a, b], [c, d]) => [a * d - c * b, b * d],
  fmul: ([a, b], [c, d]) => [a * c, b * d],
  fdiv: ([a, b], [c, d]) => (d === 0n ? [0n, 0n] : [a * d, b * c]),
  fneg: ([a, b]) => [-a, b],
  fabs: (fraction) => fraction.map((part) => (part < 0n ? -part : part)),
  fma: (a, b, c) => exactly.fadd(exactly.fmul(a, b), c),
};

/** A fraction, whose denominator is 0 after a division by zero. */
function valueOf(tree, point) {
  if (!Array.isArray(tree)) return point[tree] ?? [BigInt(parseInt(tree)), 1n];
  return exactly[tree[0]](...tree.slice(1).map((operand) => valueOf(operand, point)));
}

const inFloats = {
  fadd: (a, b) => a + b,
  fsub: (a, b) => a - b,
  fmul: (a, b) => a * b,
  fdiv: (a, b) => a / b,
  fneg: (a) => -a,
  fabs: Math.abs,
  fma: (a, b, c) => a * b + c,
  sqrt: Math.sqrt,
  exp: Math.exp,
};

const inputs = ["%x", "%y", "%z"];
const binary = ["fadd", "fsub", "fmul", "fdiv"];
const isSum = (op) => op === "fadd" || op === "fsub";

function grow(random, size, unary = ["fneg", "fabs"], rarity = 8) {
  const left = size && random.below(size);
  const operands = () => [left, size - 1 - left].map((smaller) => grow(random, smaller, unary, rarity));
  const tree = size === 0 ? random.pick([...inputs, ...inputs, "3.0", "5.0"]) : [random.pick(binary), ...operands()];
  return (size > 0 || unary.includes("sqrt")) && random.below(rarity) === 0 ? [random.pick(unary), tree] : tree;
}

/** Trees that are equal to this one over the reals, at least where all is positive. */
function identities([op, left, right]) {
  const [inner, a, b] = Array.isArray(left) ? left : [];
  const isProduct = op === "fmul" || op === "fdiv";
  const opposite = { fadd: "fsub", fsub: "fadd", fmul: "fdiv", fdiv: "fmul" };
  const isChain = right && b && isSum(op) === isSum(inner) && inner !== "fma";
  return [
    isChain && [inner, [op, a, right], b],
    isChain && [inner, a, [inner === "fadd" || inner === "fmul" ? op : opposite[op], b, right]],
    isChain && op === opposite[inner] && b === right && a,
    isProduct && isSum(inner) && [inner, [op, a, right], [op, b, right]],
    isSum(op) && inner === "fmul" && ["fma", a, b, op === "fadd" ? right : ["fneg", right]],
    op === "fdiv" && ["fmul", left, ["fdiv", "1.0", right]],
    op === "fsub" && ["fneg", ["fsub", right, left]],
    (op === "fadd" || op === "fmul") && [op, right, left],
    isProduct && inner === "sqrt" && right[0] === "sqrt" && ["sqrt", [op, a, right[1]]],
    isProduct && inner === "exp" && right[0] === "exp" && ["exp", [op === "fmul" ? "fadd" : "fsub", a, right[1]]],
    op === "fmul" && inner === "sqrt" && `${left}` === `${right}` && a,
    op === "fdiv" && right[0] === "exp" && ["fmul", left, ["exp", ["fneg", right[1]]]],
    op === "sqrt" && (inner === "fmul" || inner === "fdiv") && [inner, ["sqrt", a], ["sqrt", b]],
    op === "sqrt" && inner === "fmul" && a === b && a,
    op === "sqrt" && inner === "exp" && ["exp", ["fmul", a, "0.5"]],
    op === "exp" && isSum(inner) && [inner === "fadd" ? "fmul" : "fdiv", ["exp", a], ["exp", b]],
    op === "fabs" && left,
  ].filter(Boolean);
}

function rewrite(random, tree) {
  if (!Array.isArray(tree)) return tree;
  const same = [tree[0], ...tree.slice(1).map((each) => (random.below(2) ? rewrite(random, each) : each))];
  const others = identities(same);
  return others.length > 0 ? random.pick(others) : same;
}

/** Changes one coefficient, sign or operator. */
function spoil(random, tree) {
  if (!Array.isArray(tree)) return tree.startsWith("%") ? ["fneg", tree] : `${parseInt(tree) + 1}.0`;
  const place = random.below(tree.length);
  if (place > 0) return tree.with(place, spoil(random, tree[place]));
  return tree.length === 3 ? tree.with(0, random.pick(binary.filter((op) => op !== tree[0]))) : ["fneg", tree];
}

/** The instructions of a tree, operands first. */
function flatten(tree, name, flagsFor) {
  if (!Array.isArray(tree)) return [{ text: `${name} = ${tree}` }];
  const [op, ...operands] = tree;
  const names = operands.map((each, i) => (Array.isArray(each) ? `${name}${i}` : each));
  const flags = op === "fneg" || op === "fabs" ? [] : flagsFor(tree);
  return [
    ...operands.flatMap((each, i) => (Array.isArray(each) ? flatten(each, names[i], flagsFor) : [])),
    { op, flags, tree, text: `${name} = ${op} ${flags.join(" ")} double ${names.join(", ")}` },
  ];
}

const rounds = Number(process.env.LICENCE_ROUNDS ?? 120);

test("a proof by licence is an identity of fractions, and the source has the flags", { timeout: 600_000 }, async () => {
  const random = new Random(rounds);
  const every = ["reassoc", "arcp", "contract", "nsz", "nnan"];
  let proved = 0;
  for (let round = 0; round < rounds; round++) {
    const source = grow(random, 2 + random.below(2));
    const target = random.below(2) ? rewrite(random, source) : spoil(random, rewrite(random, source));
    const shared = every.filter(() => random.below(5) > 0);
    const before = flatten(source, "%r", () => shared.filter(() => random.below(12) > 0));
    const after = flatten(target, "%t", () => []);
    const text = [...before.map((each) => each.text), "=>", ...after.map((each) => each.text), "%r = %t"].join("\n");
    const [{ verdict, licences }] = await verify(text, { undef: "none", timeout: 60, engines: ["terms", "testing"] });
    if (verdict !== "proved" || !licences) continue;
    proved++;
    for (let i = 0; i < 12; i++) {
      const point = Object.fromEntries(inputs.map((name) => [name, [BigInt(random.below(41) - 20), 7n]]));
      const [[a, b], [c, d]] = [valueOf(source, point), valueOf(target, point)];
      if (b === 0n) continue;
      expect(d, text).not.toBe(0n);
      expect(a * d, text).toBe(c * b);
    }
    const carries = (flag, ...ops) => before.some(({ op, flags }) => flags.includes(flag) && ops.includes(op));
    if (licences.includes("reassoc")) expect(carries("reassoc", ...binary), text).toBe(true);
    if (licences.includes("arcp")) expect(carries("arcp", ...binary), text).toBe(true);
    if (licences.includes("contract"))
      expect(carries("contract", "fmul", "fdiv") && carries("contract", "fadd", "fsub"), text).toBe(true);
    const lost = inputs.some((name) => `${source}`.includes(name) && !`${target}`.includes(name));
    if (lost) expect(carries("nnan", ...binary), text).toBe(true);
  }
  expect(proved).toBeGreaterThan(rounds / 16);
});

/** The value in doubles. `skew` may change the result of each operation. */
function approximately(tree, point, skew = (_op, _operands, value) => value) {
  if (!Array.isArray(tree)) return point[tree] ?? Number(tree);
  const operands = tree.slice(1).map((operand) => approximately(operand, point, skew));
  return skew(tree[0], operands, inFloats[tree[0]](...operands));
}

/** Equal for operations that differ only in the signs and the order of their operands, so that they round alike. */
const roundingOf = (op, operands) =>
  `${isSum(op) ? "sum" : op} ${operands.map((each) => Math.abs(each).toPrecision(9)).sort()}`;

/** Both sides at a point, with an error of its own added to each of the `pinned` operations wherever it is done. */
function withErrors(sides, pinned, point) {
  const errors = new Map();
  const skew = (op, operands, value) => value * (errors.get(roundingOf(op, operands)) ?? 1);
  for (const [index, [op, ...operands]] of pinned.entries()) {
    const values = operands.map((operand) => approximately(operand, point, skew));
    if (!errors.has(roundingOf(op, values))) errors.set(roundingOf(op, values), 1.01 + index / 73);
  }
  return sides.map((side) => approximately(side, point, skew));
}

test(
  "a proof by licence keeps each instruction that has none, and each zero and NaN",
  { timeout: 600_000 },
  async () => {
    const random = new Random(rounds + 1);
    const edges = [0, -0, 1, -1, 4, -4];
    let proved = 0;
    for (let round = 0; round < 3 * rounds; round++) {
      const source = grow(random, 1 + random.below(3), ["fneg", "fabs", "sqrt", "sqrt", "exp", "exp"], 3);
      const rewritten = rewrite(random, random.below(2) ? source : rewrite(random, source));
      const target = random.below(5) > 0 ? rewritten : spoil(random, rewritten);
      const shared = ["nsz", "nnan"].filter(() => random.below(3) > 0);
      // Equal trees get equal flags, since the oracle cannot tell them apart.
      const chosen = new Map();
      const before = flatten(source, "%r", (tree) => {
        const licences = random.below(6) > 0 ? ["reassoc", "arcp", "contract"] : [];
        if (!chosen.has(`${tree}`)) chosen.set(`${tree}`, [...licences, ...shared.filter(() => random.below(10) > 0)]);
        return chosen.get(`${tree}`);
      });
      const after = flatten(target, "%t", () => []);
      const text = [...before.map((each) => each.text), "=>", ...after.map((each) => each.text), "%r = %t"].join("\n");
      const [{ verdict, licences }] = await verify(text, { undef: "none", timeout: 60, engines: ["terms"] });
      if (verdict !== "proved" || !licences) continue;
      proved++;
      const rounding = before.filter(({ op }) => op !== "fneg" && op !== "fabs");
      const carries = (flag) => rounding.some(({ flags }) => flags.includes(flag));
      const pinned = rounding.filter(({ flags }) => !flags.includes("reassoc")).map(({ tree }) => tree);
      for (let i = 0; i < 12; i++) {
        const point = Object.fromEntries(inputs.map((name) => [name, (random.below(2000) - 700.3) / 997]));
        const [a, b] = withErrors([source, target], pinned, point);
        if (Number.isFinite(a)) expect(Math.abs(a - b), text).toBeLessThan(1e-7 * (1 + Math.abs(a)));
        else if (Number.isNaN(a) && !carries("nnan")) expect(b, text).toBe(NaN);
      }
      for (let i = 0; i < 60 && !carries("nsz"); i++) {
        const point = Object.fromEntries(inputs.map((name) => [name, random.pick(edges)]));
        const [a, b] = [source, target].map((side) => approximately(side, point));
        if (a === 0 || Math.abs(a) === Infinity) expect(b, text).not.toBe(-a);
      }
    }
    expect(proved).toBeGreaterThan(rounds / 6);
  },
);
