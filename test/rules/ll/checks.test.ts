import { expect, test } from "vitest";
import { modules } from "./mutate";
import { linesOf, outline, read, ruleOf } from "./support";

const generated = read(modules["checks.ll"]);

test("each function gets a rule for each different set of lines", () => {
  expect(outline(generated)).toEqual(["short_label", "signature [FIRST]", "signature [SECOND]"]);
  expect(outline(read(modules["checks.ll"], { func: ["signature"] }))).toHaveLength(2);
});

test("with a short label, captures find parameters and blocks by name, and the header is the source's", () => {
  const { target } = generated[0].rule;
  expect(linesOf(target)).toEqual([
    "%TMP2 = sub i8 %.z, %x.y",
    "br i1 %0, label %if.then, label %3",
    "call void @use(i8 %TMP2) willreturn",
    "br label %3",
    "%R = phi i8 [ %TMP2, %if.then ], [ 0, %TMP1 ]",
    "ret i8 %R",
  ]);
  expect(target).toMatchObject({ returnAttributes: { noundef: true }, attributes: { nounwind: true } });
  expect(target.blocks[1].instructions[0].at).toEqual({ file: "test.ll", line: 15, column: 18 });
});

test("a signature, attribute groups and metadata come from the lines", () => {
  const { target } = generated[1].rule;
  expect(target.parameters[0]).toMatchObject({ name: "P", attributes: { nonnull: true } });
  expect(target.returnAttributes.ranges).toEqual([[{ low: 0n, high: 4n }]]);
  expect(target.attributes).toEqual({ memory: { argument: "read", inaccessible: "none", other: "none" } });
  expect(linesOf(target)).toContain("%L = load i8, ptr %G, align 1, !range !{i8 0, i8 4}, !noundef !{}");
});

const withLines = (lines, parameters = "i8 %x, ptr %p") =>
  `define i8 @f(${parameters}) { // ; CHECK-LABEL: @f( // ${lines.map((line) => `; CHECK${line}`).join(" // ")} // ret i8 0 // }`;

test("a signature names parameters by position", () => {
  const text = withLines(["-SAME: i8 [[B:%.*]], i8 [[A:%.*]]) {", "-NEXT: ret i8 [[A]]"], "i8 %a, i8 %b");
  for (const label of ["define i8 @f(", "@f("]) {
    const { target } = ruleOf(text.replace("LABEL: @f(", `LABEL: ${label}`));
    expect(linesOf(target)).toEqual([`ret i8 %${target.parameters[1].name}`]);
  }
});

test("a capture that is defined again stands for the later value", () => {
  const lines = ["-NEXT: [[A:%.*]] = add i8 %x, 1", "-NEXT: [[A:%.*]] = add i8 %x, 2", "-NEXT: ret i8 [[A]]"];
  const [, second, ret] = ruleOf(withLines(lines)).target.blocks[0].instructions;
  expect(ret.operands[0].name).toBe(second.result);
});

test.each([
  [[": ret i8 0"], "any instruction may come before"],
  [["-NEXT: [[A:%.*]] = add i8 %x, 1", ": ret i8 [[A]]"], "any instruction may come before"],
  [["-DAG: ret i8 0"], "any instruction may come before"],
  [["-NOT: add"], "only a label"],
  [["-NEXT: [[A:%.*]] = add i8 %x, 1"], "does not end"],
  [["-NEXT: ret i8 {{.*}}"], "regular expression"],
  [["-NEXT: ret i8 [[OTHER:%.*]]"], "[[OTHER]]", "i8 %x, i8 %y"],
  [["-NEXT: ret i8 [[OTHER:%.*]]"], "[[OTHER]]", "ptr %p"],
  [["-NEXT: ret i8 [[X:[0-9]+]]"], "[[X]]"],
  [["-NEXT: ret i8 [[X:%.*]]"], "[[X]]", "i8 %x, i8 %X"],
  [["-NEXT: [[L:%.*]] = load i8, ptr %p, !range !0", "-NEXT: ret i8 [[L]]"], "--check-globals"],
  [["-NEXT: [[L:%.*]] = load i8, ptr %p, !tbaa [[T:![0-9]+]]", "-NEXT: ret i8 [[L]]"], "!tbaa"],
])("%j is unsupported", (lines, message, parameters?) => {
  expect(read(`${withLines(lines, parameters)} // !0 = !{i8 0, i8 1}`)).toMatchObject([
    { name: "f", verdict: "unsupported", message: expect.stringContaining(message) },
  ]);
});

