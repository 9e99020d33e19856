import { createHash, randomUUID } from "node:crypto";
import { mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Result } from "../../check/result";
import type { Position } from "../../ir/position";
import type { Entry } from "../../ir/rule";
import { placeText } from "../../report/wording";

const hash = (text: string): string => createHash("sha256").update(text).digest("hex");

/** Where one rule's result is kept. */
interface Slot {
  /** Undefined if there is none, or if it is damaged. */
  load(): Result | undefined;
  store(result: Result): void;
}

/**
 * `context` holds all that bears on a result besides the rule. Places are stored by their order in the rule, so a rule
 * that has only moved is still found, and its result points to where it is now.
 */
export function slotFor(folder: string, context: string, entry: Entry): Slot {
  // A defined constant has one place wherever it is used, which tells it from equal expressions.
  const numbers = new Map<Position, number>();
  const rule = JSON.stringify(entry, (key, value) => {
    if (key === "at") return numbers.get(value) ?? numbers.set(value, numbers.size).get(value);
    return typeof value === "bigint" ? `${value}n` : value;
  });
  const places = [...numbers.keys()];
  const key = hash(context + rule);
  const path = join(folder, key.slice(0, 2), key.slice(2));
  return {
    load() {
      try {
        const [checksum, body] = readFileSync(path, "utf8").split("\n");
        if (checksum !== hash(key + body)) return undefined;
        return JSON.parse(body, (name, value) => (name === "at" && typeof value === "number" ? places[value] : value));
      } catch {
        return undefined;
      }
    },
    store(result) {
      const order = new Map(places.map((place, index) => [placeText(place), index]));
      const body = JSON.stringify(result, (name, value) =>
        name === "at" ? (order.get(placeText(value)) ?? value) : value,
      );
      // Renaming is atomic, so no other run sees half an entry.
      const draft = `${path}.${randomUUID()}`;
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(draft, `${hash(key + body)}\n${body}`);
      renameSync(draft, path);
    },
  };
}
