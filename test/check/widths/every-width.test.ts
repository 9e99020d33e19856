import { describe, expect, test } from "vitest";
import { typeName } from "../../../src/ir/types";
import { check } from "./support";

describe("proves for every width", () => {
  test.each([
    "%r = zext nneg %x; =>; %r = sext %x",
    "%a = sext %x; %r = sext %a; =>; %r = sext %x",
    "%a = trunc nuw %x; %r = zext %a; =>; %r = %x",
    "%a = add nsw %x, %y; %r = sext %a; =>; %p = sext %x; %q = sext %y; %r = add nsw %p, %q",
    "%a = mul nuw %x, %y; %r = zext %a; =>; %p = zext %x; %q = zext %y; %r = mul nuw %p, %q",
    "%a = ashr %x, C; %r = sext %a; =>; %p = sext %x; %r = ashr %p, zext(C)",
    "%a = zext %x to i32; %r = icmp sge %a, 0; =>; %r = true",
    "%a = umin %x, %y; %r = sub %x, %a; =>; %r = usub.sat %x, %y",
    "%a = abs %x, true; %r = smax %a, 0; =>; %r = abs %x, false",
    "%a = sadd.sat %x, 0; %r = uadd.sat %a, -1; =>; %r = -1",
    "Pre: width(%x) > 2; %r = mul nsw %x, 2; =>; %r = shl nsw %x, 1",
    "%a = lshr %x, width(%x) - 1; %r = sub 0, %a; =>; %r = ashr %x, width(%x) - 1",
    "Pre: isPowerOf2(C); %r = urem %x, C; =>; %r = and %x, C - 1",
    "Pre: isSignBit(C); %r = add %x, C; =>; %r = xor %x, C",
    "Pre: MaskedValueIsZero(%x, C); %r = add %x, C; =>; %r = or disjoint %x, C",
    "%a = mul %x, %z; %b = mul %y, %z; %r = add %a, %b; =>; %s = add %x, %y; %r = mul %s, %z",
    "%a = shl %x, C; %r = lshr %a, C; =>; %r = and %x, -1 u>> C",
    "%a = shl %x, %y; %r = select %c, %a, %x; =>; %s = select %c, %y, 0; %r = shl %x, %s",
    "%r = icmp P %x, %y; =>; %a = xor %x, 0; %r = icmp P %a, %y",
    "%a = shl nuw %x, 24; %r = lshr %a, 16; =>; %r = shl nuw %x, 8",
    "%a = xor %x, %y; %r = ashr exact %a, 24; =>; %p = ashr %x, 24; %q = ashr %y, 24; %r = xor %p, %q",
    "%a = or %x, %y; %r = mul %a, 65536; =>; %p = shl %x, 16; %q = shl %y, 16; %r = or %p, %q",
    "%r = udiv %x, 4096; =>; %r = lshr %x, 12",
    "%a = shl %x, 1; %b = lshr %y, width(%y) - 1; %r = or %a, %b; =>; %r = fshl %x, %y, 1",
    "%a = zext %x; %b = zext %a; %c = zext %b; %d = zext %c; %r = zext %d; =>; %r = zext %x",
    "Pre: isPowerOf2(C); %r = mul %x, C; =>; %r = shl %x, log2(C)",
    "Pre: isPowerOf2(C); %a = and %x, C; %r = lshr %a, log2(C); =>; %c = icmp ne %a, 0; %r = select %c, 1, 0",
    "%a = scmp %x, %y; %r = icmp eq %a, 1; =>; %r = icmp sgt %x, %y",
    "%r = xor %x, undef; =>; %r = 1",
    "%f = freeze %x; %r = add %f, %f; =>; %g = freeze %x; %r = mul %g, 2",
    "Pre: width(%x) > 70; %r = add %x, 0; =>; %r = %x",
  ])("%s", async (text) => {
    expect(await check(text)).toMatchObject({ verdict: "proved", widths: "all", scope: "every width", notes: [] });
  });
});

test("a type that may be a float is proved at each format too", async () => {
  const { scope } = await check("%r = select %c, %x, %x; =>; %r = %x");
  expect(scope).toBe("every width, half, float, double, bfloat, fp128");
  const onlyFloats = "Pre: width(%x) == 16; %r = select %c, %x, %y; =>; %r = %x";
  expect((await check(onlyFloats)).verdict).toBe("refuted");
});

