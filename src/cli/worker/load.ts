import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { Script } from "node:vm";
import type { work } from "./work";

/** What the build compiled of the bundle. V8 ignores it under another version of Node, and compiles anew. */
export const bytecodeUrl = new URL("work.bytecode", import.meta.url);

/** Compiling the checker would take longer than a small proof does, and Node 20 has no cache for that of its own. */
export function loadWork(cachedData?: Buffer): { work: typeof work; script: Script } {
  const filename = fileURLToPath(new URL("work.cjs", import.meta.url));
  const source = `(function (module, require, __filename) {${readFileSync(filename, "utf8")}\n})`;
  const script = new Script(source, { filename, cachedData });
  const module = { exports: {} as { work: typeof work } };
  script.runInThisContext()(module, createRequire(filename), filename);
  return { work: module.exports.work, script };
}
