import { InputProblem, unsupported, type Position } from "../../ir/position";
import type { Entry } from "../../ir/rule";
import { listed, type Listed } from "../problems";
import { groupByCapture, isLabel, replaceCaptures, type Line, type Surroundings } from "./captures";
import { capture, readExpectations, referenceKey, type Expectation } from "./directives";
import type { Entity } from "./entities";
import { readFunction, type ReadFunction } from "./function";
import { isHint } from "./metadata";
import { Module, placeOf } from "./module";
import { parse } from "./parse";
import { makeRule } from "./rule";

/** A rule for each function and each different set of CHECK lines that it has. */
export function listChecks(module: Module): Listed[] {
  const expectations = readExpectations(module.text);
  const typesByCapture = groupByCapture(module.ofKind("type").map(({ name }) => name));
  const list = module.ofKind("define").flatMap((entity) => {
    const own = expectations.get(entity.name) ?? [undefined];
    return own.map((expectation) => {
      const name = own.length > 1 ? `${entity.name} [${expectation!.directives.at(-1)!.prefix}]` : entity.name;
      return listed(name, placeOf(entity), () => readCheck(name, entity, expectation, typesByCapture));
    });
  });
  for (const [name, [{ directives }]] of expectations) {
    if (module.findAll("@", name).length > 0) continue;
    const at = { ...module.position(0), line: directives[0].line };
    list.push(listed(name, at, () => unsupported(`@${name} has CHECK lines, but no definition to compare them with`)));
  }
  return list;
}

function readCheck(
  name: string,
  entity: Entity,
  expectation: Expectation | undefined,
  typesByCapture: Surroundings["typesByCapture"],
): Entry {
  const source = readFunction(entity);
  if (expectation === undefined) unsupported(`@${entity.name} has no CHECK-LABEL, so its CHECK lines are unknown`);
  const { lines, hasSignature } = targetLines(entity, expectation);
  const parameters = hasSignature ? [] : source.func.parameters.map((parameter) => parameter.name);
  const texts = replaceCaptures(lines, { parameters, hasSignature, typesByCapture });
  const text = texts
    .map((each, index) => "\n".repeat(lines[index].at.line - lines[Math.max(index - 1, 0)].at.line) + each)
    .join("");
  const { file, line } = lines[0].at;
  return makeRule(
    name,
    source,
    readTarget(new Module({ path: file, text: `${text} }` }, line, entity.source)),
    "unsupported",
  );
}

/** Lines that are not valid IR are patterns all the same, so they are no error. */
function readTarget(module: Module): ReadFunction {
  try {
    const [, definition, ...others] = module.entities;
    if (definition?.kind !== "define" || others.length > 0)
      incomplete("they are not one definition", module.position(0));
    return readFunction(definition);
  } catch (caught) {
    if (!(caught instanceof InputProblem && caught.verdict === "error")) throw caught;
    return incomplete(caught.message, caught.at);
  }
}

function incomplete(why: string, at: Position | undefined): never {
  return unsupported(`the CHECK lines do not spell out a whole function: ${why}`, at);
}

/** The header and then the body, with captures left only where they stand for values, blocks and types. */
function targetLines(entity: Entity, expectation: Expectation): { lines: Line[]; hasSignature: boolean } {
  const { file } = placeOf(entity);
  const joined: Line[] = [];
  for (const { suffix, pattern, line, indent } of expectation.directives) {
    const at = { file, line, column: indent + 1 };
    if (suffix === "SAME") joined.push({ ...joined.at(-1)!, text: `${joined.pop()!.text} ${pattern}` });
    else if (suffix === "LABEL" || suffix === "NEXT" || (suffix === "" && joined.length > 1 && isLabel(pattern))) {
      if (!/^(?:#dbg_|(?:tail )?call void @llvm\.dbg\.)/.test(pattern))
        joined.push({ text: " ".repeat(indent) + pattern, at });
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
  const leading = label.startsWith("define ") ? label.slice(0, nameStart) : `define ${original.leading}`;
  const rest = label.slice(nameStart);
  const hasSignature = rest.includes(")");
  if (!hasSignature && /\(./.test(rest)) incomplete("the parameters are not all there", at);
  const replaced = (part: string): string => replaceReferences({ text: part, at }, expectation, () => attributes);
  if (!hasSignature) return { header: `${replaced(leading)}${original.middle} ${attributes}`, hasSignature };
  const header = replaced(leading + rest.replace(/\{$/, ""));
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
