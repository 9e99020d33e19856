import { unsupported, type Position } from "../../ir/position";
import { isLabel, type Line } from "./captures";
import { capture, referenceKey, type Expectation } from "./directives";
import type { Entity } from "./entities";
import { isHint } from "./metadata";
import { placeOf } from "./module";
import { parse } from "./parse";

// From the patterns of a function's CHECK lines to the text of its target.

export function incomplete(why: string, at: Position | undefined): never {
  return unsupported(`the CHECK lines do not spell out a whole function: ${why}`, at);
}

const debugLine = /^(?:#dbg_|(?:tail )?call void @llvm\.dbg\.)/;

/** A comment with the captures of values that a line defines, which later lines may use. */
const capturedValues = (pattern: string): string => `/* ${pattern.match(/\[\[\w+:%\.\*\]\]/g)?.join(" ") ?? ""} */`;

/** The header and then the body, with captures left only where they stand for values, blocks and types. */
export function targetLines(entity: Entity, expectation: Expectation): { lines: Line[]; hasSignature: boolean } {
  const { file } = placeOf(entity);
  const joined: Line[] = [];
  for (const { suffix, pattern, line, indent } of expectation.directives) {
    const at = { file, line, column: indent + 1 };
    const endsHeader = suffix === "" && joined.length === 1 && /^!.*\{$/.test(pattern);
    const givesParameters =
      suffix === "SAME" && joined.length === 1 && !/\(./.test(joined[0].text.replace(/^[^@]*/, ""));
    if (givesParameters || (endsHeader && joined[0].text.includes(")")))
      joined.push({ ...joined.at(-1)!, text: `${joined.pop()!.text} ${pattern}` });
    else if (endsHeader) continue;
    else if (suffix === "SAME") incomplete("anything may come before this part of the line", at);
    else if (suffix === "LABEL" || suffix === "NEXT" || (suffix === "" && joined.length > 1 && isLabel(pattern))) {
      joined.push({ text: " ".repeat(indent) + (debugLine.test(pattern) ? capturedValues(pattern) : pattern), at });
    } else incomplete("any instruction may come before this one", at);
  }
  if (joined.length === 1) incomplete("there is only a label", joined[0].at);

  const { header, hasSignature } = targetHeader(entity, joined[0], expectation);
  const ofCalls = callAttributes(entity);
  const body = joined.slice(1).map((line) => {
    const unknownGroup = (): string => ofCalls.get(callee.exec(line.text)?.[1] ?? "") ?? "";
    return { text: replaceReferences(line, expectation, unknownGroup), at: line.at };
  });
  return { lines: [{ text: `${header} {`, at: joined[0].at }, ...body], hasSignature };
}

/** Whatever the label leaves out is as in the source. */
function targetHeader(
  entity: Entity,
  { text, at }: Line,
  expectation: Expectation,
): { header: string; hasSignature: boolean } {
  const original = headerParts(entity);
  const attributes = `${original.trailing} ${expectation.functionAttributes}`;
  const label = text.trim().replace(/^define \{\{\[\^@\]\+\}\}/, "");
  const nameStart = label.indexOf("@");
  const rest = label.slice(nameStart);
  const hasSignature = rest.includes(")");
  if (!hasSignature && /\(./.test(rest)) incomplete("the parameters are not all there", at);
  const replaced = (part: string): string => replaceReferences({ text: part, at }, expectation, () => attributes);
  const leading = `define ${replaced(label.slice(0, nameStart).replace(/^define /, "")) || original.leading}`;
  if (!hasSignature) return { header: `${leading}${original.middle} ${attributes}`, hasSignature };
  const header = leading + replaced(rest.replace(/\{$/, ""));
  return { header: rest.endsWith("{") ? header : `${header} ${attributes}`, hasSignature };
}

/** The source's header on one line: before the name, up to the attributes, and those. */
function headerParts(entity: Entity): { leading: string; middle: string; trailing: string } {
  const { name, trailing, attachments } = parse("header", entity);
  const end = attachments.find((each) => each.name.startOffset > name.startOffset)?.name.startOffset ?? entity.end;
  const bounds = [entity.start, name.startOffset, trailing[0]?.name.startOffset ?? end, end];
  const [leading, middle, rest] = [0, 1, 2].map((index) =>
    entity.source.text
      .slice(bounds[index], bounds[index + 1])
      .replace(/("[^"]*")|;.*|\n/g, (_, string) => string ?? " "),
  );
  return { leading, middle, trailing: rest };
}

const callee = /(@[-\w$.]+)\(/;

/** For each callee, the attributes that all of the source's calls of it carry. */
function callAttributes(entity: Entity): Map<string, string> {
  const found = new Map<string, string>();
  for (const statement of parse("body", entity.body!)) {
    if ("label" in statement || statement.call === undefined) continue;
    const { callee, trailing } = statement.call;
    const text = trailing
      .map(({ name, details }) => {
        const inner = details.map(({ image }) => image).join(" ");
        return name.image + (inner === "" ? "" : name.image[0] === '"' ? `=${inner}` : `(${inner})`);
      })
      .join(" ");
    found.set(callee.at.image, (found.get(callee.at.image) ?? text) === text ? text : "");
  }
  return found;
}

const groupReference = new RegExp(String.raw`"[^"]*"|#(?:\d+|${capture})|\[\[(?:ATTR\d+|\w+:#\.\*)\]\]`, "g");
const attachment = new RegExp(String.raw`"[^"]*"|(,? ?)(![a-zA-Z][\w.]*) (!\d+|${capture})`, "g");

/** Writes attribute groups and metadata in place. Their numbers are those of the pass's output, not of this module. */
function replaceReferences({ text, at }: Line, { definitions }: Expectation, unknownGroup: () => string): string {
  const replaced = text
    .replaceAll("{{\\[\\[}}", "[[")
    .replace(attachment, (whole, comma?: string, kind?: string, reference?: string) => {
      if (kind === undefined) return whole;
      if (isHint(kind)) return "";
      if (!/^!(?:range|align|dereferenceable|nofpclass)/.test(kind)) return `${comma}${kind} !{}`;
      const node = definitions.get(referenceKey(reference!));
      return `${comma}${kind} ${node ?? unsupported(`the CHECK lines do not give this '${kind}'; generate them with --check-globals`, at)}`;
    })
    .replace(groupReference, (whole) =>
      whole[0] === '"' ? whole : (definitions.get(referenceKey(whole)) ?? unknownGroup()),
    );
  if (/\{\{|\[\[#/.test(replaced)) incomplete("a regular expression stands for part of this line", at);
  return replaced;
}
