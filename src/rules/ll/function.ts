import type { Block, Func, Instruction } from "../../ir/code";
import { illFormed } from "../../ir/position";
import { bothAttributes, noAttributes } from "./attributes";
import { isDebugCall, readCall } from "./calls";
import type { Entity } from "./entities";
import { readHeader } from "./header";
import { readAttachments } from "./metadata";
import { placeOf, type Module } from "./module";
import { decodeName, isNumbered, nameOf } from "./names";
import { readOperation } from "./operations";
import { parse } from "./parse";
import { Scope, type Omission } from "./scope";
import type { Source, Spelling } from "./source";
import { reachedGlobals } from "./symbols";
import type { OperationSyntax, Statement } from "./syntax";
import { readResultType, readValueType } from "./types";
import { verifyFunction } from "./verify";

export interface ReadFunction {
  readonly func: Func;
  readonly module: Module;
  readonly variadic: boolean;
  readonly omissions: readonly Omission[];
}

const terminators = new Set(["ret", "br", "switch", "unreachable"]);

/** Parameters, blocks and results share one space of names, and one count for those that have none. */
class LocalNames {
  private readonly taken = new Set<string>();
  private next = 0;

  constructor(private readonly source: Source) {}

  define(token: Spelling | undefined, name = token && nameOf(token)): string {
    if (token === undefined || name === undefined) return String(this.next++);
    if (isNumbered(name)) {
      if (Number(name) < this.next) this.source.illFormed(`this must be numbered %${this.next} or higher`, token);
      if (Number(name) >= 2 ** 32) this.source.illFormed("this number is too large", token);
      this.next = Number(name) + 1;
    } else if (this.taken.size === this.taken.add(name).size) {
      this.source.illFormed(`%${name} is already defined`, token);
    }
    return name;
  }
}

export function readFunction(entity: Entity): ReadFunction {
  const module = entity.source;
  const scope = new Scope(module);
  const syntax = parse("header", entity);
  const at = placeOf(entity);
  module.find("@", entity.name);
  const body = entity.body ?? illFormed(`@${entity.name} has no body`, at);
  if (entity.name.startsWith("llvm.")) illFormed("an intrinsic cannot be defined", at);
  const header = readHeader(scope, syntax, "checked", true);
  const names = new LocalNames(module);
  const returnType = readResultType(module, syntax.result);
  const parameters = syntax.parameters.map(({ type, name }, index) => ({
    name: names.define(name),
    type: readValueType(module, type),
    attributes: header.parameters[index].attributes,
  }));
  const blocks = readBlocks(scope, names, parse("body", body));
  if (blocks.length === 0) illFormed(`@${entity.name} has no instructions`, at);
  const { returnAttributes, attributes, variadic } = header;
  const globals = reachedGlobals(module, scope.globals);
  const func = { name: entity.name, parameters, returnType, returnAttributes, attributes, blocks, globals, at };
  verifyFunction(func);
  return { func, module, variadic, omissions: scope.omissions };
}

function readBlocks(scope: Scope, names: LocalNames, statements: readonly Statement[]): Block[] {
  const blocks: Block[] = [];
  let open: Instruction[] | undefined;
  const requireClosed = (where: Spelling): void => {
    if (open)
      scope.module.illFormed(`block %${blocks.at(-1)!.label} does not end with ret, br, switch or unreachable`, where);
  };
  let last: Spelling | undefined;
  for (const statement of statements) {
    if ("label" in statement) {
      last = statement.label;
      requireClosed(last);
      blocks.push({ label: names.define(last, decodeName(last.image.slice(0, -1))), instructions: (open = []) });
      continue;
    }
    last = statement.result ?? statement.call?.tail ?? statement.opcode;
    if (open === undefined) blocks.push({ label: names.define(undefined), instructions: (open = []) });
    if (statement.call && !statement.result && isDebugCall(statement.call)) continue;
    const instruction = readInstruction(scope, names, statement, last);
    open.push(instruction);
    if (terminators.has(instruction.op)) open = undefined;
  }
  requireClosed(last!);
  return blocks;
}

function readInstruction(scope: Scope, names: LocalNames, syntax: OperationSyntax, start: Spelling): Instruction {
  const { module } = scope;
  const at = module.position(start.startOffset);
  if (syntax.call && syntax.options) module.illFormed("expected metadata", syntax.options[0].name);
  const made = syntax.call ? readCall(scope, syntax.call, at) : readOperation(scope, syntax, at);
  if (syntax.attachments) {
    const promised = readAttachments(scope, syntax.attachments, syntax.opcode.image, made);
    if (promised !== noAttributes)
      made.resultAttributes = bothAttributes(made.resultAttributes ?? noAttributes, promised);
  }
  if (made.op.startsWith("llvm.lifetime.")) made.operands = made.operands.map((each) => scope.withoutCasts(each));
  if (made.type.kind !== "void") made.result = names.define(syntax.result);
  else if (syntax.result) module.illFormed("this instruction has no result to name", syntax.result);
  if (made.op === "bitcast") scope.casts.set(made.result!, scope.withoutCasts(made.operands[0]));
  return made;
}
