import { describe } from "vitest";
import { inModule } from "../support/bodies";
import { verdicts } from "../support/pairs";

const { change, isUB, mayRun, mayBeUB, gives, allows, rulesOut } = inModule(`@g = global i8 0 | @h = global ptr null
@ab = constant [3 x i8] c"ab\\00" | @ac = constant [3 x i8] c"ac\\00" | @ba = constant [3 x i8] c"ba\\00"
@aa = constant [3 x i8] c"aa\\00" | @bad = constant [2 x i8] [i8 98, i8 poison] | @ends = constant [4 x i8] c"ab\\00c"
declare void @f() | declare i32 @memcmp(ptr, ptr, i64) | declare i32 @strcmp(ptr, ptr) | declare i64 @strlen(ptr) | declare i64 @strnlen(ptr, i64)
declare ptr @strchr(ptr, i32) | declare ptr @memchr(ptr, i32, i64) | declare ptr @memrchr(ptr, i32, i64)`);

const at = (offset, name = "%q", base = "%p") => `${name} = getelementptr i8, ptr ${base}, i64 ${offset}`;
const stores = (name, verdict, source, target, parameters = "ptr %p") =>
  change(name, verdict, `void (${parameters})`, `${source} | ret void`, `${target} | ret void`);

describe("getelementptr", () => {
  const offset = (name, bytes, type, indices) =>
    gives(name, `i64 ${bytes}`, `%q = getelementptr ${type}, ptr null, ${indices} | %r = ptrtoint ptr %q to i64`);
  const step = (flag, type, indices, base = "%p") => `%r = getelementptr ${flag} ${type}, ptr ${base}, ${indices}`;
  const [high, local] = [at(-1, "%b", "null"), "%p = alloca [4 x i8]"];
  const half = 2n ** 62n;
  verdicts([
    offset("into a struct", 12, "{ i8, i32 }", "i64 1, i32 1"),
    offset("into an array", 20, "[3 x i32]", "i64 1, i64 2"),
    offset("into a vector", 15, "<4 x i24>", "i64 0, i64 5"),
    offset("over vectors", 16, "<3 x i32>", "i64 1"),
    offset("over padded elements", 8, "[3 x i24]", "i64 0, i64 2"),
    offset("over floats", 6, "{ i8, half, half, half }", "i64 0, i32 3"),
    rulesOut("to a field breaks no flag", "ptr poison", step("nusw nuw", "{ i8, i8 }", "i64 0, i32 1", "null")),
    gives("nusw, with an index that wraps", "ptr poison", step("nusw", "i32", `i64 ${half}`, "null")),
    gives("nusw, with an index that is cut", "ptr poison", step("nusw", "i8", `i128 ${4n * half}`, "null")),
    gives(
      "nusw, with offsets whose sum wraps",
      "ptr poison",
      step("nusw", "[1 x i8]", `i64 ${half}, i64 ${half}`, "null"),
    ),
    rulesOut("nusw, with the largest offset", "ptr poison", step("nusw", "i8", `i64 ${2n * half - 1n}`, "null")),
    rulesOut("nusw, with the least offset", "ptr poison", `${high} | ${step("nusw", "i8", `i64 -${2n * half}`, "%b")}`),
    gives("nusw, past the last address", "ptr poison", `${high} | ${step("nusw", "i8", "i64 1", "%b")}`),
    gives(
      "inbounds, with one index that moves",
      "ptr poison",
      `${local} | ${step("inbounds", "[4 x i8]", "i64 0, i64 5")}`,
    ),
    rulesOut("inbounds, to the end", "ptr poison", step("inbounds", "i8", "i64 1", "@g")),
  ]);
});

