import { globSync } from "tinyglobby";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { readRules } from "../../src/rules/read";

/** The rules under examples/. The name of each ends in its verdict, or in `unproved` where any other will do. */
export const examples = globSync("examples/*", { cwd: fileURLToPath(new URL(".", import.meta.url)), absolute: true })
  .sort()
  .flatMap((path) => readRules({ path, text: readFileSync(path, "utf8") }))
  .map((entry) => {
    if (entry.kind !== "rule") throw new Error(`${entry.at.file}:${entry.at.line}: ${entry.message}`);
    return { name: entry.rule.name, rule: entry.rule, verdict: entry.rule.name.match(/[a-z]+$/)![0] };
  });
