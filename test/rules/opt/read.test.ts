import { describe, expect, test } from "vitest";
import { limits } from "../../../src/ir/limits";
import { typeName } from "../../../src/ir/types";
import { LineParser } from "../../../src/rules/opt/parser";
import { printCondition } from "../../../src/rules/opt/print";
import { codeOf, library, linesOf, read, ruleOf } from "./support";

const body = "%r = add %x, 0 // => // %r = %x";
const names = (text) => read(text).map((entry) => entry.rule?.name ?? `${entry.verdict} in ${entry.name}`);

/** The tree of a value, so that no test of the parser rests on the printer's precedences. */
function tree(value) {
  if (value.kind !== "expression") return value.name ?? String(value.value ?? value.kind);
  const { op, predicate, operands } = value.operation;
  return `(${[predicate ?? op, ...operands.map(tree)].join(" ")})`;
}
const operandOf = (op, text) => codeOf(ruleOf(`%r = ${op} %x, ${text} // => // %r = %x`).source)[0].operands[1];
const conditionOf = (text, op = "add") =>
  ruleOf(`Pre: ${text} // %a = ${op} C1, C2 // %r = ${op} %x, %a // => // %r = %x`).precondition;

test("chevrotain finds no fault in the grammar", () => {
  expect(() => new LineParser(true)).not.toThrow();
});

test.each(library)("reads every rule of $path, and no two share a name", ({ text }) => {
  const entries = read(text);
  expect(entries.filter((entry) => entry.kind !== "rule")).toEqual([]);
  expect(new Set(entries.map((entry) => entry.rule.name)).size).toBe(entries.length);
});

describe("rules in a file", () => {
  test("a name runs to a comment, and may hold an arrow", () => {
    expect(names(`Name: a  & b => c ; why // ${body}`)).toEqual(["a  & b => c"]);
  });

  test("a rule with no name takes its file's, with its line if there are several", () => {
    expect(names(body)).toEqual(["test"]);
    expect(names(`${body}\n\n${body} // Pre: true // ${body}`)).toEqual(["test:1", "test:5", "test:8"]);
  });

  test("headers stay with their own rule", () => {
    const [first, second] = read(`Expect: refuted // Name: a // Minnum: langref // ${body} // Name: b // ${body}`);
    expect(first.rule).toMatchObject({ name: "a", expectRefuted: true, minnum: "langref" });
    expect(second.rule).toMatchObject({ name: "b", expectRefuted: false, minnum: undefined });
  });

  test("a precondition left below a rule does not weaken the next", () => {
    const entries = read(`Name: a // ${body} // Pre: false // Name: b // ${body}`);
    expect(entries.map((entry) => entry.kind)).toEqual(["rule", "problem", "rule"]);
    expect(entries[2].rule.precondition).toBeUndefined();
  });

  test("a bad rule loses no other", () => {
    const text = `Name: a // ${body} // Name: b // Pre: (C && \\ // Name: c // ${body} // Name: d // %r = # // Name: e // ${body}`;
    expect(names(text)).toEqual(["a", "error in b", "c", "error in d", "e"]);
  });

  test("a line goes on after a backslash or around && and ||", () => {
    expect(printCondition(conditionOf("C1 == \\ ; note // 1 && // C2 == 2 // || C1 == 3"))).toBe(
      "(C1 == 1 && C2 == 2) || C1 == 3",
    );
    expect(read(`Pre: C == \\ //    nope // ${body}`)[0].at).toMatchObject({ line: 2, column: 4 });
  });

  test("comments alone hold no rule", () => {
    expect(read("; é // \t")).toEqual([]);
  });
});

