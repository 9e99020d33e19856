import { createReadStream, existsSync, statSync } from "node:fs";
import { resolve, sep } from "node:path";
import { limits } from "../ir/limits";
import { tooLarge } from "../rules/text";
import { causeOf } from "./failure";
import type { Settings } from "./settings";

export interface InputFile {
  readonly path: string;
  /** The content of a stream, which can be read only once. Workers read other files themselves. */
  readonly bytes?: Uint8Array;
  /** Why the path gives nothing to check. */
  readonly problem?: string;
}

/** What one worker opens at a time. */
export type Input =
  | { readonly kind: "single"; readonly files: readonly [InputFile] }
  /** `couple` is two modules that are a `pair` unless they hold checks of their own. */
  | { readonly kind: "pair" | "couple"; readonly files: readonly [InputFile, InputFile] };

const sideOfPair = /\.(?:src|tgt)\.ll$/;

async function readStream(path: string, stream: AsyncIterable<Buffer>): Promise<InputFile> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stream) {
    chunks.push(chunk);
    if ((size += chunk.length) > limits.fileBytes) return { path, problem: tooLarge };
  }
  return { path, bytes: Buffer.concat(chunks) };
}

async function filesBelow(folder: string, { passes }: Settings): Promise<InputFile[]> {
  const { globSync } = await import("tinyglobby");
  const names = globSync(`**/*.{opt,ll${passes ? ",bc" : ""}}`, {
    cwd: folder,
    caseSensitiveMatch: false,
    ignore: "**/node_modules/**",
  });
  if (names.length === 0) return [{ path: folder, problem: "the folder holds no .opt or .ll file" }];
  const prefix = folder.endsWith("/") || folder.endsWith(sep) ? folder : `${folder}/`;
  return names.sort().map((name) => ({ path: prefix + name }));
}

async function filesAt(path: string, settings: Settings): Promise<InputFile[]> {
  try {
    if (path === "-") return [await readStream(path, process.stdin)];
    const stats = statSync(path);
    if (stats.isDirectory()) return await filesBelow(path, settings);
    return [stats.isFile() ? { path } : await readStream(path, createReadStream(path))];
  } catch (error) {
    return [{ path, problem: `cannot read it: ${causeOf(error)}` }];
  }
}

/** Either side of `x.src.ll` and `x.tgt.ll` stands for both. */
function withPartner(file: InputFile): Input {
  if (file.problem || !sideOfPair.test(file.path)) return { kind: "single", files: [file] };
  const [source, target] = ["src", "tgt"].map((side) => file.path.replace(sideOfPair, `.${side}.ll`));
  const missing = [source, target].find((path) => !existsSync(path));
  if (missing) return { kind: "single", files: [{ ...file, problem: `its partner ${missing} is missing` }] };
  return { kind: "pair", files: [{ path: source }, { path: target }] };
}

function mayBeCouple(files: readonly InputFile[]): boolean {
  const isModule = ({ path, bytes }: InputFile): boolean => bytes !== undefined || /\.(?:ll|bc)$/i.test(path);
  return files.every((file) => isModule(file) && !file.problem) && !files.every(({ path }) => sideOfPair.test(path));
}

/** The inputs that the paths stand for, in order, each once. */
export async function findInputs(paths: readonly string[], settings: Settings): Promise<Input[]> {
  const found: InputFile[][] = [];
  for (const path of paths) found.push(await filesAt(path, settings));
  const files = found.flat();
  const areTwoFiles = paths.length === 2 && files.length === 2 && files.every(({ path }, i) => path === paths[i]);
  if (areTwoFiles && !settings.passes && mayBeCouple(files)) return [{ kind: "couple", files: [files[0], files[1]] }];

  const seen = new Set<string>();
  return files
    .map((file): Input => (settings.passes ? { kind: "single", files: [file] } : withPartner(file)))
    .filter(({ files: [{ path }] }) => seen.size < seen.add(resolve(path)).size);
}
