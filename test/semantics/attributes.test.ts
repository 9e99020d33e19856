import { describe } from "vitest";
import { inModule } from "../support/bodies";
import { verdicts } from "../support/pairs";

const { change, isUB, mayRun, gives, allows, rulesOut } = inModule(`@g = global i8 0 | @h = global ptr null
declare void @f() | declare void @use(ptr) | declare ptr @id(ptr) | declare i8 @number(i8) | declare float @count(i8)
declare void @arg(ptr) memory(argmem: readwrite) | declare i32 @abs(i32) | declare i32 @isdigit(i32)`);

const pointer = (address, name = "%p") => `${name} = getelementptr i8, ptr null, i64 ${address}`;

describe("a value against its attributes", () => {
  const loaded = (value, attribute = "") =>
    `%a = alloca i8 | store i8 ${value}, ptr %a | %r = load i8, ptr %a, !range !{i8 0, i8 2, i8 4, i8 6}${attribute}`;
  const passed = (attribute, argument) => `call void @use(ptr noundef ${attribute} ${argument})`;
  verdicts([
    gives("in one of two ranges", "i8 5", loaded(5)),
    gives("between two ranges", "i8 poison", loaded(3)),
    isUB(
      "in its range attribute, but not its metadata",
      "%r = call noundef range(i8 0, 2) i8 @number(i8 0) willreturn nounwind, !range !{i8 4, i8 6}",
    ),
    isUB("not aligned", `${pointer(2)} | ${passed("align 4", "%p")}`),
    mayRun("aligned and null", passed("align 4", "null")),
    mayRun("null, where that may stand for an object", passed("dereferenceable_or_null(1)", "null")),
    isUB("neither null nor an object", `${pointer(-1)} | call void @use(ptr dereferenceable_or_null(1) %p)`),
    isUB("copied from no object", "call void @use(ptr byval(i8) null)"),
  ]);
});

describe("a bundle of assume", () => {
  const assumed = (bundle, address = 0) => `${pointer(address)} | call void @llvm.assume(i1 true) [${bundle}]`;
  verdicts([
    isUB("dereferenceable", assumed('"dereferenceable"(ptr @g, i64 2)')),
    mayRun("align, less an offset", assumed('"align"(ptr %p, i64 8, i64 1)', 9)),
    isUB("align, that is no power of two", assumed('"align"(ptr %p, i64 3)', 12)),
    mayRun("align, that is the largest power", assumed(`"align"(ptr %p, i64 ${2n ** 63n})`, 2n ** 63n)),
    change(
      "of a size that varies",
      "unsupported",
      "void (ptr %q, i64 %n)",
      "ret void",
      `${assumed('"dereferenceable"(ptr %q, i64 %n)')} | ret void`,
    ),
  ]);
});

describe("a call may not gain", () => {
  const gains = (name, verdict, before, after) =>
    change(name, verdict, "ptr (ptr %p)", `%r = ${before} | ret ptr %r`, `%r = ${after} | ret ptr %r`);
  const call = (argument = "", result = "", attributes = "") =>
    `call ${result} ptr @id(ptr ${argument} %p) ${attributes}`;
  verdicts([
    gains("narrower effects", "refuted", call(), call("", "", "memory(readwrite, inaccessiblemem: none)")),
    gains("returned", "refuted", call(), call("returned")),
    gains("readonly", "refuted", call(), call("readonly")),
    gains("captures", "refuted", call(), call("captures(address)")),
    gains("noalias on an argument", "refuted", call(), call("noalias")),
    gains("noalias on its result", "refuted", call(), call("", "noalias")),
    gains("a smaller copy", "refuted", call("byval(i16)"), call("byval(i8)")),
    gains("anything by keeping noalias", "proved", call("noalias"), call("noalias")),
    gains("anything by keeping captures", "proved", call("captures(address)"), call("captures(address)")),
    gains("anything by a wider captures", "proved", call("captures(none)"), call("captures(address)")),
    gains("anything by losing its effects", "proved", call("", "", "memory(read)"), call()),
    gains("anything by tail with no stack", "proved", call(), `tail ${call()}`),
    change(
      "anything by flags that no argument has",
      "proved",
      "float ()",
      "%r = call nofpclass(nan) float @count(i8 0) | ret float %r",
      "%r = call nnan float @count(i8 0) | ret float %r",
    ),
    change(
      "anything by tail that it had",
      "proved",
      "void ()",
      "%a = alloca i8 | tail call void @use(ptr %a) | ret void",
    ),
    change(
      "anything by tail with a stack that it cannot see",
      "proved",
      "void ()",
      "%a = alloca i8 | call void @f() | ret void",
      "%a = alloca i8 | tail call void @f() | ret void",
    ),
    change(
      "returned, though its result is not used",
      "refuted",
      "void (ptr %p)",
      `${call()} | ret void`,
      `${call("returned")} | ret void`,
    ),
    gains("a promise that is not modelled", "unsupported", call(), call("", "", "nocallback")),
  ]);
});