describe("bytes", () => {
  const slot = "%a = alloca ptr";
  const through = "%q = load ptr, ptr %a | %v = load i8, ptr %q";
  const fill = (value, size) => `call void @llvm.memset.p0.i64(ptr %p, i8 ${value}, i64 ${size}, i1 false)`;
  const copy = (to, from) => `${at(2)} | call void @llvm.memcpy.p0.p0.i64(ptr ${to}, ptr ${from}, i64 2, i1 false)`;
  verdicts([
    mayRun("of a pointer keep its object", `${slot} | store ptr @g, ptr %a | ${through}`),
    mayBeUB("of an integer have none", `${slot} | %i = ptrtoint ptr @g to i64 | store i64 %i, ptr %a | ${through}`),
    mayBeUB(
      "of a pointer lose it with one byte",
      `${slot} | store ptr @g, ptr %a | ${at(1, "%b", "%a")} | %x = load i8, ptr %b | store i8 %x, ptr %b | ${through}`,
    ),
    allows(
      "of a plain store are undef at an odd size",
      "i4 undef",
      "%a = alloca i8 | store i8 1, ptr %a | %r = load i4, ptr %a",
    ),
    gives("of an array", "i16 513", "%a = alloca i16 | store [2 x i8] [i8 1, i8 2], ptr %a | %r = load i16, ptr %a"),
    gives("of an x86_fp80", "i80 u0x3FFF8000000000000000", "%r = bitcast x86_fp80 0xK3FFF8000000000000000 to i80"),
    gives("of an x86_fp80 zero", "i80 0", "%r = bitcast x86_fp80 0xK00000000000000000000 to i80"),
    change(
      "make no x86_fp80",
      "unsupported",
      "x86_fp80 (i80 %x)",
      "%r = bitcast i80 %x to x86_fp80 | ret x86_fp80 %r",
      "ret x86_fp80 poison",
    ),
    stores("of a long span all count", "refuted", fill(0, 100), fill(0, 99)),
    stores("that only the target writes", "refuted", "", "store i8 1, ptr @g"),
    stores("under a volatile memset", "unsupported", fill(0, 1).replace("false", "true"), ""),
    mayRun("are copied up to the span beside them", copy("%q", "%p"), "ptr %p"),
    mayRun("are copied down to the span beside them", copy("%p", "%q"), "ptr %p"),
    gives(
      "of a negative x86_fp80",
      "i80 u0xBFFF8000000000000000",
      "%r = bitcast x86_fp80 0xKBFFF8000000000000000 to i80",
    ),
    mayBeUB("of a high integer", `${slot} | store i64 -8, ptr %a | ${through}`),
    mayBeUB(
      "of an integer beside a stored pointer",
      `${slot} | store i64 8, ptr %a | store ptr @g, ptr @h | ${through}`,
    ),
    mayBeUB(
      "of an integer in a struct",
      `%s = alloca [32 x i8], align 16 | ${at(4, "%a", "%s")} | store { i64, ptr } { i64 8, ptr @g }, ptr %a, align 1 | ${through.replace("%a", "%a, align 1")}`,
    ),
    change(
      "of an integer need not act as inttoptr",
      "unknown",
      "void (i64 %i)",
      "%q = inttoptr i64 %i to ptr | %v = load i8, ptr %q | ret void",
      `${slot} | store i64 %i, ptr %a | ${through} | ret void`,
    ),
  ]);
});

describe("a masked access", () => {
  const load = (mask, pointer = "%p") =>
    `%r = call <2 x i8> @llvm.masked.load.v2i8.p0(ptr ${pointer}, <2 x i1> <${mask}>, <2 x i8> zeroinitializer)`;
  const hidden = "%a = alloca i8 | store i8 1, ptr %a";
  verdicts([
    mayBeUB("with a poison mask", load("i1 false, i1 poison"), "ptr %p"),
    mayBeUB("against its attributes in one lane", load("i1 true, i1 false", "writeonly %p"), "ptr %p"),
    mayRun("against its attributes in no lane", load("i1 false, i1 false", "writeonly %p"), "ptr %p"),
    change(
      "to lanes that are not whole bytes",
      "unsupported",
      "<2 x i4> (ptr %p)",
      `${load("i1 true, i1 true").replaceAll("i8", "i4")} | ret <2 x i4> %r`,
      "ret <2 x i4> poison",
    ),
    change(
      "captures nothing in a lane that is off",
      "proved",
      ["void (ptr %p)", "void (ptr captures(none) %p)"],
      `${hidden} | %v = insertelement <1 x ptr> poison, ptr %p, i64 0 | call void @llvm.masked.store.v1p0.p0(<1 x ptr> %v, ptr @h, <1 x i1> zeroinitializer) | ret void`,
    ),
  ]);
});

