import { execFileSync } from "node:child_process";
import { cpSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, it } from "vitest";
import { folderWith } from "../support/command";
import { z3Rule } from "../support/samples";

const sh = (cwd, command, ...args) => execFileSync(command, args, { cwd, encoding: "utf8", stdio: "pipe" });

function tarball() {
  const folder = folderWith();
  return join(folder, sh(".", "npm", "pack", "--silent", "--pack-destination", folder).trim().split("\n").at(-1));
}

/** A repository of the working tree as it is now, with nothing built. */
function gitUrl() {
  const folder = folderWith();
  const paths = sh(".", "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard").split("\0");
  for (const path of paths.filter(Boolean)) cpSync(path, join(folder, path));
  sh(folder, "git", "init");
  sh(folder, "git", "add", ".");
  sh(folder, "git", "-c", "user.name=test", "-c", "user.email=test@example.invalid", "commit", "-m", "test");
  return `git+${pathToFileURL(folder)}`;
}

const consumer = `import { format, verify, type Result } from "verify-rule";
const results: Result[] = await verify(${JSON.stringify(z3Rule)}, { engines: ["z3"], timeout: 100 });
console.log(format(results, "json"));
// @ts-expect-error: the types are real
export const wrong = () => verify("", { undef: "some" });
`;

it.each(Object.entries({ tarball, gitUrl }))("works when installed from a %s", { timeout: 600_000 }, (_, source) => {
  const folder = folderWith({ "package.json": '{ "type": "module" }', "rule.opt": z3Rule, "use.ts": consumer });
  sh(folder, "npm", "install", "--prefer-offline", "--no-audit", "--no-fund", source());
  const provedByZ3 = [{ verdict: "proved", engines: { z3: expect.any(Number) } }];

  const command = (...args) => sh(folder, "npx", "--no", "--", "verify-rule", ...args);
  const report = command("--format", "json", "--timeout", "100", "--cross-check", "rule.opt");
  expect(JSON.parse(report).results).toMatchObject(provedByZ3);

  sh(folder, "node", resolve("node_modules/typescript/bin/tsc"), "--strict", "--module", "nodenext", "use.ts");
  expect(JSON.parse(sh(folder, "node", "use.js")).results).toMatchObject(provedByZ3);

  command("playground", "--output", "site");
  expect(readFileSync(join(folder, "site/index.html"), "utf8")).toContain("page.js");
});
