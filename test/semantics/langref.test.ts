// Wrong rules that a plausible reading of LangRef proves, each beside a right one where that shows the boundary.
import { describe } from "vitest";
import { pair, rule, verdicts } from "../support/pairs";

const layout = (text: string) => `target datalayout = "${text}"`;
const same = (header: string, body: string, rest = "") => pair(header, body, body, rest);

describe("disputed UB excuses nothing, and may not be added", () => {
  const load = "%v = load i8, ptr %p | ret i8 %v";
  const readBack = `store i8 1, ptr %p | ${load}`;
  const masked = (lane: string) =>
    `%v = call <1 x i8> @llvm.masked.load(ptr %p, <1 x i1> <i1 ${lane}>, <1 x i8> poison)`;
  verdicts([
    ["reading back through writeonly", "unknown", pair("i8 (ptr writeonly %p)", readBack, "ret i8 7")],
    ["or under memory(write)", "unknown", pair("i8 (ptr %p) memory(write)", readBack, "ret i8 7")],
    ["which may be kept", "proved", same("i8 (ptr writeonly %p)", readBack)],
    ["but not added", "unknown", pair(["i8 (ptr %p)", "i8 (ptr writeonly %p)"], load, load)],
    ["readnone is plain UB", "proved", pair("i8 (ptr readnone %p)", load, "ret i8 7")],
    ["memory(none) may read a constant", "unknown", pair("i8 (ptr %p) memory(none)", load, "ret i8 7")],
    ["and nothing else", "refuted", pair(["i8 (ptr %p)", "i8 (ptr %p) memory(none)"], load, load)],
    ["a poison mask", "unknown", pair("i8 (ptr dereferenceable(1) %p)", `${masked("poison")} | ret i8 0`, "ret i8 1")],
    [
      "which may count as on",
      "proved",
      pair("<1 x i8> (ptr %p)", `${masked("poison")} | ret <1 x i8> %v`, `${masked("1")} | ret <1 x i8> %v`),
    ],
    [
      "a poison fixed-point operand",
      "unknown",
      pair("void ()", "ret void", "call i8 @llvm.smul.fix(i8 poison, i8 9, i32 0) | ret void"),
    ],
  ]);
});

describe("instructions", () => {
  const [subtract, add] = ["%r = fsub nnan half -0.0, %b", "%n = fneg half %b | %r = fadd nnan half -0.0, %n"];
  const flushing = (mode: string) =>
    pair(`half (half %b) "denormal-fp-math"="ieee,${mode}"`, `${subtract} | ret half %r`, `${add} | ret half %r`);
  const step = (flag: string) => `%r = getelementptr ${flag} [65536 x i8], ptr %p, i16 1 | ret ptr %r`;
  verdicts([
    ["fsub flushes before it negates", "refuted", flushing("positive-zero")],
    ["which keeping the sign hides", "proved", flushing("preserve-sign")],
    ["a step wider than the index", "unsupported", pair("ptr (ptr %p)", step(""), step("nuw"), layout("p:16:16"))],
    [
      "a scale rules out narrow typings",
      "proved",
      rule("%r = smul_fix %a, 1, 9 | => | %r = ashr %a, 9"),
      { widths: [8, 9, 10] },
    ],
    ["a symbolic set of classes", "refuted", rule("%r = is_fpclass half %x, C | => | %r = i1 false")],
    [
      "which can be joined",
      "proved",
      rule(
        "%a = is_fpclass half %x, C1 | %b = is_fpclass half %x, C2 | %r = or %a, %b | => | %r = is_fpclass %x, C1^C2^(C1&C2)",
      ),
    ],
    ["a symbolic scale", "unsupported", rule("%r = umul_fix_sat i8 %a, 1, C | => | %r = %a")],
    [
      "a scale from the width",
      "proved",
      rule("%r = umul_fix %a, 0, width(%a) | => | %r = and %a, 0"),
      { widths: [1, 5] },
    ],
    [
      "the lifetime of an input",
      "unsupported",
      rule("call void @llvm.lifetime.end(ptr %p) | %r = load i8, ptr %p | => | %r = 7"),
    ],
    ["a narrow mask", "error", same("void (ptr %p)", "call ptr @llvm.ptrmask(ptr %p, i32 -1) | ret void")],
    [
      "too few pointers",
      "error",
      same(
        "void (<1 x ptr> %p)",
        "call <2 x i8> @llvm.masked.gather(<1 x ptr> %p, <2 x i1> poison, <2 x i8> poison) | ret void",
      ),
    ],
    [
      "a narrow count",
      "error",
      same("void (<4 x i32> %x)", "call <4 x i32> @llvm.x86.sse2.psll.d(<4 x i32> %x, i8 1) | ret void"),
    ],
    [
      "an unknown probability",
      "error",
      same("void (double %d)", "call i8 @llvm.expect.with.probability(i8 0, i8 1, double %d) | ret void"),
    ],
    [
      "a condition beside a bundle",
      "error",
      same("void (i1 %c)", 'call void @llvm.assume(i1 %c) ["cold"()] | ret void'),
    ],
    ["a narrow address", "error", same("void (ptr %p)", "ptrtoaddr ptr %p to i32 | ret void")],
    [
      "a poison size in a bundle",
      "refuted",
      pair(
        "void (ptr %p)",
        "ret void",
        'call void @llvm.assume(i1 1) ["dereferenceable"(ptr %p, i64 poison)] | ret void',
      ),
    ],
  ]);
});

