import type { Bundle, Call, Value } from "../../ir/code";
import type { Position } from "../../ir/position";
import { typeName, type Type } from "../../ir/types";
import { literalOf } from "../../ir/walk";
import { instructions } from "../../semantics/instructions";
import { misdescribes } from "../../semantics/library";
import { bothAttributes, noAttributes, readValueAttributes } from "./attributes";
import { checkFloatResult, isFastMath, readFlags } from "./flags";
import { bothFunctionAttributes, readFunctionAttributes } from "./function-attributes";
import { readHeader, type Header } from "./header";
import { builtInAttributes, intrinsicKey, upgradeArguments, type Argument } from "./intrinsics";
import { named, splitConvention } from "./linkage";
import { readOnce } from "./module";
import { nameOf } from "./names";
import { startInstruction, type Unfinished } from "./operations";
import { Scope, type Omission } from "./scope";
import { programSpace } from "./settings";
import type { Spelling } from "./source";
import { readSymbol } from "./symbols";
import type { ArgumentSyntax, BundleSyntax, CallSyntax } from "./syntax";
import { typeOperation } from "./typecheck";
import { pointer, readAddressSpace, readResultType, readType, readValueType, sameType, sameTypes } from "./types";
import { readValue } from "./values";

/** Nothing, for a symbol that is not a function. */
export const readDeclaration = readOnce((entity, module): (Header & { omissions: Omission[] }) | undefined => {
  const symbol = readSymbol(entity);
  if (symbol.kind !== "function") return undefined;
  const scope = new Scope(module);
  const isDefined = entity.kind === "define";
  const header = readHeader(scope, symbol.syntax, "callee", isDefined);
  // A function that the module defines need not be the C library's, whatever its name.
  const attributes = isDefined ? { ...header.attributes, nobuiltin: true } : header.attributes;
  return { ...header, attributes, omissions: scope.omissions };
});

export const isDebugCall = ({ callee, type }: CallSyntax): boolean =>
  /^@llvm\.dbg\.(?:value|declare|assign|label|addr)$/.test(callee.at.image) && type.at.image === "void";

/** A call as its own text gives it, before the callee's declaration is taken into account. */
interface Site {
  readonly syntax: CallSyntax;
  readonly type: Type;
  readonly flagWords: readonly Spelling[];
  readonly resultAttributes: Argument["attributes"];
  readonly arguments: readonly Argument[];
  readonly call: Call;
}

export function readCall(scope: Scope, syntax: CallSyntax, at: Position): Unfinished {
  const { module } = scope;
  const site = readSite(scope, syntax);
  const { callee } = site.call;
  const name = callee.kind === "global" ? callee.name : "";
  const entity = module.find("@", name);
  const declared = entity && readDeclaration(entity);
  const key = name.startsWith("llvm.") ? intrinsicKey(name) : undefined;
  const isMismatched = declared !== undefined && !matchesDeclaration(site, declared);
  // CHECK lines have the signature that `opt` upgrades an older declaration to.
  if (isMismatched && name.startsWith("llvm.") && !(module.outer && key)) {
    module.illFormed(`this call does not have the type that @${name} is declared with`, syntax.callee.at);
  }
  if (key !== undefined) return intrinsicCall(scope, site, key, at);

  if (syntax.bundles.length > 0)
    module.unsupported(`the ${syntax.bundles[0].tag.image} operand bundle`, syntax.bundles[0].tag);
  if (name !== "") scope.globals.add(name);
  if (isMismatched) return mismatchedCall(scope, site, at);
  const builtIn = builtInAttributes(name);
  if (builtIn) {
    const call = { ...site.call, attributes: bothFunctionAttributes(builtIn, site.call.attributes) };
    return finish(scope, { ...site, call }, "call", at);
  }
  if (entity && !declared) module.unsupported("a call of a variable", syntax.callee.at);
  if (!declared) return finish(scope, site, "call", at);
  if (declared.attributes.convention !== site.call.attributes.convention) {
    module.unsupported("a call whose convention differs from its callee's", syntax.callee.at);
  }
  if (site.call.attributes.speculatable && !declared.attributes.speculatable && !name.startsWith("llvm.")) {
    module.illFormed("a call is speculatable only if its callee is", syntax.callee.at);
  }
  for (const omission of declared.omissions) scope.omissions.push(omission);
  const merged: Site = {
    ...site,
    resultAttributes: bothAttributes(declared.returnAttributes, site.resultAttributes),
    arguments: site.arguments.map(({ value, attributes }, index) => ({
      value,
      attributes: bothAttributes(declared.parameters[index]?.attributes ?? noAttributes, attributes),
    })),
    call: { ...site.call, attributes: bothFunctionAttributes(declared.attributes, site.call.attributes) },
  };
  return finish(scope, merged, "call", at);
}

