import { describe, expect, test } from "vitest";
import { check, rule, verdicts } from "../support/pairs";

/** A rule that is right only if the condition makes `C` zero. */
const addsNothing = (condition, type = "") => `Pre: ${condition}\n%r = add ${type} %x, C\n=>\n%r = %x`;

describe("a precondition", () => {
  const scalable = "<vscale x 1 x i8>";
  verdicts([
    ["may need many lanes", "refuted", addsNothing("C == 0 || !(C != 0) && !(C != 1) && !(C != 2)", scalable)],
    ["may hold in each lane", "proved", addsNothing("C == 0 && isPowerOf2OrZero(%x)", scalable)],
    ["may ask for vscale", "refuted", addsNothing("vscale() != 1 || C == 0", "i8")],
    [
      "has no type that is wide enough for a test of overflow",
      "refuted",
      rule("Pre: WillNotOverflowUnsignedMul(zext(C), zext(C)) | %r = and i8 %x, C | => | %r = and %x, C & 127"),
    ],
    [
      "gives an instruction the same answer",
      "proved",
      rule("Pre: isPowerOf2(%x) | %r = or i8 %x, 0 | => | %r = select isPowerOf2(%x), %x, 0"),
    ],
    [
      "reads no memory",
      "error",
      rule("Pre: load(C) == 5 | %r = load i8, ptr C | store i8 5, C | => | %r = 5 | store i8 5, C"),
    ],
    ["has a chain only as a condition", "error", addsNothing("(0 <= C <= 1) == true", "i8")],
    [
      "asks for a fast-math flag only of floats",
      "error",
      rule("Pre: hasNoNaN(%r) | %r = select %c, i8 %x, %x | => | %r = %x"),
    ],
  ]);
});

describe("a bound on the width that no literal states", () => {
  test.each([
    addsNothing("width(%x) * width(%x) > 100 * 100 || C == 0"),
    addsNothing("width(%x) u>> 7 != 0 || C == 0"),
    addsNothing("uitofp(C) > 1e30 || C == 0"),
    rule("Pre: C == 100 | %r = lshr %x, C | => | %r = 0"),
  ])("is found in %j", async (text) => {
    expect((await check(text)).verdict).toBe("refuted");
    expect((await check(text, { widths: [8, 16] })).verdict).toBe("proved");
  });
});

describe("names and constants", () => {
  const signsDiffer = (first, second) =>
    `%a = bitcast half ${first} to i16 | %b = bitcast half ${second} to i16 | %r = xor %a, %b | => | %r = select (C1 != C1), 32768, 0`;
  verdicts([
    ["two expressions may give two NaNs", "proved", rule(signsDiffer("C1 * 1.0", "C1 * 1.0"))],
    ["a defined constant is one NaN", "refuted", rule(`C2 = C1 * 1.0 | ${signsDiffer("C2", "C2")}`)],
    ["a defined constant is frozen once", "refuted", rule("C2 = freeze(undef) | %r = sub i8 C2, C2 | => | %r = 1")],
    [
      "undef in a defined constant is read anew",
      "refuted",
      rule("%r = i1 false | => | C2 = sitofp(i1 undef) | %r = fcmp one half C2, C2"),
    ],
    [
      "width() means the target's register once there is one",
      "refuted",
      rule("%a = add i8 %x, 0 | ret i8 8 | => | %a = zext %x to i16 | ret width(%a)"),
    ],
    [
      "an inherited instruction keeps its types",
      "error",
      rule("%a = add i8 %x, 0 | %b = add %a, %a | ret %b | => | %a = zext %x to i16 | ret %b"),
    ],
    ["a call has one type", "error", rule("%r = call i8 @llvm.ctpop(%x) to i16 | => | %r = ctpop %x")],
    ["width() must fit a named type", "error", rule("%a = i32 %y | %r = add i4 %x, width(%y) | => | %r = %x")],
    ["so must a precision", "error", rule("%a = float %y | %r = add i3 %x, fpMantissaWidth(%y) | => | %r = %x")],
    [
      "the copy of a source register hides no input",
      "error",
      rule(`%a = i8 %x | %b = %"a'" | %r = %a | => | %t = %a | %a = %x | %r = %"a'"`),
    ],
    [
      "a name for icmp's predicate leaves fcmp's alone",
      "proved",
      rule("%a = icmp ord i8 %x, %y | %r = fcmp ord half %f, %g | => | %n = fcmp uno %f, %g | %r = xor %n, true"),
    ],
    [
      "poison has at least one sign bit",
      "proved",
      rule("%a = i8 %x | %r = i8 %y | => | %t = udiv i8 1, ComputeNumSignBits(%x) | %r = %y"),
    ],
    [
      "a source that ends in a store has no root",
      "proved",
      rule("%a = add i8 %x, 1 | store %x, %p | => | %a = add %x, 2 | store %x, %p"),
      { rootOnly: true },
    ],
  ]);
});

describe("a lifted proof hides no fault", () => {
  const allWidths = true;
  verdicts([
    [
      "at a width that it does not reach",
      "refuted",
      rule("%r = ctpop i300 %x | => | %p = ctpop %x | %r = and %p, ~(2 << 2 << 2 << 2 << 1)"),
      { allWidths, widths: [16, 32] },
    ],
    ["in a precondition that wraps", "refuted", addsNothing("umax(i9 zext(C) << 2, 0) == 0", "i8"), { allWidths }],
  ]);
});

test.each([
  "%a = add %x, 1 | %r = and %a, 0 | => | %a = add %x, 2 | %r = 0",
  "%a = add i8 %x, 1 | store %x, %p | => | %a = add %x, 2 | store %x, %p",
  "%r = minnum %x, %x | => | %r = %x",
  "%r = icmp eq ptr %p, C | => | %r = false",
  "%r = extractvalue {i8, half} C, 0 | => | %r = 0",
  "%r = add <vscale x 2 x i4> %x, C | => | %r = %x",
  "C2 = freeze(undef) | %r = sub i8 C2, C2 | => | %r = 1",
])("the module of a counterexample to %j is refuted too", async (text) => {
  const { counterexample } = await check(rule(text));
  expect((await check(counterexample.ll)).verdict).toBe("refuted");
});
