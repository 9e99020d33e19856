import { describe, expect, test } from "vitest";
import { plan } from "../../src/check/licences/plan";
import { parse, verify } from "../../src/index";
import { World } from "../../src/semantics/world";
import { Random } from "../../src/smt/random";
import { Terms } from "../../src/smt/terms";
import { pair } from "../support/pairs";

/** Checks a rule on half, written with `;` for line ends. `FLAGS` marks where the flags go. */
async function check(rule: string, flags = "", options = {}) {
  const text = rule
    .replace("FLAGS", "FLAGS half")
    .replaceAll("FLAGS", flags)
    .replace("=>", "\n=>\n")
    .replaceAll(";", "\n");
  const [result] = await verify(text, { timeout: 100, undef: "none", ...options });
  expect(result.verdict, result.message).not.toBe("error");
  return { ...result, text: [result.message, ...result.notes].join(" ") };
}

const regroupSum = "%s = fadd FLAGS %a, %b; %r = fadd FLAGS %s, %c => %t = fadd %b, %c; %r = fadd %a, %t";

const licensed = [
  ["reassoc", regroupSum],
  ["reassoc", "%p = fmul FLAGS %x, 0.1; %r = fmul FLAGS %p, 3.0 => %r = fmul %x, 0.2998"],
  ["reassoc", "%p = fmul FLAGS %x, %x; %r = sqrt FLAGS %p => %r = fabs %x"],
  ["reassoc", "%p = exp FLAGS %x; %q = exp FLAGS %y; %r = fmul FLAGS %p, %q => %s = fadd %x, %y; %r = exp %s"],
  [
    "reassoc nsz",
    "%p = fmul FLAGS %x, %z; %q = fmul FLAGS %y, %z; %r = fadd FLAGS %p, %q => %s = fadd %x, %y; %r = fmul %s, %z",
  ],
  ["reassoc nnan", "%p = fmul FLAGS %x, %y; %r = fdiv FLAGS %p, %y => %r = %x"],
  ["reassoc nnan", "%p = sqrt FLAGS %x; %q = sqrt FLAGS %y; %r = fmul FLAGS %p, %q => %m = fmul %x, %y; %r = sqrt %m"],
  ["reassoc nnan nsz", "%s = fadd FLAGS %x, %y; %r = fsub FLAGS %s, %y => %r = %x"],
  ["reassoc nnan nsz", "%p = sqrt FLAGS %x; %r = fmul FLAGS %p, %p => %r = %x"],
  ["reassoc arcp", "%q = fdiv FLAGS %x, %y; %r = fdiv FLAGS %q, %z => %p = fmul %y, %z; %r = fdiv %x, %p"],
  ["reassoc nnan", "%p = fmul FLAGS %x, 3.0; %q = fmul FLAGS %p, 3.0; %r = fabs %q => %a = fabs %x; %r = fmul %a, 9.0"],
  ["reassoc", "%p = fmul FLAGS %x, -3.0; %q = fmul FLAGS %p, 3.0; %r = fabs %q => %m = fmul %x, 9.0; %r = fabs %m"],
  ["reassoc arcp", "%r = fmul FLAGS %x, 3.0 => %i = fdiv 1.0, 5.0; %p = fmul %x, %i; %r = fmul %p, 15.0"],
  [
    "reassoc arcp",
    "%q = fdiv FLAGS %x, %y; %p = fmul FLAGS %q, 5.0; %r = fmul FLAGS %p, 3.0 => %i = fdiv 1.0, %y; %m = fmul %x, 15.0; %r = fmul %m, %i",
  ],
  [
    "reassoc contract",
    "%p = fmul FLAGS %a, %b; %s = fadd FLAGS %c, %d; %t = fadd FLAGS %p, %e; %r = fadd FLAGS %s, %t => %u = fma %a, %b, %c; %v = fadd %u, %d; %r = fadd %v, %e",
  ],
  ["arcp", "%r = fdiv FLAGS %x, 3.0 => %r = fmul %x, 0.33325"],
  ["arcp", "%r = fdiv FLAGS %x, %y => %i = fdiv 1.0, %y; %r = fmul %i, %x"],
  ["arcp", "%q = fdiv FLAGS %y, %z; %r = fdiv FLAGS %x, %q => %i = fdiv %z, %y; %r = fmul %x, %i"],
  ["contract", "%p = fmul FLAGS %a, %b; %r = fsub FLAGS %p, %c => %n = fneg %c; %r = fma %a, %b, %n"],
];