describe("expressions", () => {
  test.each([
    ["C1 + C2 * C3 - 1", "(sub (add C1 (mul C2 C3)) 1)"],
    ["1 << width(C) - 1", "(shl 1 (sub (width C) 1))"],
    ["C1 | C2 ^ C3 & C4 >> 1", "(or C1 (xor C2 (and C3 (ashr C4 1))))"],
    ["-1 u>> C", "(lshr -1 C)"],
    ["-C1 / ~C2 % 3", "(srem (sdiv (sub 0 C1) (xor C2 -1)) 3)"],
    ["C1/u C2 %u (C3)", "(urem (udiv C1 C2) C3)"],
    ["C1/umax(C1,C2)", "(sdiv C1 (llvm.umax C1 C2))"],
    ["max(abs(C), lshr(0x10, C))", "(max (abs C) (lshr 16 C))"],
  ])("%s", (text, expected) => {
    expect(tree(operandOf("add", text))).toBe(expected);
  });

  test("comparisons bind less tightly than bitwise operators", () => {
    expect(tree(conditionOf("C1 & C2 u<= 0x1").value)).toBe("(ule (and C1 C2) 1)");
    expect(tree(conditionOf("C1 <0x1").value)).toBe("(slt C1 1)");
  });

  test("comparisons chain, and each Assume: comes before Pre:", () => {
    const { precondition } = ruleOf("Pre: C > 2 // Assume: 0 u< C < 5 // %r = add %x, C // => // %r = %x");
    expect(precondition.parts.map((part) => tree(part.value))).toEqual(["(ult 0 C)", "(slt C 5)", "(sgt C 2)"]);
  });

  test("a comparison of vectors must hold in every lane, and a width fills each", () => {
    const { value } = conditionOf("C1 u< width(C1)", "add <2 x i8>");
    expect(tree(value)).toBe("(llvm.vector.reduce.and (ult C1 splat))");
  });

  test("operators and literals follow the inferred kind", () => {
    expect(tree(operandOf("fadd", "-C * abs(C) + 1"))).toBe("(fadd (fmul (fneg C) (llvm.fabs C)) float)");
    expect(tree(conditionOf("C1 != C2", "fadd").value)).toBe("(une C1 C2)");
    expect(operandOf("fadd", "-1").literal).toEqual({ negative: true, numerator: 1n, denominator: 1n });
    expect(operandOf("fadd", "-0.0").literal).toEqual({ negative: true, numerator: 0n, denominator: 1n });
    expect(operandOf("fadd", "2.50e-1").literal).toEqual({ negative: false, numerator: 25n, denominator: 100n });
  });

  test.each([
    ["float", "0x3f800000", 0x3f800000n],
    ["float", "0x3FF0000000000000", 0x3f800000n],
    ["float", "0x7FF4000000000000", 0x7fa00000n],
    ["half", "0xH7C01", 0x7c01n],
    ["fp128", "0xL00000000000000013FFF000000000000", (0x3fffn << 112n) | 1n],
    ["x86_fp80", "0xK3FFF8000000000000001", (0x3fffn << 63n) | 1n],
  ])("the bits of %s %s", (type, text, bits) => {
    expect(operandOf(`fadd ${type}`, text)).toMatchObject({ kind: "encoding", bits });
  });

  test("a constant that the target defines is substituted, also in the precondition", () => {
    const rule = ruleOf("Pre: C2 != 0 // %r = sub %x, C1 // => // C2 = -C1 // %r = add %x, C2");
    expect(rule.symbols.map(({ name }) => name)).toEqual(["C1"]);
    expect(tree(codeOf(rule.target)[0].operands[1])).toBe("(sub 0 C1)");
    expect(tree(rule.precondition.value)).toBe("(ne (sub 0 C1) 0)");
  });

  test("%u is a register where one can stand", () => {
    expect(linesOf(ruleOf("%a = zext %u to i8 // %r = add %a, %a // => // %r = zext %u").target)).toEqual([
      "%r = zext %u to i8",
    ]);
  });
});

