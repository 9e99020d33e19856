import { describe } from "vitest";
import { inModule } from "../support/bodies";
import { pair, verdicts } from "../support/pairs";

const { change, isUB, mayRun, gives, allows, rulesOut } = inModule(`@g = global i8 0 | @h = global ptr null
@k = constant i8 7 | @e = external global i32 | @w = extern_weak global i8 | @big = constant [20000 x i8] zeroinitializer
declare ptr @malloc(i64) | declare ptr @calloc(i64, i64) | declare void @free(ptr) | declare void @f()
declare void @use(ptr) | declare void @keep(ptr) nofree | declare i8 @peek(ptr) memory(read)`);

const heap = (size = 1, name = "%m") => `${name} = call ptr @malloc(i64 ${size})`;
const free = (name = "%m") => `call void @free(ptr ${name})`;
const [start, end] = ["start", "end"].map((marker) => `call void @llvm.lifetime.${marker}(ptr %a)`);
const unless = (condition, body) => `br i1 ${condition}, label %z, label %y | y: | ${body} | br label %z | z:`;
const isNull = (name) => `%r = icmp eq ptr ${name}, null`;

describe("an alloca", () =>
  verdicts([
    isUB("of more bytes than an address has", "%a = alloca i64, i64 2305843009213693952"),
    isUB("of half the address space", "%a = alloca i16, i64 4611686018427387904"),
    isUB("with a count that an index cannot hold", "%a = alloca i8, i128 18446744073709551617"),
    mayRun("up to its last byte", "%a = alloca i16, i8 3 | %q = getelementptr i8, ptr %a, i64 5 | store i8 0, ptr %q"),
    isUB("past its last byte", "%a = alloca i8, i8 3 | %q = getelementptr i8, ptr %a, i64 3 | store i8 0, ptr %q"),
    change("of no bytes", "unknown", "i8 ()", "%a = alloca [0 x i8] | ret i8 0", "ret i8 1"),
    gives("is not at null", "i1 false", "%a = alloca i8 | %i = ptrtoint ptr %a to i64 | %r = icmp eq i64 %i, 0"),
    isUB("written before its lifetime", `%a = alloca i8 | store i8 0, ptr %a | ${start}`),
    mayRun("beside one with a lifetime", `%a = alloca i8 | %b = alloca i8 | store i8 0, ptr %b | ${start}`),
    mayRun("whose neighbour's life ends", `%a = alloca i8 | %b = alloca i8 | ${end} | store i8 0, ptr %b`),
    mayRun("whose life ends on one path", `%a = alloca i8 | ${unless("%c", end)} | store i8 0, ptr %a`, "i1 %c"),
    allows(
      "whose life starts again",
      "i8 undef",
      `%a = alloca i8 | ${start} | store i8 1, ptr %a | ${start} | %r = load i8, ptr %a`,
    ),
    mayRun("with a marker on poison", "%a = alloca i8 | call void @llvm.lifetime.end(ptr poison) | store i8 0, ptr %a"),
    isUB(
      "picked at run time, past its end",
      "%a = alloca i8 | %b = alloca i8 | %q = select i1 %c, ptr %a, ptr %b | store i16 0, ptr %q, align 1",
      "i1 %c",
    ),
    mayRun(
      "that stackrestore need not end",
      "%s = call ptr @llvm.stacksave.p0() | %a = alloca i8 | %t = call ptr @llvm.stacksave.p0() | call void @llvm.stackrestore.p0(ptr %t) | store i8 0, ptr %a",
    ),
    allows(
      "picked at run time is undef",
      "i8 undef",
      "%a = alloca i8 | %b = alloca i8 | %q = select i1 %c, ptr %a, ptr %b | %r = load i8, ptr %q",
      "i1 %c",
    ),
    allows(
      "is kept apart from an argument on its left",
      "i1 false",
      "%a = alloca i8 | %r = icmp eq ptr %p, %a",
      "ptr %p",
    ),
    change(
      "compared with samesign",
      "unknown",
      "i1 (ptr %p)",
      "%a = alloca i8 | %r = icmp samesign eq ptr %a, %p | ret i1 %r",
      "ret i1 poison",
    ),
    change(
      "is paired by a guess",
      "unknown",
      "void ()",
      "%a = alloca i8 | %b = alloca i8 | call void @use(ptr %b) | ret void",
      "%x = alloca i8 | call void @use(ptr %x) | ret void",
    ),
  ]));

