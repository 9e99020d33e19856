import type { Module } from "./module";
import { decodeName, isNumbered } from "./names";
import type { Span } from "./parse";

export type EntityKind =
  | "define"
  | "declare"
  | "variable"
  | "type"
  | "attributes"
  | "metadata"
  | "datalayout"
  | "triple"
  /** The name of the source file. */
  | "source"
  | "assembly"
  | "comdat"
  /** A summary entry or a use-list order, which is passed over. */
  | "annotation"
  /** Whatever precedes the first entity. */
  | "preamble";

/** One top-level item. The span holds what the grammar reads: a function's header, or what follows an `=`. */
export interface Entity extends Span {
  readonly source: Module;
  readonly kind: EntityKind;
  /** Without its sigil; empty if there is none. */
  name: string;
  readonly offset: number;
  end: number;
  body?: Span;
}

const name = String.raw`(?:[-\w$.\\]+|"[^"\n]*")`;
const openers: readonly (readonly [EntityKind, string])[] = [
  ["define", String.raw`define(?![-\w$.:])`],
  ["declare", String.raw`declare(?![-\w$.:])`],
  ["metadata", String.raw`!(${name})\s*=`],
  ["variable", String.raw`(?=@(${name})\s*=)`],
  ["type", String.raw`%(${name})\s*=\s*type\b`],
  ["attributes", String.raw`attributes\s*#(\d+)\s*=`],
  ["datalayout", String.raw`target\s+datalayout\s*=`],
  ["triple", String.raw`target\s+triple\s*=`],
  ["source", String.raw`source_filename\s*=`],
  ["assembly", String.raw`module\s+asm\b`],
  ["comdat", String.raw`\$(${name})\s*=\s*comdat\s+(?:any|exactmatch|largest|nodeduplicate|samesize)\b`],
  ["annotation", String.raw`\^\d+\s*=|uselistorder(?:_bb)?\b`],
];

/** Outside braces: comments, brackets, and whole words, so that no keyword is found inside a name. */
const topLevelItem = /;[^\n]*|\/\*[^]*?(?:\*\/|$)|[{()]|[@%!$^]?"[^"\n]*"|[@%!$^#]?[-\w$.\\]+/g;
/** Inside them, a line that starts a function also ends the search, so that a missing brace costs one function. */
const bracedItem = /;[^\n]*|\/\*[^]*?(?:\*\/|$)|[{}]|"[^"\n]*"|\n[ \t]*(?=de(?:fine|clare)[ \t])/g;

/** Finds where each entity lies without parsing it, so that a fault in one leaves the others readable. */
export function splitEntities(source: Module): Entity[] {
  const { text } = source;
  const patterns = openers.map(([kind, pattern]) => ({ kind, pattern: new RegExp(pattern, "y") }));
  let current: Entity = { kind: "preamble", name: "", source, offset: 0, start: 0, end: text.length };
  const entities = [current];
  let header = { bodyStart: -1, parentheses: 0, hasData: false };

  let nextNumber = 0;

  /** Like every other global that has no name, `@""` takes the next number. */
  function nameOfGlobal(written: string): string {
    const name = decodeName(written) || String(nextNumber);
    if (isNumbered(name)) nextNumber = Number(name) + 1;
    return name;
  }

  function close(end: number): void {
    current.end = end;
    if (current.kind !== "define" || header.bodyStart < 0) return;
    current.end = header.bodyStart;
    current.body = { source, start: header.bodyStart, end };
  }

  function open(offset: number): boolean {
    return patterns.some(({ kind, pattern }) => {
      pattern.lastIndex = offset;
      const match = pattern.exec(text);
      if (match === null) return false;
      close(offset);
      header = { bodyStart: -1, parentheses: 0, hasData: false };
      const name = (kind === "variable" ? nameOfGlobal : decodeName)(match[1] ?? "");
      current = { kind, name, source, offset, start: pattern.lastIndex, end: text.length };
      return entities.push(current);
    });
  }

  topLevelItem.lastIndex = 0;
  for (let item; (item = topLevelItem.exec(text));) {
    const [found] = item;
    if (found === "{") {
      const mayBeBody = current.name !== "" && header.parentheses === 0 && text[item.index - 1] !== "!";
      if (mayBeBody && (header.bodyStart < 0 || header.hasData)) header.bodyStart = item.index;
      topLevelItem.lastIndex = endOfBraces(text, item.index);
    } else if (found === "(" || found === ")") {
      header.parentheses += found === "(" ? 1 : -1;
    } else if (found === "prefix" || found === "prologue") {
      header.hasData = true;
    } else if ("d!@%atsm$^u".includes(found[0]) && open(item.index)) {
      topLevelItem.lastIndex = Math.max(topLevelItem.lastIndex, current.start);
    } else if (found[0] === "@" && current.name === "" && (current.kind === "define" || current.kind === "declare")) {
      current.name = nameOfGlobal(found.slice(1));
    }
  }
  close(text.length);
  return entities;
}

function endOfBraces(text: string, start: number): number {
  let depth = 0;
  bracedItem.lastIndex = start;
  for (let item; (item = bracedItem.exec(text));) {
    const first = item[0][0];
    if (first === "{") depth++;
    else if (first === "\n" || (first === "}" && --depth === 0)) return bracedItem.lastIndex;
  }
  return text.length;
}
