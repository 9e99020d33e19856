import { describe, expect, test } from "vitest";
import { check, pair, verdicts } from "../support/pairs";

const around = `@g = global i32 0 | @h = global i32 0 | @k = constant [2 x i8] [i8 7, i8 9] | @ext = external global i32
declare void @f() | declare void @take(ptr) | declare void @borrow(ptr captures(none)) | declare ptr @give()
declare i8 @peek(ptr) memory(argmem: read) nounwind willreturn | declare void @copy(ptr byval(i8))
declare ptr @malloc(i64) | declare ptr @calloc(i64, i64) | declare void @free(ptr)`;
const pq = "i8 (ptr %p, ptr %q)";
const memory = (source: string, target: string, header: string | [string, string] = pq, more = "") =>
  pair(header, source, target, `${more} | ${around}`);
const put = (value: number | string, at = "%p") => `store i8 ${value}, ptr ${at} | `;
const get = (at = "%p") => `%r = load i8, ptr ${at} | ret i8 %r`;
const [done, local] = ["ret i8 0", "%a = alloca i8 | "];

describe("loads and stores", () =>
  verdicts([
    ["forwarding", "proved", memory(put(1) + get(), `${put(1)}ret i8 1`)],
    [
      "forwarding past a store that may alias",
      "refuted",
      memory(put(1) + put(2, "%q") + get(), `${put(1) + put(2, "%q")}ret i8 1`),
    ],
    [
      "the same under noalias",
      "proved",
      memory(put(1) + put(2, "%q") + get(), `${put(1) + put(2, "%q")}ret i8 1`, "i8 (ptr noalias %p, ptr %q)"),
    ],
    ["a store through noalias dropped", "refuted", memory(put(1) + done, done, "i8 (ptr noalias %p)")],
    [
      "noalias pointers may be equal",
      "refuted",
      memory("%r = icmp eq ptr %p, %q | ret i1 %r", "ret i1 0", "i1 (ptr noalias %p, ptr %q)"),
    ],
    [
      "stores in two address spaces swapped",
      "refuted",
      memory(
        `${put(1)}store i8 2, ptr addrspace(1) %q | ${done}`,
        `store i8 2, ptr addrspace(1) %q | ${put(1)}${done}`,
        "i8 (ptr %p, ptr addrspace(1) %q)",
      ),
    ],
    ["a dead store", "proved", memory(put(1) + put(2) + done, put(2) + done)],
    ["a live store", "refuted", memory(put(1) + done, done)],
    ["a load added", "refuted", memory(done, `%v = load i8, ptr %p | ${done}`)],
    [
      "a load added under dereferenceable",
      "proved",
      memory(done, `%v = load i8, ptr %p | ${done}`, "i8 (ptr dereferenceable(1) %p)"),
    ],
    [
      "a store added to what may be read-only",
      "refuted",
      memory(get(), `%r = load i8, ptr %p | ${put("%r")}ret i8 %r`),
    ],
    ["an alignment raised", "refuted", memory(get(), "%r = load i8, ptr %p, align 2 | ret i8 %r")],
    [
      "a load that may give undef, used twice",
      "refuted",
      memory(
        "%v = load i8, ptr %p | %r = shl i8 %v, 1 | ret i8 %r",
        "%v = load i8, ptr %p | %r = add i8 %v, %v | ret i8 %r",
      ),
    ],
    [
      "a store on one path",
      "refuted",
      memory(
        `br i1 %c, label %a, label %b | a: | ${put(1)}br label %b | b: | ${get()}`,
        `br i1 %c, label %a, label %b | a: | ${put(1)}br label %b | b: | ret i8 1`,
        "i8 (ptr %p, i1 %c)",
      ),
    ],
    ["little-endian bytes", "proved", memory(`store i16 258, ptr %p | ${get()}`, "store i16 258, ptr %p | ret i8 2")],
    [
      "big-endian bytes",
      "proved",
      memory(`store i16 258, ptr %p | ${get()}`, "store i16 258, ptr %p | ret i8 1", pq, 'target datalayout = "E"'),
    ],
    [
      "a byte loaded as i1",
      "unknown",
      memory(
        "%v = load i8, ptr %p | %r = trunc i8 %v to i1 | ret i1 %r",
        "%r = load i1, ptr %p | ret i1 %r",
        "i1 (ptr %p)",
      ),
    ],
    [
      "a pointer copied as an integer",
      "refuted",
      memory(
        `%v = load ptr, ptr %p | store ptr %v, ptr %q | ${done}`,
        `%v = load i64, ptr %p | store i64 %v, ptr %q | ${done}`,
      ),
    ],
    [
      "readonly added to a parameter that is written",
      "refuted",
      memory(put(1) + done, put(1) + done, ["i8 (ptr %p)", "i8 (ptr readonly %p)"]),
    ],
    ["memory(none) added to a function that reads", "refuted", memory(get(), get(), [pq, `${pq} memory(none)`])],
    [
      "captures(none) added to a parameter that is stored",
      "refuted",
      memory(`store ptr %p, ptr %q | ${done}`, `store ptr %p, ptr %q | ${done}`, [
        pq,
        "i8 (ptr captures(none) %p, ptr %q)",
      ]),
    ],
  ]));

