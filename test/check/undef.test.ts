import { describe, expect, test } from "vitest";
import { check, pair, rule, verdicts } from "../support/pairs";

const twice = rule("%r = mul i8 %x, 2 | => | %r = add %x, %x");
const partly = rule("%r = or i8 %x, 0 | => | %d = shl %x, 1 | %r = sub %d, %x");

describe("each use reads again", () =>
  verdicts([
    ["a second read", "refuted", twice],
    ["a second read of a whole undef", "refuted", twice, { undef: "whole" }],
    ["a second read of no undef", "proved", twice, { undef: "none" }],
    ["one read fewer", "proved", rule("%r = add i8 %x, %x | => | %r = shl %x, 1")],
    ["through a register", "refuted", rule("%a = xor i8 %x, 1 | %r = mul %a, 2 | => | %r = add %a, %a")],
    ["a partly undef input", "refuted", partly],
    ["the same, as Alive2 sees it", "proved", partly, { undef: "whole" }],
    [
      "reads in another order",
      "proved",
      rule("%a = sub i8 %x, %y | %r = xor %a, %x | => | %b = sub %x, %y | %r = xor %x, %b"),
    ],
    ["a literal that can be solved for", "proved", rule("%a = add i32 undef, %x | %r = xor %a, 9 | => | %r = undef")],
    ["a literal that cannot", "refuted", rule("%r = shl i8 undef, 1 | => | %r = undef")],
    ["a literal that may cause UB", "proved", rule("%d = sub i16 undef, %x | %r = udiv 1, %d | => | %r = poison")],
  ]));

describe("a once choice comes before the reads of the result", () =>
  verdicts([
    ["a dropped freeze", "refuted", rule("%r = freeze i8 %x | => | %r = %x"), { poisonInputs: false }],
    ["a kept freeze", "proved", rule("%f = freeze i8 %x | %r = add %f, %f | => | %g = freeze %x | %r = shl %g, 1")],
    ["a freeze hidden by undef", "proved", rule("%f = freeze i4 undef | %r = add %f, undef | => | %r = undef")],
    [
      "a freeze that leaves a gap",
      "refuted",
      rule("%f = freeze i2 undef | %m = umin undef, 2 | %r = xor %f, %m | => | %r = undef"),
    ],
    ["a zero's sign", "refuted", rule("%r = fneg nsz half 0.0 | => | %r = select undef, 0.0, -0.0")],
    [
      "a zero's sign from another input",
      "refuted",
      rule(
        "%z = fneg nsz half 0.0 | %r = copysign %z, %z | %u = fabs half %y | %s = select false, %u, %r | => | %s = copysign 0.0, %y",
      ),
      { poisonInputs: false, rootOnly: true },
    ],
    ["a NaN that follows its own input", "proved", rule("%r = fmul half %x, 1.0 | => | %r = %x")],
    [
      "a NaN that a freeze holds",
      "refuted",
      pair(
        "i1 (half nofpclass(inf zero sub norm) %x)",
        "%a = fmul half %x, 1.0 | %f = freeze half %a | %b = bitcast half %f to i16 | %r = icmp slt i16 %b, 0 | ret i1 %r",
        "%f = freeze half %x | ret i1 undef",
      ),
    ],
    [
      "lanes that share a choice",
      "refuted",
      rule("%r = select i1 undef, <2 x i8> <i8 3, i8 3>, <2 x i8> <i8 5, i8 5> | => | %r = <2 x i8> <i8 3, i8 5>"),
    ],
    ["registers that share a choice", "refuted", rule("%f = freeze i8 undef | %r = add %f, 1 | => | %f = 0 | %r = 0")],
    [
      "the same, at the root alone",
      "proved",
      rule("%f = freeze i8 undef | %r = add %f, 1 | => | %f = 0 | %r = 0"),
      { rootOnly: true },
    ],
  ]));