describe("a heap object", () => {
  const given = `${heap()} | store ptr %m, ptr @h`;
  const returned = (name, verdict, source, target) =>
    change(name, verdict, "ptr ()", `${source} | ret ptr %m`, `${target} | ret ptr %m`);
  const zeroed = "%m = call ptr @calloc(i64 2, i64 2)";
  verdicts([
    change(
      "may fail where both sides make it",
      "refuted",
      "i1 ()",
      `${given} | ${isNull("%m")} | ret i1 %r`,
      `${given} | ret i1 false`,
    ),
    change("may not fail", "refuted", "i1 ()", `${given} | ${isNull("%m")} | ret i1 %r`, `${given} | ret i1 true`),
    change("fails alike on both sides", "proved", "i1 ()", `${given} | ${isNull("%m")} | ret i1 %r`),
    gives("that is too large", "i1 true", `%m = call ptr @calloc(i64 -1, i64 2) | ${isNull("%m")}`),
    allows("from calloc is zero", "i8 0", `${zeroed} | %r = load i8, ptr %m`),
    rulesOut("from calloc is nothing else", "i8 -1", `${zeroed} | %r = load i8, ptr %m`),
    allows("from malloc is undef", "i8 undef", `${heap()} | %r = load i8, ptr %m`),
    returned("may be zeroed", "proved", heap(4), zeroed),
    returned("must stay zeroed", "refuted", zeroed, heap(4)),
    returned("may not shrink", "refuted", heap(4), heap(3)),
    returned("may not be freed before the caller gets it", "refuted", heap(), `${heap()} | ${free()}`),
    change(
      "that nobody sees may hold anything",
      "proved",
      "void ()",
      `${heap()} | store i8 1, ptr %m | ret void`,
      `${heap()} | store i8 2, ptr %m | ret void`,
    ),
    change(
      "is paired by name",
      "proved",
      "ptr ()",
      `${heap(1, "%n")} | ${heap(2)} | ret ptr %m`,
      `${heap(2)} | ${heap(1, "%n")} | ret ptr %m`,
    ),
    change(
      "is paired by a guess",
      "unknown",
      "ptr ()",
      `${heap(1, "%n")} | ${heap()} | ret ptr %m`,
      `${heap(1, "%x")} | ret ptr %x`,
    ),
    change("with a new memory attribute", "unsupported", ["ptr ()", "ptr () memory(none)"], `${heap()} | ret ptr %m`),
    change(
      "may not move to the stack",
      "refuted",
      "void ()",
      `${heap()} | store i8 0, ptr %m | call void @use(ptr %m) | ret void`,
      "%m = alloca i8, align 16 | store i8 0, ptr %m | call void @use(ptr %m) | ret void",
    ),
  ]);
});