describe("addresses", () => {
  const offset = (flags: string, by: string) => `%r = getelementptr ${flags} i16, ptr %p, i64 ${by} | ret ptr %r`;
  const gep = (source: string, target: string) => memory(source, target, "ptr (ptr %p, i64 %i)");
  const above = (flags: string) =>
    `%e = getelementptr ${flags} i8, ptr %p, i64 1 | %r = icmp ugt ptr %e, %p | ret i1 %r`;
  const same = (a: string, b: string) => `%r = icmp eq ptr ${a}, ${b} | ret i1 %r`;
  verdicts([
    ["inbounds implies nusw", "proved", gep(offset("inbounds", "%i"), offset("nusw", "%i"))],
    ["nusw does not imply inbounds", "refuted", gep(offset("nusw", "%i"), offset("inbounds", "%i"))],
    ["nor does inbounds imply nuw", "refuted", gep(offset("inbounds", "%i"), offset("nuw", "%i"))],
    ["a zero offset is always in bounds", "proved", gep("ret ptr %p", offset("inbounds", "0"))],
    ["an object does not wrap", "proved", memory(above("inbounds"), "ret i1 1", "i1 (ptr %p)")],
    ["an address may", "refuted", memory(above(""), "ret i1 1", "i1 (ptr %p)")],
    [
      "equal addresses differ in provenance",
      "refuted",
      memory(
        "%c = icmp eq ptr %p, %q | %r = select i1 %c, ptr %p, ptr %q | ret ptr %r",
        "ret ptr %q",
        "ptr (ptr noundef nonnull %p, ptr noundef nonnull %q)",
      ),
    ],
    ["two globals", "proved", memory(same("@g", "@h"), "ret i1 0", "i1 ()")],
    [
      "the end of one global and another",
      "refuted",
      memory(same("getelementptr (i8, ptr @g, i64 4)", "@h"), "ret i1 0", "i1 ()"),
    ],
    ["an alloca that the target does without", "proved", memory(local + same("%a", "%p"), "ret i1 0", "i1 (ptr %p)")],
    [
      "an alloca and its own address",
      "unknown",
      memory(
        `${local}%i = ptrtoaddr ptr %a to i64 | %b = getelementptr i8, ptr null, i64 %i | ${same("%a", "%b")}`,
        "ret i1 0",
        "i1 ()",
      ),
    ],
    [
      "sizeof",
      "proved",
      memory("ret i64 ptrtoint (ptr getelementptr ({ i8, i32 }, ptr null, i64 1) to i64)", "ret i64 8", "i64 ()"),
    ],
    [
      "a round trip through an integer",
      "unknown",
      gep("ret ptr %p", "%a = ptrtoint ptr %p to i64 | %r = inttoptr i64 %a to ptr | ret ptr %r"),
    ],
    ["a constant's bytes", "proved", memory(get("getelementptr (i8, ptr @k, i64 1)"), "ret i8 9")],
    [
      "a large definition is aligned to 16",
      "proved",
      memory(done, `%v = load i8, ptr @big, align 16 | ${done}`, pq, "@big = global [17 x i8] zeroinitializer"),
    ],
    [
      "a smaller one need not be",
      "refuted",
      memory(done, `%v = load i8, ptr @big, align 16 | ${done}`, pq, "@big = global [16 x i8] zeroinitializer"),
    ],
    [
      "nor a declaration",
      "refuted",
      memory(done, `%v = load i8, ptr @big, align 16 | ${done}`, pq, "@big = external global [17 x i8]"),
    ],
    ["a variable's first value", "refuted", memory(get("@g"), done)],
    ["past a definition", "proved", memory(get("getelementptr (i8, ptr @g, i64 4)"), "unreachable")],
    ["past a declaration", "refuted", memory(get("getelementptr (i8, ptr @ext, i64 4)"), "unreachable")],
  ]);
});

