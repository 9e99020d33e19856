import { parentPort, workerData } from "node:worker_threads";
import type { Result } from "../../check/result";
import { tool } from "../../report/tool";
import { verifyEntry } from "../../verify/entry";
import { Board } from "../board";
import { causeOf } from "../failure";
import { inputCell, none, taskCell, type Label, type WorkerMessage, type WorkerSetup } from "../protocol";
import { openInput, type Task } from "./open";

/** A hash of the bundled code, which the build supplies. */
declare const BUILD_HASH: string;

const { inputs, settings, board: cells, doing } = workerData as WorkerSetup;
const board = new Board(cells);
const send = (message: WorkerMessage): void => parentPort?.postMessage(message);

function verify({ entry, name }: Task): Promise<Result> {
  const onQuery = (smtlib: string): void => send({ kind: "query", name, smtlib });
  return verifyEntry(entry, settings.options, settings.emitSmt ? { onQuery } : {});
}

async function verifyCached(task: Task, folder: string): Promise<Result> {
  const { slotFor } = await import("./cache");
  const start = performance.now();
  const slot = slotFor(folder, JSON.stringify([tool.version, BUILD_HASH, settings.options]), task.entry);
  const known = settings.emitSmt ? undefined : slot.load();
  if (known) return { ...known, ms: performance.now() - start, engines: { cache: 1 } };
  const result = await verify(task);
  try {
    if (result.verdict === "proved" || result.verdict === "refuted") slot.store(result);
  } catch (error) {
    send({ kind: "warning", text: `cannot write to the cache ${folder}: ${causeOf(error)}` });
  }
  return result;
}

function labelOf({ file, name, entry }: Task): Label {
  const { at, expectRefuted } = entry.kind === "rule" ? entry.rule : { at: entry.at, expectRefuted: false };
  return { file, name, at, expectRefuted };
}

async function workOn(input: number): Promise<void> {
  Atomics.store(doing, inputCell, input);
  const tasks = openInput(inputs[input], input, settings);
  if (board.announce(input, tasks.length)) send({ kind: "opened", input, labels: tasks.map(labelOf) });
  // Another worker may have read the file before it was saved again.
  if (tasks.length !== board.sizeOf(input) && board.unclaimed(input) > 0) throw new Error("the file changed meanwhile");
  for (let index; (index = board.claim(input)) !== undefined;) {
    Atomics.store(doing, taskCell, index);
    const task = tasks[index];
    const result = await (settings.cache ? verifyCached(task, settings.cache) : verify(task));
    send({ kind: "result", input, task: index, result: task.addExcerpt({ ...result, file: task.file }) });
  }
  Atomics.store(doing, taskCell, none);
  Atomics.store(doing, inputCell, none);
}

async function work(): Promise<void> {
  for (const input of inputs.keys()) if (board.take(input)) await workOn(input);
  for (const input of inputs.keys()) if (board.unclaimed(input) > 0) await workOn(input);
}

void work();
