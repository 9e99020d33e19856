import { expect, test } from "vitest";
import { InputProblem } from "../../../src/ir/position";
import { integer } from "../../../src/ir/types";
import { printModule } from "../../../src/rules/ll/print-module";
import { ruleOf as optRule } from "../opt/support";
import { modules } from "./mutate";
import { printedOptRules } from "./opt-samples";
import { linesOf, outline, read, ruleOf } from "./support";

const meaning = ({ source, target }) =>
  JSON.stringify([source, target], (key, value) =>
    key === "at" || key === "unmodelled" ? undefined : typeof value === "bigint" ? `${value}` : value,
  )
    .replace(/"name":"(?:src|tgt|short_label|signature)\w*"/g, "")
    .split(/[,{}]/)
    .sort();

test.each(Object.keys(modules))("the rules of %s read back the same", (name) => {
  for (const { rule } of read(modules[name])) expect(meaning(ruleOf(printModule(rule)))).toEqual(meaning(rule));
});

test("an .opt rule becomes a module, with its open constants as parameters", () => {
  const rule = optRule(
    "Pre: isPowerOf2(C1) // %1 = udiv %entry, C1 // %r = add %1, C2 // => // %r = lshr %entry, log2(C1) + width(%1)",
  );
  const i8 = integer(8);
  const constants = new Map([["C2", { kind: "integer", value: 255n, type: i8 }]]);
  const { source, target } = ruleOf(
    printModule(
      rule,
      rule.openTypes.map(() => i8),
      constants,
    ),
  );
  expect(source.parameters.map(({ name, attributes }) => [name, attributes])).toEqual([
    ["ventry", {}],
    ["C1", { noundef: true }],
  ]);
  expect(linesOf(source)).toEqual(["%v1 = udiv i8 %ventry, %C1", "%r = add i8 %v1, -1", "ret i8 %r"]);
  expect(linesOf(target).map((line) => line.replace(/%t[.\d]*/g, "%t"))).toEqual([
    "%t = call i8 @llvm.ctlz.i8(i8 %C1, i1 true)",
    "%t = sub i8 7, %t",
    "%t = bitcast i8 %t to i8",
    "%t = add i8 %t, 8",
    "%r = lshr i8 %ventry, %t",
    "ret i8 %r",
  ]);
});

test("the register to return can be chosen, and a predicate must be", () => {
  const rule = (predicate) =>
    optRule(`%a = icmp ${predicate} i8 %x, 0 // %r = zext %a to i8 // => // %a = true // %r = 1`);
  expect(() => printModule(rule("P"))).toThrow(InputProblem);
  const { source } = ruleOf(printModule(rule("ult"), [], new Map(), { observed: "a" }));
  expect(linesOf(source)).toEqual(["%a = icmp ult i8 %x, 0", "%r = zext i1 %a to i8", "ret i1 %a"]);
});

test("the rules of the library print as modules that can be read", () => {
  const printed = printedOptRules();
  expect(printed.length).toBeGreaterThan(20);
  expect(printed.flatMap((text) => outline(read(text))).filter((name) => name !== "src")).toEqual([]);
});

test("an opaque struct that sret names is defined, and a thread-local variable stays one", () => {
  const side = (name) => `define void @${name}(ptr sret(%"a b") %p) {\nstore ptr @t, ptr %p\nret void\n}\n`;
  const rule = ruleOf(`%"a b" = type opaque\n@t = external thread_local global i8\n${side("src")}${side("tgt")}`);
  expect(printModule(rule)).toContain('%"a b" = type opaque\n@t = external thread_local global i8\n');
});
