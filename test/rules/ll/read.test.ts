import { describe, expect, test } from "vitest";
import { limits } from "../../../src/ir/limits";
import { isPlainModule, listRules, readModulePair, readRules } from "../../../src/rules/read";
import { modules } from "./mutate";
import { file, outline, read, ruleOf } from "./support";

const define = (name, body = "ret i8 %x", parameters = "i8 %x") =>
  `define i8 @${name}(${parameters}) { // ${body} // } // `;
const defineAll = (...names) => names.map((name) => define(name)).join("");
const pair = (before, after) => readModulePair(file(before, "a.ll"), file(after, "b.ll"));

describe("pairs", () => {
  test("are matched by what follows src and tgt", () => {
    const entries = read(defineAll("tgt_a", "src", "helper", "src_a", "tgt", "src1", "tgt1"));
    expect(entries.map(({ rule }) => `${rule.name} ${rule.target.name}`)).toEqual([
      "src tgt",
      "src_a tgt_a",
      "src1 tgt1",
    ]);
  });

  test("follow the options", () => {
    const text = defineAll("f", "f_opt", "src", "tgt", "src1", "tgt1");
    expect(outline(read(text, { srcFn: "f", tgtFn: "f_opt" }))).toEqual(["f"]);
    expect(outline(read(text, { func: ["src1"] }))).toEqual(["src1"]);
  });

  test("a side with no partner is an error", () => {
    expect(outline(read(defineAll("src", "tgt", "src2", "tgt3")))).toEqual([
      "src",
      "src2: error: @src2 has no partner: @tgt2 is not defined",
      "tgt3: error: @tgt3 has no partner: @src3 is not defined",
    ]);
  });

  test("a function that is named like a side, but is none, is an error unless it is used", () => {
    const text =
      defineAll("src", "tgt", "fold_src", "foldTgt", "resrc", "get_src") +
      define("f", "call i8 @get_src(i8 0) // ret i8 0");
    expect(outline(read(text))).toEqual([
      "src",
      "fold_src: error: @fold_src is not checked: the names of a pair start with 'src' and 'tgt'",
      expect.stringMatching(/^foldTgt: error/),
    ]);
  });

  test("signatures must agree", () => {
    expect(outline(read(define("src") + define("tgt", "ret i8 0", "i16 %x")))).toEqual([
      "src: error: the source is i8 (i8), but the target is i8 (i16)",
    ]);
  });

  test.each([
    ["a syntax error", define("src1", "ret i8 ?")],
    ["a missing brace", define("src1").replace("}", "")],
    ["a missing parenthesis", define("src1").replace(")", "")],
    ["a stray quote", define("src1", 'ret i8 "')],
  ])("%s loses no other function", (_, broken) => {
    const entries = read(`${broken}${defineAll("tgt1", "src", "tgt")}`);
    expect(entries.map((entry) => entry.verdict ?? entry.rule.name)).toEqual(["error", "src"]);
  });

  test("an ill-formed helper is reported, and one that is only not modelled is not", () => {
    const helpers = define("bad", "ret i8 %y") + define("fenced", "fence seq_cst ret i8 0");
    expect(outline(read(helpers + defineAll("src", "tgt")))).toEqual(["src", expect.stringMatching(/^bad: error/)]);
  });

  test("a module with nothing to check says so", () => {
    expect(outline(read(define("f")))).toEqual([expect.stringMatching(/^: error: the module has no @src and @tgt/)]);
    const texts = [define("f"), define("src"), defineAll("src", "tgt"), modules["checks.ll"]];
    expect(texts.map((text) => isPlainModule(file(text)))).toEqual([true, true, false, false]);
  });

  test("listing names them without reading them", () => {
    expect(listRules(file(define("src", "nonsense") + define("tgt"))).map(({ name }) => name)).toEqual(["src", ""]);
  });
});

describe("two modules", () => {
  test("are matched by name, and a function on one side only is reported", () => {
    const entries = pair(defineAll("f", "gone", '"a b"'), defineAll('"a\\20b"', "new", "f"));
    expect(outline(entries)).toEqual([
      "f",
      expect.stringMatching(/^gone: unsupported: @gone is not defined in b.ll/),
      "a b",
      expect.stringMatching(/^new: unsupported: @new is not defined in a.ll/),
    ]);
    expect([entries[0].rule.at.file, entries[0].rule.target.at.file]).toEqual(["a.ll", "b.ll"]);
  });

  test("need one data layout, or one that opt has completed from the triple", () => {
    const [triple, layout] = ['target triple = "x86_64" // ', 'target datalayout = "e-i64:64" // '];
    expect(outline(pair(define("f"), layout + define("f")))[0]).toContain("error: the data layouts differ");
    expect(pair(triple + define("f"), triple + layout + define("f"))[0].rule.dataLayout).toBe("e-i64:64");
    const upgraded = (part) =>
      pair(triple + layout + define("f"), triple + layout.replace('64"', `64-${part}"`) + define("f"));
    expect(["i128:128", "p:32:32", "E"].map((part) => upgraded(part)[0].kind)).toEqual(["rule", "problem", "problem"]);
  });

  test("number the functions that have no name", () => {
    const entries = pair(`@0 = global i8 0 // ${defineAll('""', '""')}`, defineAll("1", "2"));
    expect(outline(entries)).toEqual(["1", "2"]);
    expect(read(define("src", 'call void @""() // ret i8 0') + define("tgt"))[0].verdict).toBe("error");
  });
});

