// Stands in for src/verify/entry.ts. Each rule misbehaves as its name says.
import { threadId } from "node:worker_threads";
import { result } from "../support/results";

export async function verifyEntry({ rule: { name } }, _options, { onVerdict }) {
  if (name.startsWith("refuted")) onVerdict(result("refuted", { name }));
  if (name === "throws") throw new Error("a bug");
  if (name.endsWith("exits")) process.exit(1);
  if (name === "hoards") for (const hoard = []; ;) hoard.push(Array(1e6).fill(0.5));
  while (name === "hangs");
  if (name.startsWith("waits"))
    await new Promise((resume) => setTimeout(resume, 50 + (Number(name.slice(5)) % 3) * 50));
  return result("proved", { name, notes: [String(threadId)] });
}