describe("free", () =>
  verdicts([
    isUB("twice", `${heap()} | ${free()} | ${free()}`),
    isUB("of the middle", `${heap(2)} | %q = getelementptr i8, ptr %m, i64 1 | ${free("%q")}`),
    isUB("of the stack", `%m = alloca i8 | ${free()}`),
    isUB("of a global", free("@g")),
    isUB("of no object", `%m = getelementptr i8, ptr null, i64 8 | ${free()}`),
    isUB("and then a load", `${free("%p")} | %v = load i8, ptr %p`, "ptr %p"),
    mayRun("on one path, and then a load", `${unless("%c", free("%p"))} | %v = load i8, ptr %p`, "ptr %p, i1 %c"),
    mayRun("of an argument", free("%p"), "ptr dereferenceable(1) %p"),
    change("may be dropped", "proved", "void (ptr %p)", `${free("%p")} | ret void`, "ret void"),
    change("may be kept", "proved", "void (ptr %p)", `${free("%p")} | ret void`),
    change(
      "may not be added",
      "refuted",
      "void (ptr %p)",
      `%v = load i8, ptr %p | ret void`,
      `${free("%p")} | ret void`,
    ),
    change(
      "may not be widened to every path",
      "refuted",
      "void (i1 %c)",
      `${heap()} | store ptr %m, ptr @h | ${unless("%c", free())} | ret void`,
      `${heap()} | store ptr %m, ptr @h | ${free()} | ret void`,
    ),
    change(
      "makes earlier stores dead",
      "proved",
      "void (ptr %p)",
      `store i8 1, ptr %p | ${free("%p")} | ret void`,
      `${free("%p")} | ret void`,
    ),
    change(
      "may not come before a call",
      "refuted",
      "void (ptr %p)",
      `call void @keep(ptr %p) willreturn nounwind | ${free("%p")} | ret void`,
      `${free("%p")} | call void @keep(ptr %p) willreturn nounwind | ret void`,
    ),
  ]));

describe("a callee", () => {
  const reloaded = (name, verdict, before, header = "void (ptr dereferenceable(1) %p)") =>
    change(name, verdict, header, `${before} | ret void`, `${before} | %v = load i8, ptr %p | ret void`);
  const stored = "%a = alloca i8 | store i8 1, ptr %a";
  const after = "call void @f() | %r = load i8, ptr %a";
  const forwarded = (name, verdict, between) =>
    change(
      name,
      verdict,
      "i8 (i1 %c)",
      `${stored} | ${between} | ${after} | ret i8 %r`,
      `${stored} | ${between} | call void @f() | ret i8 1`,
    );
  verdicts([
    reloaded("may free an argument", "refuted", "call void @f()"),
    reloaded(
      "may free a noalias argument",
      "refuted",
      "call void @use(ptr %p)",
      "void (ptr noalias dereferenceable(1) %p)",
    ),
    reloaded("frees nothing if nofree", "proved", "call void @keep(ptr %p)"),
    reloaded("frees nothing if it only reads", "proved", "%x = call i8 @peek(ptr %p)"),
    reloaded("frees no stack object", "proved", "%p = alloca i8 | call void @use(ptr %p)", "void ()"),
    mayRun("need not free", "call void @f() willreturn nounwind | store i8 0, ptr %p", "ptr %p"),
    forwarded("cannot write what was not let out", "proved", "%b = alloca i8 | call void @use(ptr %b)"),
    forwarded("cannot write what was not captured", "proved", "call void @use(ptr readonly captures(none) %a)"),
    forwarded("can write what went through ptrtoint", "unknown", "%i = ptrtoint ptr %a to i64"),
    forwarded("can write through a copy of a readonly argument", "refuted", "call void @use(ptr readonly %a)"),
    change(
      "that writes only other memory",
      "refuted",
      "i8 ()",
      "%x = load i8, ptr @g | call void @f() memory(write, argmem: none) | %r = load i8, ptr @g | ret i8 %r",
      "%x = load i8, ptr @g | call void @f() memory(write, argmem: none) | ret i8 %x",
    ),
    change(
      "can hand back an object that was let out",
      "refuted",
      "i8 ()",
      "%a = alloca i8 | call void @use(ptr %a) | store i8 1, ptr %a | %q = load ptr, ptr @h | store i8 2, ptr %q | %r = load i8, ptr %a | ret i8 %r",
      "%a = alloca i8 | call void @use(ptr %a) | store i8 1, ptr %a | %q = load ptr, ptr @h | store i8 2, ptr %q | ret i8 1",
    ),
    change(
      "may not get a smaller alloca",
      "refuted",
      "void ()",
      "%a = alloca i8, i8 2 | call void @use(ptr %a) | ret void",
      "%a = alloca i8 | call void @use(ptr %a) | ret void",
    ),
    change(
      "may not get a smaller alloca of a size that varies",
      "refuted",
      "void (i8 %n)",
      "%a = alloca i8, i8 %n | call void @use(ptr %a) | ret void",
      "%a = alloca i8 | call void @use(ptr %a) | ret void",
    ),
    change(
      "may not get a less aligned alloca",
      "refuted",
      "void ()",
      "%a = alloca i8, align 4 | call void @use(ptr %a) | ret void",
      "%a = alloca i8, align 2 | call void @use(ptr %a) | ret void",
    ),
    change(
      "may not get a dead alloca",
      "refuted",
      "void ()",
      `%a = alloca i8 | call void @use(ptr %a) | ret void`,
      `%a = alloca i8 | ${end} | call void @use(ptr %a) | ret void`,
    ),
    change(
      "that unwinds leaves memory to the caller",
      "refuted",
      "void ()",
      "store i8 1, ptr @g | call void @f() memory(none) | store i8 2, ptr @g | ret void",
      "call void @f() memory(none) | store i8 2, ptr @g | ret void",
    ),
    change(
      "that hangs does not",
      "proved",
      "void ()",
      "store i8 1, ptr @g | call void @f() memory(none) nounwind | store i8 2, ptr @g | ret void",
      "call void @f() memory(none) nounwind | store i8 2, ptr @g | ret void",
    ),
    change(
      "frees no global",
      "proved",
      "void ()",
      "call void @f() | ret void",
      "call void @f() | %v = load i8, ptr @g | ret void",
    ),
    reloaded(
      "frees nothing where it is not called",
      "proved",
      "br i1 %c, label %y, label %z | y: | call void @f() | ret void | z:",
      "void (ptr dereferenceable(1) %p, i1 %c)",
    ),
    forwarded("may not find what only the stack points to", "unknown", "%b = alloca ptr | store ptr %a, ptr %b"),
    change("may return a pointer in a struct", "proved", "{ ptr } ()", "%r = call { ptr } @f() | ret { ptr } %r"),
  ]);
});

