import { describe, expect, test } from "vitest";
import { parse } from "../../src/index";
import { Machine } from "../../src/semantics/machine";
import { World } from "../../src/semantics/world";
import { Terms } from "../../src/smt/terms";
import { check, pair, rule, verdicts } from "../support/pairs";

const times = (count, line) => Array.from({ length: count }, (_, i) => line(i)).join(" | ");

test("a rule with too many open predicates is refused", async () => {
  const chain = times(5, (i) => `%c${i + 1} = icmp P${i} i1 %c${i}, %y`);
  expect(await check(rule(`${chain} | => | %c5 = icmp P4 %c4, %y`))).toMatchObject({
    verdict: "unsupported",
    message: expect.stringContaining("65536 ways"),
  });
});

test.each([
  ["open types", rule(`${times(201, (i) => `%a${i} = add %x${i}, 1`)} | => | %a200 = %x200`)],
  ["typings", rule(`${times(30, (i) => `%a${i} = udiv %x${i}, %y${i}`)} | => | %a29 = %x29`)],
  [
    "parts",
    pair(
      "i8 ()",
      "alloca %t0 | ret i8 0",
      "ret i8 0",
      `${times(40, (i) => `%t${i} = type {%t${i + 1}, %t${i + 1}}`)} | %t40 = type {i8}`,
    ),
  ],
  ["bytes", pair("i8 (ptr %p)", "load [4096 x i64], ptr %p | ret i8 0", "ret i8 0")],
  [
    "globals",
    pair(
      "i8 ()",
      `${times(2 ** 14, (i) => `load i8, ptr @g${i}`)} | ret i8 0`,
      "ret i8 0",
      times(2 ** 14, (i) => `@g${i} = global i8 0`),
    ),
  ],
  [
    "calls",
    pair(
      "i8 ()",
      `${times(2 ** 15 + 1, () => "call void @f()")} | ret i8 0`,
      "ret i8 0",
      "declare void @f() nounwind willreturn",
    ),
  ],
])("a rule with too many %s is refused", async (what, text) => {
  expect(await check(text)).toMatchObject({
    verdict: "unsupported",
    message: expect.stringMatching(`more than \\d+ ${what}`),
  });
});

const worldOf = (type, settings) =>
  new World(new Terms(), parse(pair(`i8 (${type} %x)`, "ret i8 0", "ret i8 0"))[0].rule, settings);

test("a vector that vscale makes too long is refused", () => {
  const scalars = (vscale) => {
    const world = worldOf("<vscale x 8192 x i1>", { vscale });
    return world.scalars(world.rule.source.parameters[0].type);
  };
  expect(scalars(2)).toHaveLength(2 ** 14);
  expect(() => scalars(4)).toThrow(/more than 16384 scalars/);
});

test("an object whose number would wrap is refused", () => {
  const world = worldOf("i8", {});
  const { objects } = new Machine(world, "source", world.rule.source).memory;
  const add = (number) => objects.addOwn(number, { kind: "noalias" });
  expect(add(2 ** 15 - 1).id.value).toBe(0xffffn);
  expect(() => add(2 ** 15)).toThrow(/more than 32768 allocations/);
});

describe("a long function", () => {
  const sums = (last) =>
    `${times(200, (i) => `%v${i + 1} = fadd half %v${i}, %y`)} | %r = ${last} half %v200 | ret half %r`;
  const header = "half (half noundef %v0, half noundef %y)";
  const spread = (each) => pair("<200 x i8> (<200 x i8> %x)", each("%f"), each("%x"));
  const stores = (offset) =>
    `${times(3, (i) => `%p${i} = getelementptr i8, ptr %p, i8 ${126 + i} | store i16 0, ptr %p${i}, align 1`)}
    %q = getelementptr i8, ptr %p, i8 ${offset} | store i16 257, ptr %q, align 1 | %r = load i8, ptr %p2 | ret i8 `;
  const narrow = (offset) =>
    pair("i8 (ptr %p)", `${stores(offset)}%r`, `${stores(offset)}0`, 'target datalayout = "p:8:8"');
  verdicts([
    ["copies the target's NaNs", "proved", pair(header, sums("fneg"), sums("fneg"))],
    [
      "cannot copy an open read into a freeze",
      "refuted",
      spread((value) => `%f = freeze <200 x i8> %x | ret <200 x i8> ${value}`),
      { poisonInputs: false },
    ],
    ["skips a store beside the load", "proved", narrow(126)],
    ["sees a store whose offset wraps", "refuted", narrow(127)],
  ]);
});
