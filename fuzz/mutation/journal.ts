import { createHash } from "node:crypto";
import { appendFileSync, readFileSync } from "node:fs";

export const digest = (text: string): string => createHash("sha256").update(text).digest("hex").slice(0, 8);

/** Records that outlast a run, one on each line of a file. A later one replaces an earlier one with its key. */
export class Journal<T extends { readonly key: string }> {
  private readonly records = new Map<string, T>();

  constructor(private readonly path: string) {
    const lines = readFileSync(path, { encoding: "utf8", flag: "a+" }).split("\n").filter(Boolean);
    for (const record of lines.map((line) => JSON.parse(line) as T)) this.records.set(record.key, record);
  }

  get(key: string): T | undefined {
    return this.records.get(key);
  }

  add(record: T): T {
    appendFileSync(this.path, `${JSON.stringify(record)}\n`);
    this.records.set(record.key, record);
    return record;
  }
}
