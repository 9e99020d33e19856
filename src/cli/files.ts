import { appendFileSync, mkdirSync, writeFileSync } from "node:fs";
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