describe("instructions", () => {
  test.each([
    "minnum nnan %x, %y",
    "llvm.minnum nnan %x, %y",
    "call nnan @llvm.minnum(%x, %y)",
    "call nnan half @llvm.minnum.f16(half %x, half %y)",
  ])("%s", (text) => {
    expect(codeOf(ruleOf(`%r = ${text} // => // %r = %x`).source)[0]).toMatchObject({
      op: "llvm.minnum",
      flags: ["nnan"],
    });
  });

  test("a name before ( is a function, and otherwise an instruction", () => {
    const rule = ruleOf("%r = zext C // => // %r = zext(C)");
    expect([codeOf(rule.source)[0].op, codeOf(rule.target)[0].op]).toEqual(["zext", "copy"]);
  });

  test("true and false are predicates only before an operand", () => {
    expect(codeOf(ruleOf("%r = fcmp true -1.0, %x // => // %r = true").source)[0].predicate).toBe("true");
    expect(codeOf(ruleOf("%r = select true, %x, %y // => // %r = %x").source)[0].operands).toHaveLength(3);
  });

  test("unnamed predicates are independent, and the target repeats that of its register", () => {
    const rule = ruleOf("%a = icmp %x, %y // %r = icmp %a, %z // => // %r = icmp %z, %a");
    expect(rule.predicates.map(({ name }) => name)).toEqual(["%a", "%r"]);
    expect(codeOf(rule.target).map(({ predicate }) => predicate)).toEqual(["%a", "%r"]);
  });
});

describe("the two sides", () => {
  test("shared registers are observed, the root last", () => {
    expect(ruleOf("%a = add %x, 1 // %r = add %a, 1 // => // %r = add %x, 2 // %a = sub %r, 1").observed).toEqual([
      "a",
      "r",
    ]);
  });

  test("with ret, only the result is", () => {
    const rule = ruleOf("%a = add i8 %x, 1 // ret %a // => // %a = icmp eq %x, 0 // ret %x");
    expect([rule.observed, typeName(rule.target.returnType)]).toEqual([[], "i8"]);
  });

  test("the target inherits what it uses, in the source's order", () => {
    const { target } = ruleOf(
      "%a = freeze %x // %b = udiv %a, %y // %c = mul %x, %x // %r = add %b, %c // => // %r = add %b, %a",
    );
    expect(codeOf(target).map(({ result, inherited }) => [result, inherited])).toEqual([
      ["a", true],
      ["b", true],
      ["r", undefined],
    ]);
    expect(target.parameters.map(({ name }) => name)).toEqual(["x", "y"]);
  });

  test("a name means the target's definition once there is one", () => {
    const source = "%a = add %x, 1 // %b = mul %a, 3 // %r = sub %b, %a // => // ";
    expect(linesOf(ruleOf(`${source}%a = sub %x, -1 // %r = %b`).target)).toEqual([
      "%a = sub %x, -1",
      "%b = mul %a, 3",
      "%r = %b",
    ]);
    expect(linesOf(ruleOf(`${source}%a = or %a, 0 // %r = %a`).target)).toEqual([
      "%a' = add %x, 1",
      "%a = or %a', 0",
      "%r = %a",
    ]);
  });
});

describe("type inference", () => {
  const inputs = (text) => ruleOf(text).source.parameters.map(({ type }) => typeName(type));

  test.each([
    ["%a = add %x, %y // %r = icmp eq %a, %z // => // %t = add i7 %z, 0 // %r = true", ["i7", "i7", "i7"]],
    [
      "%c = icmp eq %x, %y // %r = select %c, <2 x half> %a, %b // => // %r = %a",
      ["<2 x T1>", "<2 x T1>", "<2 x half>", "<2 x half>"],
    ],
    ["%r = select i1 %c, <2 x i8> %a, %b // => // %r = %a", ["i1", "<2 x i8>", "<2 x i8>"]],
    ["%r = select i8 %c, %a, %b // => // %r = %a", ["i1", "i8", "i8"]],
    ["%r = zext %x to <vscale x 4 x i8> // => // %r = sext %x", ["<vscale x 4 x T1>"]],
    ["%s = frexp half %x // %e = extractvalue %s, 1 // %r = add %e, %y // => // %r = %y", ["half", "i32"]],
    ["%r = load i8* %p // => // %r = load i8, %p", ["ptr"]],
  ])("%s", (text, expected) => {
    expect(inputs(text)).toEqual(expected);
  });

  test("a type that nothing constrains is an integer or a float, and one with a literal an integer", () => {
    expect(ruleOf("%r = select %c, %x, %x // => // %r = %x").openTypes).toEqual([
      { label: "%x", kinds: ["integer", "float"] },
    ]);
    expect(ruleOf("%r = select %c, %x, 0 // => // %r = %x").openTypes).toEqual([{ label: "%x", kinds: ["integer"] }]);
  });
});

