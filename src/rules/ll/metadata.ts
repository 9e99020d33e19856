import type { Range, ValueAttributes } from "../../ir/attributes";
import type { Operation } from "../../ir/code";
import { scalarOf, integer, type Type } from "../../ir/types";
import { bothAttributes, checkAlignment, classesOfMask, holdsFloats, noAttributes } from "./attributes";
import type { Entity } from "./entities";
import { readOnce, type Module } from "./module";
import { nameOf } from "./names";
import { parse } from "./parse";
import type { Scope } from "./scope";
import { scalarSize } from "./signatures";
import type { Spelling } from "./source";
import type { Attachment, MetadataSyntax } from "./syntax";
import { readType, sameType, shown } from "./types";
import { readConstant } from "./values";

/** Debug information, profiles and hints. A loop's own promises hold of any loop that ends within the bound. */
const hints = new Set(
  `dbg prof annotation unpredictable nontemporal srcloc nosanitize DIAssignID pcsections make.implicit irr_loop memprof
  callsite heapallocsite llvm.loop alloc_token coro.outside.frame`
    .split(/\s+/)
    .map((name) => `!${name}`),
);

export const isHint = (kind: string): boolean => hints.has(kind);

/** The operations that may carry each kind that becomes an attribute. */
const carriers: Readonly<Record<string, readonly string[]>> = {
  "!range": ["load", "call"],
  "!nofpclass": ["load"],
  "!noundef": ["load"],
  "!nonnull": ["load"],
  "!align": ["load"],
  "!dereferenceable": ["load", "inttoptr"],
  "!dereferenceable_or_null": ["load", "inttoptr"],
};

export const readMetadataNode = readOnce((entity, module) => {
  const node = parse("metadataDefinition", entity);
  checkReferences(module, node);
  return node;
});

function definitionOf(module: Module, at: Spelling): Entity {
  return module.find("!", nameOf(at)) ?? module.illFormed(`${at.image} is not defined`, at);
}

export function checkReferences(module: Module, node: MetadataSyntax): void {
  if (node.kind === "reference") definitionOf(module, node.at);
  if (node.kind === "tuple") for (const element of node.elements) checkReferences(module, element);
}

/** What the metadata of an instruction promises of its result. `opcode` is as written. */
export function readAttachments(
  scope: Scope,
  attachments: readonly Attachment[],
  opcode: string,
  { type }: Operation,
): ValueAttributes {
  let attributes = noAttributes;
  for (const attachment of attachments) {
    const { name } = attachment;
    checkReferences(scope.module, attachment.node);
    if (isHint(name.image)) continue;
    if (carriers[name.image]?.includes(opcode))
      attributes = bothAttributes(attributes, readPromise(scope, attachment, type));
    else if (name.image in carriers && name.image !== "!noundef") {
      scope.module.illFormed(`'${name.image}' does not apply to '${opcode}'`, name);
    } else scope.omit("local", name, opcode);
  }
  return attributes;
}

function readPromise(scope: Scope, attachment: Attachment, type: Type): ValueAttributes {
  const { module } = scope;
  const { name } = attachment;
  const refuse = (why: string): never => module.illFormed(`'${name.image}' ${why}`, name);
  const node =
    attachment.node.kind === "reference" ? readMetadataNode(definitionOf(module, attachment.node.at)) : attachment.node;
  const elements = node.kind === "tuple" ? node.elements : refuse("needs a node such as !{...}");
  const numbers = (expected: Type): bigint[] =>
    elements.map((element) => {
      const isTyped = element.kind === "value" && sameType(readType(module, element.operand.type), expected);
      const value = isTyped ? readConstant(scope, element.operand.value, expected) : undefined;
      if (value?.kind === "zero") return 0n;
      if (value?.kind !== "integer" || expected.kind !== "integer")
        return refuse(`needs literals of type ${shown(expected)}`);
      return BigInt.asUintN(expected.width, value.value);
    });
  const onlyNumber = (width: number): number =>
    elements.length === 1 ? Number(numbers(integer(width))[0]) : refuse("needs one number");

  if (name.image === "!noundef") return { noundef: true };
  if (name.image === "!range")
    return {
      ranges: [
        pairsOf(numbers(scalarOf(type)), scalarSize(type)) ??
          refuse("needs pairs of different numbers, in order and apart"),
      ],
    };
  if (name.image === "!nofpclass" && holdsFloats(type)) return { nofpclass: classesOfMask(onlyNumber(32)) };
  if (name.image === "!nofpclass" || type.kind !== "pointer") refuse(`does not apply to ${shown(type)}`);
  if (name.image === "!nonnull") return elements.length === 0 ? { nonnull: true } : refuse("needs an empty node");
  const size = onlyNumber(64);
  if (name.image === "!align") return { align: checkAlignment(module, size, name) };
  if (!Number.isSafeInteger(size)) module.unsupported(`a size of ${size}`, name);
  if (size === 0) return noAttributes;
  return name.image === "!dereferenceable" ? { dereferenceable: size } : { dereferenceableOrNull: size };
}

function pairsOf(bounds: readonly bigint[], width: number): Range[] | undefined {
  const ranges: Range[] = [];
  for (let index = 0; index + 1 < bounds.length; index += 2)
    ranges.push({ low: bounds[index], high: bounds[index + 1] });
  const reaches = (a: Range, b: Range): boolean =>
    BigInt.asUintN(width, b.low - a.low) <= BigInt.asUintN(width, a.high - a.low);
  const isValid = ranges.every((range, index) => {
    const before = ranges.at(index - 1)!;
    if (before !== range && (reaches(before, range) || reaches(range, before))) return false;
    return (
      range.low !== range.high && (index === 0 || BigInt.asIntN(width, before.low) < BigInt.asIntN(width, range.low))
    );
  });
  return isValid && ranges.length > 0 && bounds.length % 2 === 0 ? ranges : undefined;
}
