import { describe, expect, test } from "vitest";
import { verify } from "../../src/index";
import { pair, verdicts } from "../support/pairs";

const around = `declare void @take(ptr) | declare void @f() | declare ptr @malloc(i64) | declare void @free(ptr)
declare void @keeps() nofree | declare void @alone() nofree nosync | declare void @quiet() nofree nosync nounwind`;
const memory = (source: string, target: string, header = "i8 (ptr %p, ptr %q)", more = "") =>
  pair(header, source, target, `${more} | ${around}`);
const [done, peek] = ["ret i8 0", "%v = load i8, ptr %p | "];

describe("freeing", () => {
  const [frees, heap] = ["call void @free(ptr %p) | ", "%p = call ptr @malloc(i64 1) | "];
  const readsAfter = (call: string, before = peek, header?: string) =>
    memory(
      `${before}call void ${call} | ${done}`,
      `${before}call void ${call} | %w = load i8, ptr %p | ${done}`,
      header,
    );
  const filled = `${heap}store i8 0, ptr %p | `;
  verdicts([
    ["the caller's object is leaked", "refuted", memory(frees + done, done)],
    ["an argument need not be on the heap", "refuted", memory(peek + done, `${peek}call void @free(ptr %p) | ${done}`)],
    ["an object that nobody saw is never made", "proved", memory(heap + frees + done, done, "i8 ()")],
    ["a read after a nofree call that is nosync", "proved", readsAfter("@alone()")],
    ["another thread may free for a nofree call", "unknown", readsAfter("@keeps()")],
    ["but not what it cannot know of", "proved", readsAfter("@keeps()", filled, "i8 ()")],
    ["a nofree function keeps its caller's objects", "proved", readsAfter("@f()", peek, "i8 (ptr %p) nofree nosync")],
    ["and may lose its own", "unknown", readsAfter("@take(ptr %p)", filled, "i8 () nofree nosync")],
  ]);
});

describe("objects that are not alive together may share an address", () => {
  const [first, second] = ["a", "b"].map((name) => `%${name} = call ptr @malloc(i64 1) | store i8 0, ptr %${name} | `);
  const [frees, same] = ["call void @free(ptr %a) | ", "%c = icmp eq ptr %a, %b | ret i1 %c"];
  const locals = "%a = alloca i8 | %b = alloca i8 | ";
  const [apart, reads] = [`%l = alloca i8 | ${first + frees + second}`, "%v = load i8, ptr %a | "];
  const huge = `%l = alloca i8, i64 ${2 ** 50} | %b = alloca i8 | %a = getelementptr i8, ptr %l, i64 ${2 ** 49} | `;
  const life = (name: string) =>
    ["start", "end"].map((edge) => `call void @llvm.lifetime.${edge}.p0(ptr %${name}) | `).join("");
  const objects = (source: string, target: string) => memory(source, target, "i1 ()");
  verdicts([
    ["two live heap objects differ", "proved", objects(first + second + same, `${first + second}ret i1 false`)],
    ["a free that comes sooner", "unknown", objects(first + second + frees + same, first + frees + second + same)],
    ["a free that comes later", "proved", objects(first + frees + second + same, first + second + frees + same)],
    ["whatever was made before", "unknown", objects(apart + same, `${apart}ret i1 false`)],
    [
      "an argument that is freed sooner",
      "unknown",
      memory(reads + second + frees + same, reads + frees + second + same, "i1 (ptr %a)"),
    ],
    ["two that may not both fit", "unknown", objects("ret i1 false", huge + same)],
    ["lifetimes that are added", "unknown", objects(locals + same, locals + life("a") + life("b") + same)],
    ["lifetimes that are removed", "proved", objects(locals + life("a") + life("b") + same, locals + same)],
  ]);
});

