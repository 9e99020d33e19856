import { describe } from "vitest";
import { inModule } from "../support/bodies";
import { verdicts } from "../support/pairs";

const { change } = inModule(`declare ptr @malloc(i64) | declare void @free(ptr) | declare ptr @memset(ptr, i32, i64)
declare void @f() | declare void @fill(ptr captures(none)) memory(argmem: write) nofree nosync | declare ptr @pass(ptr)
declare i8 @peek(ptr) memory(read) willreturn nounwind`);

describe("a load that the target adds beside a noalias parameter", () => {
  const header = "void (ptr noalias dereferenceable(1) %p, ptr dereferenceable(1) %q)";
  const adds = (name, verdict, body, pointer) =>
    change(name, verdict, header, `${body} | ret void`, `${body} | %added = load i8, ptr ${pointer} | ret void`);
  verdicts([
    adds("may find that a callee has freed it", "unknown", "call void @f()", "%p"),
    adds("may meet a callee's write through it", "unknown", "call void @fill(ptr %p)", "%q"),
    adds("may meet a callee's write through another", "unknown", "call void @fill(ptr %q)", "%p"),
    adds("may meet its free", "unknown", "call void @free(ptr %p)", "%q"),
    adds("is safe if the callee writes through the same pointer", "proved", "call void @fill(ptr %p)", "%p"),
    adds("is safe if the source reads that byte", "proved", "%x = load i16, ptr %p, align 1 | call void @f()", "%p"),
  ]);
});

describe("lack of room for an object is no excuse", () => {
  const three = ["%a", "%b", "%c"].map((name) => `${name} = call ptr @malloc(i64 %n)`).join(" | ");
  verdicts([
    change(
      "where the source could fail to get it",
      "unknown",
      "i1 (i64 noundef %n)",
      `${three} | %i = ptrtoint ptr %a to i64 | ret i1 false`,
      "%r = icmp eq i64 %n, 9223372036854775807 | ret i1 %r",
    ),
    change(
      "where the source chooses the size",
      "unknown",
      "i1 ()",
      "%n = freeze i64 poison | %a = call ptr @malloc(i64 %n) | ret i1 false",
      "%a = call ptr @malloc(i64 1) | %i = ptrtoint ptr %a to i64 | %r = icmp ugt i64 %i, -4096 | ret i1 %r",
    ),
  ]);
});

describe("an address", () => {
  const used = (name) =>
    `%${name} = call ptr @malloc(i64 1) | %${name}.i = ptrtoint ptr %${name} to i64 | ` +
    `%${name}.p = inttoptr i64 %${name}.i to ptr | store i8 0, ptr %${name}.p | call void @free(ptr %${name}.p)`;
  const body = `${used("a")} | ${used("b")} | %r = icmp eq i64 %a.i, %b.i`;
  verdicts([change("may get a new owner", "unknown", "i1 ()", `${body} | ret i1 %r`, `${body} | ret i1 false`)]);
});

describe("the source cannot foresee what a callee makes of a frozen byte", () => {
  const stored = (name, lines) =>
    change(
      name,
      "unknown",
      "i1 ()",
      `%a = alloca i8 | %x = freeze i8 poison | ${lines} | %y = call noundef i8 @peek(ptr %a) | %r = icmp eq i8 %x, %y | ret i1 %r`,
      "ret i1 true",
    );
  verdicts([
    stored("that memset stores", "%w = zext i8 %x to i32 | call ptr @memset(ptr %a, i32 %w, i64 1)"),
    stored(
      "that a scatter stores",
      "%v = bitcast i8 %x to <1 x i8> | %s = insertelement <1 x ptr> poison, ptr %a, i32 0 | " +
        "call void @llvm.masked.scatter(<1 x i8> %v, <1 x ptr> %s, <1 x i1> <i1 true>)",
    ),
  ]);
});

describe("a callee is the same where the target leaves out", () => {
  const kept = (claim) =>
    `%a = alloca i8 | call ptr @pass(ptr ${claim} %a) | store i8 1, ptr %a | call void @f() | %r = load i8, ptr %a | ret i8 %r`;
  const passed = (claim) => `%r = call ptr @pass(ptr ${claim} %p) | ret ptr %r`;
  verdicts([
    change("captures", "unknown", "i8 ()", kept("captures(none)"), kept("")),
    change("returned", "unknown", "ptr (ptr %p)", passed("returned"), passed("")),
  ]);
});
