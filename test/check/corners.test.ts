import { describe } from "vitest";
import { pair, verdicts } from "../support/pairs";

const done = "ret i8 0";

describe("calls", () => {
  const around = `@g = global i8 0 | declare void @f() nounwind willreturn
  declare i8 @pure(i8) memory(none) nounwind willreturn | declare i8 @safe(i8) memory(none) nounwind willreturn speculatable`;
  const calls = (source: string, target: string, header = "i8 (i8 noundef %x, i8 noundef %y)") =>
    pair(header, source, target, around);
  const equal = "%e = icmp eq i8 %x, %y | call void @llvm.assume(i1 %e) | ";
  const second = (test: string, value: number) =>
    `${equal}%c = icmp eq i8 ${test}, 0 | br i1 %c, label %a, label %b | a: | call void @f() | br label %b
    b: | call void @f() | store i8 ${value}, ptr @g | call void @f() | store i8 0, ptr @g | ${done}`;
  const after = (value: number) => `call void @f() | store i8 ${value}, ptr @g | ${done}`;
  const [safe, other] = ["%a = call i8 @safe(i8 %x) | ", "%b = call i8 @safe(i8 %y) | ret i8 %b"];
  const suited =
    "%v = freeze i8 poison | %r = call noundef i8 @pure(i8 %v) | %d = sub i8 %r, %v | %q = udiv i8 1, %d | ";
  const [plain, claiming] = ["", "memory(readwrite, errnomem: none)"].map(
    (claim) => `call void @f() ${claim} | ${done}`,
  );
  const either = (test: string) =>
    `%c = icmp ${test} i8 %x, 0 | br i1 %c, label %a, label %b | a: | ${claiming} | b: | ${plain}`;
  verdicts([
    ["see one store, at a place known only at run time", "proved", calls(second("%x", 1), second("%y", 1))],
    ["see different stores there", "refuted", calls(second("%x", 1), second("%y", 2))],
    ["do not vouch for a later store", "refuted", calls(after(1), after(2))],
    ["that are speculated each have a result", "refuted", calls(`${safe}ret i8 %a`, safe + other)],
    ["unless they are given the same", "proved", calls(`${equal + safe}ret i8 %a`, safe + other)],
    [
      "fix a frozen argument only if they match",
      "unknown",
      calls(suited + done, "%r = call noundef i8 @pure(i8 5) | ret i8 1"),
    ],
    [
      "may not become speculatable",
      "unsupported",
      calls(`call i8 @other() | ${done}`, `call i8 @other() speculatable | ${done}`),
    ],
    ["may stay notail", "proved", calls(`${equal}notail ${plain}`, `notail ${plain}`)],
    ["may lose a claim that is not modelled", "proved", calls(claiming, plain)],
    ["and may not take it to another path", "unknown", calls(either("eq"), either("ne"))],
  ]);
});

describe("addresses", () => {
  const around = "@g = global i8 0 | declare void @free(ptr)";
  const differ = (before: string, a: string, b: string) =>
    pair("i1 (ptr %p)", `${before} | %c = icmp eq ptr ${a}, ${b} | ret i1 %c`, `${before} | ret i1 false`, around);
  const twoBytes = "%e = getelementptr inbounds i8, ptr %p, i64 2 | %s = getelementptr i8, ptr %e, i64 -2";
  const locals = (type: string) => `%a = alloca ${type}, align 1 | %b = alloca i8`;
  const compared = (operands: string) => `%a = alloca i8 | %c = icmp eq ptr ${operands} | ret i1 %c`;
  const [read, local] = ["%v = load i8, ptr %p", "%a = alloca i8"];
  verdicts([
    ["of a local that stays are compared alike", "proved", pair("i1 (ptr %p)", compared("%a, %p"), compared("%p, %a"))],
    ["of two locals differ", "proved", differ(locals("i8"), "%a", "%b")],
    ["unless one is empty", "unknown", differ(locals("[0 x i8]"), "%a", "%b")],
    ["of a live object and a global differ", "proved", differ(`${twoBytes} | ${read}`, "%s", "@g")],
    ["a dead one may have been there", "refuted", differ(twoBytes, "%s", "@g")],
    ["of an argument and a local differ", "proved", differ(`${read} | ${local}`, "%p", "%a")],
    ["unless it was freed before", "unknown", differ(`${read} | call void @free(ptr %p) | ${local}`, "%p", "%a")],
  ]);
});

