import { once } from "node:events";
import { createReadStream, readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";
import { pipeline } from "node:stream";
import { fileURLToPath } from "node:url";
import { isolationHeaders } from "../playground/isolation";
import type { FlagValues } from "./arguments";
import { causeOf, Failure } from "./failure";
import { saveFile } from "./files";
import { readFlag, whole } from "./settings";

const loopback = "127.0.0.1";
const contentTypes: Record<string, string> = {
  ".html": "text/html; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".wasm": "application/wasm",
};

/** Where each file of the site lies, by its name. */
function siteFiles(): Map<string, string> {
  const folder = fileURLToPath(new URL("playground", import.meta.url));
  const { resolve } = createRequire(import.meta.url);
  return new Map([
    ...readdirSync(folder).map((name) => [name, join(folder, name)] as const),
    ...["z3-built.js", "z3-built.wasm"].map((name) => [name, resolve(`z3-solver/build/${name}`)] as const),
  ]);
}

/** A request can only pick a name from the list, and never becomes a path. */
async function serve(files: Map<string, string>, port: number, signal: AbortSignal): Promise<void> {
  const server = createServer(({ method, url = "/" }, response) => {
    const path = files.get(url.split("?")[0].slice(1) || "index.html");
    if (method !== "GET" && method !== "HEAD") return void response.writeHead(405, { Allow: "GET, HEAD" }).end();
    if (!path) return void response.writeHead(404).end("Not found\n");
    response.writeHead(200, { ...isolationHeaders, "Content-Type": contentTypes[extname(path)] });
    // A browser that leaves in mid-download is no fault.
    pipeline(createReadStream(path), response, () => {});
  });
  try {
    await once(server.listen(port, loopback), "listening");
  } catch (error) {
    throw new Failure(`cannot listen on port ${port}: ${causeOf(error)}`);
  }
  const address = `http://${loopback}:${(server.address() as AddressInfo).port}/`;
  process.stdout.write(`The playground is at ${address} until you press Ctrl-C.\n`);
  if (!signal.aborted) await once(signal, "abort");
  server.close().closeAllConnections();
}

/** Serves the playground until aborted or, with `--output`, saves it for a static host. */
export async function playground(values: FlagValues, signal: AbortSignal): Promise<void> {
  const files = siteFiles();
  if (!values.output) return serve(files, readFlag(values, "port", whole(0, 65535)) ?? 0, signal);
  for (const [name, path] of files) saveFile(join(values.output, name), readFileSync(path));
  process.stdout.write(`The playground is saved in ${values.output}.\n`);
}