test("a function with no lines, and lines with no function, are reported", () => {
  const text = `${withLines(["-NEXT: ret i8 0"])} // define void @g() { ret void } // ; CHECK-LABEL: @h(`;
  expect(outline(read(text))).toEqual([
    "f",
    expect.stringMatching(/^g: unsupported/),
    expect.stringMatching(/^h: unsupported/),
  ]);
});

test.each([
  ["[[OLD:%.*]], 1", "i8 %x, ptr %p", "%x, 1"],
  ["[[OLD:%.*]], [[X:%.*]]", "i8 %x, i8 %y", "%y, %x"],
  ["[[Y1:%.*]], [[X1:%.*]]", "i8 %x, i8 %y", "%y, %x"],
])("names from an earlier run, as in %s, stand for the parameters that are left", (operands, parameters, expected) => {
  const { target } = ruleOf(withLines([`-NEXT: [[R:%.*]] = sub i8 ${operands}`, "-NEXT: ret i8 [[R]]"], parameters));
  expect(linesOf(target)[0]).toBe(`%R = sub i8 ${expected}`);
});

const plain = withLines(["-NEXT: ret i8 0"]);

test("lines that runs share are checked under the data layout of each", () => {
  const runs = `; RUN: opt -data-layout="e" | FileCheck %s // ; RUN: opt -data-layout=E-n64 | FileCheck %s`;
  const rules = read(`${runs} // target datalayout = "p:32:32" // ${plain}`, { func: ["f"] }).map(({ rule }) => rule);
  expect(rules).toMatchObject([
    { name: "f [CHECK e]", dataLayout: "e" },
    { name: "f [CHECK E-n64]", dataLayout: "E-n64" },
  ]);
});

test.each(["sed s/a/b/ %s | opt", "opt -denormal-fp-math=preserve-sign"])("%s changes what is checked", (command) => {
  expect(outline(read(`; RUN: ${command} | FileCheck %s // ${plain}`))[0]).toMatch(/unsupported: the RUN line/);
});

test("the lines for unused prefixes belong to no function", () => {
  const run = "; RUN: opt | FileCheck %s --check-prefixes=CHECK,SPARE";
  const note = ";; NOTE: These prefixes are unused and the list is autogenerated. // ; SPARE: {{.*}}";
  expect(outline(read(`${run} // ${plain} // ${note}`))).toEqual(["f"]);
});

test("an intrinsic may have a newer signature in the lines than in its declaration", () => {
  const lines = ["-NEXT: [[R:%.*]] = call i8 @llvm.cttz.i8(i8 %x, i1 false)", "-NEXT: ret i8 [[R]]"];
  expect(outline(read(`declare i8 @llvm.cttz.i8(i8) // ${withLines(lines)}`))).toEqual(["f"]);
});

test("what the pass may have done outside the function keeps a counterexample from counting", () => {
  const loads = withLines(["-NEXT: [[L:%.*]] = load i8, ptr @g, align 16", "-NEXT: ret i8 [[L]]"]);
  expect(ruleOf(`@g = global i8 0 // ${loads}`).ignored).toEqual(["a raised alignment of @g"]);
  expect(ruleOf(`@g = external global i8 // ${loads}`).ignored).toEqual([]);
  const calls = plain.replace("// ret i8 0", "// call void @h() // ret i8 0");
  expect(read(`${calls} // define void @h() { ret void }`)[0].rule.ignored).toEqual(["the body of @h"]);
  expect(ruleOf(`${calls} // declare void @h()`).ignored).toEqual([]);
});