describe("a global", () => {
  const modules = (before, after) => ({
    before: `${before}\ndefine ptr @f() {\nret ptr @g\n}`,
    after: `${after}\ndefine ptr @f() {\nret ptr @g\n}`,
  });
  const redefined = (name, verdict, before, after) => [
    name,
    verdict,
    modules(`@g = constant ${before}`, `@g = constant ${after}`),
  ];
  verdicts([
    gives("is not at null", "i1 false", "%i = ptrtoint ptr @g to i64 | %r = icmp eq i64 %i, 0"),
    rulesOut("may be at a high address", "i1 false", "%i = ptrtoint ptr @g to i64 | %r = icmp slt i64 %i, 0"),
    gives("is as large as it is declared", "i8 0", "%v = load i32, ptr @e | %r = add i8 0, 0"),
    mayRun("may be larger than it is declared", "%v = load i64, ptr @e, align 1"),
    rulesOut("that is weak may be absent", "i1 false", isNull("@w")),
    isUB("that is absent has no bytes", `${isNull("@w")} | call void @llvm.assume(i1 %r) | %v = load i8, ptr @w`),
    isUB("that is a function cannot be written", "store i8 0, ptr @f"),
    change(
      "that is constant may be an argument",
      "unknown",
      "i8 (ptr %p)",
      "%v = load i8, ptr %p | %c = icmp eq ptr %p, @k | call void @llvm.assume(i1 %c) | ret i8 %v",
      "%v = load i8, ptr @k | ret i8 %v",
    ),
    change("that is too large to read", "unsupported", "i8 ()", "%r = load i8, ptr @big | ret i8 %r", "ret i8 0"),
    redefined("may gain alignment", "proved", "i8 0, align 1", "i8 0, align 4"),
    redefined("may not lose alignment", "unsupported", "i8 0, align 4", "i8 0, align 1"),
    redefined("may not change", "unsupported", "i8 0", "i8 1"),
    [
      "may not gain alignment where the linker picks it",
      "unsupported",
      modules("@g = weak_odr constant i8 0, align 1", "@g = weak_odr constant i8 0, align 4"),
    ],
  ]);
});