describe("memory", () => {
  const filled = (offset: number) => {
    const body = `%a = getelementptr i8, ptr %p, i8 100 | %b = getelementptr i8, ptr %p, i8 ${offset} | store i8 0, ptr %b
    call void @llvm.memset.p0.i8(ptr %a, i8 1, i8 100, i1 false) | %r = load i8, ptr %b | ret i8 `;
    return pair("i8 (ptr %p)", `${body}%r`, `${body}0`, 'target datalayout = "p:8:8"');
  };
  const mixed = `%a = alloca {ptr, i64} | %i = ptrtoint ptr %p to i64 | %s = insertvalue {ptr, i64} poison, ptr %p, 0
    %t = insertvalue {ptr, i64} %s, i64 %i, 1 | store {ptr, i64} %t, ptr %a | %f = getelementptr ptr, ptr %a, i64 1
    %r = load ptr, ptr %f | %v = load i8, ptr %r | ret i8 %v`;
  const copied = `%a = alloca i64 | %i = ptrtoint ptr %p to i64 | store i64 %i, ptr %a | %b = alloca [2 x ptr], align 32
    %h = getelementptr ptr, ptr %b, i64 1 | call void @llvm.memcpy.p0.p0.i64(ptr %h, ptr %a, i64 8, i1 false)
    %r = load ptr, ptr %h | %v = load i8, ptr %r | ret i8 %v`;
  const local = "%a = alloca i8 | ret ptr %a";
  const returns = (attribute: string) => pair(`ptr (ptr ${attribute} %p)`, "ret ptr poison", "ret ptr %p");
  verdicts([
    ["a fill that wraps its offsets covers what is in it", "refuted", filled(-100)],
    ["and nothing after it", "proved", filled(-56)],
    ["the number in a struct may stand for a pointer", "unknown", pair("i8 (ptr %p)", mixed, "ret i8 3")],
    ["so may one that is copied further on", "unknown", pair("i8 (ptr %p)", copied, "ret i8 3")],
    [
      "memcmp with zero may give each read of the byte",
      "proved",
      pair(
        "i32 (ptr %p)",
        "%r = call i32 @memcmp(ptr %p, ptr @zero, i64 1) | ret i32 %r",
        "%v = load i8, ptr %p | %r = zext i8 %v to i32 | ret i32 %r",
        "@zero = constant i8 0 | declare i32 @memcmp(ptr, ptr, i64)",
      ),
    ],
    ["a local may be returned", "proved", pair("ptr ()", local, local)],
    ["but not as dereferenceable", "unknown", pair(["ptr ()", "dereferenceable_or_null(1) ptr ()"], local, local)],
    ["a parameter may be returned for poison", "proved", returns("")],
    ["unless it may not be captured", "refuted", returns("captures(none)")],
  ]);
});

describe("a licence cannot excuse a wrong result on short numbers", () => {
  const wrong = (operation: string, result = "0.0") =>
    pair("float ()", `%r = ${operation} | ret float %r`, `ret float ${result}`);
  const isExact = (yes: number, no: number) =>
    `%a = fmul reassoc float 1.0e9, 3.0 | %c = fcmp oeq float %a, 3.0e9 | %r = select i1 %c, i8 ${yes}, i8 ${no} | ret i8 %r`;
  const timesOne = (value: number) => wrong(`fmul reassoc float ${value.toFixed(12)}, 1.0`);
  verdicts([
    ["eleven digits", "refuted", timesOne(1 + 2 ** -10)],
    ["twelve digits", "unknown", timesOne(1 + 2 ** -11)],
    ["the least", "refuted", timesOne(1 / 64)],
    ["below it", "unknown", timesOne(1 / 128)],
    ["the greatest", "refuted", timesOne(128)],
    ["above it", "unknown", timesOne(129)],
    ["a long one may overflow against ninf", "unknown", wrong("fmul reassoc ninf float 1.0e9, 3.0", "poison")],
    ["and without ninf is no poison", "refuted", wrong("fmul reassoc float 1.0e9, 3.0", "poison")],
    ["an extension may skip a rounding", "unknown", wrong("fpext contract half 1.0 to float")],
    ["the target's licence changes no result", "unknown", pair("i8 ()", isExact(1, 2), isExact(2, 3))],
  ]);
});

