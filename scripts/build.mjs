import { createHash } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { build } from "esbuild";

const hashPlaceholder = "#".repeat(64);

const { outputFiles } = await build({
  entryPoints: { cli: "src/cli/main.ts", worker: "src/cli/worker/main.ts" },
  outdir: "dist",
  outExtension: { ".js": ".cjs" },
  bundle: true,
  platform: "node",
  target: "node20",
  external: ["z3-solver"],
  define: { "import.meta.url": "importMetaUrl", BUILD_HASH: JSON.stringify(hashPlaceholder) },
  banner: {
    js: '#!/usr/bin/env node\n"use strict";\nconst importMetaUrl = require("node:url").pathToFileURL(__filename).href;',
  },
  write: false,
});

const hash = outputFiles.reduce((sum, file) => sum.update(file.contents), createHash("sha256")).digest("hex");
for (const { path, text } of outputFiles) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text.replace(hashPlaceholder, hash), { mode: 0o755 });
}
