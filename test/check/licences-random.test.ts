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

const inputs = ["%x", "%y", "%z"];
const binary = ["fadd", "fsub", "fmul", "fdiv"];
const isSum = (op) => op === "fadd" || op === "fsub";

function grow(random, size) {
  if (size === 0) return random.pick([...inputs, ...inputs, "3.0", "5.0"]);
  const left = random.below(size);
  const tree = [random.pick(binary), grow(random, left), grow(random, size - 1 - left)];
  return random.below(8) === 0 ? [random.pick(["fneg", "fabs"]), tree] : tree;
}

/** Trees that are equal to this one over the rationals. */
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
  const flags = op === "fneg" || op === "fabs" ? [] : flagsFor();
  return [
    ...operands.flatMap((each, i) => (Array.isArray(each) ? flatten(each, names[i], flagsFor) : [])),
    { op, flags, text: `${name} = ${op} ${flags.join(" ")} double ${names.join(", ")}` },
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
      expect(carries("contract", "fmul") && carries("contract", "fadd", "fsub"), text).toBe(true);
    const lost = inputs.some((name) => `${source}`.includes(name) && !`${target}`.includes(name));
    if (lost) expect(carries("nnan", ...binary), text).toBe(true);
  }
  expect(proved).toBeGreaterThan(rounds / 12);
});
