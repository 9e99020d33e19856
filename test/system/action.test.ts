import { execFileSync, spawnSync } from "node:child_process";
import { resolve } from "node:path";
import { expect, it } from "vitest";
import { folderWith } from "../support/command";
import { func, generatedTest, goodRule } from "../support/samples";

it("checks the given paths and the generated tests that changed, and no others", () => {
  const wrong = generatedTest("shl i8 %x, 2");
  const files = { "rules/a.opt": goodRule(), "old.ll": wrong, "new $(test).ll": wrong };
  const cwd = folderWith({ ...files, "backend.ll": func("f", "mul i8 %x, 2") });
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=test", "-c", "user.email=test@example.invalid", ...args], {
      cwd,
      stdio: "pipe",
    });
  git("init");
  for (const path of ["old.ll", "."]) {
    git("add", path);
    git("commit", "-m", path);
  }
  const action = (inputs) =>
    spawnSync(process.execPath, [resolve("scripts/action.mjs")], {
      cwd,
      encoding: "utf8",
      env: { PATH: process.env.PATH, ...inputs },
    });

  const { stdout, status } = action({ VERIFY_PATHS: "rules\n", VERIFY_CHANGED_SINCE: "HEAD^1", VERIFY_ARGS: "-j 1" });
  expect(stdout).toMatch(/^::error file=new \$\(test\)\.ll,.*\n1 proved, 1 refuted\n$/);
  expect(status).toBe(1);
  expect(action({ VERIFY_CHANGED_SINCE: "HEAD" }).status).toBe(0);
  expect(action({ VERIFY_CHANGED_SINCE: "nonesuch" }).status).toBe(2);
});