describe("faults", () => {
  test.each([
    ["%r = ad %x, 1 // => // %r = %x", "1:6 unknown instruction 'ad'; did you mean 'add'?"],
    ["%r = add nsx %x, 1 // => // %r = %x", "1:10 'nsx' is no flag of add; did you mean 'nsw'?"],
    ["%r = icmp stl %x, 1 // => // %r = true", "1:11 'stl' is no flag or predicate of icmp"],
    ["%r = icmp eq %x, 1 // => // %r = icmp P %x, 1", "3:11 'P' is no predicate of icmp"],
    ["%r = add %x // => // %r = %x", "1:1 add takes 2 operands, not 1"],
    ["%r = add nws %x, 1 // => // %r = %x", "1:10 'nws' is no flag of add; did you mean 'nsw'?"],
    ["%r = add %x 1 // => // %r = %x", "1:13 unexpected '1'; is a comma missing?"],
    ["%r = add i8 nsw %x, 1 // => // %r = %x", "1:17 unexpected '%x'; flags come before the type"],
    ["%r = add %x, 1 # one // => // %r = %x", `1:16 unexpected character "#"; a comment starts with ';'`],
    ["%r = add %x, 1 // -> // %r = %x", "2:2 expected a value but found '>'; the arrow is '=>'"],
    ["Pre: C ule 4 // %r = C // => // %r = C", "1:8 unexpected 'ule'; write 'u<='"],
    ["%r = add %x, // => // %r = %x", "1:13 expected a value but found the end of the line"],
    ["%r = add %x, 1 nsw // => // %r = %x", "1:16 unexpected 'nsw'"],
    ["%r = add %x, × // => // %r = %x", '1:14 unexpected character "×"'],
    ["%r = add %x, 1 // => // %r = %y", "3:6 %y is not defined"],
    ["%r = add %x, 1 // => // %t = %x", "3:1 the target must define %r"],
    ["%r = add %x, 1 // => // %x = 1 // %r = %x", "3:1 %x is an input"],
    ["%r = add %r, 1 // => // %r = 1", "1:10 %r is used before it is defined"],
    ["%r = 1 // %r = 2 // => // %r = 1", "2:1 %r is defined twice"],
    ["%r = add %x, %y + 1 // => // %r = %x", "1:14 %y is not a constant"],
    ["%r = add %x, C // => // C = 1 // %r = %x", "3:1 C is a constant of the source"],
    ["%r = %x // => // C1 = C2 // C2 = C1 + 1 // %r = C1", "4:6 C1 is defined in terms of itself"],
    ["%r = add i8 %x, 256 // => // %r = %x", "1:17 256 does not fit in i8"],
    [
      "%r = add i8 %x, 1 // => // %r = add i16 %x, 1",
      "3:10 %x is written as i16, but the rest of the rule makes it i8",
    ],
    ["%r = add %x, 1.0 // => // %r = %x", "1:14 1.0 is a float, but an integer is needed here"],
    ["%r = zext %x // => // %r = %x", "1:1 %r must be wider than %x, but both have one type"],
    ["%r = bitcast <2 x i8> %x to i8 // => // %r = 0", "1:1 %r must be of the same size as %x"],
    ["%r = select nnan %c, i8 %x, %y // => // %r = %x", "1:22 %x is written as i8"],
    ["%r = reduce_add %x // => // %r = 0", "1:17 the type of %x must be written"],
    ["%r = extractvalue {i8} %x, 1 // => // %r = 0", "1:28 a struct of 1 has no member 1"],
    ["%r = fadd float %x, 0x3FF0000000000001 // => // %r = %x", "1:21 0x3FF0000000000001 is no value of type float"],
    [
      "%r = shufflevector <2 x i8> %x, %x, <0, 4> // => // %r = %x",
      "1:1 'shufflevector' needs a mask of literals below 4",
    ],
    ["%r = bswap i8 %x // => // %r = %x", "1:1 llvm.bswap needs a multiple of 16 bits"],
    ["%r = store %x, %p // => // %r = %x", "1:1 store gives no value to name"],
    [
      "%v = load i8, %p // store i8 0, %p // %r = %v // => // store i8 0, %p // %r = %v",
      "6:1 the target must load %v itself",
    ],
    ["ret %x // => // %r = %x", "3:1 either both sides end with 'ret'"],
    ["%r = %x", "1:1 the rule has no '=>'"],
    [`${body} // ${body}`, "5:1 a second '=>'"],
    [`Pre: isPowerOff2(%x) // ${body}`, "1:6 unknown function 'isPowerOff2'; did you mean 'isPowerOf2'?"],
    [`Pre: hasNSZ(%r) // ${body}`, "1:13 hasNSZ takes a register whose instruction in the source can carry nsz"],
    ["Pre: isKnownNonZero(%t) // %r = %x // => // %t = add %x, 0 // %r = %t", "1:21 %t is only in the target"],
    [`Expect: refute // ${body}`, "1:9 'Expect:' takes refuted or proved"],
    [`Pree: true // ${body}`, "1:1 unknown header 'Pree:'; did you mean 'Pre'?"],
  ])("%s", (text, expected) => {
    const [{ verdict, at, message }, ...others] = read(text);
    expect([verdict, `${at?.line}:${at?.column} ${message}`.slice(0, expected.length), others]).toEqual([
      "error",
      expected,
      [],
    ]);
  });

  test.each([
    "%r = call @llvm.tan(%x)",
    "%r = call i8 @f(%x) convergent",
    "%r = tail call i8 @f(%x)",
    "unreachable // %r = %x",
    `%r = add i${limits.integerWidth + 1} %x, 0`,
    `%r = add <${limits.lanes + 1} x i8> %x, 0`,
  ])("%s is unsupported", (source) => {
    expect(read(`${source} // => // %r = %x`)[0].verdict).toBe("unsupported");
  });
});