test("a range is stated where the proof covers only a range", async () => {
  const reversal = "%a = bitreverse %x; %r = bitreverse %a; =>; %r = %x";
  expect(await check(reversal)).toMatchObject({ verdict: "proved", scope: "i1 to i64" });
  expect(await check("%r = add %x, 0; =>; %r = %x", { widths: [3, 4] })).toMatchObject({ widths: [3, 4] });
});

test("an operation that computes with sizes or lane numbers is checked typing by typing", async () => {
  const lanes = "%r = extractelement <4 x i8> %v, %i; =>; %j = or %i, 0; %r = extractelement <4 x i8> %v, %j";
  expect((await check(lanes)).scope).toBe("i1 to i64");
  const stored = "store %x, %p; %r = load %p; %s = add %r, %x; =>; store %x, %p; %s = add %x, %x";
  expect((await check(stored, { undef: "none" })).widths).not.toBe("all");
});

test("poison, flags and undef count", async () => {
  const doubling = "%r = mul %x, 2; =>; %r = add %x, %x";
  expect((await check(doubling, { undef: "none" })).widths).toBe("all");
  expect((await check(doubling)).verdict).toBe("refuted");
  const partial = "%r = add %x, 0; =>; %a = add %x, %x; %r = sub %a, %x";
  expect((await check(partial)).verdict).toBe("refuted");
  expect((await check(partial, { undef: "whole" })).verdict).toBe("proved");
  expect((await check("%r = and %x, 0; %s = or %r, %y; =>; %s = add nsw %y, 1")).verdict).toBe("refuted");
  expect((await check("%r = freeze undef; =>; %r = add undef, 0")).verdict).toBe("refuted");
});

test("a proof that says nothing is reported as with any other", async () => {
  expect((await check("Pre: C u< 0; %r = add %x, C; =>; %r = %x")).message).toMatch(/holds at no typing/);
  expect((await check("Pre: C * C == 2; %r = add %x, C; =>; %r = add C, %x")).verdict).toBe("error");
  const beyond = await check("Pre: width(%x) * width(%x) == 100 * 100; %r = add %x, 1; =>; %r = %x");
  expect(beyond.message).toMatch(/no typing within i1 to i64/);
  expect((await check("%r = udiv %x, 0; =>; %r = %x")).notes.join()).toMatch(/undefined behaviour/);
  expect((await check("%r = shl %x, width(%x); =>; %r = %x")).notes.join()).toMatch(/poison/);
});

describe("says where a rule fails, and refutes it at the smallest such width", () => {
  test.each([
    ["%r = add %x, %x; =>; %r = shl %x, 1", "i1", "fails only at i1", true],
    ["Pre: width(%x) > 8; %r = add %x, 1; =>; %r = %x", "i9", "fails from i9 up", true],
    ["%r = shl %x, 70; =>; %r = 0", "i71", "fails from i71 up", true],
    ["Pre: width(%x) == 300; %r = add %x, 1; =>; %r = %x", "i300", "fails only at i300", true],
    ["%r = urem -1, 3; =>; %r = 0", "i3", "fails wherever the width is odd", true],
    ["%r = add %x, 1; =>; %r = %x", "i4", "fails at every width", true],
    ["%a = zext %x; %r = and %a, 1023; =>; %r = zext %x", "i11", "fails from i12 up, counting the widest type", true],
    ["%a = zext %x to i12; %r = and %a, 255; =>; %r = zext %x", "i9", "fails only at i9 to i11", true],
    ["%r = lshr %x, %y; =>; %r = xor %x, -1", "i4", "fails at every width, up to 64", false],
    [
      "%r = urem %x, width(%x); =>; %r = and %x, width(%x) - 1",
      "i3",
      "fails wherever the width is not a power of two, up to 64",
      false,
    ],
  ])("%s", async (text, first, summary, proved) => {
    const { verdict, counterexample, widthProfile } = await check(text);
    expect([verdict, typeName(counterexample!.typing[0])]).toEqual(["refuted", first]);
    expect(widthProfile).toMatchObject({ summary, proved });
  });
});

test("a rule with too many typings to list is still refuted", async () => {
  const chain = "%a = zext %x; %b = zext %a; %c = zext %b; %d = zext %c; %r = zext %d; =>; %r = sext %x";
  expect((await check(chain)).verdict).toBe("refuted");
});