function readSite(scope: Scope, syntax: CallSyntax): Site {
  const { module } = scope;
  const spelledOut = syntax.type.kind === "function" ? syntax.type : undefined;
  const type = readResultType(module, spelledOut?.result ?? syntax.type);
  const holder = `call ${syntax.callee.at.image.startsWith("@llvm.") ? syntax.callee.at.image : ++scope.callCount}`;
  const list = syntax.arguments.map((each, index) => readArgument(scope, each, `argument ${index + 1} of ${holder}`));
  if (spelledOut) {
    const fixed = spelledOut.parameters.map((parameter) => readType(module, parameter.type));
    const given = list.map(({ value }) => value.type).slice(0, spelledOut.variadic ? fixed.length : undefined);
    if (!sameTypes(fixed, given)) module.illFormed("the arguments do not fit the function's type", syntax.callee.at);
  }

  const flagCount = syntax.leading.findIndex(({ name }) => !isFastMath(name.image));
  const flagWords = syntax.leading.slice(0, flagCount < 0 ? undefined : flagCount).map(({ name }) => name);
  const [convention, rest] = splitConvention(syntax.leading.slice(flagWords.length));
  const space = rest.at(-1)?.name.image === "addrspace" ? rest.at(-1) : undefined;
  const ofResult = space ? rest.slice(0, -1) : rest;
  const calleeType = pointer(space ? readAddressSpace(module, space.details[0]) : programSpace(module));
  const tail = syntax.tail?.image;
  const call: Call = {
    callee: readCallee(scope, syntax, calleeType),
    attributes: { ...readFunctionAttributes(scope, syntax.trailing, holder), ...convention },
    ...(spelledOut?.variadic && { fixedArguments: spelledOut.parameters.length }),
    ...((tail === "tail" || tail === "musttail") && { tail }),
    ...(tail === "notail" && { notail: true }),
  };
  const resultAttributes = readValueAttributes(scope, ofResult, type, "result", `the result of ${holder}`);
  return { syntax, type, flagWords, resultAttributes, arguments: list, call };
}

/** A function needs no declaration to be called. */
function readCallee(scope: Scope, { callee }: CallSyntax, type: Type): Value {
  const name = callee.kind === "global" ? nameOf(callee.at) : undefined;
  if (name === "") scope.module.illFormed("a function with no name is called by its number", callee.at);
  const isDirect = name !== undefined && (name.startsWith("llvm.") || !scope.module.find("@", name));
  return isDirect ? { kind: "global", name, type } : readValue(scope, callee, type);
}

function readArgument(scope: Scope, syntax: ArgumentSyntax, holder: string): Argument {
  const type = readValueType(scope.module, syntax.type);
  if (named(syntax.attributes, "immarg") && syntax.value?.kind === "local") {
    scope.module.illFormed("an 'immarg' argument must be a literal", syntax.value.at);
  }
  const attributes = readValueAttributes(scope, syntax.attributes, type, "parameter", holder);
  return { value: readValue(scope, syntax.value!, type), attributes };
}

function matchesDeclaration({ type, arguments: list, call }: Site, declared: Header): boolean {
  const given = list.slice(0, call.fixedArguments).map(({ value }) => value.type);
  return (
    sameType(type, declared.returnType) &&
    declared.variadic === (call.fixedArguments !== undefined) &&
    sameTypes(
      given,
      declared.parameters.map((parameter) => parameter.type),
    )
  );
}

/**
 * Tests often pass `@use` a value of another type than it is declared with. That may be UB, or act like any call. A
 * target that repeats the call is right either way, but a counterexample may not be one.
 */