describe("numbers that stand for pointers", () => {
  const stored = "%a = alloca i64 | %i = ptrtoint ptr %p to i64 | store i64 %i, ptr %a | ";
  const copied = "%b = alloca i64 | call void @llvm.memcpy.p0.p0.i64(ptr %b, ptr %a, i64 8, i1 false) | ";
  const through = (slot: string) => `%r = load ptr, ptr ${slot} | %v = load i8, ptr %r | ret i8 %v`;
  const outlives = `%a = alloca i8 | %r = inttoptr i64 %i to ptr | store i8 3, ptr %r
  call void @llvm.lifetime.end.p0(ptr %a) | %s = inttoptr i64 %i to ptr | `;
  const address = (op: string) => `%i = ${op} ptr %p to i64 | ret i64 %i`;
  verdicts([
    ["loading one is not sure to end in UB", "unknown", memory(stored + through("%a"), "ret i8 3")],
    ["nor is loading a copy of one", "unknown", memory(stored + copied + through("%b"), "ret i8 3")],
    [
      "nor a copy of one that lies further on",
      "unknown",
      memory(
        `%a = alloca [2 x ptr] | store ptr %p, ptr %a | %h = getelementptr ptr, ptr %a, i64 1 | %i = ptrtoint ptr %p to i64
        store i64 %i, ptr %h | %b = alloca [2 x ptr] | call void @llvm.memcpy.p0.p0.i64(ptr %b, ptr %a, i64 16, i1 false)
        %k = getelementptr ptr, ptr %b, i64 1 | ${through("%k")}`,
        "ret i8 3",
      ),
    ],
    [
      "the load may become inttoptr",
      "proved",
      memory(
        `${stored}%r = load ptr, ptr %a | ret ptr %r`,
        `${stored}%r = inttoptr i64 %i to ptr | ret ptr %r`,
        "ptr (ptr %p)",
      ),
    ],
    [
      "an address keeps its owner while that lives",
      "proved",
      memory(`${outlives}%v = load i8, ptr %s | ret i8 %v`, `${outlives}ret i8 3`, "i8 (i64 noundef %i)"),
    ],
    ["ptrtoaddr for ptrtoint", "unknown", memory(address("ptrtoint"), address("ptrtoaddr"), "i64 (ptr %p)")],
    ["ptrtoint for ptrtoaddr", "proved", memory(address("ptrtoaddr"), address("ptrtoint"), "i64 (ptr %p)")],
  ]);
});

describe("a byte that is written back as it was", () => {
  const back = (at: string) => `call void @llvm.memmove.p0.p0.i64(ptr ${at}, ptr ${at}, i64 1, i1 false) | `;
  const [first, next] = ["store i8 0, ptr %p | ", "%n = getelementptr i8, ptr %p, i64 1 | %u = load i8, ptr %n | "];
  const local = "%a = alloca i8 | ";
  verdicts([
    ["may race, if the source only reads it", "unknown", memory(first + next + done, first + next + back("%n") + done)],
    ["cannot, if the source writes it", "proved", memory(first + done, back("%p") + first + done)],
    ["nor if it is the function's own", "proved", memory(done, local + back("%a") + done)],
  ]);
});

describe("a store through a noalias parameter", () => {
  const [low, high] = ["store i8 0, ptr %p | ", "%n = getelementptr i8, ptr %p, i64 1 | store i8 0, ptr %n | "];
  const [call, header] = ["call void @quiet() | ", "i8 (ptr noalias dereferenceable(2) %p)"];
  const wide = "store i16 0, ptr %p, align 1 | ";
  verdicts([
    ["moves above a call that may not return", "unknown", memory(low + call + high + done, wide + call + done, header)],
    ["joins its neighbour", "proved", memory(low + high + call + done, wide + call + done, header)],
  ]);
});

describe("a store that one call has seen", () => {
  const [one, two] = [1, 2].map((value) => `store i8 ${value}, ptr %p | `);
  const [sees, blind] = [
    "call void @f() | ",
    "call void @f() memory(inaccessiblemem: readwrite) nofree nosync nounwind | ",
  ];
  const maybe = `br i1 %c, label %a, label %b | a: | ${sees}unreachable | b: | `;
  const differs = (rest: string) => memory(one + rest + done, two + rest + done, "i8 (ptr %p, i1 %c)");
  verdicts([
    ["is compared there", "refuted", differs(sees + one)],
    ["is compared later if the call cannot see it", "refuted", differs(blind)],
    [
      "or if the call is not always made",
      "refuted",
      differs(`%n = xor i1 %c, 1 | call void @llvm.assume(i1 %n) | ${maybe}`),
    ],
    ["is not held against a later one", "proved", memory(one + sees + one + two + done, one + sees + two + done)],
  ]);
});

describe("a global", () => {
  const large = 'target datalayout = "p:16:16" | @g = global [40000 x i8] zeroinitializer';
  const read = "%v = load i8, ptr @g | ret i8 %v";
  verdicts([["that cannot exist excuses nothing", "unsupported", memory(read, done, "i8 ()", large)]]);
});

test.each([
  ["memory(none) speculatable", "proved"],
  ["memory(none)", "unsupported"],
  ["speculatable", "unsupported"],
])("a speculated call that the source declares %s is %s", async (attributes, verdict) => {
  const module = (declared: string, body: string) =>
    `declare i8 @f() ${declared}\ndefine i8 @g() {\n${body}\nret i8 0\n}`;
  const after = module("memory(none) speculatable", "%r = call i8 @f()");
  const [result] = await verify({ before: module(attributes, ""), after });
  expect(result.verdict).toBe(verdict);
});
