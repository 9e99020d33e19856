import { describe } from "vitest";
import { pair, verdicts } from "../support/pairs";

const module = `@g = global i8 0 | @h = global ptr null | declare void @f() | declare ptr @id(ptr) | declare void @free(ptr)
declare ptr @pure(ptr) memory(none) willreturn nounwind | declare void @arg(ptr) memory(argmem: readwrite)
declare void @copied(ptr byval(i8)) | declare float @real(float) | declare i64 @padding(ptr)`;

const same = (header, body) => pair(header, body, body, module);
const onParameter = (attribute, body) => same(["void (ptr %p)", `void (ptr ${attribute} %p)`], `${body} | ret void`);
const onFunction = (attribute, body) => same(["void (ptr %p)", `void (ptr %p) ${attribute}`], `${body} | ret void`);
const kept = "%a = alloca ptr | store ptr %p, ptr %a";
const copy = (from, size) => `call void @llvm.memcpy.p0.p0.i64(ptr @h, ptr ${from}, i64 ${size}, i1 false)`;

describe("an attribute that the target adds", () => {
  verdicts([
    ["captures, only read", "proved", onParameter("readonly captures(none)", "%v = load i8, ptr %p")],
    ["captures, copied out of the stack", "unknown", onParameter("captures(none)", `${kept} | ${copy("%a", 8)}`)],
    ["captures, address stored", "refuted", onParameter("captures(provenance)", "store ptr %p, ptr @h")],
    ["captures, ptrtoint", "unknown", onParameter("captures(address)", "%i = ptrtoint ptr %p to i64")],
    [
      "captures, returned",
      "refuted",
      same(["ptr (ptr %p)", "ptr (ptr captures(address, provenance, ret: address) %p)"], "ret ptr %p"),
    ],
    ["readonly, left for a callee", "unknown", onParameter("readonly", "store ptr %p, ptr @h | call void @f()")],
    [
      "readonly, handed back",
      "unknown",
      onParameter("readonly", "%q = call ptr @id(ptr readnone %p) | store i8 0, ptr %q"),
    ],
    ["readonly, freed", "refuted", onParameter("readonly", "call void @free(ptr %p)")],
    ["writeonly, passed byval", "refuted", onParameter("writeonly", "call void @copied(ptr byval(i8) %p)")],
    ["argmem, argument passed on", "proved", onFunction("memory(argmem: readwrite)", "call void @arg(ptr %p)")],
    ["argmem, global passed on", "refuted", onFunction("memory(argmem: readwrite)", "call void @arg(ptr @g)")],
    [
      "no argmem, handed back",
      "unknown",
      onFunction("memory(readwrite, argmem: none)", "%q = call ptr @pure(ptr %p) | store i8 0, ptr %q"),
    ],
    ["vscale_range", "unsupported", onFunction("vscale_range(1, 1)", "call void @f()")],
  ]);
});

describe("a call", () => {
  const tail = (call) => pair("void (ptr byval(i8) %p)", `${call} | ret void`, `tail ${call} | ret void`, module);
  const real = (flags) => `%r = call ${flags} float @real(float %x) | ret float %r`;
  const together = "call void @f() convergent | ret void";
  verdicts([
    ["tail with the caller's byval", "refuted", tail("call void @arg(ptr %p)")],
    ["tail memcpy from the caller's byval", "refuted", tail(copy("%p", 1))],
    ["nnan kept", "proved", pair("float (float %x)", real("nnan"), real("nnan"), module)],
    ["nnan covers the argument", "unknown", pair("float (float %x)", real("nofpclass(nan)"), real("nnan"), module)],
    [
      "convergent, split over branches",
      "unsupported",
      pair(
        "void (i1 noundef %c)",
        together,
        `br i1 %c, label %a, label %b | a: | ${together} | b: | ${together}`,
        module,
      ),
    ],
  ]);
});

