// Bundles the command, the library and the playground into dist/. `--types` adds the library's declarations.
import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, realpathSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { build } from "esbuild";
import { globSync } from "tinyglobby";

const root = resolve(fileURLToPath(import.meta.url), "../..");
const hashPlaceholder = "#".repeat(64);
const common = { absWorkingDir: root, bundle: true, write: false };
const runNode = (...args) => promisify(execFile)(process.execPath, args);

/** Renaming lets a command that is starting meanwhile see a whole file. */
function save(path, contents) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(`${path}.new`, contents, { mode: basename(path) === "cli.cjs" ? 0o755 : 0o644 });
  renameSync(`${path}.new`, path);
}

export async function buildForNode(outdir, plugins = []) {
  const { outputFiles } = await build({
    ...common,
    entryPoints: {
      cli: "src/cli/main.ts",
      command: "src/cli/command.ts",
      worker: "src/cli/worker/main.ts",
      work: "src/cli/worker/work.ts",
      compile: "scripts/compile.ts",
      index: "src/index.ts",
    },
    outdir,
    outExtension: { ".js": ".cjs" },
    platform: "node",
    target: "node20",
    // `import()` becomes `require`, since code that is run from bytecode has no module loader.
    supported: { "dynamic-import": false },
    external: ["z3-solver"],
    define: { "import.meta.url": "importMetaUrl", BUILD_HASH: JSON.stringify(hashPlaceholder) },
    banner: { js: '"use strict";\nconst importMetaUrl = require("node:url").pathToFileURL(__filename).href;' },
    plugins,
  });
  const hash = outputFiles.reduce((sum, file) => sum.update(file.contents), createHash("sha256")).digest("hex");
  // V8 tells bytecode of another source only by that source's length.
  rmSync(join(outdir, "work.bytecode"), { force: true });
  for (const { path, text } of outputFiles) save(path, text.replace(hashPlaceholder, hash));
  await runNode(join(outdir, "compile.cjs"));
  rmSync(join(outdir, "compile.cjs"));
}

const browserTransport = {
  name: "browser-transport",
  setup({ onResolve }) {
    onResolve({ filter: /\/transport$/ }, () => ({ path: join(root, "src/playground/z3-transport.ts") }));
  },
};

async function buildPlayground(outdir) {
  const ruleFiles = globSync("rules/**/*.{opt,ll}", { cwd: root })
    .sort()
    .map((path) => ({ path, text: readFileSync(join(root, path), "utf8") }));
  const entries = ["index.html", "page.css", "page.ts", "check-worker.ts", "z3-worker.ts", "service-worker.ts"];
  const { outputFiles } = await build({
    ...common,
    entryPoints: entries.map((name) => `src/playground/${name}`),
    outdir,
    loader: { ".html": "copy" },
    target: "es2022",
    minify: true,
    define: { RULE_FILES: JSON.stringify(ruleFiles), global: "globalThis" },
    plugins: [browserTransport],
  });
  for (const { path, contents } of outputFiles) save(path, contents);
}

export async function buildAll(outdir) {
  await Promise.all([buildForNode(outdir), buildPlayground(join(outdir, "playground"))]);
}

async function buildTypes() {
  const tsc = createRequire(import.meta.url).resolve("typescript/bin/tsc");
  await runNode(tsc, "-p", join(root, "tsconfig.types.json"));
  // The library is CommonJS, which both `import` and `require` can load, so its declarations must be read as such.
  save(join(root, "dist/types/package.json"), '{ "type": "commonjs" }\n');
}

if (realpathSync(process.argv[1]) === fileURLToPath(import.meta.url)) {
  await Promise.all([buildAll(join(root, "dist")), process.argv.includes("--types") && buildTypes()]);
}