describe("being undef can be observed", () => {
  const branch = "%c = icmp eq i8 %x, 0 | br i1 %c, label %a, label %b | a: | ret i8 0 | b: | ";
  verdicts([
    [
      "noundef added",
      "refuted",
      pair(["i8 (i8 %x)", "noundef i8 (i8 %x)"], "ret i8 %x", "ret i8 %x"),
      { poisonInputs: false },
    ],
    ["a branch added", "refuted", pair("i8 (i8 %x)", "ret i8 0", `${branch}ret i8 0`), { poisonInputs: false }],
    [
      "a branch that leaves the other bits open",
      "refuted",
      pair("i8 (i8 %x)", `${branch}ret i8 0`, `${branch}%r = sub i8 %x, %x | ret i8 %r`),
    ],
    [
      "a branch on the input itself",
      "proved",
      pair("i1 (i1 %c)", "br i1 %c, label %a, label %a | a: | ret i1 0", "%r = xor i1 %c, %c | ret i1 %r"),
    ],
    [
      "a branch after a call that may not return",
      "refuted",
      pair(
        "void (i1 %c)",
        "call void @f(i1 0) | br i1 %c, label %a, label %a | a: | ret void",
        "%r = xor i1 %c, %c | call void @f(i1 %r) | ret void",
        "declare void @f(i1)",
      ),
    ],
    [
      "a branch on another path",
      "refuted",
      pair(
        "i1 (i1 noundef %p, i1 %c)",
        "br i1 %p, label %a, label %b | a: | br i1 %c, label %b, label %b | b: | ret i1 0",
        "%r = xor i1 %c, %c | ret i1 %r",
      ),
    ],
  ]);
});

describe("preconditions", () => {
  verdicts([
    [
      "an analysis covers every read",
      "proved",
      rule("Pre: isKnownNonNegative(%x) | %r = and i8 %x, -128 | => | %a = or %x, %x | %r = and %a, -128"),
    ],
    [
      "a failed analysis tells nothing",
      "refuted",
      rule("Pre: !isKnownNonNegative(%x) | %r = icmp slt i8 %x, 0 | => | %r = true"),
    ],
    [
      "either of two analyses",
      "refuted",
      rule(
        "Pre: isKnownNonZero(%x) || isKnownNonZero(%y) | %s = add i8 %y, 0 | %r = icmp ne i8 %x, 0 | => | %r = true",
      ),
    ],
    [
      "an analysis allows poison",
      "refuted",
      rule("Pre: isKnownNonZero(%x) | %r = select false, i8 %x, 1 | => | %d = udiv 0, %x | %r = or %d, 1"),
    ],
    ["known bits may be fewer", "refuted", rule("%r = xor i8 %x, -1 | => | %r = computeKnownZeroBits(%x)")],
    ["a fault makes it false", "proved", rule("Pre: !(8 / C == 9) | %r = icmp ne i8 C, 0 | => | %r = true")],
    ["|| stops before a fault", "refuted", rule("Pre: C == 0 || 8 / C == 2 | %r = icmp ne i8 C, 0 | => | %r = true")],
    [
      "each setting of a flag",
      "refuted",
      rule("Pre: !hasNSZ(%r) || hasNoNaN(%r) | %r = fadd half %x, 0.0 | => | %r = %x"),
    ],
    ["every predicate", "refuted", rule("%r = icmp i8 %x, %x | => | %r = true")],
    ["one that never holds", "error", rule("Pre: C u< 0 | %r = add %x, C | => | %r = %x")],
  ]);

  test("a source that is always UB or poison is proved with a note", async () => {
    expect((await check(rule("%r = udiv %x, 0 | => | %r = 1"))).notes.join()).toMatch(/always has undefined/);
    expect((await check(rule("%r = shl i8 %x, 8 | => | %r = 1"))).notes.join()).toMatch(/always gives poison/);
    expect((await check(rule("%r = shl i8 %x, 0 | => | %r = %x"))).notes).toEqual([]);
    expect((await check(rule("%r = udiv %x, 0 | => | %r = 1"), { failSourceUb: true })).verdict).toBe("error");
  });
});

test("a rule that only a partly undef input breaks says so", async () => {
  expect((await check(partly)).notes.join()).toMatch(/partly undef.*freeze/);
  expect((await check(twice)).notes).toEqual([]);
});