describe("live objects", () => {
  const read = "%u = load i8, ptr %p | %v = load i8, ptr %q";
  const same = (a, b) => `%r = icmp eq ptr ${a}, ${b}`;
  const asNumbers = (a, b) => `%i = ptrtoint ptr ${a} to i64 | %j = ptrtoint ptr ${b} to i64 | %r = icmp eq i64 %i, %j`;
  const merged = "@a = unnamed_addr constant i8 1 | @b = unnamed_addr constant i8 1";
  verdicts([
    rulesOut("may be one object", "i1 false", `${read} | ${same("%p", "%q")}`, "ptr %p, ptr %q"),
    rulesOut("may be a global and an argument", "i1 false", `%u = load i8, ptr %p | ${same("%p", "@g")}`, "ptr %p"),
    allows(
      "do not overlap on the stack and outside",
      "i1 false",
      `%a = alloca i8 | %u = load i8, ptr %p | ${asNumbers("%a", "%p")}`,
      "ptr %p",
    ),
    change("are apart for the target too", "proved", "i1 ()", "ret i1 false", `${same("@g", "@h")} | ret i1 %r`),
    change(
      "may lie where a freed one lay",
      "unknown",
      "i1 (ptr %p)",
      `%u = load i8, ptr %p | ${free("%p")} | ${heap()} | store i8 0, ptr %m | ${asNumbers("%m", "%p")} | ret i1 %r`,
      `${free("%p")} | ${heap()} | ret i1 false`,
    ),
    change(
      "with lifetimes may share an address",
      "refuted",
      "i1 ()",
      "ret i1 false",
      `%a = alloca i8 | %b = alloca i8 | ${end} | ${start.replace("%a", "%b")} | ${asNumbers("%a", "%b")} | ret i1 %r`,
    ),
    ["may be merged constants", "refuted", pair("i1 ()", "ret i1 false", `${same("@a", "@b")} | ret i1 %r`, merged)],
  ]);
});

describe("null", () => {
  const valid = "void (ptr %p) null_pointer_is_valid";
  verdicts([
    isUB("cannot be read", "%v = load i8, ptr null"),
    mayRun("can be read where it is valid", "%v = load i8, ptr null", "; null_pointer_is_valid"),
    change("stays valid", "proved", valid, "%v = load i8, ptr %p | ret void"),
    change("may not become invalid", "unknown", [valid, "void (ptr %p)"], "%v = load i8, ptr %p | ret void"),
    change(
      "may become invalid where it is ruled out",
      "proved",
      [valid.replace("%p", "nonnull %p"), "void (ptr %p)"],
      "%v = load i8, ptr %p | ret void",
    ),
    change(
      "is based on no object",
      "proved",
      "ptr (ptr noundef %p)",
      "%i = ptrtoaddr ptr %p to i64 | %q = getelementptr i8, ptr null, i64 %i | ret ptr %q",
      "ret ptr %p",
    ),
    change(
      "may not replace an object",
      "refuted",
      "ptr ()",
      "ret ptr @g",
      "%i = ptrtoaddr ptr @g to i64 | %q = getelementptr i8, ptr null, i64 %i | ret ptr %q",
    ),
    change(
      "may replace an equal pointer only in doubt",
      "unknown",
      "ptr (ptr noundef %p)",
      `${isNull("%p")} | %q = select i1 %r, ptr %p, ptr %p | ret ptr %q`,
      `${isNull("%p")} | %q = select i1 %r, ptr null, ptr %p | ret ptr %q`,
    ),
    gives("is what inttoptr makes of zero", "ptr null", "%r = inttoptr i64 0 to ptr"),
  ]);
});
