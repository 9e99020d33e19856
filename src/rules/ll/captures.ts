import { unsupported, type Position } from "../../ir/position";
import { capture } from "./directives";
import { decodeName, encodeName, isNumbered } from "./names";

export interface Line {
  readonly text: string;
  readonly at: Position;
}

/** What `update_test_checks.py` calls the capture of a name. */
export function captureName(name: string): string {
  return isNumbered(name) ? `TMP${name}` : name.replace(/^\./, "dot").replace(/[.-]/g, "_").toUpperCase();
}

/** One definition of a capture, with the uses that follow it. */
interface Binding {
  readonly capture: string;
  readonly at: Position;
  /** Whether the lines themselves define the value or block that it stands for. */
  isLocal: boolean;
  isIncoming: boolean;
  name?: string;
}

export interface Surroundings {
  /** The parameters, if the lines leave them out. */
  readonly parameters: readonly string[];
  /** Whether the first line is a signature, whose captures name the parameters. */
  readonly hasSignature: boolean;
  readonly typesByCapture: ReadonlyMap<string, readonly string[]>;
}

const literalLabel = /^\s*([-\w$.]+|"[^"]*"):/;
const literalName = /%([-\w$.]+|"[^"]*")/g;

/**
 * Replaces each capture by a name. A capture matches any name, so one that the lines do not define is taken for the
 * parameter, block or type that the script would have named it after. The first line ends with the opening brace.
 */
export function replaceCaptures(lines: readonly Line[], surroundings: Surroundings): string[] {
  const latest = new Map<string, Binding>();
  const pieces = lines.map((line, index) => splitLine(line, latest, index === 0 && surroundings.hasSignature));
  const labels = lines
    .slice(1)
    .flatMap(({ text }) => literalLabel.exec(text)?.[1] ?? [])
    .map(decodeName);
  const written = pieces.flat().flatMap((piece) => (typeof piece === "string" ? [...piece.matchAll(literalName)] : []));
  const taken = new Set([...surroundings.parameters, ...labels, ...written.map(([, name]) => decodeName(name))]);
  const known = groupByCapture([...surroundings.parameters, ...labels]);
  let entry: string | undefined;

  function fresh(stem: string): string {
    let name = stem;
    for (let count = taken.size; taken.has(name); count++) name = `${stem}.${count}`;
    taken.add(name);
    return name;
  }

  function nameFor({ capture, at, isLocal, isIncoming }: Binding): string {
    if (isLocal) return fresh(capture);
    const candidates = new Set([...(known.get(capture) ?? []), ...(surroundings.typesByCapture.get(capture) ?? [])]);
    if (candidates.size === 1) return [...candidates][0];
    const mayBeEntry = isIncoming && entry === undefined && /^(?:TMP|BB)\d+$/.test(capture) && !isLabel(lines[1].text);
    if (candidates.size === 0 && mayBeEntry) return (entry = fresh(capture));
    return unsupported(`the CHECK lines do not say what [[${capture}]] stands for`, at);
  }

  const texts = pieces.map((parts) =>
    parts.map((part) => (typeof part === "string" ? part : encodeName((part.name ??= nameFor(part))))).join(""),
  );
  if (entry !== undefined) texts[0] += ` ${entry}:`;
  return texts;
}

export function groupByCapture(names: readonly string[]): Map<string, string[]> {
  const groups = new Map<string, string[]>();
  for (const name of names) {
    const key = captureName(name);
    if (groups.get(key)?.push(name) === undefined) groups.set(key, [name]);
  }
  return groups;
}

const capturedLabel = new RegExp(String.raw`^\s*(?:${capture}:|\[\[\w+:\.\*:\]\])$`);

export const isLabel = (text: string): boolean => literalLabel.test(text) || capturedLabel.test(text);

/** The text between captures, and a binding for each capture's name without its sigil. */
function splitLine({ text, at }: Line, latest: Map<string, Binding>, isSignature: boolean): (string | Binding)[] {
  const parts: (string | Binding)[] = [];
  const definesLabel = capturedLabel.test(text);
  const [start, firstParenthesis] = [text.search(/\S/), text.indexOf("(", text.indexOf("@"))];
  let done = 0;
  for (const match of text.matchAll(new RegExp(capture, "g"))) {
    const [whole, name, pattern] = match;
    const [before, end] = [text.slice(done, match.index), match.index + whole.length];
    const after = text.slice(end, end + 3);
    const hasOwnSigil = !definesLabel && !before.endsWith("%");
    if (/[@#!]$/.test(before) || (hasOwnSigil && pattern !== undefined && !pattern.startsWith("%"))) {
      unsupported(`the CHECK lines do not say what [[${name}]] stands for`, at);
    }
    let binding = latest.get(name);
    if (binding === undefined || pattern !== undefined) {
      latest.set(name, (binding = { capture: name, at, isLocal: false, isIncoming: false }));
    }
    const isResult = match.index <= start + 1 && after.startsWith(" =");
    const isParameter =
      isSignature &&
      match.index > firstParenthesis &&
      /^[,)]/.test(after) &&
      before.endsWith(" ") &&
      !/[,{] $/.test(before);
    binding.isLocal ||= definesLabel || isResult || isParameter;
    binding.isIncoming ||= after.startsWith(" ]");
    parts.push(hasOwnSigil ? `${before}%` : before, binding, definesLabel && pattern?.endsWith(":") ? ":" : "");
    done = end;
  }
  return [...parts, text.slice(done)];
}
