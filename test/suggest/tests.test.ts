import { expect, it } from "vitest";
import { parse } from "../../src/index";
import { pair, resultOf } from "./support";

/** The body of each function, once the file is seen to be well-formed. */
async function testsFor(text) {
  const { tests } = await resultOf(text, { emitTests: true, widths: [8, 16] });
  expect(parse({ before: tests, after: tests }).filter(({ kind }) => kind !== "rule")).toEqual([]);
  return Object.fromEntries(
    [...tests.matchAll(/^define .*@(\w+)\(.*\n([^]*?)^}/gm)].map(([, name, body]) => [name, body]),
  );
}

const factorIn = (body) => Number(/mul nuw i8 %a, (-?\d+)/.exec(body)[1]) & 255;
const isPowerOfTwo = (number) => number > 0 && (number & (number - 1)) === 0;

it("writes each form, and breaks one demand in each negative test", async () => {
  const tests = await testsFor(`Name: mul to shl
    Pre: isPowerOf2(C) && isKnownNonZero(%y) && hasOneUse(%a)
    %a = add %x, %y
    %r = mul nuw %a, C
    =>
    %r = shl nuw %a, log2(C)`);
  const forms = ["commuted1", "vec_splat", "vec_splat_poison", "vec_non_splat", "multi_use"];
  const negatives = [1, 2, 3, 4].map((number) => `negative${number}`);
  expect(Object.keys(tests)).toEqual(["mul_to_shl", ...[...forms, ...negatives].map((form) => `mul_to_shl_${form}`)]);
  expect(tests.mul_to_shl_commuted1).toContain("add i8 %y, %x");
  const demands = (body) => [
    !body.includes("nuw") || isPowerOfTwo(factorIn(body)),
    body.includes("@llvm.assume"),
    !body.includes("@use"),
    body.includes("nuw"),
  ];
  expect(demands(tests.mul_to_shl)).toEqual([true, true, true, true]);
  negatives.forEach((name, broken) =>
    expect(demands(tests[`mul_to_shl_${name}`])).toEqual(negatives.map((_, i) => i !== broken)),
  );
});

it("takes a module's assumptions as its precondition, and exchanges a comparison's sides with its predicate", async () => {
  const source = "%c = icmp sge i8 %x, 0\ncall void @llvm.assume(i1 %c)\n%r = icmp ugt i8 %y, %x\nret i1 %r";
  const tests = await testsFor(pair("i1(i8 %x, i8 %y)", source, "%r = icmp ult i8 %x, %y\nret i1 %r"));
  expect(tests.icmp_commuted1).toContain("icmp ult i8 %x, %y");
  expect(tests.icmp_negative1).toBe(
    "entry:\n  %r = icmp ugt i8 %y, %x\n  ret i1 %r\n".replace("entry", /^\w+/.exec(tests.icmp)[0]),
  );
});

it("writes none for a refuted rule", async () => {
  expect((await resultOf("%r = add %x, 1\n=>\n%r = %x", { emitTests: true })).tests).toBeUndefined();
});
