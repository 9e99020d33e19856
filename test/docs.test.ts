import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { format, verify } from "../src/index";
import { instructions } from "../src/semantics/instructions";
import { fastMathFlags } from "../src/semantics/signature";

const pages = [
  "README.md",
  ...readdirSync("docs")
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];
const code = (words: readonly string[]) => words.map((word) => `\`${word}\``).join(", ");

function flagsOf(flags: readonly string[]) {
  const own = code(flags.filter((flag) => !fastMathFlags.includes(flag)));
  return [own, flags.includes("nsz") ? "fast-math" : ""].filter(Boolean).join(", ") || "none";
}

function section(title: string, belongs: (name: string, entry) => boolean) {
  const byFlags = new Map<string, string[]>();
  for (const [name, entry] of Object.entries(instructions)) {
    if (belongs(name, entry)) byFlags.set(flagsOf(entry.flags), [...(byFlags.get(flagsOf(entry.flags)) ?? []), name]);
  }
  const rows = [...byFlags].map(([flags, names]) => `| ${code(names.sort())} | ${flags} |`);
  return `## ${title}\n\n| Names | Flags |\n|---|---|\n${rows.join("\n")}\n`;
}

test("the list of instructions is that of the table", async () => {
  const isOptOnly = (entry) => entry.syntax === "function" || entry.optOnly || entry.llvmName;
  const isTarget = (name: string) => /^llvm\.(x86|amdgcn)\./.test(name);
  const page = [
    "# Supported instructions\n\nThis page is generated from the instruction table by `npx vitest run docs -u`.\n",
    section("Instructions", (name, entry) => !name.startsWith("llvm.") && !isOptOnly(entry)),
    section("Intrinsics", (name) => name.startsWith("llvm.") && !isTarget(name)),
    section("Intrinsics of one target", isTarget),
    section("Only in `.opt` rules", (_, entry) => isOptOnly(entry)),
  ];
  await expect(page.join("\n")).toMatchFileSnapshot("../docs/instructions.md");
});

/** A fence marked `opt` or `llvm` holds whole rules. A `text` fence right after it holds their report. */
const examples = pages.flatMap((page) =>
  [...readFileSync(page, "utf8").matchAll(/^```(opt|llvm)\n([^`]*)```\n(?:\n```text\n([^`]*)```)?/gm)].map(
    ([, language, text, report], index) => ({
      name: `${page} ${index + 1}`,
      path: language === "opt" ? "rule.opt" : "rule.ll",
      text,
      report,
    }),
  ),
);

test.each(examples)("the example $name does what its page says", async ({ path, text, report }) => {
  const results = await verify({ path, text }, { timeout: 60 });
  if (report) expect(format(results)).toContain(report);
  else
    expect(results.map(({ verdict }) => verdict)).toEqual(
      results.map(({ expectRefuted }) => (expectRefuted ? "refuted" : "proved")),
    );
});

test.each(pages)("the links of %s lead to files", (page) => {
  const links = [...readFileSync(page, "utf8").matchAll(/\]\((?!https?:|#)([^)#]+)/g)].map(([, link]) => link);
  expect(links.filter((link) => !existsSync(join(dirname(page), link)))).toEqual([]);
});
