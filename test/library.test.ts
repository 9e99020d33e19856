import { expect, it } from "vitest";
import { exitStatus, format, parse, suggest, verify } from "../src/index";
import { badRule, func, goodRule } from "./support/samples";

it("proves and refutes rules, and reports progress", async () => {
  const progress = [];
  const results = await verify(goodRule() + badRule(), {
    onProgress: ({ finished, total }) => progress.push(`${finished}/${total}`),
  });
  expect(results.map(({ verdict }) => verdict)).toEqual(["proved", "refuted"]);
  expect(progress).toEqual(["1/2", "2/2"]);
  expect(format(results)).toMatch(/i8 %x +; 127/);
  expect(exitStatus(results)).toBe(1);
});

it("checks what was parsed, and two modules", async () => {
  const entries = parse({ before: func("f", "mul i8 %x, 2"), after: func("f", "add i8 %x, %x") });
  expect(await verify(entries)).toMatchObject([{ name: "f", verdict: "refuted" }]);
  expect(await verify(entries, { undef: "none", timeout: undefined })).toMatchObject([{ verdict: "proved" }]);
});

it("suggests a repair that can be checked as it stands", async () => {
  const [{ suggestions }] = await suggest(badRule());
  expect(await verify(suggestions[0].rule)).toMatchObject([{ verdict: "proved" }]);
});

it("answers bad text with a result", async () => {
  expect(await verify({ path: "a.opt", text: "%r = add %x,\n=>\n%r = %x" })).toMatchObject([
    { file: "a.opt", verdict: "error", excerpt: expect.any(String) },
  ]);
});

it.each([{ undef: "Any" }, { timeout: NaN }, { widths: [] }, { widths: [0] }, { rootOnly: "false" }])(
  "rejects the options %j",
  (options) => expect(verify(goodRule(), options)).rejects.toThrow(TypeError),
);

it("stops when aborted", async () => {
  const controller = new AbortController();
  const options = { signal: controller.signal, onProgress: () => controller.abort(new Error("enough")) };
  await expect(verify(goodRule() + badRule(), options)).rejects.toThrow("enough");
});

it("trusts a counterexample to CHECK lines only as far as the names of their captures", async () => {
  const test = (first) => `define i8 @f(i8 %x, i8 %y) {
    ; CHECK-LABEL: @f(
    ; CHECK-NEXT: [[R:%.*]] = sub i8 [[${first}:%.*]], [[X:%.*]]
    ; CHECK-NEXT: ret i8 [[R]]
    %r = sub i8 %x, %y
    ret i8 %r
  }`;
  expect(await verify(test("Y"))).toMatchObject([{ verdict: "refuted", notes: [expect.stringContaining("by name")] }]);
  expect(await verify(test("OLD"))).toMatchObject([{ verdict: "unknown", counterexample: undefined }]);
});
