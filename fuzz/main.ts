// Runs the long campaigns. Each is a script in this folder that takes a count and a seed, and prints what it finds.
// Usage: npm run fuzz [-- [--count N] [--seed N] [--peer ALIVE_TV] [--tests FOLDER] [NAME...]]
import { buildSync } from "esbuild";
import { spawnSync } from "node:child_process";
import { resolve } from "node:path";
import { parseArgs } from "node:util";

/** With the count that each runs by default. */
const campaigns: Record<string, number> = {
  rules: 1_000_000,
  "ll-grammar": 20_000,
  "check-lines": 20_000,
  "opt-grammar": 200_000,
  "llvm-instructions": 20,
  "llvm-optimizer": 6000,
  // Not a count: the milliseconds of CPU that each mutant is allowed.
  mutation: 1000,
};

const { values, positionals } = parseArgs({
  options: {
    count: { type: "string" },
    seed: { type: "string", default: "1" },
    peer: { type: "string" },
    tests: { type: "string" },
  },
  allowPositionals: true,
});
const names = positionals.length > 0 ? positionals : Object.keys(campaigns);
const unknown = names.find((name) => !(name in campaigns));
if (unknown) throw new Error(`there is no campaign "${unknown}", only ${Object.keys(campaigns).join(", ")}`);

for (const name of names) {
  console.log(`== ${name}`);
  const count = values.count ?? `${campaigns[name]}`;
  let command = ["--import", "tsx", `fuzz/${name}.ts`];
  if (name === "rules") {
    // Bundled, calls between modules are direct, which makes the checker much faster.
    command = [`dist/fuzz/${name}.mjs`];
    const options = { bundle: true, platform: "node", format: "esm", packages: "external" } as const;
    buildSync({ ...options, entryPoints: [`fuzz/${name}.ts`], outfile: command[0] });
  }
  const path = { "llvm-optimizer": values.peer, "ll-grammar": values.tests, "check-lines": values.tests }[name];
  if (
    spawnSync(process.execPath, [...command, count, values.seed, ...(path ? [resolve(path)] : [])], {
      stdio: "inherit",
    }).status !== 0
  )
    process.exitCode = 1;
}
