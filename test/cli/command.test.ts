import { spawnSync } from "node:child_process";
import { chmodSync, existsSync, openSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Ajv from "ajv";
import { globSync } from "tinyglobby";
import { describe, expect, it } from "vitest";
import schema from "../../docs/report.schema.json";
import { folderWith, useCommand } from "../support/command";
import { badPair, badRule, func, generatedTest, goodPair, goodRule, z3Rule } from "../support/samples";

const { outdir, run, json, start } = useCommand();
const [before, after] = [func("f", "mul i8 %x, 2"), func("f", "shl i8 %x, 1")];
const patiently = { timeout: 60_000 };

describe("inputs", () => {
  it("takes every kind of file below a folder, each once and in order", () => {
    const folder = folderWith({
      "my rules/a.opt": goodRule() + badRule(),
      "my rules/b/pair.ll": goodPair("1") + badPair("2"),
      "my rules/c.src.ll": before,
      "my rules/c.tgt.ll": after,
      "my rules/d.ll": generatedTest("shl i8 %x, 1"),
      "my rules/notes.txt": "",
    });
    const { verdicts, results, status } = json(folder, ["my rules", "my rules/a.opt"]);
    expect(verdicts).toEqual(["good proved", "bad refuted", "src1 proved", "src2 refuted", "f proved", "twice proved"]);
    expect(results[4].file).toBe("my rules/c.src.ll");
    expect(status).toBe(1);
  });

  it("takes two modules as before and after, unless they hold their own checks", () => {
    const files = { "a.ll": before, "b.ll": after, "p.ll": goodPair(), "q.ll": badPair() };
    const folder = folderWith({
      ...files,
      "t.ll": generatedTest("shl i8 %x, 2"),
      "u.ll": func("twice", "shl i8 %x, 1"),
    });
    expect(json(folder, ["a.ll", "b.ll"]).verdicts).toEqual(["f proved"]);
    expect(json(folder, ["p.ll", "q.ll"]).verdicts).toEqual(["src proved", "src refuted"]);
    expect(json(folder, ["t.ll", "u.ll"]).verdicts).toEqual(["twice proved"]);
  });

  it("reads either language from standard input", () => {
    expect(json(".", ["-"], { input: goodRule() }).verdicts).toEqual(["good proved"]);
    expect(json(".", ["-"], { input: `\ufeff${badPair().replaceAll("\n", "\r\n")}` }).verdicts).toEqual([
      "src refuted",
    ]);
  });

  it("reports each bad path or rule, and loses no other result", () => {
    const typo = "Name: typo\n%r = addd %x, 1\n=>\n%r = %x\n\n";
    const folder = folderWith({
      "a.opt": typo + goodRule(),
      "lone.src.ll": before,
      "empty/.keep": "",
      "blank.opt": "; Later.\n",
    });
    const { results, status } = json(folder, ["missing.opt", "lone.src.ll", "empty", "blank.opt", "a.opt"]);
    expect(results).toMatchObject([
      { verdict: "error", message: "cannot read it: no such file or directory" },
      { verdict: "error", message: "its partner lone.tgt.ll is missing" },
      { verdict: "error", message: "the folder holds no .opt or .ll file" },
      { verdict: "error", message: "the file holds no rule" },
      { name: "typo", at: { line: 2 }, excerpt: "%r = addd %x, 1" },
      { verdict: "proved" },
    ]);
    expect(status).toBe(2);
  });

  it.each([
    [14, "opt-22 failed"],
    [21, "opt failed"],
  ])("chooses between opt-22 and a plain opt of version %i", (version, message) => {
    const script = `#!/bin/sh\necho LLVM version ${version}.0\nexit 1\n`;
    const folder = folderWith({ "a.ll": before, opt: script, "opt-22": script });
    for (const name of ["opt", "opt-22"]) chmodSync(join(folder, name), 0o755);
    const { results } = json(folder, ["-passes=instcombine", "a.ll"], { env: { PATH: folder } });
    expect(results[0].message).toContain(message);
  });

  it("says how to get opt when there is none", () => {
    const { results } = json(folderWith({ "a.ll": before }), ["-passes=instcombine", "a.ll"], { env: { PATH: "" } });
    expect(results).toMatchObject([{ verdict: "error", message: expect.stringContaining("install LLVM") }]);
  });
});

describe("choosing", () => {
  const files = { "a.opt": ["a1", "a2", "b1"].map(goodRule).join(""), "b.ll": goodPair("1") + goodPair("2") };

  it("filters by name, but hides no unreadable file", () => {
    const folder = folderWith(files);
    expect(json(folder, ["--filter", "^a", ".", "no.opt"]).verdicts).toEqual(["a1 proved", "a2 proved", " error"]);
    expect(json(folder, ["-func=@src2", "--func", "b1", "."]).verdicts).toEqual(["b1 proved", "src2 proved"]);
    expect(json(folder, ["--filter", "nothing", "."])).toMatchObject({ results: [], status: 2 });
  });

  it("puts each rule in exactly one shard", () => {
    const folder = folderWith(files);
    const shards = [1, 2, 3].flatMap((part) => json(folder, ["--shard", `${part}/3`, "."]).verdicts);
    expect(shards.sort()).toEqual(json(folder, ["."]).verdicts.sort());
  });
});

describe("--cache", () => {
  const isCached = ({ engines }) => engines.cache === 1;
  const cached = (folder, ...args) => json(folder, ["--cache", "cache", ...args, "a.opt"]).results;

  it("finds a rule that has only moved, and places its result anew", () => {
    const folder = folderWith({ "a.opt": badRule() });
    cached(folder);
    writeFileSync(join(folder, "a.opt"), goodRule() + badRule());
    const results = cached(folder);
    expect(results.map(isCached)).toEqual([false, true]);
    const { at, counterexample } = json(folder, ["a.opt"]).results[1];
    expect(results[1]).toMatchObject({ at, counterexample });
  });

  it("checks again when the rule or an option differs", () => {
    const rule = (factor) => `Name: r\n%r = mul i8 %x, ${factor}\n=>\n%r = add i8 %x, %x\n`;
    const folder = folderWith({ "a.opt": rule(2) });
    expect(cached(folder, "--undef", "none")[0].verdict).toBe("proved");
    expect(cached(folder)[0].verdict).toBe("refuted");
    writeFileSync(join(folder, "a.opt"), rule(3));
    expect(cached(folder, "--undef", "none")[0].verdict).toBe("refuted");
  });

  it("tells a defined constant from its expression written twice", () => {
    const rule = (source) => `Name: r\n${source}\n=>\n%r = 1\n`;
    const folder = folderWith({ "a.opt": rule("%r = sub i8 freeze(undef), freeze(undef)") });
    expect(cached(folder)[0].verdict).toBe("proved");
    writeFileSync(join(folder, "a.opt"), rule("C = freeze(undef)\n%r = sub i8 C, C"));
    expect(cached(folder)[0].verdict).toBe("refuted");
  });

  it.each([(text) => text.slice(0, 100), (text) => text.replace('"refuted"', '"proved"')])(
    "recomputes a damaged entry, case %#",
    (damage) => {
      const folder = folderWith({ "a.opt": badRule() });
      cached(folder);
      const [entry] = globSync("cache/**", { cwd: folder, absolute: true });
      writeFileSync(entry, damage(readFileSync(entry, "utf8")));
      const results = [...cached(folder), ...cached(folder)];
      expect(results.map(({ verdict }) => verdict)).toEqual(["refuted", "refuted"]);
      expect(results.map(isCached)).toEqual([false, true]);
    },
  );

  it("warns, and still checks, if it cannot be written", () => {
    const { stderr, status } = run(folderWith({ "a.opt": goodRule(), cache: "" }), ["--cache", "cache", "a.opt"]);
    expect([stderr, status]).toEqual([expect.stringContaining("cannot write to the cache"), 0]);
  });
});

describe("output", () => {
  it("follows the JSON schema", () => {
    const folder = folderWith({ "a.opt": `${goodRule()}${badRule()}Name: open\n%r = add %x, 1\n=>\n%r = xor %x, 1\n` });
    const validate = new Ajv({ allowUnionTypes: true }).compile(schema);
    validate(JSON.parse(run(folder, ["--format", "json", "a.opt", "missing.ll"]).stdout));
    expect(validate.errors).toBeNull();
  });

  it("writes the report to a file, the text to standard output, and counterexamples to a folder", () => {
    const folder = folderWith({ "a.opt": badRule("../up") + badRule("../up") });
    const { stdout } = run(folder, ["-o", "out/report.xml", "--emit-ll", "ll", "a.opt"]);
    expect(stdout).toContain("2 refuted");
    expect(readFileSync(join(folder, "out/report.xml"), "utf8")).toContain('failures="2"');
    expect(readdirSync(join(folder, "ll"))).toEqual(["up.2.ll", "up.ll"]);
    expect(json(folder, ["ll/up.ll"]).verdicts).toEqual(["src refuted"]);
  });

  it("adds to GitHub's step summary", () => {
    const folder = folderWith({ "a.opt": badRule(), "summary.md": "earlier\n" });
    const { stdout } = run(folder, ["--format", "github", "a.opt"], { env: { GITHUB_STEP_SUMMARY: "summary.md" } });
    expect(stdout).toMatch(/^::error file=a.opt,line=1,/);
    expect(readFileSync(join(folder, "summary.md"), "utf8")).toMatch(/^earlier\n### verify-rule: 1 refuted/);
  });

  it.runIf(existsSync("/dev/full"))("ends clearly on a full disk", () => {
    const stdio = ["ignore", openSync("/dev/full", "w"), "pipe"];
    const { stderr, status } = run(folderWith({ "a.opt": goodRule() }), ["a.opt"], { stdio });
    expect([stderr, status]).toEqual(["verify-rule: cannot write to standard output: no space left on device\n", 2]);
  });

  it.runIf(existsSync("/dev/full"))("ends clearly if a report or a module cannot be saved", () => {
    const folder = folderWith({ "a.opt": badRule("bad") });
    for (const name of ["report.json", "bad.ll"]) symlinkSync("/dev/full", join(folder, name));
    for (const option of ["--output=report.json", "--emit-ll=."]) {
      const { stderr, status } = run(folder, [option, "a.opt"]);
      expect([stderr, status]).toEqual([expect.stringMatching(/^verify-rule: cannot write .*: no space left/), 2]);
    }
  });

  it.skipIf(process.platform === "win32")("notices when only part of the output fits", () => {
    const cwd = folderWith({ "a.opt": goodRule().repeat(20) });
    const line = `trap '' XFSZ; ulimit -f 1; exec "$@" --format json a.opt > report`;
    const { stderr, status } = spawnSync("sh", ["-c", line, "sh", process.execPath, join(outdir, "cli.cjs")], { cwd });
    expect([String(stderr), status]).toEqual([expect.stringContaining("cannot write to standard output"), 2]);
  });

  it("finds files whatever the case of their extension, under names with spaces", () => {
    const folder = folderWith({ "my rules [1]/é a.OPT": goodRule("found") });
    expect(json(folder, ["my rules [1]"]).verdicts).toEqual(["found proved"]);
  });

  it("ends quietly when its reader has gone", async () => {
    const { child, output, status } = start(folderWith({ "a.opt": goodRule() }), ["a.opt"]);
    child.stdout.destroy();
    expect([await status, output()]).toEqual([141, ""]);
  });
});

it.runIf(process.platform === "linux")("leaves no native solver behind when it is stopped", async () => {
  const folder = folderWith({ "a.opt": z3Rule, solver: "#!/bin/sh\necho $$ > pid\nexec sleep 100\n", pid: "" });
  chmodSync(join(folder, "solver"), 0o755);
  const { child, status } = start(folder, ["--solver", "./solver", "--cross-check", "--timeout", "100", "a.opt"]);
  const pid = () => Number(readFileSync(join(folder, "pid"), "utf8"));
  await expect.poll(pid, patiently).toBeGreaterThan(0);
  child.kill("SIGTERM");
  expect(await status).toBe(143);
  const stat = `/proc/${pid()}/stat`;
  await expect.poll(() => existsSync(stat) && !readFileSync(stat, "utf8").includes(") Z "), patiently).toBe(false);
});

it("stops watching if its report cannot be written", () => {
  const { stderr, status } = run(folderWith({ "a.opt": goodRule() }), ["--watch", "-o", "a.opt/report.json", "a.opt"]);
  expect([stderr, status]).toEqual([expect.stringContaining("cannot write a.opt/report.json"), 2]);
});

it("checks a file again when it is saved", async () => {
  const folder = folderWith({ "a.opt": badRule(), "b.opt": goodRule("other") });
  const { child, output, status } = start(folder, ["--watch", "."]);
  await expect.poll(output, patiently).toContain("Watching");
  writeFileSync(join(folder, "a.opt"), goodRule("mended"));
  await expect.poll(output, patiently).toContain("proved   mended");
  expect(output().match(/other/g)).toHaveLength(1);
  child.kill("SIGINT");
  expect(await status).toBe(0);
});
