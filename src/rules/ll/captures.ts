import { groupBy } from "../../ir/lists";
import { InputProblem, unsupported, type Position } from "../../ir/position";
import { capture } from "./directives";
import { decodeName, encodeName, freshName, isNumbered } from "./names";

export interface Line {
  readonly text: string;
  readonly at: Position;
}

/** What `update_test_checks.py` calls the capture of a name. */
function captureName(name: string): string {
  return isNumbered(name) ? `TMP${name}` : name.replace(/^\./, "dot").replace(/[.-]/g, "_").toUpperCase();
}

/** One definition of a capture, with the uses that follow it. */
interface Binding {
  readonly capture: string;
  readonly at: Position;
  /** Whether its pattern matches any name. */
  readonly isFree: boolean;
  /** Whether the lines themselves define the value or block that it stands for. */
  isLocal: boolean;
  isIncoming: boolean;
  isBlock: boolean;
  name?: string;
}

export interface Surroundings {
  /** The parameters, if the lines leave them out. */
  readonly parameters: readonly string[];
  /** Whether the first line is a signature, whose captures name the parameters. */
  readonly hasSignature: boolean;
  /** Whether the script wrote the lines. A person's capture may stand for anything. */
  readonly isGenerated: boolean;
  readonly typesByCapture: ReadonlyMap<string, readonly string[]>;
}

const literalLabel = /^\s*([-\w$.]+|"[^"]*"):/;
const literalName = /%([-\w$.]+|"[^"]*")/g;

/** More ways than this to fill in the captures are not tried. */
const mostReadings = 120;

/**
 * Replaces each capture by a name, and reads the result with `read`, which throws an `error` at invalid IR.
 *
 * A capture matches any name, so one that the lines do not define is taken for the parameter, block or type that the
 * script would have named it after. The script also keeps the names of earlier runs, so some fit nothing. Those stand
 * for the parameters and blocks that are left, if only one way to pair them gives valid IR.
 */
export function readWithNames<T>(
  lines: readonly Line[],
  surroundings: Surroundings,
  read: (texts: string[], hasOutdatedNames: boolean) => T,
): T {
  const { parameters, hasSignature, typesByCapture } = surroundings;
  const latest = new Map<string, Binding>();
  const pieces = lines.map((line, index) => splitLine(line, latest, index === 0 && hasSignature));
  const labels = lines
    .slice(1)
    .flatMap(({ text }) => literalLabel.exec(text)?.[1] ?? [])
    .map(decodeName);
  const written = pieces.flat().flatMap((piece) => (typeof piece === "string" ? [...piece.matchAll(literalName)] : []));
  const taken = new Set([...parameters, ...labels, ...written.map(([, name]) => decodeName(name))]);
  const bindings = [...new Set(pieces.flat().filter((piece) => typeof piece !== "string"))];
  const [values, blocks] = [groupByCapture(parameters), groupByCapture(labels)];
  const namesFor = ({ isBlock }: Binding, capture: string): readonly string[] =>
    isBlock ? (blocks.get(capture) ?? []) : [...(values.get(capture) ?? []), ...(typesByCapture.get(capture) ?? [])];
  let entryLabel = isLabel(lines[1].text) ? undefined : "";

  for (const binding of bindings) {
    const { capture, isLocal, isIncoming } = binding;
    if (!isLocal && !binding.isFree) unexplained(binding);
    const names = isLocal ? [freshName(capture, taken)] : namesFor(binding, capture);
    if (names.length > 1) unexplained(binding);
    binding.name = names.at(0);
    if (!binding.name && isIncoming && entryLabel === "" && /^(?:TMP|BB)\d+$/.test(capture))
      entryLabel = binding.name = freshName(capture, taken);
  }
  if (!surroundings.isGenerated) bindings.filter(({ name }) => !name).forEach(unexplained);
  const hasOutdatedNames = bindings.some(({ name, isBlock }) => !name && !isBlock);
  const used = new Set(bindings.map(({ name }) => name));
  const isLeft = (name: string): boolean => !used.has(name);
  // The script adds a number to a name that an earlier run gave to something else.
  for (const binding of bindings.filter(({ name }) => !name)) {
    const names = namesFor(binding, binding.capture.replace(/\d+$/, ""));
    if (names.length === 1 && isLeft(names[0])) used.add((binding.name = names[0]));
  }

  const open = bindings.filter(({ name }) => !name);
  const readAs = (names: readonly string[]): T => {
    const nameOf = (binding: Binding): string => encodeName(binding.name ?? names[open.indexOf(binding)]);
    const texts = pieces.map((parts) => parts.map((part) => (typeof part === "string" ? part : nameOf(part))).join(""));
    return read(entryLabel ? texts.with(0, `${texts[0]} ${entryLabel}:`) : texts, hasOutdatedNames);
  };
  if (open.length === 0) return readAs([]);
  let pairings: string[][] = [[]];
  for (const { isBlock } of open) {
    const left = (isBlock ? labels : parameters).filter(isLeft);
    pairings = pairings.flatMap((some) => left.filter((name) => !some.includes(name)).map((name) => [...some, name]));
    if (pairings.length > mostReadings || pairings.length === 0) unexplained(open[0]);
  }
  const readings = pairings.flatMap((names) => {
    try {
      return [readAs(names)];
    } catch (caught) {
      if (caught instanceof InputProblem && caught.verdict === "error") return [];
      throw caught;
    }
  });
  return readings.length === 1 ? readings[0] : unexplained(open[0]);
}

