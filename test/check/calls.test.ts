import { describe } from "vitest";
import { pair, verdicts } from "../support/pairs";

const declarations = `declare void @f(i8) | declare void @g(i8) | declare i8 @get() | declare double @cos(double)
declare i8 @pure(i8) memory(none) nounwind willreturn | declare i8 @spin(i8) memory(none) nounwind
declare i8 @peek() memory(read) nounwind willreturn | declare i8 @risky(i8) memory(none) willreturn
declare i8 @safe(i8) memory(none) nounwind willreturn speculatable`;
const calls = (source: string, target: string, header: string | [string, string] = "i8 (i8 noundef %x)") =>
  pair(header, source, target, declarations);
const [f, g, done] = ["call void @f(i8 %x) | ", "call void @g(i8 %x) | ", "ret i8 0"];

describe("calls with effects", () =>
  verdicts([
    ["kept", "proved", calls(f + g + done, f + g + done)],
    ["swapped", "refuted", calls(f + g + done, g + f + done)],
    ["dropped", "refuted", calls(f + done, done)],
    ["repeated", "refuted", calls(f + done, f + f + done)],
    ["given another argument", "refuted", calls(f + done, `call void @f(i8 1) | ${done}`)],
    ["given a more defined argument", "proved", calls(`call void @f(i8 poison) | ${done}`, f + done)],
    [
      "given a more undef argument",
      "refuted",
      calls(`%y = freeze i8 undef | call void @f(i8 %y) | ${done}`, `call void @f(i8 undef) | ${done}`),
    ],
    ["claimed not to unwind", "refuted", calls(f + done, `call void @f(i8 %x) nounwind | ${done}`)],
    ["claimed to return by the caller", "refuted", calls(f + done, f + done, ["i8 (i8 %x)", "i8 (i8 %x) willreturn"])],
    ["claimed to be pure", "refuted", calls(f + done, `call void @f(i8 %x) memory(none) | ${done}`)],
    ["UB after one that may not return", "refuted", calls(`${f}unreachable`, "unreachable")],
    [
      "two results",
      "refuted",
      calls(
        "%a = call i8 @get() | %b = call i8 @get() | ret i8 %b",
        "%a = call i8 @get() | %b = call i8 @get() | ret i8 %a",
      ),
    ],
    [
      "a result that may be undef",
      "refuted",
      calls(
        "%a = call i8 @get() | %r = shl i8 %a, 1 | ret i8 %r",
        "%a = call i8 @get() | %r = add i8 %a, %a | ret i8 %r",
      ),
    ],
    [
      "merged across a branch",
      "proved",
      calls(
        `%c = icmp eq i8 %x, 0 | br i1 %c, label %a, label %b | a: | call void @f(i8 0) | br label %e | b: | ${f}br label %e | e: | ${g}${done}`,
        f + g + done,
      ),
    ],
    [
      "moved out of a branch",
      "refuted",
      calls(`%c = icmp eq i8 %x, 0 | br i1 %c, label %a, label %e | a: | ${f}br label %e | e: | ${done}`, f + done),
    ],
  ]));

describe("pure calls", () => {
  const both = (name: string, between = "", second = "i8 %x") =>
    `%a = call i8 @${name}(i8 %x) | ${between}%b = call i8 @${name}(${second}) | %r = sub i8 %a, %b | ret i8 %r`;
  const peeks = (between: string) =>
    `%a = call i8 @peek() | ${between}%b = call i8 @peek() | %r = sub i8 %a, %b | ret i8 %r`;
  verdicts([
    ["merged", "proved", calls(both("pure"), done)],
    ["merged though the arguments differ", "refuted", calls(both("pure", "", "i8 1"), done)],
    ["merged over a call", "proved", calls(both("pure", f), f + done)],
    ["readers merged", "proved", calls(peeks(""), done)],
    ["readers merged over a call", "refuted", calls(peeks(f), f + done)],
    ["dropped though it may hang", "refuted", calls(`%a = call i8 @spin(i8 %x) | ${done}`, done)],
    [
      "swapped though both may unwind",
      "refuted",
      calls(
        `%a = call i8 @risky(i8 %x) | %b = call i8 @risky(i8 1) | ${done}`,
        `%b = call i8 @risky(i8 1) | %a = call i8 @risky(i8 %x) | ${done}`,
      ),
    ],
    ["added", "refuted", calls(done, `%a = call i8 @pure(i8 %x) | ${done}`)],
    ["added, and speculatable", "proved", calls(done, `%a = call i8 @safe(i8 %x) | ${done}`)],
    [
      "hoisted over a call that may not return",
      "refuted",
      calls(`${f}%a = call i8 @pure(i8 %x) | ret i8 %a`, `%a = call i8 @pure(i8 %x) | ${f}ret i8 %a`),
    ],
    [
      "the better of two",
      "proved",
      calls(
        "%a = call i8 @pure(i8 poison) | %b = call i8 @pure(i8 %x) | ret i8 %b",
        "%b = call i8 @pure(i8 %x) | ret i8 %b",
      ),
    ],
  ]);
});

describe("what is not modelled is never refuted", () =>
  verdicts([
    [
      "a library fold",
      "unsupported",
      calls("%r = call double @cos(double 0.0) | ret double %r", "ret double 1.0", "double ()"),
    ],
    [
      "a library call that is kept",
      "proved",
      calls(
        "%r = call double @cos(double 0.0) | ret double %r",
        "%r = call double @cos(double 0.0) | ret double %r",
        "double ()",
      ),
    ],
  ]));
