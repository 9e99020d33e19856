// The only module of the solver that needs Node. A browser build replaces it with one that has the same exports.
import { once } from "node:events";
import { createRequire } from "node:module";
import { basename, dirname } from "node:path";
import { Worker } from "node:worker_threads";
import { evaluateScript } from "./session";

const LONGEST_OUTPUT = 2 ** 26;

/** The compiled WebAssembly outlives a killed worker, so that the next one starts sooner and already optimised. */
let compiled: WebAssembly.Module | undefined;
let idle: Worker[] = [];

function startWorker(): Worker {
  const source = `
    const { parentPort, workerData: { folder, compiled } } = require("node:worker_threads");
    const { readFileSync } = require("node:fs");
    const evaluateScript = ${evaluateScript};
    const module = compiled ?? new WebAssembly.Module(readFileSync(folder + "/z3-built.wasm"));
    require(folder + "/low-level")
      .init(require(folder + "/z3-built"), {
        print() {},
        printErr() {},
        instantiateWasm: (imports, done) => done(new WebAssembly.Instance(module, imports), module),
      })
      .then((z3) => parentPort.on("message", (script) => parentPort.postMessage([evaluateScript(z3, script), module])));`;
  const folder = dirname(createRequire(import.meta.url).resolve("z3-solver"));
  const worker = new Worker(source, {
    eval: true,
    execArgv: [],
    workerData: { folder, compiled },
    resourceLimits: { stackSizeMb: 64 },
  });
  // A failure is reported to the query that is waiting, if there is one.
  worker.on("error", () => {});
  return worker.on("exit", () => {
    idle = idle.filter((each) => each !== worker);
    worker.emit("error", new Error("its thread ended"));
  });
}

/** Runs a script in the packaged Z3. Rejects if Z3 fails or the signal fires; either way the worker is dropped. */
export async function runPackaged(script: string, signal: AbortSignal): Promise<string> {
  const worker = idle.pop() ?? startWorker();
  try {
    worker.ref();
    worker.postMessage(script);
    const [[output, module]] = await once(worker, "message", { signal });
    compiled = module;
    idle.push(worker);
    return output;
  } catch (error) {
    void worker.terminate();
    // When Z3 exits, what Emscripten throws has a message but is no `Error`.
    throw new Error((error as Error).message);
  } finally {
    worker.unref();
  }
}

/** Runs a script in a solver's program. cvc5 and Bitwuzla read SMT-LIB from standard input unasked. */
export async function runNative(path: string, script: string, signal: AbortSignal): Promise<string> {
  // Loaded here, since every start would otherwise pay for it.
  const { execFile } = await import("node:child_process");
  const args = /z3/i.test(basename(path)) ? ["-smt2", "-in"] : [];
  return new Promise((resolve, reject) => {
    const child = execFile(
      path,
      args,
      { signal, killSignal: "SIGKILL", maxBuffer: LONGEST_OUTPUT },
      (error, output) => {
        // Solvers end with status 1 when asked for the values of an `unsat`. After a crash, nothing is believed.
        if (!error || error.code === 1) resolve(output);
        else if (typeof error.code === "string") reject(error);
        else reject(new Error(`it ended with ${error.signal ?? `status ${error.code}`}`));
      },
    );
    // A solver that ends early closes the pipe; its output tells why.
    child.stdin?.on("error", () => {}).end(script);
  });
}
