import { readFileSync, statSync } from "node:fs";
import type { Result } from "../../check/result";
import { limits } from "../../ir/limits";
import { illFormed, InputProblem } from "../../ir/position";
import { problemEntry } from "../../rules/problems";
import { isPlainModule, languageOf, listModulePair, listRules, type Listed, type SourceFile } from "../../rules/read";
import { tooLarge } from "../../rules/text";
import { excerpter } from "../../verify/excerpt";
import { causeOf } from "../failure";
import type { Input, InputFile } from "../inputs";
import type { Settings } from "../settings";

/** A rule or function that is yet to be parsed. Most give one result. */
export interface Task extends Listed {
  readonly file: string;
  readonly addExcerpt: (result: Result) => Result;
}

function bytesOf({ path, bytes, problem }: InputFile): Uint8Array {
  const at = { file: path, line: 1, column: 1 };
  if (problem) illFormed(problem, at);
  try {
    return bytes ?? (statSync(path).size > limits.fileBytes ? illFormed(tooLarge, at) : readFileSync(path));
  } catch (error) {
    if (error instanceof InputProblem) throw error;
    return illFormed(`cannot read it: ${causeOf(error)}`, at);
  }
}

/** Few runs need it, and it loads much of Node. */
async function runOpt(module: Uint8Array, settings: Settings, passes?: string): Promise<string> {
  return (await import("./opt")).runOpt(module, settings, passes);
}

async function load(file: InputFile, settings: Settings): Promise<SourceFile> {
  const bytes = bytesOf(file);
  return {
    path: file.path,
    text: file.path.endsWith(".bc") ? await runOpt(bytes, settings) : new TextDecoder().decode(bytes),
  };
}

function tasksOf(listed: readonly Listed[], files: readonly SourceFile[]): Task[] {
  const addExcerpt = excerpter(files);
  return listed.map((each) => ({ name: each.name, read: () => each.read(), file: files[0].path, addExcerpt }));
}

/** The first may be a test whose CHECK lines are beside the point, as in `alive-tv test.ll optimized.ll`. */
function areBeforeAndAfter([first, second]: SourceFile[], { reading }: Settings): boolean {
  const uncommented = (): SourceFile => ({ ...first, text: first.text.replace(/^[ \t]*;.*/gm, "") });
  return isPlainModule(second, reading) && isPlainModule(uncommented(), reading);
}

async function read({ kind, files: inputFiles }: Input, settings: Settings): Promise<Task[]> {
  const files = await Promise.all(inputFiles.map((file) => load(file, settings)));
  const [first] = files;
  const runsPasses = settings.passes !== undefined && languageOf(first) === "ll";
  if (runsPasses) {
    const text = await runOpt(new TextEncoder().encode(first.text), settings, settings.passes);
    files.push({ path: `${first.path} (after opt)`, text });
  }
  if (runsPasses || kind === "pair" || (kind === "couple" && areBeforeAndAfter(files, settings))) {
    return tasksOf(listModulePair(first, files[1], settings.reading), files);
  }
  return files.flatMap((file) => tasksOf(listRules(file, settings.reading), [file]));
}

/** The tasks of an input that this run is to do. `index` is the input's place in the run. */
export async function openInput(input: Input, index: number, settings: Settings): Promise<Task[]> {
  const [{ path }] = input.files;
  const { shard = { index: 0, count: 1 } } = settings;
  let tasks: Task[];
  try {
    tasks = await read(input, settings);
    if (tasks.length === 0 && !settings.reading.func) illFormed("the file holds no rule");
  } catch (caught) {
    const problem = problemEntry(caught, "", { file: path, line: 1, column: 1 });
    tasks = tasksOf([{ name: "", read: () => [problem] }], [{ path, text: "" }]);
  }
  // What belongs to the whole file has no name, and is never filtered out.
  return tasks
    .filter(({ name }) => name === "" || (settings.filter?.test(name) ?? true))
    .filter((_, i) => (index + i) % shard.count === shard.index);
}