describe("an access that the target adds beside noalias", () => {
  const both = "ptr noalias dereferenceable(2) %p, ptr dereferenceable(2) %o, i1 noundef %c";
  const [write, read] = ["store i8 1, ptr %p", "%v = load i8, ptr %o"];
  const added = (name, verdict, source, target) => stores(name, verdict, source, target, both);
  const sometimes = (body) => `br i1 %c, label %y, label %z | y: | ${body} | br label %z | z:`;
  const far = `${at(2)} | store i8 1, ptr %q`;
  const calls = "call void @f() memory(none) | call void @f()";
  const rewritten = "call void @llvm.memmove.p0.p0.i64(ptr %p, ptr %p, i64 1, i1 false)";
  verdicts([
    added(
      "at another address",
      "unknown",
      `${write} | ${read}`,
      `${write} | ${at(1, "%q", "%o")} | %v = load i8, ptr %q`,
    ),
    added("of more bytes", "unknown", `${write} | ${read}`, `${write} | %v = load i16, ptr %o, align 1`),
    added("on more paths", "unknown", `${write} | ${sometimes(read)}`, `${write} | ${read}`),
    added(
      "that writes what was read",
      "unknown",
      `${far} | ${read} | %x = load i8, ptr %p`,
      `${far} | ${read} | ${rewritten}`,
    ),
    added("that reads beside a read", "proved", read, `${read} | %x = load i8, ptr %p`),
    added("through the same pointer", "proved", write, `${write} | %x = load i16, ptr %p, align 1`),
    added(
      "on another path",
      "proved",
      sometimes(write),
      `br i1 %c, label %y, label %n | y: | ${write} | ret void | n: | ${read}`,
    ),
    added("to the stack", "proved", write, `${write} | %a = alloca i8 | store i8 0, ptr %a`),
    added("that one of two callees may see", "unknown", `${far} | ${calls}`, `${far} | ${rewritten} | ${calls}`),
  ]);
});

describe("a comparison of strings", () => {
  const memcmp = (a, b, size = 2) => `%x = call i32 @memcmp(ptr ${a}, ptr ${b}, i64 ${size})`;
  const is = (predicate, call) => `${call} | %r = icmp ${predicate} i32 %x, 0`;
  verdicts([
    gives("that is less", "i1 true", is("slt", memcmp("@ab", "@ac"))),
    gives("that is greater after an equal byte", "i1 true", is("sgt", memcmp("@ac", "@ab"))),
    gives("ends at the first difference", "i1 true", is("sgt", memcmp("@ba", "@ab"))),
    gives("ends at a zero", "i1 true", is("eq", "%x = call i32 @strcmp(ptr @ab, ptr @ends)")),
    isUB("needs the whole of both", `%a = alloca [400 x i8] | ${memcmp("%a", "%a", 401)}`),
    mayRun("of no bytes needs no pointer", memcmp("poison", "null", 0)),
    change(
      "with poison after the first difference",
      "unknown",
      "i32 ()",
      `${memcmp("@ab", "@ba")} | ret i32 %x`,
      `${memcmp("@ab", "@bad")} | ret i32 %x`,
    ),
  ]);
});

describe("a scan", () => {
  const length = (pointer) => `%r = call i64 @strlen(ptr ${pointer})`;
  verdicts([
    isUB("of poison", `%q = select i1 poison, ptr @ab, ptr @ab | ${length("%q")}`),
    isUB("of poison up to a limit", "%q = select i1 poison, ptr @ab, ptr @ab | %r = call i64 @strnlen(ptr %q, i64 1)"),
    mayBeUB("against its attributes", length("writeonly @ab")),
    isUB("past the end", `%a = alloca i8 | store i8 1, ptr %a | ${length("%a")}`),
    isUB("backwards needs the whole span", `${at(-1, "%q", "@ab")} | %r = call ptr @memrchr(ptr %q, i32 98, i64 3)`),
    gives("stops at the first match", "ptr @aa", "%r = call ptr @strchr(ptr @aa, i32 97)"),
    change(
      "past its bound",
      "unknown",
      "i1 (ptr %p)",
      `${length("%p")} | %c = icmp ult i64 %r, 100 | ret i1 %c`,
      "ret i1 true",
    ),
    change(
      "past its bound on a path that is not taken",
      "proved",
      "i64 (ptr %p, i1 noundef %c)",
      `call void @llvm.assume(i1 %c) | br i1 %c, label %y, label %n | y: | ${length("@ab")} | ret i64 %r | n: | %s = call i64 @strlen(ptr %p) | ret i64 %s`,
      "ret i64 2",
    ),
    change(
      "of no bytes for poison",
      "unknown",
      "ptr ()",
      "%r = call ptr @memchr(ptr @ab, i32 poison, i64 0) | ret ptr %r",
      "ret ptr poison",
    ),
  ]);
});

describe("a cast between address spaces", () => {
  const cast = (from, name = "%r") => `${name} = addrspacecast ptr ${from} to ptr addrspace(1)`;
  const result = "ret ptr addrspace(1) %r";
  verdicts([
    change(
      "keeps the offset",
      "proved",
      "ptr addrspace(1) ()",
      `${at(1, "%q", "@ab")} | ${cast("%q")} | ${result}`,
      `${cast("@ab", "%b")} | %r = getelementptr i8, ptr addrspace(1) %b, i64 1 | ${result}`,
    ),
    change("of null", "unknown", "ptr addrspace(1) ()", `${cast("null")} | ${result}`, "ret ptr addrspace(1) null"),
  ]);
});
