import { describe, expect, test } from "vitest";
import { verify } from "../../src/index";
import { inModule } from "../support/bodies";
import { verdicts } from "../support/pairs";

const { change } = inModule(`declare ptr @malloc(i64) | declare void @free(ptr) | declare ptr @memset(ptr, i32, i64)
declare void @f() | declare void @fill(ptr captures(none)) memory(argmem: write) nofree nosync | declare ptr @pass(ptr)
declare ptr @make() | declare i32 @memcmp(ptr, ptr, i64)
declare void @see(ptr captures(address)) memory(inaccessiblemem: readwrite)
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

describe("a claim that a noalias parameter is still dereferenceable", () => {
  const header = "void (ptr noalias dereferenceable(1) %p)";
  const [plain, claimed] = ["", "dereferenceable(1)"].map((claim) => `call void @fill(ptr ${claim} %p)`);
  const around = (first, second) => `${first} | call void @f() | ${second} | ret void`;
  verdicts([
    change("may be kept", "proved", header, around(plain, claimed)),
    change("may be made again before a free", "proved", header, around(plain, plain), around(claimed, plain)),
    change("may not be made again after one", "unknown", header, around(claimed, plain), around(claimed, claimed)),
  ]);
});

describe("the source cannot take the target's places", () => {
  const heap = (name, size = 1) => `${name} = call ptr @malloc(i64 ${size})`;
  const [m, n, made, free] = [heap("%m"), heap("%n"), "%n = call ptr @make()", "call void @free(ptr %m)"];
  const compared = "%r = icmp eq ptr %m, %n | ret i1 %r";
  const loaded = (name) => `store ptr ${name}, ptr %a | ${name}.i = load i64, ptr %a`;
  const throughMemory = `%a = alloca ptr | ${loaded("%m")} | ${loaded("%n")} | %r = icmp eq i64 %m.i, %n.i | ret i1 %r`;
  const past = "%e = getelementptr i8, ptr %m, i64 8 | %r = icmp eq ptr %e, %n | ret i1 %r";
  const seen = (between) =>
    `%m = alloca i8 | %n = alloca i8 | call void @see(ptr %m) | ${between} | call void @see(ptr %n) | ret i1 false`;
  const row = (name, source, target) => change(name, "unknown", "i1 ()", source.join(" | "), target.join(" | "));
  verdicts([
    row("if it frees after a call that may allocate", [m, made, free, compared], [m, free, made, compared]),
    row("if it allocates before one", [m, made, compared], [made, m, compared]),
    row("if the addresses are loaded as numbers", [m, n, free, throughMemory], [m, free, n, throughMemory]),
    change(
      "but those that are loaded as numbers still differ",
      "proved",
      "i1 ()",
      `%m = alloca i8 | %n = alloca i8 | ${throughMemory}`,
      "ret i1 false",
    ),
    row("if its object is larger", [heap("%m", 16), n, past], [m, n, past]),
    row(
      "if a callee compares the addresses",
      [seen("")],
      [seen("call void @llvm.lifetime.end(ptr %m) | call void @llvm.lifetime.start(ptr %n)")],
    ),
    change(
      "unless nobody sees them",
      "proved",
      "void ()",
      [heap("%m", 16), n, made.replace("%n", "%k"), free, "ret void"].join(" | "),
      [m, free, n, made.replace("%n", "%k"), "ret void"].join(" | "),
    ),
  ]);
});

describe("a new claim is false", () => {
  const fromStruct = "%q = extractvalue { ptr } %p, 0 | %r = load i8, ptr %q | ret i8 %r";
  verdicts([
    change(
      "of a pointer in a struct",
      "refuted",
      ["i8 ({ ptr } %p)", "i8 ({ ptr } %p) memory(argmem: read)"],
      fromStruct,
    ),
    change(
      "of a frame that has ended",
      "unknown",
      ["ptr ()", "dereferenceable(1) ptr ()"],
      "%a = alloca i8 | ret ptr %a",
    ),
  ]);
});

describe("the size of memcmp's result", () => {
  const byte = (name) => `${name}.b = load i8, ptr ${name} | ${name}.w = zext i8 ${name}.b to i32`;
  verdicts([
    change(
      "may follow each read of an undef byte",
      "proved",
      "i32 (ptr %p, ptr %q)",
      "%r = call i32 @memcmp(ptr %p, ptr %q, i64 1) | ret i32 %r",
      `${byte("%p")} | ${byte("%q")} | %r = sub i32 %p.w, %q.w | ret i32 %r`,
    ),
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

test.each([
  ["@g = global i8 0", "@g = thread_local global i8 0", "store i8 1, ptr @g"],
  ["@g = thread_local global i8 0", "@g = global i8 0", "store i8 1, ptr @g"],
  ["declare void @f() memory(none)", "declare void @f() memory(none) speculatable", "call void @f()"],
])("a module may not change %s to %s", async (first, second, line) => {
  const [before, after] = [first, second].map((symbol) => `${symbol}\ndefine void @r() {\n${line}\nret void\n}`);
  expect(await verify({ before, after })).toMatchObject([{ verdict: "unsupported" }]);
});