describe.each(licensed)("with %s: %s", { timeout: 200_000 }, (flags, rule) => {
  test("is proved, and names its licences", async () => {
    const { verdict, licences } = await check(rule, flags);
    expect(verdict).toBe("proved");
    expect(licences).toEqual(flags.split(" ").filter((flag) => !flag.startsWith("n")));
  });

  test.each(flags.split(" "))("is not proved if the first instruction lacks %s, and says so", async (flag) => {
    const [first] = /%\w/.exec(rule)!;
    const result = await check(rule.replace("FLAGS", `${flags.replace(flag, "")} half`).replaceAll("FLAGS", flags));
    expect(result.verdict).not.toBe("proved");
    expect(result.text).toContain(`${flag} on ${first}`);
  });
});

describe("no flags prove", { timeout: 200_000 }, () => {
  test.each([
    ["another coefficient", "%p = fmul FLAGS %x, 5.0; %r = fadd FLAGS %p, %x => %r = fmul %x, 7.0"],
    ["a coefficient one place off", "%p = fmul FLAGS %x, 0.1; %r = fmul FLAGS %p, 3.0 => %r = fmul %x, 0.3"],
    ["another sign", "%p = fmul FLAGS %a, %b; %r = fsub FLAGS %c, %p => %r = fma %a, %b, %c"],
    ["a root without fabs", "%p = fmul FLAGS %x, %x; %r = sqrt FLAGS %p => %r = %x"],
    ["a split root", "%m = fmul FLAGS %x, %y; %r = sqrt FLAGS %m => %p = sqrt %x; %q = sqrt %y; %r = fmul %p, %q"],
    ["a new x / x", "%r = fmul FLAGS %x, %y => %o = fdiv %x, %x; %p = fmul %x, %y; %r = fmul %p, %o"],
    ["mixed bases", "%p = exp FLAGS %x; %q = exp2 FLAGS %y; %r = fmul FLAGS %p, %q => %s = fadd %x, %y; %r = exp %s"],
    [
      "a sign that a zero factor hides from a root",
      "%q = fmul FLAGS %y, %y; %m = fmul FLAGS %x, %q; %s = sqrt FLAGS %m; %a = fabs %x; %r = fadd FLAGS %s, %a => %p = fmul %x, %y; %n = fmul %p, %y; %t = sqrt %n; %r = fadd %t, %x",
    ],
    ["a difference that rounding has lost", "%r = fmul FLAGS %x, 0.0001 => %p = fmul %x, 1.0; %r = fsub %p, %x"],
    [
      "a coefficient that underflow has doubled",
      "%p = fmul FLAGS %x, 0.000244; %r = fmul FLAGS %p, 0.000125 => %r = fmul %x, 0.00000006",
    ],
    [
      "a constant lost under two roots",
      "%p = fmul FLAGS %x, 2.0; %s = sqrt FLAGS %p; %q = fmul FLAGS %s, 2.0; %r = sqrt FLAGS %q => %t = sqrt %x; %u = fmul %t, 2.0; %r = sqrt %u",
    ],
    [
      "a sign that another sign hides from a root",
      "%b = fabs %y; %g = fdiv FLAGS %y, %b; %m = fmul FLAGS %x, %g; %s = sqrt FLAGS %m; %a = fabs %x; %r = fadd FLAGS %s, %a => %t = sqrt %a; %r = fadd %t, %x",
    ],
    ["a zero's sign after fabs", "%s = sqrt FLAGS %x; %r = fabs %s => %r = sqrt %x"],
    [
      "a zero's sign after fabs and fneg",
      "%s = sqrt FLAGS %x; %a = fabs %s; %r = fneg %a => %t = sqrt %x; %r = fneg %t",
    ],
    ["nsz on what replaces fabs", "%p = fmul FLAGS %x, %x; %r = fabs %p => %r = fmul nsz %x, %x"],
    [
      "a NaN's sign after fabs and a subtraction from -0.0",
      "%p = fmul reassoc half %x, 3.0; %q = fmul reassoc %p, 3.0; %a = fabs %q; %r = fneg %a => %m = fmul %x, 9.0; %b = fabs %m; %r = fsub -0.0, %b",
    ],
    [
      "an addend with nsz for the negation of a factor",
      "%c = fneg nsz half %a; %p = fmul contract %a, %b; %r = fsub contract %c, %p => %n = fneg nsz %a; %r = fma %n, %b, %n",
    ],
    [
      "a zero that an infinite divisor flips",
      "%z = fabs half %y; %p = fdiv reassoc %a, %z; %q = fdiv reassoc %b, %z; %r = fadd reassoc %p, %q => %s = fadd %a, %b; %r = fdiv %s, %z",
    ],
    [
      "known bits of the old value to be those of the new",
      "%s = fadd FLAGS %a, %b; %u = fadd FLAGS %s, %c; %i = bitcast %u to i16; %r = %i => %t = fadd %b, %c; %v = fadd %a, %t; %j = bitcast %v to i16; %r = or %j, computeKnownOneBits(%i)",
    ],
    ["an overflow under ninf", regroupSum.replace("%t = fadd", "%t = fadd ninf")],
  ])("%s", async (_, rule) => {
    expect((await check(rule, "fast")).verdict).not.toBe("proved");
  });

  test("a sign that an infinite divisor hides from a root", async () => {
    const rule =
      "%m = fdiv FLAGS 1.0, %x; %s = sqrt FLAGS %m; %a = fabs %x; %r = fadd FLAGS %s, %a => %q = fdiv 2.0, %x; %h = fmul %q, 0.5; %t = sqrt %h; %r = fadd %t, %x";
    expect((await check(rule, "reassoc arcp nnan nsz")).verdict).not.toBe("proved");
  });

  test.each(["exp", "sqrt"])("but nsz an infinity that is flipped inside %s", async (op) => {
    const rule = `%d = fsub FLAGS %x, %y; %q = fdiv FLAGS 1.0, %d; %r = ${op} FLAGS %q => %e = fsub %y, %x; %p = fdiv -1.0, %e; %r = ${op} %p`;
    const result = await check(rule, "reassoc arcp");
    expect(result.verdict).not.toBe("proved");
    expect(result.text).toContain("lacks nsz");
  });

  test("two calls to be one value", async () => {
    const calls = "%a = call half @next() | %b = call half @next()";
    const source = `${calls} | %s = fadd fast half %a, %y | %r = fsub fast half %s, %b | ret half %r`;
    const [result] = await verify(pair("half (half %y)", source, `${calls} | ret half %y`, "declare half @next()"));
    expect(["refuted", "unknown"]).toContain(result.verdict);
  });

  test("a subtraction from -0.0 to keep subnormals where the mode flushes them", async () => {
    const source =
      "%p = fmul reassoc half %x, 4.0 | %q = fmul reassoc half %p, 0.25 | %r = fsub half -0.0, %q | ret half %r";
    const text = pair("half (half noundef %x)", source, "%r = fneg half %x | ret half %r");
    expect((await verify(text, { timeout: 100 }))[0].verdict).toBe("proved");
    const flushing = text.replaceAll(/\) *\{/g, ') "denormal-fp-math"="preserve-sign" {');
    expect((await verify(flushing, { timeout: 100 }))[0].verdict).toBe("refuted");
  });

  test("a second read of what a masked load gives", async () => {
    const vector = "<1 x half>";
    const load = `%x = call ${vector} @llvm.masked.load.v1f16.p0(ptr align 2 %p, <1 x i1> %m, ${vector} %a)`;
    const text = pair(
      `${vector} (ptr noundef %p, <1 x i1> noundef %m, ${vector} noundef %a, ${vector} noundef %b)`,
      `${load} | %s = fadd reassoc nsz ${vector} %a, %b | %r = fmul reassoc nsz ${vector} %s, %x | ret ${vector} %r`,
      `${load} | %s = fmul ${vector} %a, %x | %t = fmul ${vector} %b, %x | %r = fadd ${vector} %s, %t | ret ${vector} %r`,
    );
    const { steps } = plan(new World(new Terms(), parse(text)[0].rule, { typing: [], undefInputs: true }), true);
    expect(steps[0].obstacle).toContain("reads %x more than once");
  });

  test("a second read of undef", async () => {
    const rule =
      "%s = fadd FLAGS %a, %b; %r = fmul FLAGS %s, %x => %p = fmul %a, %x; %q = fmul %b, %x; %r = fadd %p, %q";
    expect((await check(rule, "reassoc nsz")).verdict).toBe("proved");
    const result = await check(rule, "reassoc nsz", { undef: "any" });
    expect(result.verdict).not.toBe("proved");
    expect(result.text).toContain("reads %x more than once");
  });

  test("a precondition on a rewritten value to hold of its new value", async () => {
    const neverNaN = regroupSum.replace("%r = fadd %a", "%r = fadd nnan %a");
    expect((await check(`Pre: isKnownNeverNaN(%r); ${neverNaN}`, "reassoc")).verdict).not.toBe("proved");
    const later = "%s = fmul FLAGS %a, %b; %p = fmul FLAGS %s, %c; %n = fneg %p; %r = fadd %n, 0.0";
    const dropsSum = `Pre: CannotBeNegativeZero(%n); ${later} => %t = fmul %b, %c; %u = fmul %a, %t; %r = fneg %u`;
    expect((await check(dropsSum, "reassoc")).verdict).not.toBe("proved");
    const onInput = `${regroupSum.replace("=>", "; %z = fabs %a =>")}; %z = fabs nnan %a`;
    expect((await check(`Pre: hasOneUse(%r) && isKnownNeverNaN(%a); ${onInput}`, "reassoc")).verdict).toBe("proved");
  });

  test("a rule whose precondition asks about the flags of a rewritten instruction", async () => {
    const rule = `Pre: hasNSZ(%r); ${regroupSum.replace("%r = fadd %a", "%r = fadd nnan %a")}`;
    expect((await check(rule, "reassoc")).verdict).toBe("refuted");
  });
});

