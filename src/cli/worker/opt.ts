import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { delimiter, join } from "node:path";
import { limits } from "../../ir/limits";
import { illFormed } from "../../ir/position";
import { causeOf } from "../failure";
import type { Settings } from "../settings";

const leastSeconds = 60;

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}

let found: string | undefined;

/** The first LLVM that reads `ptr`. */
const leastVersion = 15;

function isTooOld(path: string): boolean {
  const { stdout } = spawnSync(path, ["--version"], { encoding: "utf8", timeout: leastSeconds * 1000 });
  return Number(/LLVM version (\d+)/.exec(stdout)?.[1]) < leastVersion;
}

/** Plain `opt` if there is one on PATH, or else the newest `opt-N`. Debian may install those beside an old `opt`. */
function findOpt(): string {
  const candidates = (process.env.PATH ?? "").split(delimiter).flatMap((folder) =>
    namesIn(folder).flatMap((name) => {
      const match = /^opt(?:-(\d+))?(?:\.exe)?$/.exec(name);
      return match ? [{ path: join(folder, name), version: Number(match[1] ?? Number.MAX_SAFE_INTEGER) }] : [];
    }),
  );
  const [first] = candidates.sort((a, b) => b.version - a.version);
  if (!first)
    illFormed("LLVM's opt is not on PATH; install LLVM (apt install llvm, brew install llvm), or pass --opt PATH");
  const numbered = candidates.find(({ version }) => version < Number.MAX_SAFE_INTEGER && version >= leastVersion);
  return (numbered && numbered !== first && isTooOld(first.path) ? numbered : first).path;
}

/** The module as text, after the passes if there are any. */
export function runOpt(module: Uint8Array, settings: Settings, passes?: string): string {
  const opt = settings.opt ?? (found ??= findOpt());
  const run = spawnSync(opt, ["-S", ...(passes ? [`-passes=${passes}`] : [])], {
    input: module,
    encoding: "utf8",
    maxBuffer: limits.fileBytes,
    timeout: Math.ceil(Math.max(leastSeconds, settings.options.timeout) * 1000),
    killSignal: "SIGKILL",
  });
  if (run.status) illFormed(`${opt} failed: ${run.stderr.trim().split("\n").slice(0, 5).join("\n")}`);
  if (run.error) illFormed(`cannot run ${opt}: ${causeOf(run.error)}`);
  if (run.signal) illFormed(`${opt} was ended by ${run.signal}`);
  return run.stdout;
}