describe("globals and layouts", () => {
  const lowBits = (name: string, mask: number, rest: string) =>
    pair("i64 ()", `%a = ptrtoint ptr @${name} to i64 | %r = and i64 %a, ${mask} | ret i64 %r`, "ret i64 0", rest);
  const loads = (type: string, rest: string) =>
    pair(`${type} ()`, `%r = load ${type}, ptr @g, align 1 | ret ${type} %r`, `ret ${type} 1`, rest);
  const interposed = '!llvm.module.flags = !{!0} | !0 = !{i32 1, !"SemanticInterposition", i32 1}';
  const field = (triple: string) =>
    pair(
      "ptr (ptr %p)",
      "%r = getelementptr {i32, i64}, ptr %p, i64 0, i32 1 | ret ptr %r",
      "%r = getelementptr i8, ptr %p, i64 4 | ret ptr %r",
      `target triple = "${triple}"`,
    );
  const cast = (name: string) => `%${name} = ptrtoint ptr addrspace(1) %p to i64`;
  const twice = `${cast("a")} | ${cast("b")} | %r = sub i64 %a, %b | ret i64 %r`;
  const casts = (source: string, target: string, text: string) =>
    pair("i64 (ptr addrspace(1) noundef %p)", source, target, layout(text));
  verdicts([
    ["a function's alignment", "refuted", lowBits("f", 1, "declare void @f() align 4")],
    ["counts under Fn", "proved", lowBits("f", 3, `${layout("Fn8")} | declare void @f() align 4`)],
    ["and not under Fi", "refuted", lowBits("f", 3, `${layout("Fi16")} | declare void @f() align 4`)],
    ["which has its own", "proved", lowBits("f", 1, `${layout("Fi16")} | declare void @f()`)],
    ["a function may be large", "refuted", loads("i32", "declare void @g()")],
    ["or start late", "unsupported", loads("i32", "define void @g() prefix i32 1 { ret void }")],
    ["a large global is aligned", "proved", lowBits("g", 15, "@g = global [32 x i8] zeroinitializer")],
    [
      "unless it may come from elsewhere",
      "refuted",
      lowBits("g", 15, "@g = weak_odr global [32 x i8] zeroinitializer"),
    ],
    ["an interposable constant", "refuted", loads("i8", `@g = constant i8 1 | ${interposed}`)],
    ["a local one", "proved", loads("i8", `@g = dso_local constant i8 1 | ${interposed}`)],
    ["a triple implies a layout", "refuted", field("x86_64-unknown-linux-gnu")],
    ["each its own", "proved", field("i686-pc-linux-gnu")],
    ["which may not be known", "unsupported", field("sparc")],
    ["or needed", "proved", same("i8 (i8 %x)", "ret i8 %x", 'target triple = "sparc"')],
    ["casts of a non-integral pointer may go", "proved", casts(twice, "ret i64 0", "ni:1")],
    ["but not come", "unsupported", casts("ret i64 0", twice, "ni:1")],
    ["nor those of an unstable one", "unsupported", casts("ret i64 0", twice, "pu1:64:64")],
    ["in that space", "proved", casts("ret i64 0", twice, "ni:2")],
  ]);
});

