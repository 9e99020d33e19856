import { appendFileSync, fstatSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { causeOf, Failure } from "./failure";

export function saveFile(path: string, text: string | Uint8Array, mode: "replace" | "append" = "replace"): void {
  try {
    mkdirSync(dirname(path), { recursive: true });
    (mode === "append" ? appendFileSync : writeFileSync)(path, text);
  } catch (error) {
    throw new Failure(`cannot write ${path}: ${causeOf(error)}`);
  }
}

export const outputFailure = (error: unknown): Failure =>
  new Failure(`cannot write to standard output: ${causeOf(error)}`);

export function writeOutput(text: string): void {
  if (!fstatSync(process.stdout.fd).isFile()) return void process.stdout.write(text);
  try {
    // Node's stream for a file does not notice when a full disk takes only part of a write.
    writeFileSync(process.stdout.fd, text);
  } catch (error) {
    throw outputFailure(error);
  }
}

/** Gives a function that saves a text in the folder, under a file name made from a rule's and used once. */
export function emitter(folder: string, extension: string): (name: string, text: string) => void {
  const uses = new Map<string, number>();
  return (name, text) => {
    const stem = name.replace(/\W+/g, "-").slice(0, 80).replace(/^-|-$/g, "") || "rule";
    const count = (uses.get(stem.toLowerCase()) ?? 0) + 1;
    uses.set(stem.toLowerCase(), count);
    saveFile(join(folder, `${stem}${count > 1 ? `.${count}` : ""}${extension}`), text);
  };
}