describe("a licence", { timeout: 200_000 }, () => {
  test.each([
    "%p = fmul FLAGS %x, 5.0; %r = fadd FLAGS %p, %x => %r = fmul %x, 7.0",
    "%r = fmul FLAGS %x, 0.1 => %r = fmul nnan %x, 0.1",
    "%r = fadd FLAGS %x, %y => %r = fadd ninf %x, %y",
  ])("cannot excuse %s", async (rule) => {
    expect((await check(rule, "reassoc arcp contract afn")).verdict).toBe("refuted");
  });

  test("that the instructions cannot use excuses nothing", async () => {
    expect((await check(regroupSum, "arcp contract afn")).verdict).toBe("refuted");
  });

  test("may excuse a difference in rounding that no step explains", async () => {
    const rule = "%r = sqrt FLAGS %x => %s = sqrt %x; %r = fmul %s, 1.001";
    expect((await check(rule, "afn")).verdict).toBe("unknown");
  });

  test("may excuse a quotient in the place of a folded reciprocal", async () => {
    expect((await check("%r = fmul FLAGS %x, 0.1 => %r = fdiv %x, 10.0", "arcp")).verdict).toBe("unknown");
  });

  test("works inside other instructions, and on each lane", async () => {
    const inside =
      "%s = fadd FLAGS %a, %b; %u = fadd FLAGS %s, %c; %r = fcmp olt %u, %a => %t = fadd %b, %c; %v = fadd %a, %t; %r = fcmp ogt %a, %v";
    expect((await check(inside, "reassoc")).verdict).toBe("proved");
    const lanes = (last) =>
      verify(
        `
        define <2 x half> @src(<2 x half> %x) {
          %p = fmul reassoc <2 x half> %x, <half 3.0, half 5.0>
          %r = fmul reassoc <2 x half> %p, splat (half 3.0)
          ret <2 x half> %r
        }
        define <2 x half> @tgt(<2 x half> %x) {
          %r = fmul reassoc <2 x half> %x, <half 9.0, half ${last}>
          ret <2 x half> %r
        }`,
        { timeout: 100 },
      );
    expect((await lanes("15.0"))[0].verdict).toBe("proved");
    expect((await lanes("9.0"))[0].verdict).not.toBe("proved");
  });

  test.each(["reassoc", "arcp", "contract", "afn"])("%s may be dropped and not gained", async (flag) => {
    expect(await check("%r = fdiv FLAGS %x, %y => %r = fdiv %x, %y", flag)).toMatchObject({
      verdict: "proved",
      licences: undefined,
    });
    expect((await check(`%r = fdiv FLAGS %x, %y => %r = fdiv ${flag} %x, %y`)).text).toContain(`has ${flag}`);
    const spread = `%q = fdiv half %x, %y; %r = fmul ${flag} %q, %z => %p = fdiv ${flag} %x, %y; %r = fmul ${flag} %p, %z`;
    expect(await check(spread)).toMatchObject({
      verdict: "unknown",
      text: expect.stringContaining("%q in the source lacks"),
    });
  });

  test.each([
    [
      "a product that has another use",
      "%m = fmul half %x, %y; %r = fneg nnan reassoc %m => %m = fmul %x, %y; %n = fneg %x; %r = fmul reassoc %n, %y",
    ],
    [
      "a product that is merged with an equal one",
      "%m = fneg half %x; %n = fneg %y; %a = fmul %m, %n; %b = fmul reassoc %x, %y; %r = select %c, %a, %b => %r = fmul reassoc %x, %y",
    ],
    ["a twin", "%a = fmul half %x, %y; %r = fmul reassoc %x, %y => %a = fmul reassoc %x, %y; %r = fmul %x, %y"],
    [
      "what loses its fence",
      "%s = fadd reassoc half %a, %b; %f = arithmetic.fence %s; %r = fadd reassoc %f, %c => %r = fadd reassoc %s, %c",
    ],
    [
      "what loses a fence behind a negation",
      "%s = fadd reassoc half %a, %b; %n = fneg %s; %f = arithmetic.fence %n; %r = fadd reassoc %f, %c => %r = fadd reassoc %n, %c",
    ],
    [
      "a conversion",
      "%a = fptrunc float %x to half; %r = fmul contract %a, %y => %b = fptrunc contract %x to half; %r = fmul contract %b, %y",
    ],
  ])("is not gained by %s", async (_, rule) => {
    expect(await check(rule)).toMatchObject({
      verdict: "unknown",
      text: expect.stringContaining("in the source lacks"),
    });
  });

  test("is not gained by a call, or through memory", async () => {
    const other = "%b = fmul afn half %y, %y | %r = call half @llvm.copysign.f16(half %a, half %b) | ret half %r";
    const stored = "%p = alloca half | store half %x, ptr %p | %l = load half, ptr %p";
    for (const [source, target] of [
      ["%a = call half @f(half %x)", "%n = fneg half %x | %m = fneg half %n | %a = call afn half @f(half %m)"],
      [`${stored} | %a = fdiv half 3.0, %l`, "%a = fdiv afn half 3.0, %x"],
    ]) {
      const signature = "half (half noundef %x, half noundef %y)";
      const [result] = await verify(
        pair(signature, `${source} | ${other}`, `${target} | ${other}`, "declare half @f(half)"),
        { timeout: 100 },
      );
      expect(result.message).toContain("%a in the target has afn");
    }
  });

  test("stays on one of two twins", async () => {
    const twins = "%a = fmul half %x, %y; %b = fmul reassoc %x, %y";
    for (const rest of ["; %r = select %c, %a, %b", "; %r = fneg %b"])
      expect((await check(`${twins}${rest} => ${twins}${rest}`)).verdict).toBe("proved");
    expect((await check(`${twins}; %r = fneg nnan %x => ${twins}; %r = fsub nnan -0.0, %x`)).verdict).toBe("proved");
  });

  test("does not pass to the target from only some of the instructions", async () => {
    const rule =
      "%s = fmul reassoc half %a, %b; %r = fmul reassoc contract %s, %c => %t = fmul reassoc %b, %c; %r = fmul reassoc contract %a, %t";
    expect(await check(rule)).toMatchObject({ verdict: "unknown", text: expect.stringContaining("has contract") });
  });
});

