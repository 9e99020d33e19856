import { build, type Plugin } from "esbuild";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import ts from "typescript";
import { instrument, type Mutation } from "./instrument";

/** Writes one script that holds the given modules, the runner, and every mutant of the subjects. */
export async function bundleMutants(subjects: string[], modules: string[], outfile: string): Promise<Mutation[]> {
  const mutations: Mutation[] = [];
  const program = ts.createProgram(subjects, {
    strict: true,
    target: ts.ScriptTarget.ESNext,
    module: ts.ModuleKind.Preserve,
    types: [],
  });
  const instrumented = new Map(subjects.map((file) => [resolve(file), instrument(program, file, mutations)]));
  const runner = resolve("fuzz/mutation/runner.ts");
  const plugin: Plugin = {
    name: "mutants",
    setup({ onResolve, onLoad }) {
      onResolve({ filter: /^vitest$/ }, ({ importer }) =>
        importer === runner ? { external: true } : { path: runner },
      );
      onLoad({ filter: /\.ts$/ }, ({ path }) => {
        const text = instrumented.get(path) ?? readFileSync(path, "utf8");
        return { contents: text.replaceAll("import.meta.url", JSON.stringify(pathToFileURL(path))), loader: "ts" };
      });
    },
  };
  const loaders = modules.map((file) => `"${file}": () => import("./${file}")`);
  const contents = `import { serve } from "./fuzz/mutation/runner"; serve({ ${loaders} }, ${mutations.length});`;
  await build({
    stdin: { contents, resolveDir: "." },
    ...{ bundle: true, platform: "node", format: "esm", outfile, plugins: [plugin] },
    banner: { js: 'const require = (await import("node:module")).createRequire(import.meta.url);' },
  });
  return mutations;
}