describe("calls", () => {
  const changes = (before: string, after: string, rest = "") =>
    pair("void (ptr align 64 %p)", `${before} | ret void`, `${after} | ret void`, rest);
  const [dead, plain] = ["a: | call void @f(ptr dead_on_return %p) | ret void", "b: | call void @f(ptr %p) | ret void"];
  const branch = (labels: string) => `br i1 %c, ${labels} | ${dead} | ${plain}`;
  const [save, restore] = ["%s = call ptr @llvm.stacksave()", "call void @llvm.stackrestore(ptr %s)"];
  const [make, read] = ["%a = alloca i8, i8 %n | store i8 1, ptr %a", "%v = load i8, ptr %a"];
  const stack = (...orders: string[][]) =>
    pair("i8 (i8 %n)", ...orders.map((each) => `${each.join(" | ")} | ret i8 %v`));
  const convergent = "declare i8 @f() convergent memory(none) nounwind willreturn";
  const gather = (align: number) =>
    `%r = call <1 x i32> @llvm.masked.gather(<1 x ptr> %p, i32 ${align}, <1 x i1> splat (i1 1), <1 x i32> poison) | ret void`;
  const callF = "call i8 @f() | ret void";
  verdicts([
    ["a promise may stay with its call", "proved", same("void (i1 %c, ptr %p)", branch("label %a, label %b"))],
    [
      "but not move",
      "unknown",
      pair("void (i1 %c, ptr %p)", branch("label %a, label %b"), branch("label %b, label %a")),
    ],
    [
      "nor change",
      "unsupported",
      changes("call ptr @f(i8 1, i8 9) allocsize(0)", "call ptr @f(i8 1, i8 9) allocsize(1)"),
    ],
    ["notail stays", "refuted", changes("notail call void @f(ptr %p)", "tail call void @f(ptr %p)")],
    ["and may be added", "proved", changes("call void @f(ptr %p)", "notail call void @f(ptr %p)")],
    [
      "musttail comes last",
      "error",
      changes("musttail call void @f(ptr %p) | call void @f(ptr %p)", "call void @f(ptr %p)"),
    ],
    ["a convention may go by number", "proved", changes("call cc 8 void @f(ptr %p)", "call fastcc void @f(ptr %p)")],
    ["as may a machine's", "proved", changes("call cc107 void @f(ptr %p)", "call graalcc void @f(ptr %p)")],
    ["but not by another", "refuted", changes("call cc 9 void @f(ptr %p)", "call fastcc void @f(ptr %p)")],
    ["musttail stays", "refuted", changes("musttail call void @f(ptr %p)", "tail call void @f(ptr %p)")],
    [
      "as does the alignment of a copy",
      "refuted",
      changes("call void @f(ptr byval(i8) align 64 %p)", "call void @f(ptr byval(i8) %p)"),
    ],
    [
      "a tail call does not see the stack",
      "unknown",
      changes(
        "%a = alloca i8 | store i8 1, ptr %a | tail call void @f(ptr %a)",
        "%a = alloca i8 | tail call void @f(ptr %a)",
      ),
    ],
    ["stackrestore ends an object", "unsupported", stack([save, make, read, restore], [save, make, restore, read])],
    ["but not an earlier one", "proved", stack([make, save, read, restore], [make, save, restore, read])],
    [
      "a convergent call does not stand for one that fewer threads make",
      "unknown",
      pair(
        "i8 (i1 %c)",
        "%x = call i8 @f() | br i1 %c, label %a, label %b | a: | %y = call i8 @f() | ret i8 %y | b: | ret i8 %x",
        "%x = call i8 @f() | ret i8 %x",
        convergent,
      ),
    ],
    [
      "and may synchronize",
      "refuted",
      pair(["void ()", "void () nosync"], callF, callF, "declare i8 @f() convergent memory(none)"),
    ],
    [
      "noduplicate",
      "unsupported",
      pair(
        "void (i1 noundef %c)",
        callF,
        `br i1 %c, label %a, label %b | a: | ${callF} | b: | ${callF}`,
        "declare i8 @f() noduplicate",
      ),
    ],
    [
      "the target's memory",
      "unsupported",
      pair(["void ()", "void () memory(readwrite, target_mem0: none)"], callF, callF),
    ],
    [
      "nocreateundeforpoison may justify a fold",
      "unknown",
      pair(
        "i8 ()",
        "%a = call i8 @f() | %r = freeze i8 %a | ret i8 %r",
        "%r = call i8 @f() | ret i8 %r",
        "declare i8 @f() nocreateundeforpoison",
      ),
    ],
    ["an older gather's alignment of 0 is its lanes'", "refuted", pair("void (<1 x ptr> %p)", gather(1), gather(0))],
  ]);
});