function unexplained({ capture, at }: Pick<Binding, "capture" | "at">): never {
  return unsupported(`the CHECK lines do not say what [[${capture}]] stands for`, at);
}

export const groupByCapture = (names: readonly string[]): Map<string, string[]> => groupBy(names, captureName);

const captures = new RegExp(capture, "g");
/** A pattern that only names match, such as `%.*` or `v[0-9]+`. */
const namePattern = /^%?\w*(?:\.|\[[^\]]+\])[*+]:?$/;
const capturedLabel = new RegExp(String.raw`^\s*(?:${capture}:|\[\[\w+:\.\*:\]\])$`);

export const isLabel = (text: string): boolean => literalLabel.test(text) || capturedLabel.test(text);

/** The text between captures, and a binding for each capture's name without its sigil. */
function splitLine({ text, at }: Line, latest: Map<string, Binding>, isSignature: boolean): (string | Binding)[] {
  const parts: (string | Binding)[] = [];
  const definesLabel = capturedLabel.test(text);
  const [start, firstParenthesis] = [text.search(/\S/), text.indexOf("(", text.indexOf("@"))];
  let done = 0;
  for (const match of text.matchAll(captures)) {
    const [whole, name, pattern] = match;
    const [before, end] = [text.slice(done, match.index), match.index + whole.length];
    const after = text.slice(end, end + 3);
    const hasOwnSigil = !definesLabel && !before.endsWith("%");
    const isWholeName = !/[@#!]$/.test(before) && !/^[-\w$.[]/.test(after);
    if (isWholeName && pattern !== undefined && namePattern.test(pattern) && pattern.startsWith("%") === hasOwnSigil) {
      const isFree = /^%?\.[*+]$/.test(pattern);
      latest.set(name, { capture: name, at, isFree, isLocal: false, isIncoming: false, isBlock: false });
    } else if (!isWholeName || pattern !== undefined) unexplained({ capture: name, at });
    // One that these lines never define has its value from another function, or from FileCheck's options.
    const binding = latest.get(name) ?? unexplained({ capture: name, at });
    const isResult = match.index <= start + 1 && after.startsWith(" =");
    const isParameter =
      isSignature &&
      match.index > firstParenthesis &&
      /^[,)]/.test(after) &&
      before.endsWith(" ") &&
      !/[,{] $/.test(before);
    binding.isLocal ||= definesLabel || isResult || isParameter;
    binding.isIncoming ||= after.startsWith(" ]");
    binding.isBlock ||= binding.isIncoming || /label %?$/.test(before);
    parts.push(hasOwnSigil ? `${before}%` : before, binding, definesLabel && pattern?.endsWith(":") ? ":" : "");
    done = end;
  }
  return [...parts, text.slice(done)];
}
