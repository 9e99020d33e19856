import { describe } from "vitest";
import { inModule } from "../support/bodies";
import { verdicts } from "../support/pairs";

const { change, isUB, mayRun } =
  inModule(`@g = global i8 0 | declare void @f() | declare void @use(ptr) | declare void @take(i8)
declare i8 @number(i8) | declare i8 @llvm.unheard.of(i8) | declare i8 @reads(i8) memory(read) willreturn nounwind
declare i8 @pure(i8) memory(none) willreturn nounwind | declare i8 @other(i8) memory(none) willreturn nounwind
declare i8 @safe(i8) memory(none) speculatable | declare i8 @sees(ptr) memory(argmem: read) willreturn nounwind
declare i8 @looks(ptr) memory(read) speculatable | declare void @writes(ptr) memory(argmem: write)`);

const call = (name, callee, argument = "i8 %x") => `${name} = call i8 @${callee}(${argument})`;
const difference = "%r = sub i8 %a, %b | ret i8 %r";
const sometimes = (body) => `br i1 %c, label %y, label %z | y: | ${body} | br label %z | z:`;
const header = "i8 (i8 noundef %x, i8 noundef %w, i1 noundef %c)";

describe("an indirect call", () =>
  verdicts([
    isUB("of null", "call void null()"),
    change(
      "of null, where that is valid",
      "refuted",
      "void (ptr %p) null_pointer_is_valid",
      "%c = icmp eq ptr %p, null | call void @llvm.assume(i1 %c) | call void %p() | ret void",
      "unreachable",
    ),
    mayRun("of an argument", "call void %p()", "ptr %p"),
    change(
      "made direct",
      "unsupported",
      "void ()",
      "%p = getelementptr i8, ptr @f, i64 0 | call void %p() | ret void",
      "call void @f() | ret void",
    ),
  ]));

describe("a difference is in doubt", () =>
  verdicts([
    change(
      "after an intrinsic that is not modelled",
      "unsupported",
      "i8 (i8 %x)",
      `${call("%r", "llvm.unheard.of")} | ret i8 %r`,
      "ret i8 0",
    ),
    change(
      "after noalias on an argument",
      "unsupported",
      "void (ptr %p)",
      "call void @use(ptr noalias %p) | ret void",
      "ret void",
    ),
    change(
      "not after a call that writes little and may hang",
      "refuted",
      "void (ptr %p)",
      "call void @writes(ptr %p) | ret void",
      "ret void",
    ),
  ]));

describe("a pure call", () => {
  const twice = (callee, between, argument = "i8 %x") =>
    `${call("%a", callee, argument)} | ${between} | ${call("%b", callee, argument)}`;
  const repeats = (name, verdict, body, parameters = header) =>
    change(name, verdict, parameters, `${body} | ${difference}`, `${body} | ${difference.replace("%b", "%a")}`);
  const local = "%p = alloca i8 | store i8 0, ptr %p";
  const fill = (value) => `call void @llvm.memset.p0.i64(ptr %p, i8 ${value}, i64 %n, i1 false)`;
  const both = (callee) => `${call("%a", callee)} | ${call("%b", callee, "i8 %w")} | ${difference}`;
  const picks = (result) => `${call("%a", "pure")} | ${call("%b", "pure", "i8 %w")} | ret i8 ${result}`;
  verdicts([
    repeats("is not another function's", "refuted", `${call("%a", "pure")} | ${call("%b", "other")}`),
    repeats("sees a store between", "refuted", `${local} | ${twice("sees", "store i8 1, ptr %p", "ptr %p")}`),
    repeats("sees a call between", "refuted", twice("reads", "call void @f()")),
    repeats(
      "that reads is not one that does not",
      "unknown",
      `${call("%a", "number")} memory(read) | call void @f() | ${call("%b", "number")} memory(none)`,
    ),
    change(
      "does not cross a call that writes",
      "refuted",
      header,
      `${call("%a", "reads")} | call void @f() | ret i8 %a`,
      `call void @f() | ${call("%a", "reads")} | ret i8 %a`,
    ),
    change("stays after a call that writes", "proved", header, `call void @f() | ${call("%a", "reads")} | ret i8 %a`),
    change("is the first of two", "proved", header, picks("%a"), `${call("%r", "pure")} | ret i8 %r`),
    change("is the second of two", "proved", header, picks("%b"), `${call("%r", "pure", "i8 %w")} | ret i8 %r`),
    change("is not the other of two", "refuted", header, picks("%a"), `${call("%r", "pure", "i8 %w")} | ret i8 %r`),
    change(
      "beside one of another function",
      "proved",
      header,
      `${call("%o", "other", "i8 0")} | ${picks("%b")}`,
      `${call("%r", "pure", "i8 %w")} | ret i8 %r`,
    ),
    change(
      "is hoisted if speculatable",
      "proved",
      header,
      `br i1 %c, label %y, label %n | y: | ${call("%a", "safe")} | ret i8 %a | n: | ret i8 0`,
      `${call("%a", "safe")} | %r = select i1 %c, i8 %a, i8 0 | ret i8 %r`,
    ),
    change(
      "is added if speculatable",
      "proved",
      header,
      `${call("%a", "safe")} | ret i8 %a`,
      `${call("%b", "safe", "i8 %w")} | ${call("%a", "safe")} | ret i8 %a`,
    ),
    change(
      "sees a span of any length",
      "unknown",
      "i8 (ptr %p, i64 %n)",
      `${fill(0)} | ${call("%a", "looks", "ptr %p")} | ret i8 %a`,
      `${fill(1)} | ${call("%a", "looks", "ptr %p")} | ${fill(0)} | ret i8 %a`,
    ),
    change(
      "that reads is not a later one that does not",
      "refuted",
      header,
      `${call("%a", "reads")} | call void @f() | ${call("%b", "reads")} memory(none) | ${difference}`,
      "call void @f() | ret i8 0",
    ),
    change(
      "sees what was let out since",
      "unknown",
      header,
      `${twice("reads", `${local} | %i = ptrtoint ptr %p to i64`)} | ${difference}`,
      "ret i8 0",
    ),
    change(
      "repeats where its arguments are equal",
      "proved",
      header,
      `%e = icmp eq i8 %x, %w | call void @llvm.assume(i1 %e) | ${both("pure")}`,
      "ret i8 0",
    ),
    change(
      "does not repeat elsewhere",
      "refuted",
      header,
      `%e = icmp ne i8 %x, %w | call void @llvm.assume(i1 %e) | ${both("pure")}`,
      "ret i8 0",
    ),
    change("that the target adds twice has two results", "refuted", header, "ret i8 0", both("safe")),
  ]);
});