describe("a function", () => {
  const gains = (name, verdict, before, after, body) =>
    change(
      name,
      verdict,
      [before, after].map((each) => `void (ptr ${each.replace("%p", "%p)")}`),
      `${body} | ret void`,
    );
  const [write, compared] = ["store i8 0, ptr %p", "%c = icmp eq ptr %p, @g"];
  const indirectly = "%q = load ptr, ptr %p | store i8 0, ptr %q";
  const together = (block) =>
    `br i1 %c, label %a, label %b | ${block}: | call void @f() convergent | ret void | ${block === "a" ? "b" : "a"}: | ret void`;
  verdicts([
    gains("gains speculatable", "unsupported", "%p", "%p speculatable", ""),
    gains("keeps speculatable", "proved", "%p speculatable", "%p speculatable", ""),
    gains("changes byval", "unsupported", "byval(i8) %p", "byval(i16) %p", ""),
    gains("gains noalias on a copy", "proved", "byval(i8) %p", "noalias byval(i8) %p", write),
    gains(
      "writes its copy against its memory attribute",
      "refuted",
      "byval(i8) %p",
      "byval(i8) %p memory(read)",
      write,
    ),
    gains("writes its copy within it", "proved", "byval(i8) %p", "byval(i8) %p memory(argmem: write)", write),
    gains("writes a global within it", "proved", "%p", "%p memory(write, argmem: none)", "store i8 0, ptr @g"),
    gains(
      "keeps a memory attribute that its callee may break",
      "proved",
      "%p memory(read)",
      "%p memory(read)",
      "call void @f()",
    ),
    gains("keeps a claim that its callee may break", "proved", "readonly %p", "readonly %p", "call void @use(ptr %p)"),
    gains("gains captures(none), and compares", "unknown", "%p", "captures(none) %p", compared),
    gains(
      "gains captures(none), and compares with null",
      "unknown",
      "%p",
      "captures(none) %p",
      "%c = icmp eq ptr %p, null",
    ),
    gains(
      "gains captures(none), and masks",
      "unknown",
      "%p",
      "captures(none) %p",
      "%q = call ptr @llvm.ptrmask.p0.i64(ptr %p, i64 -2)",
    ),
    gains("gains captures(address), and compares", "proved", "%p", "captures(address) %p", compared),
    gains(
      "gains full captures, and stores",
      "proved",
      "%p",
      "captures(address, provenance) %p",
      "store ptr %p, ptr @h",
    ),
    gains("gains readonly, and compares", "proved", "%p", "readonly %p", compared),
    change(
      "writes through either of two parameters",
      "refuted",
      ["void (ptr %p, ptr %q, i1 %c)", "void (ptr readonly %p, ptr %q, i1 %c)"],
      "%v = insertelement <2 x ptr> splat (ptr @g), ptr %p, i1 %c | %e = extractelement <2 x ptr> %v, i64 1 | store i8 0, ptr %e | ret void",
    ),
    isUB("with argmem alone writes a global", "store i8 0, ptr @g", "ptr %p; memory(argmem: readwrite)"),
    change(
      "with argmem alone writes through a loaded pointer",
      "unknown",
      "void (ptr %p) memory(argmem: readwrite)",
      `${indirectly} | ret void`,
      "unreachable",
    ),
    mayRun("with argmem alone writes its argument", write, "ptr %p; memory(argmem: readwrite)"),
    change(
      "may call more than its memory attribute allows",
      "unknown",
      "void () memory(read)",
      "call void @f() | ret void",
      "unreachable",
    ),
    isUB("writes past its copy", "store i16 0, ptr %p, align 1", "ptr byval(i8) %p"),
    gives(
      "has a copy that is as large as its type",
      "i8 0",
      "%v = load i16, ptr %p, align 1 | %r = add i8 0, 0",
      "ptr byval(i16) %p",
    ),
    change("keeps noalias on its result", "proved", "noalias ptr ()", "%r = call ptr @id(ptr null) | ret ptr %r"),
    change(
      "returns only one lane of its returned parameter",
      "refuted",
      ["<2 x i8> (<2 x i8> noundef %x)", "<2 x i8> (<2 x i8> noundef returned %x)"],
      "%r = insertelement <2 x i8> %x, i8 0, i64 0 | ret <2 x i8> %r",
    ),
    change("keeps a convergent call in its block", "proved", "void (i1 %c)", together("a")),
    change(
      "moves a convergent call to another block",
      "unsupported",
      "void (i1 %c)",
      together("a"),
      `%n = xor i1 %c, true | ${together("b").replace("%c", "%n")}`,
    ),
    change(
      "gains convergent on a call in a branch",
      "proved",
      "void (i1 %c)",
      together("a").replace("convergent", ""),
      together("a"),
    ),
    allows("knows the C library", "i32 1", "%r = call i32 @abs(i32 -1)"),
    change(
      "that is no-builtins does not",
      "unsupported",
      ['i32 () "no-builtins"', "i32 ()"],
      "%r = call i32 @abs(i32 -1) | ret i32 %r",
      "ret i32 1",
    ),
    gives("knows the abs of the maximum", "i32 2147483647", "%r = call i32 @abs(i32 2147483647)"),
    rulesOut("may call an unknown noreturn function", "i8 poison", "call void @f() noreturn | %r = add i8 0, 0"),
    change(
      "that becomes no-builtins does not",
      "unsupported",
      ["i32 ()", 'i32 () "no-builtins"'],
      "ret i32 1",
      "%r = call i32 @abs(i32 -1) | ret i32 %r",
    ),
    change(
      "does not know abs of two arguments",
      "unsupported",
      "i32 ()",
      "%r = call i32 @abs(i32 -1, i32 0) | ret i32 %r",
      "ret i32 1",
    ),
    gives(
      "knows that isdigit is not zero for a digit",
      "i1 true",
      "%d = call i32 @isdigit(i32 48) | %r = icmp ne i32 %d, 0",
    ),
    change(
      "may not take the abs of something else too",
      "unknown",
      "i32 (i32 noundef %x, i32 noundef %y)",
      "%r = call i32 @abs(i32 %x) | ret i32 %r",
      "%s = call i32 @abs(i32 %y) | %r = call i32 @abs(i32 %x) | ret i32 %r",
    ),
  ]);
});
