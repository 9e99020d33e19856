import { describe, expect, it } from "vitest";
import { formats } from "../../src/report/formats";
import { markdownReport } from "../../src/report/markdown";
import { exitStatus } from "../../src/report/outcome";
import { at, counterexample, result, suggestion } from "../support/results";
import { awkwardNames } from "../support/samples";

const render = (format, results, style) => formats[format].render({ results }, style);
const refuted = result("refuted", { counterexample, suggestions: [suggestion] });
const mixed = [result("proved", { scope: "every width" }), refuted, result("unknown", { message: "out of time" })];

it.each([
  [[], 2],
  [[result("proved"), result("refuted", { expectRefuted: true })], 0],
  [[result("proved", { expectRefuted: true })], 1],
  [[result("unknown", { expectRefuted: true })], 3],
  [[result("unknown"), result("error"), result("refuted")], 1],
  [[result("unsupported"), result("error")], 2],
])("exits with the lowest nonzero status, case %#", (results, status) => expect(exitStatus(results)).toBe(status));

describe("text", () => {
  it("shows both sides with their values, and where poison starts", () => {
    expect(render("text", mixed)).toMatchInlineSnapshot(`
      "a.opt
        proved   rule  (every width)

        refuted  rule  (a.opt:1:1)
          Inputs
            i8 %x                  ; 127
          Source
            %r = add i8 %x, 2      ; -127
          Target
            %a = add nsw i8 %x, 1  ; poison
              ^ poison starts here (nsw: the signed sum does not fit)
            %r = add i8 %a, 1      ; poison
              ^ poison comes from %a
          Mismatch in %r
            source  -127
            target  poison

          The target's %r is poison.
          Suggestion: Drop nsw.
            -nsw
            +

        unknown  rule  (a.opt:1:1)
          out of time

      1 proved, 1 refuted, 1 unknown
      "
    `);
  });

  it("points at an error", () => {
    const error = result("error", { message: "no such flag", at: at(12, 10), excerpt: "%r = add\tnws %x, 1" });
    expect(render("text", [error])).toContain("    12 | %r = add nws %x, 1\n       |          ^\n");
  });

  it("leaves out successes when quiet, and expected counterexamples unless verbose", () => {
    const expected = [{ ...refuted, expectRefuted: true }];
    expect(render("text", expected, { detail: "quiet" })).toBe("1 refuted as expected\n");
    expect(render("text", expected)).not.toContain("Inputs");
    expect(render("text", expected, { detail: "verbose" })).toContain("Inputs");
  });

  it("has colour only when asked, even if a name holds escape codes", () => {
    expect(render("text", [result("proved", { name: "\x1b[2Jx" })])).not.toContain("\x1b");
    expect(render("text", mixed, { color: true })).toContain("\x1b[32m");
  });
});

it("counts failures and errors in JUnit", () => {
  const xml = render("junit", mixed);
  expect(xml).toContain('<testsuite name="a.opt" tests="3" failures="1" errors="1"');
  expect(xml).toContain('<error type="unknown" message="out of time">');
});

it("gives SARIF a finding for each failure, with a URI and the cause of poison", () => {
  const results = [mixed[0], { ...refuted, at: { file: "my rules/a#1.opt", line: 3, column: 1 } }];
  const [finding, ...others] = JSON.parse(render("sarif", results)).runs[0].results;
  expect(others).toEqual([]);
  expect(finding.locations[0].physicalLocation.artifactLocation.uri).toBe("my%20rules/a%231.opt");
  expect(finding.relatedLocations[0].message.text).toBe("nsw: the signed sum does not fit");
});

it("keeps Markdown within a size, failures first, and says what it left out", () => {
  const text = markdownReport({ results: [...Array(100).fill(mixed[0]), refuted] }, 1000);
  expect(text).toContain("The target's %r is poison.");
  expect(text).toMatch(/Results left out: \d+\.\n$/);
  expect(text.length).toBeLessThan(1100);
});

describe.each(awkwardNames)("the name %s stays text", (name) => {
  const results = [result("error", { name, file: name, message: name, excerpt: name }), { ...refuted, name }];

  it("in JSON and SARIF", () => {
    expect(JSON.parse(render("json", results)).results[0].name).toBe(name);
    expect(JSON.parse(render("sarif", results)).runs[0].results[0].locations[0].logicalLocations[0].name).toBe(name);
  });

  it.each(["junit", "html"])("in %s", (format) => {
    const harmless = results.map((each) => JSON.parse(JSON.stringify(each).replaceAll(JSON.stringify(name), '"x"')));
    const syntax = (text) => text.match(/[<>"]|&(?!#?\w+;)/g).join("");
    expect(syntax(render(format, results))).toBe(syntax(render(format, harmless)));
  });

  it("in annotations", () => {
    const [line, ...rest] = render("github", results).trimEnd().split("\n");
    const [, title, message] = /^::error file=a\.opt,line=1,col=1,title=([^:,]*)::(.*)$/.exec(line);
    expect(decodeURIComponent(title)).toBe(`error: ${name}`);
    expect(decodeURIComponent(message).split("\n")[0]).toBe(name);
    expect(rest).toHaveLength(2);
  });

  it("in Markdown", () => {
    const withoutCode = render("markdown", results)
      .replace(/^(`{3,})text\n[^]*?\n\1`*$/gm, "")
      .replace(/(?<!`)(`+)(?!`).*?(?<!`)\1(?!`)/g, "");
    expect(withoutCode.replace(/\s+/g, " ")).toBe("### verify-rule: 1 refuted, 1 error #### : error #### : refuted ");
  });
});