describe("what calls can see", () => {
  const kept = (call: string) =>
    [
      `${local}${call}${put(1, "%a")}call void @f() | ${get("%a")}`,
      `${local}${call}${put(1, "%a")}call void @f() | ret i8 1`,
    ] as const;
  const peeks = (between: string) =>
    `%u = call i8 @peek(ptr @g) | ${between}%v = call i8 @peek(ptr @g) | %r = sub i8 %u, %v | ret i8 %r`;
  verdicts([
    [
      "a store sunk below a call",
      "refuted",
      memory(`${put(1)}call void @f() | ${put(2)}${done}`, `call void @f() | ${put(2)}${done}`),
    ],
    [
      "forwarding over a call",
      "refuted",
      memory(`${put(1)}call void @f() | ${get()}`, `${put(1)}call void @f() | ret i8 1`),
    ],
    ["a private alloca", "proved", memory(...kept(""))],
    ["one that was passed", "refuted", memory(...kept("call void @take(ptr %a) | "))],
    ["one that was only lent", "proved", memory(...kept("call void @borrow(ptr %a) | "))],
    ["one that was stored", "refuted", memory(...kept("store ptr %a, ptr %q | "))],
    [
      "one that a callee may hand back",
      "refuted",
      memory(
        ...([get("%a"), "ret i8 1"].map(
          (end) => `${local}call void @take(ptr %a) | %b = call ptr @give() | ${put(1, "%a")}${put(2, "%b")}${end}`,
        ) as [string, string]),
      ),
    ],
    [
      "the contents of a passed alloca",
      "refuted",
      memory(
        `${local}${put(1, "%a")}call void @borrow(ptr %a) | ${done}`,
        `${local}call void @borrow(ptr %a) | ${done}`,
      ),
    ],
    [
      "a passed alloca made smaller",
      "refuted",
      memory(
        `%a = alloca i16 | call void @take(ptr %a) | ${done}`,
        `%a = alloca i8, align 2 | call void @take(ptr %a) | ${done}`,
      ),
    ],
    ["a reader merged over another object's store", "proved", memory(peeks(put(1, "@h")), put(1, "@h") + done)],
    ["a reader merged over its own", "refuted", memory(peeks(put(1, "@g")), put(1, "@g") + done)],
    [
      "a byval copy",
      "proved",
      memory(
        `${local}${put(1, "%a")}${put(1)}call void @copy(ptr byval(i8) %a) | ${done}`,
        `${put(1)}call void @copy(ptr byval(i8) %p) | ${done}`,
      ),
    ],
    [
      "a byval copy of other bytes",
      "refuted",
      memory(
        `${local}${put(2, "%a")}${put(1)}call void @copy(ptr byval(i8) %a) | ${done}`,
        `${put(1)}call void @copy(ptr byval(i8) %p) | ${done}`,
      ),
    ],
    [
      "a load sunk below a call that may free",
      "refuted",
      memory(`%v = load i8, ptr %p | call void @f() | ${done}`, `call void @f() | %v = load i8, ptr %p | ${done}`),
    ],
  ]);
});

