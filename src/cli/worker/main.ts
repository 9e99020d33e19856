import { existsSync, readFileSync } from "node:fs";
import { parentPort } from "node:worker_threads";
import { bytecodeUrl, loadWork } from "./load";

const { work } = loadWork(existsSync(bytecodeUrl) ? readFileSync(bytecodeUrl) : undefined);

parentPort?.once("message", (setup) => {
  // The only later message asks it to stop.
  const stop = new AbortController();
  parentPort?.once("message", () => stop.abort()).unref();
  void work(setup, (message) => parentPort?.postMessage(message), stop.signal);
});
