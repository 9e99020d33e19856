import type { Result } from "../../check/result";
import type { Entry } from "../../ir/rule";
import { tool } from "../../report/tool";
import { stages, type SearchStage } from "../../suggest/options";
import { verifyEntry } from "../../verify/entry";
import { Board } from "../board";
import { causeOf } from "../failure";
import { cell, none, type WorkerMessage, type WorkerSetup } from "../protocol";
import { openInput, type Task } from "./open";

/** A hash of the bundled code, which the build supplies. */
declare const BUILD_HASH: string;

/** A worker's whole life: it returns when no task is left to claim. */
export async function work(
  setup: WorkerSetup,
  send: (message: WorkerMessage) => void,
  stop?: AbortSignal,
): Promise<void> {
  const { inputs, settings, doing } = setup;
  const board = new Board(setup.board);

  function verify(entry: Entry, name: string): Promise<Result> {
    const onQuery = (smtlib: string): void => send({ kind: "query", name, smtlib });
    const onVerdict = (result: Result): void => send({ kind: "verdict", checks: doing[cell.checks], result });
    // Listening for a signal costs pauses, and only a native solver needs one.
    const signal = settings.options.solverPath ? stop : undefined;
    const onStage = (stage: SearchStage): void => void (doing[cell.stage] = stages.indexOf(stage));
    doing[cell.stage] = none;
    return verifyEntry(entry, settings.options, {
      signal,
      onVerdict,
      onStage,
      onQuery: settings.emitSmt ? onQuery : undefined,
    });
  }

  async function verifyCached(entry: Entry, name: string, folder: string): Promise<Result> {
    const { slotFor } = await import("./cache");
    const start = performance.now();
    const slot = slotFor(folder, JSON.stringify([tool.version, BUILD_HASH, settings.options]), entry);
    const known = settings.emitSmt ? undefined : slot.load();
    if (known) return { ...known, ms: performance.now() - start, engines: { cache: 1 } };
    const result = await verify(entry, name);
    try {
      if (result.verdict === "proved" || result.verdict === "refuted") slot.store(result);
    } catch (error) {
      send({ kind: "warning", text: `cannot write to the cache ${folder}: ${causeOf(error)}` });
    }
    return result;
  }

  async function resultsOf({ file, name, read, addExcerpt }: Task): Promise<Result[]> {
    const results: Result[] = [];
    doing[cell.checks]++;
    doing[cell.line] = 1;
    for (const entry of read()) {
      doing[cell.checks]++;
      doing[cell.line] = (entry.kind === "rule" ? entry.rule : entry).at.line;
      const result = await (settings.cache ? verifyCached(entry, name, settings.cache) : verify(entry, name));
      results.push(addExcerpt({ ...result, file }));
    }
    return results;
  }

  async function workOn(input: number): Promise<void> {
    doing[cell.input] = input;
    const tasks = await openInput(inputs[input], input, settings);
    const isFirst = board.announce(input, tasks.length);
    if (isFirst) send({ kind: "opened", input, labels: tasks.map(({ file, name }) => ({ file, name })) });
    // Another worker may have read the file before it was saved again.
    if (tasks.length !== board.sizeOf(input) && board.unclaimed(input) > 0) throw new Error("it changed meanwhile");
    for (let task; (task = board.claim(input)) !== undefined;) {
      doing[cell.task] = task;
      send({ kind: "done", input, task, results: await resultsOf(tasks[task]) });
    }
    doing[cell.task] = doing[cell.input] = none;
  }

  for (const input of inputs.keys()) if (board.take(input)) await workOn(input);
  for (const input of inputs.keys()) if (board.unclaimed(input) > 0) await workOn(input);
}
