import { describe } from "vitest";
import { pair, verdicts } from "../support/pairs";

const returning = (call: string) => `%r = call ${call} | ret ${/\b(i\d+|ptr)\b/.exec(call)![0]} %r`;
const text = '@s = constant [2 x i8] c"a\\00"';
const narrowIndex = 'target datalayout = "p:64:64:64:32"';

describe("only a call with C's prototype is of the C function", () => {
  const folds = (call: string, result: string, rest = "") =>
    pair(`${result.split(" ")[0]} ()`, returning(call), `ret ${result}`, rest);
  verdicts([
    ["int", "proved", folds("i32 @abs(i32 -2)", "i32 2")],
    ["too wide for int", "unsupported", folds("i64 @abs(i64 -2)", "i64 2")],
    ["too narrow for int", "unsupported", folds("i16 @abs(i16 -2)", "i16 2")],
    ["int beside small pointers", "proved", folds("i16 @abs(i16 -2)", "i16 2", 'target datalayout = "p:16:16"')],
    ["two kinds of long", "unsupported", folds("i32 @labs(i64 -2)", "i32 2")],
    ["variadic", "unsupported", folds("i32 (...) @abs(i32 -2)", "i32 2")],
    ["another convention", "unsupported", folds("fastcc i32 @abs(i32 -2)", "i32 2")],
    ["a variable", "unsupported", folds("i32 @abs(i32 -2)", "i32 2", "@abs = global i32 0")],
    ["too narrow for size_t", "unsupported", folds("i32 @strlen(ptr @s)", "i32 1", text)],
    ["size_t is the index type", "proved", folds("i32 @strlen(ptr @s)", "i32 1", `${narrowIndex} | ${text}`)],
    ["malloc", "unsupported", pair("void ()", "call ptr @malloc(i8 4) | ret void", "ret void")],
    [
      "a heap in another space",
      "proved",
      pair("void ()", "call void @free(ptr addrspace(1) null) | ret void", "ret void"),
    ],
  ]);
});

describe("a call may claim only what is true of a modelled function", () => {
  /** The target has the words in brackets, and the source does not. */
  const adds = (verdict: string, call: string) => {
    const side = (words: string) => `call ${call.replace(/\[(.*?)\]/g, words)} | ret void`;
    return [call, verdict, pair("void (ptr %p, ptr %q, i32 %x)", side(""), side("$1"))];
  };
  verdicts([
    adds("unsupported", "i32 @abs(i32 [returned] %x)"),
    adds("unsupported", "i32 @llvm.ctpop(i32 [returned] %x)"),
    adds("proved", "ptr @memset(ptr [returned] %p, i32 0, i64 1)"),
    adds("unsupported", "ptr @llvm.ptrmask(ptr [captures(none)] %p, i64 -8)"),
    adds("unsupported", "[noalias] ptr @llvm.ptrmask(ptr %p, i64 -8)"),
    adds("unsupported", "ptr @memchr(ptr [captures(none)] %p, i32 1, i64 2)"),
    adds("proved", "ptr @memchr(ptr [captures(ret: address, provenance)] %p, i32 1, i64 2)"),
    adds("unsupported", "void @llvm.memmove(ptr [noalias] %p, ptr %q, i64 4, i1 0)"),
    adds("unsupported", "ptr @memmove(ptr %p, ptr [noalias] %q, i64 4)"),
    adds("proved", "void @llvm.memcpy(ptr [noalias] %p, ptr [noalias] %q, i64 4, i1 0)"),
    adds("unsupported", "void @llvm.memset(ptr [byval(i8)] %p, i8 0, i64 1, i1 0)"),
    adds("unsupported", "void @free(ptr %p) [nofree]"),
    adds("unsupported", "void @free(ptr %p) [memory(none)]"),
    adds("unsupported", "void @free(ptr [readonly] %p)"),
    adds("unsupported", "ptr @malloc(i64 4) [memory(none)]"),
    adds("proved", "[noalias] ptr @malloc(i64 4) [memory(inaccessiblemem: readwrite)]"),
  ]);
});

describe("what C leaves open", () => {
  const digit = "%d = sub i32 %x, 48 | %b = icmp ult i32 %d, 10 | %r = zext i1 %b to i32 | ret i32 %r";
  const [abs, isDigit] = ["abs", "isdigit"].map((name) => returning(`i32 @${name}(i32 %x)`));
  const intrinsic = (flag: number) => returning(`i32 @llvm.abs(i32 %x, i1 ${flag})`);
  verdicts([
    ["isdigit may give 1", "proved", pair("i32 (i32 %x)", isDigit, digit)],
    ["or another number", "refuted", pair("i32 (i32 %x)", digit, isDigit)],
    ["as isascii may", "refuted", pair("i32 ()", "ret i32 1", returning("i32 @isascii(i32 1)"))],
    ["isdigit of no character", "unknown", pair("i32 ()", "ret i32 0", returning("i32 @isdigit(i32 256)"))],
    ["a kept isdigit", "proved", pair("i32 (i32 %x)", isDigit, isDigit)],
    ["abs of the minimum may be poison", "proved", pair("i32 (i32 %x)", abs, intrinsic(1))],
    ["or UB", "unknown", pair("i32 (i32 %x)", intrinsic(1), abs)],
    ["and is no number either way", "refuted", pair("i32 (i32 %x)", intrinsic(0), abs)],
    [
      "a pointer that is found keeps the bits above its address",
      "refuted",
      pair(
        "i64 (ptr %p)",
        "%q = call ptr @memchr(ptr %p, i32 1, i32 1) | %i = ptrtoint ptr %q to i64 | %r = lshr i64 %i, 32 | ret i64 %r",
        "ret i64 0",
        narrowIndex,
      ),
    ],
  ]);
});