function mismatchedCall(scope: Scope, site: Site, at: Position): Unfinished {
  const { syntax, type, call } = site;
  const { memory, speculatable } = call.attributes;
  if (memory || speculatable) scope.module.unsupported("a call whose type differs from its callee's", syntax.callee.at);
  const given = site.arguments.map(({ value }) => typeName(value.type));
  const holder = `a call of ${syntax.callee.at.image} as ${typeName(type)} (${given.join(", ")})`;
  scope.omit("shared", { ...syntax.callee.at, image: "a type other than the callee's" }, holder);
  return finish(scope, { ...site, call: { ...call, attributes: { ...call.attributes, nobuiltin: true } } }, "call", at);
}

/** LLVM gives an intrinsic its own attributes, whatever the declaration says, and so does the table. */
function intrinsicCall(scope: Scope, site: Site, key: string, at: Position): Unfinished {
  const { module } = scope;
  const { syntax, call } = site;
  const where = syntax.callee.at;
  const made = finish(scope, { ...site, arguments: upgradeArguments(module, key, site.arguments) }, key, at);
  const takesPointer = made.operands.some(({ type }) => type.kind === "pointer");
  const { noreturn, willreturn, memory, convention, speculatable } = call.attributes;
  const hasEffects = made.type.kind === "void" || takesPointer;
  const endsOtherwise = key === "llvm.trap" ? willreturn : noreturn;
  if (convention || endsOtherwise || (hasEffects && (memory || speculatable)) || misdescribes(key, made)) {
    module.unsupported(`a call of '${key}' with attributes that the intrinsic lacks`, where);
  }
  const last = made.operands.at(-1);
  if (/^llvm\.mem(?:cpy|move|set)/.test(key) && last?.kind === "integer" && last.value !== 0n) {
    module.unsupported(`a volatile '${key}'`, where);
  }
  if (!(call.tail && takesPointer)) made.call = undefined;
  if (syntax.bundles.length === 0) return made;
  if (key !== "llvm.assume")
    module.unsupported(`the ${syntax.bundles[0].tag.image} operand bundle`, syntax.bundles[0].tag);
  if (literalOf(made.operands[0]) !== 1n) module.illFormed("an 'assume' with bundles needs the condition true", where);
  made.bundles = syntax.bundles.flatMap((bundle) => readBundle(scope, bundle) ?? []);
  return made;
}

/** What `assume` may state, with the kinds of the operands' types. */
const bundleOperands = new Map([
  ["align", /^pointer,integer(?:,integer)?$/],
  ["dereferenceable", /^pointer,integer$/],
  ["dereferenceable_or_null", /^pointer,integer$/],
  ["nonnull", /^pointer$/],
  ["noundef", /^\w+$/],
]);

function readBundle(scope: Scope, syntax: BundleSyntax): Bundle | undefined {
  const tag = syntax.tag.image.slice(1, -1);
  const operands = syntax.operands.map((operand) => readArgument(scope, operand, "a bundle").value);
  if (tag === "ignore" || tag === "cold") return undefined;
  if (bundleOperands.get(tag)?.test(operands.map(({ type }) => type.kind).join())) return { tag, operands };
  return scope.module.unsupported(`this "${tag}" operand bundle`, syntax.tag);
}

function finish({ module }: Scope, site: Site, op: string, at: Position): Unfinished {
  const { type, flagWords, call, resultAttributes } = site;
  checkFloatResult(module, flagWords, type);
  if (flagWords.length > 0 && instructions[op].flags.length === 0) {
    module.unsupported(`'${flagWords[0].image}' on '${op}'`, flagWords[0]);
  }
  const operands = site.arguments.map(({ value }) => value);
  const made = startInstruction(op, readFlags(module, op, flagWords), operands, at);
  made.type = type;
  made.call = call;
  if (resultAttributes !== noAttributes) made.resultAttributes = resultAttributes;
  if (site.arguments.some(({ attributes }) => attributes !== noAttributes)) {
    made.operandAttributes = site.arguments.map(({ attributes }) => attributes);
  }
  if (site.arguments.some(({ value, attributes }) => attributes.returned && !sameType(value.type, type))) {
    module.illFormed("'returned' is for an argument of the type that the call returns", site.syntax.callee.at);
  }
  typeOperation(made);
  return made;
}