describe("a noalias parameter may point where another does", () => {
  const around = `declare void @free(ptr) | declare ptr @malloc(i64) | declare void @f() | declare void @take(ptr)
  declare i8 @see(ptr) memory(none) nounwind willreturn`;
  const changes = (source: string, target: string) =>
    pair("i8 (ptr noalias dereferenceable(1) %p, ptr %q)", source + done, target + done, around);
  const [plain, claim] = ["", "dereferenceable(1)"].map((each) => `call i8 @see(ptr ${each} %p) | `);
  const [frees, call] = ["call void @free(ptr %q) | ", "call void @f() | "];
  const unused = "%m = call ptr @malloc(i64 1) | call void @free(ptr %m) | ";
  const copies = (from: string) =>
    `%a = alloca i8 | store i8 poison, ptr %a | store i8 0, ptr %q | call void @take(ptr byval(i8) ${from}) memory(argmem: read) nounwind willreturn | `;
  verdicts([
    ["a claim stays before a free", "proved", changes(plain + claim + frees, claim + frees)],
    ["a claim moves after it", "unknown", changes(claim + frees, frees + claim)],
    ["or after a call that may free", "unknown", changes(unused + claim + call, call + claim)],
    [
      "or onto a path that had none",
      "unknown",
      changes(
        `${frees}%c = icmp eq ptr %q, null | br i1 %c, label %a, label %b | a: | ${claim + done} | b: | ${plain}`,
        frees + claim,
      ),
    ],
    ["a copy is made of it", "unknown", changes(copies("%a"), copies("%p"))],
  ]);
});

describe("what a callee sees and hands back", () => {
  const around = `@g = global i8 0 | @slot = global ptr null | declare void @take(ptr) | declare ptr @pass(ptr)
  declare noundef i8 @peek() memory(read) nounwind willreturn`;
  const callee = (source: string, target: string) => pair("i8 (i1 noundef %c)", source, target, around);
  const keepsOne = (before: string, at: string) =>
    callee(`${before} | %v = load i8, ptr ${at} | ret i8 %v`, `${before} | ret i8 1`);
  const overwrites = (claim: string, at: string) =>
    keepsOne(`%a = alloca i8 | %r = call ptr @pass(ptr ${claim} %a) | store i8 1, ptr ${at} | store i8 2, ptr %r`, at);
  const lends = (name: string, claim = "") => `call void @take(ptr captures(none) ${claim} ${name}) | ${done}`;
  const copies = (last: number) =>
    `%a = alloca [66 x i8] | %e = getelementptr i8, ptr %a, i64 65 | store i8 ${last}, ptr %e
    call void @take(ptr byval([65 x i8]) %a) | ${done}`;
  const elsewhere = `%a = alloca i8 | store i8 1, ptr %a | br i1 %c, label %x, label %y
    x: | store ptr %a, ptr @slot | br label %y | y: | br i1 %c, label %z, label %w | z: | ret i8 1
    w: | call void @take(ptr null)`;
  verdicts([
    ["not an object that it may not capture", "proved", overwrites("captures(none)", "%a")],
    ["a global, though it knows a local", "refuted", overwrites("", "@g")],
    ["not an object that is let out on another path", "proved", keepsOne(elsewhere, "%a")],
    ["no byte after a long copy", "proved", callee(copies(1), copies(2))],
    [
      "perhaps not what it may only write",
      "unknown",
      callee(
        `%a = alloca i8 | store i8 1, ptr %a | ${lends("%a", "writeonly")}`,
        `%a = alloca i8 | ${lends("%a", "writeonly")}`,
      ),
    ],
    [
      "locals that may be paired wrongly",
      "unknown",
      callee(`%a = alloca i8 | %b = alloca i8 | ${lends("%a")}`, `%x = alloca i8 | %y = alloca i8 | ${lends("%y")}`),
    ],
    [
      "perhaps the same after a store is undone",
      "unknown",
      callee(
        "store i8 0, ptr @g | %a = call i8 @peek() | store i8 0, ptr @g | %b = call i8 @peek() | %r = sub i8 %a, %b | ret i8 %r",
        `store i8 0, ptr @g | ${done}`,
      ),
    ],
  ]);
});