test("masks cover many typings by one query, and hide no failure", async () => {
  const rule = (test: string) =>
    `%a = zext %x; %b = bitreverse %a; %c = icmp ${test}; %r = zext %c; =>; %d = icmp eq %x, 0; %r = zext %d`;
  const { scope, engines } = await check(rule("eq %b, 0"));
  expect(scope).toBe("i1 to i64");
  expect(Object.values(engines).reduce((a, b) => a + b)).toBeLessThan(100);
  const late = `Pre: width(%x) > 20 || width(%x) < 0; ${rule("ule %b, 0")}`;
  expect((await check(late, { widths: [1, 2, 21, 22] })).verdict).toBe("proved");
  const lossy = "%a = zext %x; %b = bitreverse %a; %c = bitreverse %b; %r = and %c, 1023; =>; %r = zext %x";
  expect((await check(lossy)).counterexample!.typing.map(typeName)).toEqual(["i11", "i12"]);
});

test("both directions count towards the scope", async () => {
  const oneWay = "%r = add nsw %x, 0; =>; %r = %x";
  expect((await check(oneWay, { bidirectional: true })).widths).toBe("all");
  const late = "%r = shl nuw %x, 70; =>; %r = shl %x, 70";
  expect((await check(late, { bidirectional: true })).verdict).toBe("refuted");
});

describe("nothing is proved for every width that fails", () => {
  test.each([
    ["for one predicate", "Pre: C u> 0 && C > 0; %r = icmp P C, 0; =>; %r = icmp P -C, 0"],
    ["at the least width of a literal", "%s = and %x, 200; %r = icmp slt %s, 0; =>; %r = false"],
    [
      "at the least width that holds a width",
      "Pre: C == width(%y); %s = add i100 %y, 0; %r = icmp slt C, 0; =>; %r = false",
    ],
    [
      "at the greatest width below a named one",
      "%a = zext %x to i100; %b = add %a, %a; %r = icmp slt %b, 0; =>; %r = false",
    ],
    ["at one pair of widths", "Pre: width(%x) == 37 && width(%r) == 38; %r = zext %x; =>; %r = sext %x"],
  ])("%s", async (_, text) => {
    expect(await check(text, { undef: "none" })).toMatchObject({ verdict: "refuted" });
  });
});

test.each([9, 16, 17])("masks do not pass over a failure at just i%i", async (width) => {
  const reversed = "%a = zext %x; %b = bitreverse %a; %c = bitreverse %b";
  const rule = `${reversed}; %e = icmp eq %c, %a; %w = icmp ne i8 width(%a), ${width}; %r = and %e, %w; =>; %r = true`;
  const widths = Array.from({ length: 20 }, (_, i) => i + 1);
  expect((await check(rule, { widths, skipProfile: true })).verdict).toBe("refuted");
});

describe("enumerates past each width that a rule singles out", () => {
  test.each([
    ["a named type", "%z = zext %x to i100; %r = lshr %z, 98; =>; %r = 0", "i99"],
    ["a shift amount", "%b = bswap %x; %r = lshr %b, 100; =>; %r = 0", "i112"],
    ["the last shift that fits i64", "%b = bswap %x; %s = lshr %b, 63; %r = lshr %s, 1; =>; %r = 0", "i80"],
    ["a literal of 64 bits", "%b = bswap %x; %r = and %b, 18446744073709551615; =>; %r = bswap %x", "i80"],
    ["a bound on width()", "Pre: width(%x) < 70; %r = bswap %x; =>; %r = bswap %x", undefined],
    ["a comparison with width()", "%b = bswap %x; %r = icmp ult i32 width(%x), 100; =>; %r = true", "i112"],
  ])("%s", async (_, text, failing) => {
    const { verdict, counterexample, widths } = await check(text);
    expect(verdict).toBe(failing ? "refuted" : "proved");
    if (failing) expect(counterexample.typing.map(typeName)).toContain(failing);
    else expect(widths).toContain(80);
  });

  test("and no further than 64 otherwise", async () => {
    expect((await check("%b = bswap %x; %r = and %b, 255; =>; %r = lshr %x, width(%x) - 8")).widths.at(-1)).toBe(64);
  });
});
