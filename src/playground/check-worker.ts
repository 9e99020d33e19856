import { verify } from "../index";
import type { Reply, Request } from "./protocol";

const reply = (message: Reply): void => postMessage(message);

let latest: AbortController | undefined;

addEventListener("message", async ({ data: { id, text, options } }: MessageEvent<Request>) => {
  latest?.abort();
  const { signal } = (latest = new AbortController());
  reply({ id, kind: "started" });
  try {
    await verify(text, { ...options, signal, onProgress: ({ result }) => reply({ id, kind: "result", result }) });
    reply({ id, kind: "finished" });
  } catch (error) {
    reply({ id, kind: "failed", message: String(error) });
  }
});