describe("objects", () => {
  const cast = (space: number) =>
    `%q = addrspacecast ptr %p to ptr addrspace(${space}) | %v = load i8, ptr addrspace(${space}) %q | ret i8 %v`;
  const load = "%v = load i8, ptr %p | ret i8 %v";
  const [start, end] = ["start", "end"].map((op) => (name: string) => `call void @llvm.lifetime.${op}(ptr %${name})`);
  const compare = (...markers: string[]) =>
    ["%a = alloca i8 | %b = alloca i8", ...markers, "%r = icmp eq ptr %a, %b | ret i1 %r"].join(" | ");
  const apart = compare(start("a"), end("a"), start("b"));
  const aliased = (linkage: string) =>
    pair("ptr ()", "ret ptr @a", "ret ptr @g", `@g = ${linkage} global i8 0 | @a = alias i8, ptr @g`);
  const afterCall = (made: string, last: string) =>
    `%p = call nonnull ptr ${made} | store i8 0, ptr %p | ${last} | ret i8 0`;
  const [pass, free] = ["call void @f(ptr %p)", "call void @free(ptr %p)"];
  const passes = (attributes: string) => `call void @f(ptr ${attributes} %p) | ret void`;
  const captures = (before: string, after: string) => pair("void (ptr %p)", passes(before), passes(after));
  const keeps = (attributes: string, result: string) =>
    `%a = alloca i8 | store i8 1, ptr %a | call void @f(ptr ${attributes} %a) | %v = load i8, ptr %a | ret i8 ${result}`;
  const moves = (name: string) => `call ptr @${name}(ptr %p, ptr %p, i64 1) | ret void`;
  verdicts([
    ["a cast to another space may stay", "proved", same("i8 (ptr %p)", cast(3))],
    ["but not come, since the object may not be there", "unknown", pair("i8 (ptr %p)", load, cast(3))],
    ["lives that are apart may share an address", "unknown", pair("i1 ()", compare(), apart)],
    ["as they might before", "proved", same("i1 ()", apart)],
    ["an alias", "proved", aliased("")],
    ["of a replaceable global", "unsupported", aliased("weak")],
    [
      "a byval copy is the caller's",
      "unknown",
      pair(["i8 (ptr byval(i8) %p)", "i8 (ptr byval(i8) %p) memory(none)"], load, load),
    ],
    ["nofree may free its own", "unknown", pair("i8 () nofree", afterCall("@g()", free), "call ptr @g() | ret i8 1")],
    [
      "also through a callee",
      "unknown",
      pair("i8 () nofree", afterCall("@malloc(i64 1)", pass), afterCall("@malloc(i64 1)", `${pass} | load i8, ptr %p`)),
    ],
    ["which may stay", "proved", same("i8 () nofree", afterCall("@g()", pass))],
    ["C's memcpy onto itself", "unknown", pair("void (ptr %p)", moves("memmove"), moves("memcpy"))],
    ["captures may grow", "proved", captures("captures(address_is_null)", "captures(address, read_provenance)")],
    ["to all", "proved", captures("", "captures(address, provenance)")],
    ["but not shrink", "refuted", captures("captures(address, provenance)", "captures(address, read_provenance)")],
    ["nor move to the result", "refuted", captures("captures(address)", "captures(ret: address)")],
    ["readonly may protect an alloca", "unknown", pair("i8 ()", keeps("readonly", "%v"), keeps("readonly", "1"))],
    ["even if the target omits it", "unknown", pair("i8 ()", keeps("readonly captures(none)", "%v"), keeps("", "%v"))],
  ]);
});