describe("intrinsics and the heap", () => {
  const copy = (name: string, length: string) =>
    `call void @llvm.${name}(ptr %p, ptr %q, i64 ${length}, i1 0) | ${done}`;
  const fill = (length: string) => `call void @llvm.memset(ptr %p, i8 1, i64 ${length}, i1 0) | `;
  const masked = (mask: string) =>
    `%r = call <2 x i8> @llvm.masked.load(ptr %p, <2 x i1> ${mask}, <2 x i8> zeroinitializer) | ret <2 x i8> %r`;
  const whole = "%r = load <2 x i8>, ptr %p, align 1 | ret <2 x i8> %r";
  const life = (end: string) => `call void @llvm.lifetime.${end}(ptr %a) | `;
  verdicts([
    ["memcpy to memmove", "proved", memory(copy("memcpy", "4"), copy("memmove", "4"))],
    ["memmove to memcpy", "refuted", memory(copy("memmove", "4"), copy("memcpy", "4"))],
    ["an empty copy added", "proved", memory(done, copy("memcpy", "0"))],
    ["memset to a store", "proved", memory(fill("2") + done, `store i16 257, ptr %p, align 1 | ${done}`)],
    ["a long memset cut short", "refuted", memory(fill("1000") + done, fill("999") + done)],
    [
      "a memset of any length, then a load",
      "refuted",
      memory(fill("%n") + get(), `${fill("%n")}ret i8 1`, "i8 (ptr %p, i64 %n)"),
    ],
    ["a full mask", "proved", memory(masked("<i1 1, i1 1>"), whole, "<2 x i8> (ptr %p)")],
    ["a partial mask", "refuted", memory(masked("<i1 1, i1 0>"), whole, "<2 x i8> (ptr %p)")],
    [
      "a load after the lifetime",
      "proved",
      memory(local + life("start") + put(1, "%a") + life("end") + get("%a"), "ret i8 poison"),
    ],
    ["a fresh alloca is undef and not poison", "refuted", memory(local + get("%a"), "ret i8 poison")],
    [
      "a lifetime cut short",
      "refuted",
      memory(local + put(1, "%a") + get("%a"), local + life("start") + put(1, "%a") + life("end") + get("%a")),
    ],
    [
      "a malloc that is not needed",
      "proved",
      memory(
        `%m = call ptr @malloc(i64 1) | ${put(3, "%m")}%r = load i8, ptr %m | call void @free(ptr %m) | ret i8 %r`,
        "ret i8 3",
      ),
    ],
    [
      "its unchecked result excuses nothing",
      "refuted",
      memory(`%m = call ptr @malloc(i64 1) | ${put(3, "%m")}${get("%m")}`, "ret i8 4"),
    ],
    [
      "calloc to malloc",
      "refuted",
      memory("%m = call ptr @calloc(i64 1, i64 1) | ret ptr %m", "%m = call ptr @malloc(i64 1) | ret ptr %m", "ptr ()"),
    ],
    ["a free added", "refuted", memory(done, `call void @free(ptr %p) | ${done}`)],
  ]);
});

test("a counterexample says which pointers alias and which byte differs", async () => {
  const { counterexample } = await check(memory(put(1) + put(2, "%q") + done, put(2, "%q") + put(1) + done));
  expect(counterexample.summary).toMatch(/the byte at object 1 \+ \d+ is 0x02 in the source and 0x01 in the target/);
  expect(counterexample.memory.join(" ")).toMatch(/%p and %q alias/);
});

test("a callee that only reads an alloca may be given an equal constant", async () => {
  const peek = (at: string) => `%r = call i8 @peek(ptr ${at}) | ret i8 %r`;
  expect((await check(memory(local + put(7, "%a") + peek("%a"), peek("@k")))).verdict).toBe("unknown");
});
