import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { parseArguments } from "../../src/cli/arguments";
import { flags } from "../../src/cli/flags";
import { settingsOf } from "../../src/cli/settings";

const settings = (line) => settingsOf(parseArguments(line.split(" ")).values);

it.each([
  ["--timeout 0.5", { timeout: 0.5 }],
  ["-smt-to:2000", { timeout: 2 }],
  ["--smt-to=500", { timeout: 0.5 }],
  ["-disable-undef-input", { undef: "none", poisonInputs: true }],
  ["-disable-undef-input=false", { undef: "any" }],
  ["--disable-poison-input=true", { poisonInputs: false }],
  ["-root-only -bidirectional -fail-src-ub", { rootOnly: true, bidirectional: true, failSourceUb: true }],
  ["--widths 8,1-3,i128,2", { widths: [1, 2, 3, 8, 128] }],
  ["--unroll 2 -tgt-unroll=7", { sourceUnroll: 2, targetUnroll: 7 }],
])("reads %s", (line, options) => expect(settings(line).options).toMatchObject(options));

it("reads short options, and takes the format from the output's name", () => {
  expect(settings("-j3 -q -o out/a.html")).toMatchObject({ jobs: 3, detail: "quiet", format: "html" });
  expect(settings("-o a.json --format sarif").format).toBe("sarif");
});

it("leaves paths after -- alone", () => {
  expect(parseArguments(["-", "--", "-quiet"])).toEqual({ values: {}, paths: ["-", "-quiet"] });
});

it.each([
  ["-O2", "--passes='default<O2>'"],
  ["--timout 3", "did you mean --timeout?"],
  ["--timeout", "argument missing"],
  ["--timeout soon", 'takes a positive number of seconds, not "soon"'],
  ["--jobs 0", "a whole number from 1"],
  ["--undef some", "any, whole or none"],
  ["--widths 8-4", "--widths takes"],
  ["--widths 0", "--widths takes"],
  ["--shard 3/2", "I from 1 to N"],
  ["--solver ./nonesuch", "a program's path"],
  ["--filter (", "a regular expression"],
  ["--output rules.opt", "looks like an input"],
])("refuses %s", (line, message) => expect(() => settings(line)).toThrow(message));

it("documents every option", () => {
  const manual = ["command", "from-alive2"].map((page) => readFileSync(`docs/${page}.md`, "utf8")).join();
  expect(Object.keys(flags).filter((name) => !manual.includes(`-${name}`))).toEqual([]);
});
