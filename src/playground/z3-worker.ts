import { init } from "z3-solver/build/low-level";
import { evaluateScript } from "../smt/z3/session";
import type { Z3Reply } from "./z3-transport";

declare function importScripts(url: string): void;
/** Defined by z3-built.js, which must stay a file of its own for Z3's threads to load. */
declare const initZ3: unknown;

importScripts("z3-built.js");
const loading = init(initZ3, { mainScriptUrlOrBlob: "z3-built.js", print() {}, printErr() {} });

addEventListener("message", async ({ data: script }: MessageEvent<string>) => {
  const reply: Z3Reply = await loading
    .then((z3) => ({ output: evaluateScript(z3, script) }))
    .catch((error) => ({ failure: String(error) }));
  postMessage(reply);
});
