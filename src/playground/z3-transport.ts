// Stands in for src/smt/z3/transport.ts in the browser.

export type Z3Reply = { readonly output: string } | { readonly failure: string };

const idle: Worker[] = [];

export async function runPackaged(script: string, signal: AbortSignal): Promise<string> {
  if (!crossOriginIsolated) throw new Error("Z3 needs a page that is served over HTTPS or from localhost");
  signal.throwIfAborted();
  const worker = idle.pop() ?? new Worker("z3-worker.js");
  try {
    const output = await new Promise<string>((resolve, reject) => {
      signal.addEventListener("abort", () => reject(signal.reason));
      worker.onerror = ({ message }) => reject(new Error(message ?? "Z3 could not be loaded"));
      worker.onmessage = ({ data }: MessageEvent<Z3Reply>) =>
        "output" in data ? resolve(data.output) : reject(new Error(data.failure));
      worker.postMessage(script);
    });
    idle.push(worker);
    return output;
  } catch (error) {
    worker.terminate();
    throw error;
  }
}

export function runNative(): Promise<string> {
  return Promise.reject(new Error("a browser cannot run a native solver"));
}