test(
  "of random expressions, only those that agree on exact inputs are proved equal",
  { timeout: 200_000 },
  async () => {
    const random = new Random(7);
    const apply = { fadd: (a, b) => a + b, fsub: (a, b) => a - b, fmul: (a, b) => a * b, fdiv: (a, b) => a / b };
    const grow = (leaves) => {
      if (leaves.length === 1) return leaves[0];
      const cut = 1 + random.below(leaves.length - 1);
      return [random.pick(Object.keys(apply)), grow(leaves.slice(0, cut)), grow(leaves.slice(cut))];
    };
    const lines = (tree, name, flags) => {
      const operands = tree.slice(1).map((each, i) => (Array.isArray(each) ? `${name}${i}` : each));
      const before = tree.slice(1).flatMap((each, i) => (Array.isArray(each) ? lines(each, operands[i], flags) : []));
      return [...before, `${name} = ${tree[0]} ${flags} half ${operands.join(", ")}`];
    };
    const value = (tree, inputs) =>
      Array.isArray(tree)
        ? apply[tree[0]](value(tree[1], inputs), value(tree[2], inputs))
        : (inputs[tree] ?? Number(tree));
    const grid = [0, -0, 1, -1, 2, -2].flatMap((x, _, all) => all.map((y) => ({ "%x": x, "%y": y })));
    let proved = 0;
    const trees = Array.from({ length: 600 }, (_, i) =>
      grow(Array.from({ length: 2 + (i % 3) }, () => random.pick(["%x", "%x", "%y", "2.0"]))),
    );
    // Neighbours in this order are equal as algebra, or nearly so.
    const typical = (tree) => value(tree, { "%x": 1.37, "%y": 2.91 }) || 0;
    trees.sort((a, b) => Math.sign(typical(a) - typical(b)) || 0);
    for (const [i, target] of trees.slice(1).entries()) {
      const source = trees[i];
      const flags = random.pick(["reassoc arcp", "fast"]);
      const text = `${lines(source, "%r", flags).join("\n")}\n=>\n${lines(target, "%t", "").join("\n")}\n%r = %t`;
      const [entry] = parse(text);
      if (entry.kind !== "rule") continue;
      const { steps } = plan(new World(new Terms(), entry.rule, { typing: [], undefInputs: false }), false);
      if (steps[0]?.source.value.name !== "r" || steps[0].target.value.name !== "t") continue;
      proved++;
      for (const inputs of grid) {
        const [before, after] = [value(source, inputs), value(target, inputs)];
        if (before === 0 && flags !== "fast") expect(after, text).toBe(before);
        else if (Number.isFinite(before)) expect(after, text).toBeCloseTo(before);
      }
    }
    expect(proved).toBeGreaterThan(50);
  },
);
