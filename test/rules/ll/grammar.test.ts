import { expect, test } from "vitest";
import { limits } from "../../../src/ir/limits";
import { buildParser } from "../../../src/rules/ll/parse";
import { printModule } from "../../../src/rules/ll/print-module";
import { beyondLlvm22, illFormed, moduleOf, notModelled, valid } from "./cases";
import { mutants } from "./mutate";
import { linesOf, outline, read, ruleOf } from "./support";

test("Chevrotain finds no fault in the grammar", () => {
  expect(() => buildParser(true)).not.toThrow();
});

test.each([...valid, ...beyondLlvm22])("reads %s", (body, printed, top?) => {
  expect(linesOf(ruleOf(moduleOf(body, top)).source)[0]).toBe(printed);
});

test.each(illFormed)("refuses %s: %s", (body, message, top?, header?) => {
  const problem = read(moduleOf(body, top, header)).find((entry) => entry.kind === "problem");
  expect(problem).toMatchObject({ verdict: "error", message: expect.stringContaining(message) });
});

test.each(notModelled)("does not model %s: %s", (body, message, top?, header?) => {
  expect(read(moduleOf(body, top, header))).toMatchObject([
    { name: "src", verdict: "unsupported", message: expect.stringContaining(message) },
  ]);
});

test("a problem points at its token", () => {
  expect(read(moduleOf("  %r = add i8 %x, 1.5"))[0].at).toEqual({ file: "test.ll", line: 3, column: 19 });
  expect(read(moduleOf("store volatile i8 0, ptr %p"))[0].at).toMatchObject({ line: 3, column: 7 });
});

test("a lifetime marker in the older form finds its alloca through a cast", () => {
  const body = "%a = alloca i32 // %b = bitcast i32* %a to i8* // call void @llvm.lifetime.start.p0i8(i64 4, i8* %b)";
  expect(linesOf(ruleOf(moduleOf(body)).source)[2]).toBe("call void @llvm.lifetime.start.p0(ptr %a)");
});

test("a string's escapes and accents become bytes", () => {
  const [{ initializer }] = ruleOf(moduleOf("freeze ptr @s", '@s = constant [7 x i8] c"\\\\41\\41é\\"')).source.globals;
  expect(initializer.elements.map(({ value }) => Number(value))).toEqual([0x5c, 0x34, 0x31, 0x41, 0xc3, 0xa9, 0x5c]);
});

test("an initializer is kept only where it is sure to hold", () => {
  const top = `@sure = constant ptr @inner // @inner = linkonce_odr constant i8 1 // @weak = weak constant i8 1
    @mutable = global i8 1 // @outside = externally_initialized constant i8 1 // @unused = constant i8 1`;
  const body = ["sure", "weak", "mutable", "outside"].map((name) => `load i8, ptr @${name}`).join(" // ");
  const { globals } = ruleOf(moduleOf(body, top)).source;
  expect(Object.fromEntries(globals.map(({ name, initializer }) => [name, initializer?.kind]))).toStrictEqual({
    sure: "global",
    inner: "integer",
    weak: undefined,
    mutable: undefined,
    outside: undefined,
  });
});

const chain = (count, line) => Array.from({ length: count }, (_, i) => line(i)).join("\n");
const deep = 50 * limits.nesting;

test.each([
  ["brackets", `freeze ${"[1 x ".repeat(deep)}i8${"]".repeat(deep)} undef`, ""],
  ["expressions", `freeze i8 ${"xor (i8 1, i8 ".repeat(deep)}1${")".repeat(deep)}`, ""],
  ["pointers", `freeze i8${"()*".repeat(deep)} undef`, ""],
  ["named types", "freeze %t0 undef", `${chain(deep, (i) => `%t${i} = type { %t${i + 1} }`)}\n%t${deep} = type {}`],
  ["aliases", "freeze ptr @a0", `${chain(deep, (i) => `@a${i} = alias i8, ptr @a${i + 1}`)}\n@a${deep} = global i8 0`],
])("%s nested past the limit are an error", (_, body, top) => {
  expect(outline(read(moduleOf(body, top)))[0]).toBe(`src: error: nesting is past the limit of ${limits.nesting}`);
});

test("nesting just below the limit is read", () => {
  const depth = limits.nesting - 2;
  const { source } = ruleOf(moduleOf(`freeze i8 ${"xor (i8 1, i8 ".repeat(depth)}1${")".repeat(depth)}`));
  expect(linesOf(source)[0].match(/xor/g)).toHaveLength(depth);
});

test.each([
  ["type", "alloca %t0", `${chain(60, (i) => `%t${i} = type { %t${i + 1}, %t${i + 1} }`)}\n%t60 = type {}`],
  [
    "alias",
    "freeze ptr @a0",
    `${chain(60, (i) => `@a${i} = alias i8, getelementptr (i8, ptr @a${i + 1}, i8 ptrtoint (ptr @a${i + 1} to i8))`)}\n@a60 = global i8 0`,
  ],
])("a %s that doubles with each line is refused", (_, body, top) => {
  expect(read(moduleOf(body, top))[0].verdict).toBe("unsupported");
});

test("a long chain of blocks needs no deep stack", () => {
  const body = `br label %b0\n${chain(20_000, (i) => `b${i}: br i1 %c, label %b${i + 1}, label %end`)}\nb20000: br label %end\nend:`;
  expect(ruleOf(moduleOf(body)).source.blocks).toHaveLength(20_003);
});

const refersToItself = ({ source, target }) =>
  [...source.globals, ...target.globals].some(({ name }) => name === "src" || name === "tgt");

test("a mutated module gives placed problems, or rules that print and read back alike", () => {
  const seen = { rule: 0, problem: 0 };
  for (const text of mutants(1, 2500)) {
    for (const entry of read(text)) {
      seen[entry.kind]++;
      if (entry.kind === "problem") expect(entry.at.line).toBeLessThanOrEqual(text.split("\n").length);
      else if (seen.rule % 4 === 0 && !refersToItself(entry.rule))
        expect(printModule(ruleOf(printModule(entry.rule)))).toBe(printModule(entry.rule));
    }
  }
  expect(Math.min(seen.rule, seen.problem)).toBeGreaterThan(500);
});
