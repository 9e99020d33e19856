import { expect, test } from "vitest";
import { check } from "./support";

const lifted = (text: string, path?: string) => check(text, { allWidths: true }, path);

const pair = (parameters: string, source: string, target: string, type = "i8") =>
  lifted(
    `define ${type} @src(${parameters}) {; ${source}; }; define ${type} @tgt(${parameters}) {; ${target}; }`,
    "a.ll",
  );

test.each([
  ["255", "-1"],
  ["-128", "1 << (width(%x) - 1)"],
  ["127", "~(1 << (width(%x) - 1))"],
  ["8", "width(%x)"],
  ["7", "width(%x) - 1"],
  ["5", "5"],
  ["-3", "-3"],
])("reads %s at i8 as %s", async (literal, reading) => {
  const result = await lifted(`%r = xor i8 %x, ${literal}; =>; %r = xor ${literal}, %x`);
  expect(result.lifted!.split("\n")[1].replace(/, \((.*)\)$/, ", $1")).toBe(`  %r = xor %x, ${reading}`);
  expect(result.widths).toBe("all");
});

test("the verdict is that of the lifted rule, whose text gives the same", async () => {
  const result = await pair("i8 %x", "%a = lshr i8 %x, 4; %r = lshr i8 %a, 4; ret i8 %r", "ret i8 0");
  expect(result).toMatchObject({ verdict: "refuted", name: "src", widthProfile: { summary: "fails from i9 up" } });
  expect(result.counterexample!.source[0].at).toEqual(result.at);
  expect((await check(result.lifted!)).widthProfile).toEqual(result.widthProfile);
});

test("a returned literal follows the type of the result", async () => {
  const source = "%a = zext i1 true to i8; %b = sub i8 %a, 1; %r = call i8 @llvm.ctlz.i8(i8 %b, i1 false); ret i8 %r";
  expect(await pair("i8 %x", source, "ret i8 8")).toMatchObject({
    widths: "all",
    lifted: expect.stringContaining("width(%r)"),
  });
});

test("casts keep the order of their types", async () => {
  const result = await pair(
    "i8 %x",
    "%r = zext nneg i8 %x to i32; ret i32 %r",
    "%r = sext i8 %x to i32; ret i32 %r",
    "i32",
  );
  expect(result).toMatchObject({ widths: "all", lifted: "Name: src\n  %r = zext nneg %x\n=>\n  %r = sext %x\n" });
});

test("noundef on an input stays, and is shown", async () => {
  const [source, target] = ["%r = mul i8 %x, 2; ret i8 %r", "%r = add i8 %x, %x; ret i8 %r"];
  expect(await pair("i8 noundef %x", source, target)).toMatchObject({
    widths: "all",
    lifted: expect.stringMatching(/^; noundef: %x\n/),
  });
  expect((await pair("i8 %x", source, target)).verdict).toBe("refuted");
});

test.each([
  ["i8 range(i8 0, 4) %x", "ret i8 %x"],
  ["ptr %p", "%r = load i8, ptr %p; ret i8 %r"],
  ["<2 x i4> %x", "%r = bitcast <2 x i4> %x to i8; ret i8 %r"],
  ["i8 %x", "br label %b; b:; ret i8 %x"],
])("refuses what cannot be lifted: %s, %s", async (parameters, body) => {
  expect((await pair(parameters, body, body)).verdict).toBe("unsupported");
});

test("a promise that the target never returns is not dropped", async () => {
  const text = "define i8 @src(i8 %x) {; ret i8 %x; }; define i8 @tgt(i8 %x) noreturn {; ret i8 %x; }";
  expect(await lifted(text, "a.ll")).toMatchObject({
    verdict: "unsupported",
    message: expect.stringMatching(/noreturn/),
  });
});

test("one lane does not stand for lanes that share an undef condition", async () => {
  const type = "<2 x i8>";
  const either = `%r = select i1 undef, ${type} %x, ${type} %y; ret ${type} %r`;
  const least = `%r = call ${type} @llvm.umin.v2i8(${type} %x, ${type} %y); ret ${type} %r`;
  const parameters = `${type} noundef %x, ${type} noundef %y`;
  expect((await pair(parameters, either, least, type)).verdict).toBe("refuted");
  expect((await pair(parameters, either, `ret ${type} %y`, type)).widths).toBe("all");
});

test("a concrete rule that fails only above i64 is refuted when lifted", async () => {
  expect((await pair("i128 %x", "%r = shl i128 %x, 100; ret i128 %r", "ret i128 0", "i128")).verdict).toBe("refuted");
});

test.each(["speculatable", "memory(none)"])("a target that gains %s is not proved by lifting", async (attribute) => {
  const body = "{; call void @use(i8 %x); ret i8 %x; }";
  const text = `declare void @use(i8); define i8 @src(i8 %x) ${body}; define i8 @tgt(i8 %x) ${attribute} ${body}`;
  expect((await lifted(text, "a.ll")).verdict).not.toBe("proved");
});

test("the lifted rule keeps the meaning of minnum that was asked for", async () => {
  const source = "define half @src(half %x) {; %r = call half @llvm.minnum.f16(half %x, half %x); ret half %r; }";
  const text = `${source}; define half @tgt(half %x) {; ret half %x; }`;
  const result = await check(text, { allWidths: true, minnum: "canonical" }, "a.ll");
  expect(result).toMatchObject({ verdict: "refuted", lifted: expect.stringContaining("Minnum: canonical") });
});
