import { existsSync, readFileSync } from "node:fs";
import { parentPort, workerData } from "node:worker_threads";
import { bytecodeUrl, loadWork } from "./load";

const { work } = loadWork(existsSync(bytecodeUrl) ? readFileSync(bytecodeUrl) : undefined);
const stop = new AbortController();
parentPort?.once("message", () => stop.abort()).unref();
void work(workerData, (message) => parentPort?.postMessage(message), stop.signal);
