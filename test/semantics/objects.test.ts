import { describe } from "vitest";
import {
  allows,
  change,
  end,
  free,
  gives,
  heap,
  isNull,
  isUB,
  mayRun,
  rulesOut,
  start,
  unless,
} from "../support/allocations";
import { pair, verdicts } from "../support/pairs";

const [save, restore] = ["call ptr @llvm.stacksave.p0()", "call void @llvm.stackrestore.p0(ptr %t)"];
const restored = `%s = ${save} | %a = alloca i8 | %t = ${save} | ${restore}`;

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
    change(
      "that stackrestore need not end",
      "unsupported",
      "void ()",
      `${restored} | store i8 0, ptr %a | ret void`,
      `${restored} | unreachable`,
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
    rulesOut(
      "has no more bytes than its size",
      "i64 -1",
      "%r = call i64 @llvm.objectsize.i64.p0(ptr @g, i1 true, i1 false, i1 false)",
    ),
    allows("has no fewer", "i64 1", "%r = call i64 @llvm.objectsize.i64.p0(ptr @g, i1 false, i1 false, i1 false)"),
  ]);
});

describe("live objects", () => {
  const read = "%u = load i8, ptr %p | %v = load i8, ptr %q";
  const same = (a, b) => `%r = icmp eq ptr ${a}, ${b}`;
  const asNumbers = (a, b) => `%i = ptrtoint ptr ${a} to i64 | %j = ptrtoint ptr ${b} to i64 | %r = icmp eq i64 %i, %j`;
  const reused = `${heap()} | store i8 0, ptr %m | ${free()} | %q = call dereferenceable(1) ptr @f()`;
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
    change(
      "may be made by a callee where one was freed",
      "unknown",
      "i1 ()",
      `${reused} | ${asNumbers("%m", "%q")} | ret i1 %r`,
      `${reused} | ret i1 false`,
    ),
    change(
      "stay exposed beside another",
      "unknown",
      "i1 ()",
      `${asNumbers("@g", "@h")} | ret i1 %r`,
      `${asNumbers("@g", "@h").replace("ptrtoint", "ptrtoaddr")} | ret i1 %r`,
    ),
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
