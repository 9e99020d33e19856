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

describe("the source cannot deal out the results of its pure calls", () => {
  const f = (name: string, argument: string) => `%${name} = call noundef i8 @pure(i8 ${argument}) | `;
  const [atZero, atOne, atUndef] = [f("a", "0"), f("b", "1"), f("c", "undef")];
  const lowBits = "%d = xor i8 %a, %b | %r = and i8 %d, 1 | ret i8 %r";
  const ordered = `${atZero + atOne}%c = icmp ugt i8 %a, %b | %r = zext i1 %c to i8 | ret i8 %r`;
  const frozen = "%z = freeze i8 undef | %y = xor i8 %z, 1 | ";
  verdicts([
    ["by linking two through a call of undef", "unknown", calls(atZero + atUndef + atOne + lowBits, done)],
    ["by copying an earlier call of undef", "unknown", calls(atUndef + atZero + atOne + lowBits, done)],
    ["by sorting what it lends", "unknown", calls(atUndef + f("d", "undef") + done, ordered)],
    [
      "nor is it refuted where another frozen argument would give another result",
      "unknown",
      calls(`${frozen + f("a", "%z") + f("b", "%y")}%c = icmp ugt i8 %a, %b | %r = zext i1 %c to i8 | ret i8 %r`, done),
    ],
    [
      "nor where another run makes the target's call",
      "unknown",
      calls(`${frozen + f("a", "%z")}ret i8 %z`, `${atZero}ret i8 1`),
    ],
    [
      "nor where a call of poison would have to be one of zero",
      "unknown",
      calls(
        `${frozen + f("a", "%z") + f("b", "%y") + f("c", "poison")}%r = sub i8 %c, %a | ret i8 %r`,
        `${f("a", "5") + f("b", "6")}%r = sub i8 %b, %a | ret i8 %r`,
      ),
    ],
    [
      "by lending a speculatable call of a frozen value to any other",
      "unknown",
      calls(
        "%z = freeze i8 %x | %a = call i8 @safe(i8 %z) | ret i8 %a",
        "%a = call i8 @safe(i8 1) | ret i8 %a",
        "i8 (i8 %x)",
      ),
    ],
    ["by sorting its frozen arguments", "refuted", calls(frozen + f("a", "%z") + f("b", "%y") + done, ordered)],
    [
      "by choosing anew at each read of the target",
      "unknown",
      calls(`${atZero + atOne + atUndef}ret i8 %c`, `${atZero + atOne}%r = select i1 undef, i8 %a, i8 %b | ret i8 %r`),
    ],
  ]);
});

