import { describe, expect, it } from "vitest";
import { verify } from "../../src/index";
import { ample, pair, resultOf, suggestionsFor } from "./support";

const needlessFlag = "%a = add %x, %y\n%r = sub %a, %y\n=>\n%t = add nsw %y, %x\n%r = sub %t, %y";

describe("without being asked", () => {
  it.each([
    ["drop-flag", needlessFlag, "- %t = add nsw %y, %x\n+ %t = add %y, %x"],
    ["require-flag", "%a = shl i8 %x, 1\n%r = lshr %a, 1\n=>\n%r = %x", "- %a = shl i8 %x, 1\n+ %a = shl nuw i8 %x, 1"],
    ["freeze", "%r = select i1 %a, %b, false\n=>\n%r = and %a, %b", "%b.fr = freeze %b"],
    ["canonicalize", "%r = minnum half %x, %x\n=>\n%r = %x", "- %r = %x\n+ %r = canonicalize %x"],
    [
      "drop-attribute",
      pair("i8(i8 %x)", "ret i8 %x", "%r = call noundef i8 @llvm.umax.i8(i8 %x, i8 0)\nret i8 %r"),
      "+ %r = call i8",
    ],
    [
      "drop-flag",
      pair(
        "i8(i8 %x)",
        "%r = call i8 @llvm.abs.i8(i8 %x, i1 false)\nret i8 %r",
        "%r = call i8 @llvm.abs.i8(i8 %x, i1 true)\nret i8 %r",
      ),
      "+ %r = call i8 @llvm.abs.i8(i8 %x, i1 false)",
    ],
  ])("names one repair: %s", async (kind, text, diff) => {
    expect(await suggestionsFor(text, {})).toMatchObject([{ kind, diff: expect.stringContaining(diff) }]);
  });

  it("leaves alone a rule that is meant to be refuted", async () => {
    expect((await resultOf(`Expect: refuted\n${needlessFlag}`)).suggestions).toBeUndefined();
  });

  it("offers nothing that only mends the typing of the counterexample", async () => {
    // Without nuw it holds up to i4, and no further.
    const text = "%r = and %x, 15\n=>\n%n = sub 0, %x\n%r = sub nuw 0, %n";
    expect(await resultOf(text)).toMatchObject({ verdict: "refuted" });
    expect(await suggestionsFor(text, {})).toEqual([]);
  });

  it.each([
    ["always poison", "%a = or i8 %x, -128\n%r = shl %a, 1\n=>\n%r = 1"],
    ["free to choose poison", "%f = freeze i8 undef\n%r = shl %f, 1\n=>\n%r = 1"],
    ["defined for one input", "%r = add i8 %x, -1\n=>\n%r = -1"],
  ])("does not make the source %s", async (_, text) => {
    expect(await suggestionsFor(text, {})).toEqual([]);
  });
});

describe("when asked", () => {
  it("offers nsz for adding zero", async () => {
    const [first] = await suggestionsFor("%r = fadd half %x, 0.0\n=>\n%r = %x");
    expect(first).toMatchObject({ kind: "require-flag", summary: "Require nsz on %r in the source." });
  });

  it("combines edits where no one does", async () => {
    const [first] = await suggestionsFor("%r = fmul half %x, 0.0\n=>\n%r = 0.0");
    expect(first.rule).toContain("fmul nnan nsz");
    const [second] = await suggestionsFor("%r = add i8 %x, %y\n=>\n%r = add nuw nsw %y, %x");
    expect(second.summary).toMatch(/^Drop n[su]w and n[su]w from %r in the target.$/);
  });

  it("offers noundef and nofpclass in LLVM IR", async () => {
    const doubling = await suggestionsFor(
      pair("i8(i8 %x)", "%r = mul i8 %x, 2\nret i8 %r", "%r = add i8 %x, %x\nret i8 %r"),
    );
    expect(doubling[0].kind).toBe("freeze");
    expect(doubling.map(({ summary }) => summary)).toContain("Require noundef on %x.");
    const adding = await suggestionsFor(pair("half(half %x)", "%r = fadd half %x, 0.0\nret half %r", "ret half %x"));
    expect(adding.map(({ summary }) => summary)).toContain("Require nofpclass(nzero) on %x.");
  });

  it("fills a poison lane that makes a divisor UB", async () => {
    const [first] = await suggestionsFor("%r = udiv <2 x i8> %x, <3, 3>\n=>\n%r = udiv %x, <3, poison>");
    expect(first).toMatchObject({ kind: "fill-lanes", rule: expect.not.stringContaining("poison") });
  });

  it("keeps the verdict when the time is too short for anything", async () => {
    const result = await resultOf(needlessFlag, { suggest: true, suggestTimeout: 1e-9 });
    expect(result).toMatchObject({ verdict: "refuted", suggestions: [] });
  });

  it("reports its stages, and stops at a signal", async () => {
    const [stages, stop] = [[], new AbortController()];
    const onStage = (stage) => stages.push(stage) === 2 && stop.abort(new Error("enough"));
    await expect(verify(needlessFlag, { ...ample, suggest: true, onStage, signal: stop.signal })).rejects.toThrow(
      "enough",
    );
    expect(stages).toEqual(["trying flags and freezes", "learning a precondition"]);
  });
});