describe("the source cannot foresee a callee", () => {
  const frozen = "%x = freeze i8 poison";
  const kept = (body) => `${frozen} | ${body}`;
  const matched = "%e = icmp ne i8 %a, %x | call void @llvm.assume(i1 %e)";
  const asked = (callee) => `${call("%a", callee)} | ${matched}`;
  verdicts([
    change(
      "to reach UB with a pure call that the target makes otherwise",
      "unknown",
      "i8 ()",
      kept(`${asked("pure")} | ret i8 0`),
      `${call("%a", "other", "i8 0")} | ret i8 1`,
    ),
    change("to reach UB with a call that the target keeps", "proved", "i8 ()", kept(`${asked("number")} | ret i8 0`)),
    change(
      "to match a result, where the target calls on one path",
      "unknown",
      "i1 (i1 noundef %c)",
      kept(`${call("%a", "pure")} | %r = icmp eq i8 %a, %x | ret i1 %r`),
      `${frozen} | br i1 %c, label %y, label %n | y: | ${call("%a", "pure")} | %r = icmp eq i8 %a, %x | ret i1 %r | n: | ret i1 false`,
    ),
    change(
      "but need not, where the call is not reached",
      "proved",
      "i8 (i1 noundef %c)",
      kept(
        `br i1 %c, label %y, label %n | y: | ${call("%a", "pure")} | %r = add i8 %a, %x | ret i8 %r | n: | ret i8 0`,
      ),
    ),
  ]);
});

describe("undef is not yet UB", () => {
  const early = (attributes) => {
    const [before, after] = ["mul i8 %x, 2", "add i8 %x, %x"].map(
      (sum) => `%s = ${sum} | call void @take(i8 %s) ${attributes} | call void @take(i8 noundef %x) | ret void`,
    );
    return ["void (i8 %x)", before, after];
  };
  verdicts([
    change("before a call that may unwind", "refuted", ...early("willreturn")),
    change("before a call that may hang", "refuted", ...early("nounwind")),
    change("unless the call is sure to return", "proved", ...early("willreturn nounwind")),
    mayRun("on a path that is not taken", sometimes("call void @take(i8 noundef undef)"), "i1 %c"),
  ]);
});

describe("a loop past its bound", () => {
  const counting =
    "e: | br label %l | l: | %i = phi i8 [ 0, %e ], [ %n, %l ] | %n = add i8 %i, 1 | %c = icmp eq i8 %n, 100 | br i1 %c, label %z, label %l | z: | ret i8";
  const hangs = "call void @f() memory(none) nounwind noreturn | unreachable";
  verdicts([
    change("on both sides", "unknown", "i8 ()", `${counting} 0`, `${counting} 1`),
    change("in the target, where the source hangs", "unknown", "i8 ()", hangs, `${counting} 1`),
  ]);
});

describe("a store that one call sees", () => {
  const branches = (condition, first, second) =>
    `%c = icmp ${condition} | br i1 %c, label %y, label %n | y: | ${first} | ret void | n: | ${second} | ret void`;
  const [plain, stored] = ["call void @f()", "store i8 1, ptr @g | call void @f()"];
  const source = branches("ult i8 %x, 5", stored, plain);
  const dropped = (name, target) => change(name, "refuted", "void (i8 %x)", source, target);
  // Nothing shows that the sides' conditions are related, so each call is compared with both of the target's.
  const sum = "%s = add i8 %x, -128";
  verdicts([
    dropped("is compared with the target's first call", `${sum} | ${branches("slt i8 %s, -123", plain, plain)}`),
    dropped("is compared with its second", `${sum} | ${branches("sge i8 %s, -123", plain, plain)}`),
  ]);
});
