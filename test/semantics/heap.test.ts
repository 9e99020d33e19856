import { describe } from "vitest";
import { allows, change, end, free, gives, heap, isNull, isUB, mayRun, rulesOut, unless } from "../support/allocations";
import { verdicts } from "../support/pairs";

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
    change("may not be dropped", "refuted", "void (ptr %p)", `${free("%p")} | ret void`, "ret void"),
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
  const argumentOnly = (pointer) => `call void @use(ptr ${pointer}) memory(argmem: readwrite)`;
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
    forwarded("may write through a copy of a readonly argument", "unknown", "call void @use(ptr readonly %a)"),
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
    reloaded("may free what it cannot access", "refuted", "call void @f() memory(inaccessiblemem: readwrite)"),
    reloaded(
      "may free what a nofree caller allocated",
      "unknown",
      `${heap(1, "%p")} | store i8 0, ptr %p | call void @use(ptr %p) nosync`,
      "void () nofree",
    ),
    change(
      "writes the one of two objects that it is given",
      "refuted",
      "i8 ()",
      `%x = load i8, ptr @g | %q = select i1 undef, ptr @g, ptr @h | ${argumentOnly("%q")} | %r = load i8, ptr @g | ret i8 %r`,
      `%x = load i8, ptr @g | ${argumentOnly("@g")} | ret i8 %x`,
    ),
  ]);
});