describe("calls that are told apart only at run time", () => {
  const header = "i8 (i8 noundef %x, i8 noundef %y)";
  const pure = (name: string, argument: string) => `%${name} = call noundef i8 @pure(i8 ${argument}) | `;
  const equal = "%e = icmp eq i8 %x, %y | call void @llvm.assume(i1 %e) | ";
  const difference = "%r = sub i8 %a, %b | ret i8 %r";
  // Both are zero at the fixed read, but only the first may be 1.
  const wider = "%u = and i8 undef, 1 | %v = and i8 undef, 2 | %w = add i8 %v, %x | ";
  verdicts([
    [
      "agree where their arguments do",
      "proved",
      calls(equal + pure("a", "%x") + pure("b", "%y") + difference, done, header),
    ],
    [
      "lend a result only if all that share it may",
      "unknown",
      calls(
        `%z = icmp eq i8 %x, 0 | call void @llvm.assume(i1 %z) | ${wider + pure("a", "%u") + pure("b", "%w")}ret i8 %b`,
        `${pure("a", "1")}ret i8 %a`,
        header,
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
      "a callee that names its own replacement",
      "unknown",
      pair(
        "void ()",
        "call void @full() | ret void",
        "call void @lean() | ret void",
        'declare void @full() "modular-format"="printf,1,2,lean,impl,float" | declare void @lean()',
      ),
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

describe("the exact functions of the C library", () => {
  const folds = (call: string, result: string, rest: string, header = `${result.split(" ")[0]} ()`) =>
    pair(header, `%r = call ${call} | ret ${result.split(" ")[0]} %r`, `ret ${result}`, rest);
  const abs = "declare i32 @abs(i32)";
  verdicts([
    ["abs", "proved", folds("i32 @abs(i32 -5)", "i32 5", abs)],
    ["a wrong abs", "refuted", folds("i32 @abs(i32 -5)", "i32 -5", abs)],
    ["ffs", "proved", folds("i32 @ffsll(i64 4294967296)", "i32 33", "declare i32 @ffsll(i64)")],
    ["ffs of zero", "proved", folds("i32 @ffs(i32 0)", "i32 0", "declare i32 @ffs(i32)")],
    ["fls", "proved", folds("i32 @fls(i32 5)", "i32 3", "declare i32 @fls(i32)")],
    ["isdigit of 9", "proved", folds("i32 @isdigit(i32 57)", "i32 1", "declare i32 @isdigit(i32)")],
    ["isdigit of a colon", "proved", folds("i32 @isdigit(i32 58)", "i32 0", "declare i32 @isdigit(i32)")],
    ["isascii", "proved", folds("i32 @isascii(i32 128)", "i32 0", "declare i32 @isascii(i32)")],
    ["toascii", "proved", folds("i32 @toascii(i32 255)", "i32 127", "declare i32 @toascii(i32)")],
    ["floor", "proved", folds("float @floorf(float -1.5)", "float -2.0", "declare float @floorf(float)")],
    [
      "fmin of the zeros",
      "proved",
      folds("double @fmin(double -0.0, double 0.0)", "double 0.0", "declare double @fmin(double, double)"),
    ],
    [
      "another signature",
      "unsupported",
      folds("double @floorf(double -1.5)", "double -2.0", "declare double @floorf(double)"),
    ],
    ["nobuiltin", "unsupported", folds("i32 @abs(i32 -5) nobuiltin", "i32 5", abs)],
    ["no-builtins", "unsupported", folds("i32 @abs(i32 -5)", "i32 5", abs, 'i32 () "no-builtins"')],
    [
      "the module's own",
      "unsupported",
      folds("i32 @abs(i32 -5)", "i32 5", "define internal i32 @abs(i32 %x) { | ret i32 %x | }"),
    ],
  ]);
});

describe("the source cannot choose an argument to suit the result", () => {
  const suits = (call: string, rest: string) =>
    `%v = freeze i8 poison | %r = call i8 ${call} | %d = sub i8 %r, %v | ${rest}`;
  const stored =
    "%v = freeze i8 poison | store i8 %v, ptr %p | %r = call i8 @peek() | store i8 0, ptr %p | %d = sub i8 %r, %v | ret i8 %d";
  verdicts([
    ["of a pure call that is dropped", "unknown", calls(suits("@pure(i8 %v)", "ret i8 %d"), done)],
    ["through memory", "unknown", calls(stored, `store i8 0, ptr %p | ${done}`, "i8 (ptr %p)")],
    [
      "to reach UB",
      "unknown",
      calls(suits("@other(i8 %v) willreturn nounwind", `%q = udiv i8 1, %d | ${done}`), "unreachable"),
    ],
    [
      "or to be sure that the call returns",
      "unknown",
      calls(
        `%v = freeze i8 poison | call void @f(i8 %v) | %q = udiv i8 1, %v | ${done}`,
        "call void @f(i8 5) | ret i8 1",
      ),
    ],
    [
      "through a span of any length",
      "unknown",
      calls(
        `%v = freeze i8 poison | call void @llvm.memset.p0.i64(ptr %p, i8 %v, i64 %n, i1 false) | %r = call i8 @other() willreturn nounwind | %d = sub i8 %r, %v | %q = udiv i8 1, %d | ${done}`,
        "call void @llvm.memset.p0.i64(ptr %p, i8 0, i64 0, i1 false) | %r = call i8 @other() willreturn nounwind | ret i8 1",
        "i8 (ptr %p, i64 range(i64 1, 9) %n)",
      ),
    ],
    [
      "nor a callee to suit it",
      "unknown",
      calls(
        `%z = freeze i1 undef | br i1 %z, label %a, label %b | a: | call void @f(i8 0) willreturn nounwind | ${done} | b: | ${g}unreachable`,
        "ret i8 1",
      ),
    ],
    [
      "a pure call that is kept",
      "proved",
      calls(suits("@pure(i8 %v)", "ret i8 %d"), "%r = call i8 @pure(i8 0) | ret i8 %r"),
    ],
    [
      "UB after a call, kept",
      "proved",
      calls(...(Array(2).fill(suits("@other(i8 %v)", "%q = udiv i8 1, %d | ret i8 %q")) as [string, string])),
    ],
  ]);
});
