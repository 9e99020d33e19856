import { expect, test } from "vitest";
import { check, pair, rule } from "../support/pairs";

const counterexample = async (text: string) => (await check(rule(text))).counterexample;
const inputBits = ({ inputs }) => inputs.map(({ value }) => value.scalars[0].bits);

test("it uses a readable width and the simplest values", async () => {
  const found = await counterexample("%r = or %x, %y | => | %r = xor %y, %x");
  expect(found.typing).toEqual([{ kind: "integer", width: 4 }]);
  expect(inputBits(found).flat().sort()).toEqual(["0x1", "0x1"]);
});

test("poison and undef appear only where they are needed", async () => {
  expect(
    inputBits(await counterexample("%r = select %c, i1 %x, false | => | %r = or %c, %x")).map((bits) => bits.length),
  ).toEqual([1, 1]);
  const needsPoison = await counterexample("%r = select %c, i1 %x, false | => | %r = and %c, %x");
  expect(needsPoison.inputs.map(({ value }) => value.scalars[0].poison)).toEqual([false, true]);
  expect(needsPoison.summary).toMatch(/poison input %x/);
});

test("it names the instruction and flag at which poison starts, and how it spreads", async () => {
  const { target, summary, failure } = await counterexample(
    "%r = add i8 %x, 2 | => | %a = add nsw %x, 1 | %r = add %a, 1",
  );
  expect(failure).toBe("poison");
  expect(target.map(({ cause, poisonFrom }) => [cause?.text, poisonFrom])).toEqual([
    ["nsw: the signed sum does not fit", []],
    [undefined, ["%a"]],
  ]);
  expect(summary).toMatch(/starting at %a \(nsw/);
});

test("the target stops at its UB", async () => {
  const { target, failure } = await counterexample("%r = and i8 %x, 0 | => | %d = udiv 0, %x | %r = add %d, 0");
  expect(failure).toBe("ub");
  expect(target.map(({ cause }) => cause.text)).toEqual(["the divisor is zero"]);
});

test("it shows what each read of undef gave", async () => {
  const { target } = await counterexample("%r = mul i8 %x, 2 | => | %r = add %x, %x");
  expect(target[0].reads.map(({ value }) => value.scalars[0].bits[0]).sort()).toEqual(["0x0", "0x1"]);
});

test("its module is refuted too", async () => {
  const { ll } = await counterexample("%r = add %x, C | => | %r = or %x, C");
  expect((await check(ll)).verdict).toBe("refuted");
});

test("it names a call that is left out", async () => {
  const { counterexample } = await check(
    pair("void ()", "call void @f() | call void @g() | ret void", "call void @f() | ret void"),
  );
  expect(counterexample.summary).toBe("The target leaves out the source's call of @g.");
});

test("a zero of the wrong sign is not blamed on a missing licence", async () => {
  expect((await check(rule("%r = fadd %x, 0.0 | => | %r = %x"))).notes).toEqual([]);
});