describe("where the source places a stack object", () => {
  const aligned = (find) =>
    pair(
      "i8 ()",
      `%a = alloca [32 x i8], align 1 | ${find} | store i8 1, ptr %q, align 16 | ret i8 1`,
      "ret i8 2",
      module,
    );
  verdicts([
    ["it may misalign it", "proved", aligned("%q = getelementptr i8, ptr %a, i64 3")],
    [
      "not if the code rounds the address",
      "unknown",
      aligned("%e = getelementptr i8, ptr %a, i64 15 | %q = call ptr @llvm.ptrmask.p0.i64(ptr %e, i64 -16)"),
    ],
    [
      "nor if a callee does",
      "refuted",
      aligned("%n = call i64 @padding(ptr %a) | %q = getelementptr i8, ptr %a, i64 %n"),
    ],
    [
      "a callee may hand its address back",
      "unknown",
      pair(
        "i1 ()",
        "%a = alloca i8 | %i = ptrtoaddr ptr %a to i64 | %q = call ptr @at(i64 %i) memory(none) willreturn nounwind speculatable | %c = icmp eq ptr %a, %q | ret i1 %c",
        "ret i1 false",
        "declare ptr @at(i64) speculatable",
      ),
    ],
  ]);
});

describe("noalias covers the bytes that the source touches", () => {
  const header = "i8 (ptr noalias %p, ptr dereferenceable(2) %q)";
  const [store, load] = ["store i8 1, ptr %p", "%a = load i8, ptr %q"];
  verdicts([
    ["reordered", "proved", pair(header, `${store} | ${load} | ret i8 %a`, `${load} | ${store} | ret i8 %a`)],
    [
      "narrowed",
      "proved",
      pair(
        header,
        `${store} | %w = load i16, ptr %q, align 1 | %a = trunc i16 %w to i8 | ret i8 %a`,
        `${load} | ${store} | ret i8 %a`,
      ),
    ],
    ["a new load", "unknown", pair(header, `${store} | ret i8 0`, `${load} | ${store} | ret i8 0`)],
  ]);
});

describe("a pure call that may repeat one of several", () => {
  const pure = "declare i8 @pure(i8) memory(none) willreturn nounwind";
  const call = (name, argument, promise = "") => `%${name} = call ${promise} i8 @pure(i8 ${argument})`;
  const ofTwo = (target) =>
    pair("i8 (i8 %x, i8 %y)", `${call("a", "%y")} | ${call("b", "%x", "noundef")} | ret i8 %b`, target, pure);
  for (const undef of ["any", "whole"])
    verdicts([
      [`keeps its noundef (${undef})`, "proved", ofTwo(`${call("b", "%x", "noundef")} | ret i8 %b`), { undef }],
      [
        `does not lend it to the other (${undef})`,
        "refuted",
        ofTwo(`${call("a", "%y", "noundef")} | ${call("b", "%x")} | ret i8 %b`),
        { undef },
      ],
    ]);
});

describe("a reduction with a signaling NaN has no set order", () => {
  const reduced = (flags) => `%r = call ${flags} half @llvm.vector.reduce.fmax(<3 x half> %v) | ret half %r`;
  const inOrder = (flags) =>
    `${[0, 1, 2].map((i) => `%v${i} = extractelement <3 x half> %v, i32 ${i}`).join(" | ")}
    %m = call ${flags} half @llvm.maxnum(half %v0, half %v1) | %r = call ${flags} half @llvm.maxnum(half %m, half %v2) | ret half %r`;
  const header = "half (<3 x half> noundef %v)";
  verdicts([
    ["made from maxnum", "refuted", pair(header, inOrder(""), reduced(""))],
    ["made from maxnum with nnan", "proved", pair(header, inOrder("nnan"), reduced("nnan"))],
    ["spelled out", "proved", pair(header, reduced(""), inOrder(""))],
  ]);
});