describe("limits", () => {
  const forms = {
    parentheses: (n) => `%r = add %x, ${"(".repeat(n)}1${")".repeat(n)}`,
    prefixes: (n) => `%r = add %x, ${"~".repeat(n)}1`,
    sums: (n) => `%r = add %x, 1${" + 1".repeat(n)}`,
    calls: (n) => `%r = add %x, ${"abs(".repeat(n)}1${")".repeat(n)}`,
    types: (n) => `%r = ${"[1 x ".repeat(n)}i8${"]".repeat(n)} %x`,
    definitions: (n) =>
      `C0 = 1\n${Array.from({ length: n }, (_, i) => `C${i + 1} = C${i}\n`).join("")}%r = add %x, C${n}`,
  };

  test.each(Object.keys(forms))("%s nest up to the limit and no further", (name) => {
    const entry = (n) => read(`${forms[name](n)} // => // %r = %x`)[0];
    expect(entry(limits.nesting - 5).kind).toBe("rule");
    for (const n of [limits.nesting + 1, 20_000]) expect(entry(n).message).toMatch(/nested more than/);
  });

  test("definitions cannot double without bound", () => {
    const definitions = Array.from({ length: 60 }, (_, i) => `C${i + 1} = C${i} + C${i}\n`).join("");
    expect(read(`%r = C0 // => // ${definitions}%r = C60`)[0].message).toMatch(/an expression of more than/);
  });

  test("a long chain is inherited without recursion", () => {
    const chain = Array.from({ length: 20_000 }, (_, i) => `%${i + 1} = add %${i}, 1\n`).join("");
    expect(codeOf(ruleOf(`${chain}%r = %20000 // => // %r = %20000`).target)).toHaveLength(20_001);
  });
});
