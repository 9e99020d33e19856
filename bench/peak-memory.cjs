// Loaded into each timed process. It reports the peak resident memory, in KiB, on descriptor 3.
/* eslint-disable @typescript-eslint/no-require-imports -- an ES module would add its loader to the time */
if (require("node:worker_threads").isMainThread) {
  process.on("exit", () => require("node:fs").writeSync(3, String(process.resourceUsage().maxRSS)));
}