describe("a claim on the call of a modelled function", () => {
  const added = (call, claim, header = "void (ptr %p, ptr %q)") =>
    pair(header, `${call("")} | ret void`, `${call(claim)} | ret void`);
  const move = (claim) => `call void @llvm.memmove.p0.p0.i64(ptr ${claim} %p, ptr %q, i64 4, i1 false)`;
  const absolute = (header) =>
    pair(header, "%r = call i32 @abs(i32 0) | ret i32 %r", "ret i32 0", "declare i32 @abs(i32)");
  verdicts([
    ["writeonly on the destination", "proved", added(move, "writeonly")],
    ["readonly on the destination", "refuted", added(move, "readonly")],
    [
      "memory(none) on memset",
      "refuted",
      added((claim) => `call ptr @memset(ptr %p, i32 0, i64 4) ${claim}`, "memory(none)"),
    ],
    ["noreturn on abs", "refuted", added((claim) => `call i32 @abs(i32 0) ${claim}`, "noreturn")],
    ["noreturn on free", "refuted", added((claim) => `call void @free(ptr %p) ${claim}`, "noreturn")],
    ["abs is the library's", "proved", absolute("i32 ()")],
    ["but not under no-builtins", "unsupported", absolute('i32 () "no-builtins"')],
  ]);
});

describe("what a callee sees of a stack object", () => {
  const filled = (length) =>
    `%a = alloca i32 | call void @llvm.memset.p0.i64(ptr %a, i8 1, i64 ${length}, i1 false) | call void @arg(ptr captures(none) %a) | ret void`;
  verdicts([
    ["may be filled further", "proved", pair("void ()", filled(2), filled(3), module)],
    ["may not be left undef", "refuted", pair("void ()", filled(3), filled(2), module)],
  ]);
});

describe("one pure call of the source has one result", () => {
  const pure = "declare noundef i8 @pure(i8) memory(none) willreturn nounwind";
  const difference = (a, b) =>
    `%a = call i8 @pure(i8 ${a}) | %b = call i8 @pure(i8 ${b}) | %r = sub i8 %a, %b | ret i8 %r`;
  const once = (argument) => pair("i8 ()", `call i8 @pure(i8 ${argument}) | ret i8 0`, difference(0, 1), pure);
  const ofSums = (flag) => `%s = add ${flag} i8 %x, 9 | %t = add ${flag} i8 %y, 9 | ${difference("%s", "%t")}`;
  verdicts([
    ["given poison", "unknown", once("poison")],
    ["given undef", "unknown", once("undef")],
    ["two calls whose poison is refined", "proved", pair("i8 (i8 %x, i8 %y)", ofSums("nsw"), ofSums(""), pure)],
    ["two calls kept", "proved", pair("i8 (i8 %x)", difference("%x", "%x"), difference("%x", "%x"), pure)],
    ["two calls merged", "proved", pair("i8 (i8 %x)", difference("%x", "%x"), "call i8 @pure(i8 %x) | ret i8 0", pure)],
  ]);
});

describe("what the machine and the linker decide", () => {
  const distinct = (linkage) =>
    pair(
      "i1 ()",
      "%c = icmp eq ptr @a, @b | ret i1 %c",
      "ret i1 false",
      `@a = ${linkage} global i8 0 | @b = global i8 0`,
    );
  const vscale = "ptrtoint (ptr getelementptr (<vscale x 1 x i8>, ptr null, i64 1) to i64)";
  const aligned = `call void @llvm.assume(i1 true) ["align"(ptr %p, i64 ${vscale})] | ret void`;
  verdicts([
    ["two globals lie apart", "proved", distinct("")],
    ["a weak one may be an alias", "refuted", distinct("weak")],
    ["vscale inside a bundle", "refuted", pair("void (ptr noundef %p)", "ret void", aligned)],
  ]);
});

describe("a load from a constant", () => {
  const table = "@t = constant [2 x i8] [i8 5, i8 5]";
  const load = "%q = getelementptr [2 x i8], ptr @t, i64 0, i64 %i | %v = load i8, ptr %q | ret i8 %v";
  verdicts([
    ["survives the cross-check", "proved", pair("i8 (i64 %i)", load, "ret i8 5", table), { crossCheck: true }],
  ]);
});

describe("a power of a signaling NaN may be NaN", () => {
  const power = "%r = call half @llvm.pow(half %x, half 0.0) | ret half %r";
  verdicts([
    ["folded to one", "proved", pair("half (half %x)", power, "ret half 1.0")],
    ["made from one", "unsupported", pair("half (half noundef %x)", "ret half 1.0", power)],
  ]);
});
