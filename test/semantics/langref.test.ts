// Wrong rules that a plausible reading of LangRef proves, each beside a right one where that shows the boundary.
import { describe } from "vitest";
import { pair, verdicts } from "../support/pairs";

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
    ["a narrow mask", "error", same("void (ptr %p)", "call ptr @llvm.ptrmask(ptr %p, i32 -1) | ret void")],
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