describe("promises that are not modelled", () => {
  const load = (metadata) => `%r = load i8, ptr %p${metadata} // ret i8 %r`;
  const sides = (source, target) => define("src", ...source) + define("tgt", ...target);
  const plain = [load(""), "ptr %p"];
  const tagged = [load(", !invariant.load !{}"), "ptr %p"];
  const writable = [load(""), "ptr writable %p"];

  test("are left out of the source, and named", () => {
    expect(ruleOf(sides(tagged, plain)).ignored).toEqual(["!invariant.load"]);
    expect(ruleOf(sides(writable, writable)).ignored).toEqual(["writable"]);
    expect(ruleOf(sides([load(", !nontemporal !{i32 1}"), "ptr %p"], plain)).ignored).toBeUndefined();
  });

  test.each([
    [plain, tagged],
    [tagged, tagged],
    [plain, writable],
    [plain, [load(", !invented !{}"), "ptr %p"]],
    [plain, [load(""), "ptr nofree %p"]],
  ])("are never left out of the target: %j, %j", (source, target) => {
    expect(read(sides(source, target))[0].verdict).toBe("unsupported");
  });
});

describe("files as people save them", () => {
  const clean = modules["control.ll"];
  test.each([
    ["CRLF and a byte-order mark", `\ufeff${clean.replaceAll("\n", "\r\n")}`],
    ["non-breaking spaces", clean.replace(/^ {2}/gm, "\u00a0\u00a0")],
    ["tabs and trailing spaces", clean.replace(/^ {2}/gm, "\t\t").replaceAll("\n", " \n").trimEnd()],
    ["a Markdown fence", `${clean.replace(/.*/, "```llvm")}\`\`\`\n`],
    ["accents", clean.replace("Blocks", "Blöcke {")],
  ])("%s", (_, text) => {
    expect(read(text)).toEqual(read(clean));
  });

  test("a string keeps its non-breaking space", () => {
    expect(outline(read(`@s = constant [2 x i8] c"\u00a0" // ${defineAll("src", "tgt")}`))).toEqual(["src"]);
  });

  test.each([
    ["UTF-16", Buffer.from(`\ufeff${clean}`, "utf16le").toString()],
    ["UTF-16", Buffer.from(`\ufeff${clean}`, "utf16le").swap16().toString()],
    ["bitcode", "BC\ufffd\ufffd5\x14\0\0"],
    ["NUL", "\x7fELF\x02\x01\x01\0\0\0"],
  ])("%s is named as the cause", (cause, text) => {
    expect(read(text)).toMatchObject([{ verdict: "error", message: expect.stringContaining(cause) }]);
  });

  test("a file past the limit is refused", () => {
    expect(readRules({ path: "big.ll", text: " ".repeat(limits.fileBytes + 1) })[0].message).toContain("limit");
  });

  test("with no extension, the content tells the language", () => {
    const languages = [clean, "%r = add %x, 0\n=>\n%r = %x"].map(
      (text) => readRules({ path: "-", text })[0].rule.language,
    );
    expect(languages).toEqual(["ll", "opt"]);
  });
});

const pairOf = (source, target, attributes = "") =>
  `declare void @use(i1) // define void @src() { ${source} // ret void } // ` +
  `define void @tgt() ${attributes} { ${target} // ret void }`;

test("a call whose type is not its callee's may be kept, but not added", () => {
  const call = "call void @use(i8 0)";
  expect(read(pairOf(call, call))[0].rule.ignored).toEqual(["a type other than the callee's"]);
  expect(read(pairOf("call void @use(i1 0)", call))[0].verdict).toBe("unsupported");
});

test.each([
  ["", "norecurse", "rule"],
  ["call void @use(i1 0)", "norecurse", "problem"],
  ["", "mustprogress willreturn", "rule"],
  ["", "mustprogress", "problem"],
])("a target with the body '%s' that adds %s is a %s", (body, attributes, kind) => {
  expect(read(pairOf(body, body, attributes))[0].kind).toBe(kind);
});

test("only a call of a debug intrinsic that has no result is dropped", () => {
  const kinds = ["call void @llvm.dbg.label(metadata !{})", "%r = call i8 @llvm.dbg.other(i8 %nowhere)"].map(
    (call) => read(pairOf("", call))[0].kind,
  );
  expect(kinds).toEqual(["rule", "problem"]);
});
