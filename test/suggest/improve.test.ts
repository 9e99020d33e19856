import { describe, expect, it } from "vitest";
import { pair, suggestionsFor } from "./support";

const options = { suggest: true, widths: [1, 2, 4, 8] };
const byKind = async (text) =>
  Object.fromEntries((await suggestionsFor(text, options)).map((each) => [each.kind, each]));

describe("improvements", () => {
  it("finds what can go, and the flags that can stay", async () => {
    const found = await byKind(
      "Pre: isPowerOf2(C) && C != 0 && hasOneUse(%x)\n%r = mul nuw nsw %x, C\n=>\n%r = shl %x, log2(C)",
    );
    expect(found["unneeded-precondition"].rule).toContain("Pre: isPowerOf2(C) && hasOneUse(%x)\n");
    expect(found["unneeded-flag"].rule).toContain("%r = mul %x, C");
    // nsw would be wrong where C is the sign bit.
    expect(found["add-flag"].rule).toContain("%r = shl nuw %x");
  });

  it("says nothing of a rule that has it all", async () => {
    expect(await byKind("%r = zext nneg %x\n=>\n%r = sext %x")).toEqual({});
  });

  it("warns of an assumption that leaves one value", async () => {
    const assumed = "%n = sub i8 0, %x\n%low = and i8 %x, %n\n%c = icmp eq i8 %low, 1\n%small = icmp ule i8 %x, %low";
    const source = `${assumed}\ncall void @llvm.assume(i1 %c)\ncall void @llvm.assume(i1 %small)\n%r = udiv i8 %y, %x\nret i8 %r`;
    const found = await byKind(pair("i8(i8 %x, i8 %y)", source, "ret i8 %y"));
    expect(found["narrow-precondition"].summary).toContain("it forces %x to be 1");
    expect(found["narrow-precondition"].rule).toContain("udiv i8 %y, 1");
  });

  it("does not warn where the precondition names the value", async () => {
    expect(await byKind("Pre: isSignBit(C)\n%r = add %x, C\n=>\n%r = xor %x, C")).toEqual({});
  });
});

describe("generalizing", () => {
  it.each([
    ["%r = mul i8 %x, 8\n=>\n%r = shl %x, 3", ["Pre: isPowerOf2(C1)", "shl %x, log2(C1)"]],
    ["%a = add %x, 3\n%r = add %a, 4\n=>\n%r = add %x, 7", ["add %x, C1 + C2"]],
    ["%a = shl i8 %x, 3\n%r = lshr %a, 3\n=>\n%r = and %x, 31", ["lshr %a, C1", "and %x, -1 u>> C1"]],
    [
      pair("i1(i8 %x)", "%a = and i8 %x, -8\n%r = icmp eq i8 %a, 0\nret i1 %r", "%r = icmp ult i8 %x, 8\nret i1 %r"),
      ["@tgt(i8 %x, i8 noundef %C1)", "sub i8 0, %C1", "@llvm.assume"],
    ],
  ])("finds the constants' relation, case %#", async (text, parts) => {
    const [{ kind, rule }] = await suggestionsFor(text, { generalize: true });
    expect(kind).toBe("generalization");
    for (const part of parts) expect(rule).toContain(part);
  });

  it("does not pass off the same constant as a general rule", async () => {
    expect(await suggestionsFor("%r = and i8 %x, -1\n=>\n%r = %x", { generalize: true })).toEqual([]);
  });
});
