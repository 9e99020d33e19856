import { describe } from "vitest";
import { pair, verdicts } from "../support/pairs";

const around = `declare ptr @get() | declare void @fill(ptr) memory(argmem: write) willreturn nounwind
declare i32 @memcmp(ptr, ptr, i64) | @s = constant [2 x i8] [i8 1, i8 2] | @t = constant [2 x i8] [i8 1, i8 poison]`;
const got = "%p = call ptr @get() | ret ptr %p";
const compared = (a, b) => `%r = call i32 @memcmp(ptr ${a}, ptr ${b}, i64 2) | ret i32 %r`;

describe("the bits of a NaN", () =>
  verdicts([
    [
      "are open for constants too",
      "refuted",
      pair("half ()", "ret half 0xH7E00", "%r = fdiv half 0.0, 0.0 | ret half %r"),
    ],
    [
      "may be a constant's",
      "proved",
      pair("half (half %x)", "%r = fadd half %x, 0xH7E05 | ret half %r", "ret half 0xH7E05"),
    ],
  ]));

describe("what is not modelled in full", () =>
  verdicts([
    ["a new noalias result", "unsupported", pair(["ptr ()", "noalias ptr ()"], got, got, around)],
    [
      "a dropped call that only writes",
      "unknown",
      pair("void (ptr %p)", "call void @fill(ptr %p) | ret void", "ret void", around),
    ],
    [
      "a difference that dropped metadata may rule out",
      "unknown",
      pair("i8 (ptr %p)", "%r = load i8, ptr %p, !invariant.load !{} | ret i8 %r", "ret i8 0"),
    ],
  ]));

describe("a comparison of poison bytes", () =>
  verdicts([
    ["is poison", "proved", pair("i32 ()", compared("@s", "@t"), "ret i32 poison", around)],
    [
      "may not be added",
      "refuted",
      pair("i32 ()", "%r = freeze i32 poison | ret i32 %r", compared("@t", "@s"), around),
    ],
  ]));

describe("conversions to two formats of one size", () => {
  const source = `%h = sitofp i8 %x to half | %b = uitofp i8 %x to bfloat
    %i = bitcast half %h to i16 | %j = bitcast bfloat %b to i16 | %r = icmp eq i16 %i, %j | ret i1 %r`;
  verdicts([["are not alike", "refuted", pair("i1 (i8 noundef %x)", source, "%r = icmp sge i8 %x, 0 | ret i1 %r")]]);
});

describe("a switch with two cases", () => {
  const jump = "switch i8 %x, label %d [ i8 1, label %a i8 2, label %a ] | a: | ret i8 0 | d: | unreachable";
  verdicts([["takes its default for neither", "refuted", pair("i8 (i8 %x)", jump, "ret i8 1")]]);
});

describe("the spans of a memcpy", () => {
  const moved = (name, to, from) =>
    `%q = getelementptr i8, ptr %p, i64 1 | call void @llvm.${name}(ptr ${to}, ptr ${from}, i64 2, i1 false) | ret void`;
  const overlap = (...ends) => pair("void (ptr %p)", moved("memcpy", ...ends), "unreachable");
  verdicts([
    ["may not overlap upwards", "proved", overlap("%q", "%p")],
    ["may not overlap downwards", "proved", overlap("%p", "%q")],
  ]);
});

describe("an unsigned difference of small numbers", () => {
  const difference = "%a = zext i4 %x to i15 | %b = zext i4 %y to i15 | %d = sub i15 %a, %b";
  const through = `${difference} | %f = uitofp i15 %d to half | %r = fptoui half %f to i16 | ret i16 %r`;
  const direct = `${difference} | %r = zext i15 %d to i16 | ret i16 %r`;
  verdicts([["is not exact as a float", "refuted", pair("i16 (i4 %x, i4 %y)", through, direct)]]);
});

describe("an alloca in a loop", () => {
  const loop = `e: | br label %l | l: | %first = phi i1 [ true, %e ], [ false, %l ] | %old = phi ptr [ null, %e ], [ %a, %l ]
    %a = alloca i8 | %v = zext i1 %first to i8 | store i8 %v, ptr %a | br i1 %first, label %l, label %x
    x: | %r = load i8, ptr %old | ret i8 %r`;
  verdicts([["is a new object each time", "proved", pair("i8 ()", loop, "ret i8 1")]]);
});
