import { describe, expect, test } from "vitest";
import { check, pair, rule, verdicts } from "../support/pairs";

const loop = (limit: string) =>
  `e: | br label %l | l: | %i = phi i8 [0, %e], [%n, %l] | %a = phi i8 [1, %e], [%b, %l] | %b = phi i8 [2, %e], [%a, %l] | %n = add i8 %i, 1 | %c = icmp ult i8 %i, ${limit} | br i1 %c, label %l, label %x | x: | ret i8 %a`;

describe("loops", () => {
  verdicts([
    ["within the bound, with phis that swap", "proved", pair("i8 ()", loop("3"), "ret i8 2")],
    ["wrong within the bound", "refuted", pair("i8 (i8 noundef %k)", loop("%k"), "ret i8 1")],
    ["past the bound", "unknown", pair("i8 ()", loop("10"), "ret i8 2")],
    ["with a larger bound", "proved", pair("i8 ()", loop("10"), "ret i8 1"), { sourceUnroll: 10 }],
    ["a target that never ends", "unknown", pair("i8 ()", "ret i8 1", "br label %l | l: | br label %l")],
  ]);

  test("an unknown states the bound", async () => {
    expect((await check(pair("i8 ()", loop("10"), "ret i8 1"), { sourceUnroll: 6 })).message).toMatch(
      /more than 6 times/,
    );
  });
});

describe("scalable vectors", () => {
  const v = "<vscale x 2 x i8>";
  const one = "<vscale x 1 x i8>";
  const sum = `%r = call i8 @llvm.vector.reduce.add(${v} splat (i8 1)) | %c = icmp ule i8 %r, 32 | ret i1 %c`;
  const shared = `%a = select i1 undef, ${v} %x, ${v} %y | ret ${v} %a`;

  test("lanes that do not interact are proved for every vscale", async () => {
    const result = await check(
      pair(
        `${v} (${v} %x, i1 %c)`,
        `%a = add ${v} %x, %x | %r = select i1 %c, ${v} %a, ${v} %x | ret ${v} %r`,
        `%a = shl ${v} %x, splat (i8 1) | %r = select i1 %c, ${v} %a, ${v} %x | ret ${v} %r`,
      ),
    );
    expect(result).toMatchObject({ verdict: "proved", scope: "every vscale" });
  });

  verdicts([
    ["a reduction that holds up to the search's bound", "unknown", pair("i1 ()", sum, "ret i1 true")],
    [
      "a lane that always exists",
      "proved",
      pair(
        `i8 (${v} %x, i8 %y)`,
        `%a = insertelement ${v} %x, i8 %y, i32 1 | %r = extractelement ${v} %a, i32 1 | ret i8 %r`,
        "ret i8 %y",
      ),
    ],
    [
      "a lane that exists only past the bound",
      "unknown",
      pair(`i8 (${v} %x)`, `%r = extractelement ${v} %x, i32 40 | ret i8 %r`, "ret i8 poison"),
    ],
    [
      "a choice that all lanes but the first share",
      "refuted",
      pair(
        `${one} (${one} %x)`,
        `%a = insertelement ${one} poison, i8 undef, i32 0 | %s = shufflevector ${one} %a, ${one} poison, <vscale x 1 x i32> zeroinitializer | %r = insertelement ${one} %s, i8 0, i32 0 | ret ${one} %r`,
        `%f = freeze ${one} %x | %r = insertelement ${one} %f, i8 0, i32 0 | ret ${one} %r`,
      ),
    ],
    ["closed by vscale_range", "proved", pair("i1 () vscale_range(1, 16)", sum, "ret i1 true")],
    ["wrong inside vscale_range", "refuted", pair("i1 () vscale_range(1, 32)", sum, "ret i1 true")],
    ["vscale itself", "refuted", pair("i8 ()", "%r = call i8 @llvm.vscale() | ret i8 %r", "ret i8 1")],
    ["a free choice that lanes share", "unknown", pair(`${v} (${v} %x, ${v} %y)`, shared, `ret ${v} %x`)],
  ]);
});

describe("options", () => {
  const dropsFlag = rule("%r = add nsw i8 %x, 1 | => | %r = add %x, 1");
  verdicts([
    ["one direction", "proved", dropsFlag],
    ["both directions", "refuted", dropsFlag, { bidirectional: true }],
    ["canonical minnum", "refuted", rule("%r = minnum half %x, %x | => | %r = %x")],
    ["LangRef's minnum", "proved", rule("%r = minnum half %x, %x | => | %r = %x"), { minnum: "langref" }],
    [
      "a header beats the option",
      "refuted",
      rule("Minnum: canonical | %r = minnum half %x, %x | => | %r = %x"),
      { minnum: "langref" },
    ],
  ]);

  test("a cross-check says what Z3 confirmed", async () => {
    expect((await check(dropsFlag, { crossCheck: true })).notes.join()).toMatch(/Z3 alone confirms/);
  });

  test("a cross-check says what it leaves out", async () => {
    const notesOn = async (text) => (await check(rule(text), { crossCheck: true })).notes.join();
    const beyondEnumeration =
      "%a = zext %x | %b = zext %a | %c = zext %b | %d = zext %c | %r = zext %d | => | %r = zext %x";
    expect(await notesOn(beyondEnumeration)).toMatch(/could not finish the cross-check: more than .* typings/);
    const licensed = "%r = fdiv arcp half %x, 3.0 | => | %r = fmul %x, 0.33325";
    expect(await notesOn(licensed)).toMatch(/given the steps that the licences allow/);
  });
});

describe("fmed3", () => {
  const median = (operands: string, target: string) =>
    pair(
      "half (half noundef %x, half noundef %y)",
      `%r = call half @llvm.amdgcn.fmed3(${operands}) | ret half %r`,
      `%r = call half @llvm.${target}(half %x, half %y) | ret half %r`,
    );
  verdicts([
    ["a first NaN gives minnum", "proved", median("half 0xH7E00, half %x, half %y", "minnum")],
    ["and not maxnum", "refuted", median("half 0xH7E00, half %x, half %y", "maxnum")],
    ["a last NaN depends on the mode", "unknown", median("half %x, half %y, half 0xH7E00", "minnum")],
  ]);
});
