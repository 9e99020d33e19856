import type { Func, Instruction, Operation, Parameter, Value } from "../../ir/code";
import { unsupported } from "../../ir/position";
import type { Rule } from "../../ir/rule";
import { boolean, resolveType, scalarOf, voidType, type FloatType, type Type, type Typing } from "../../ir/types";
import { instructions } from "../../semantics/instructions";
import { holdsFloats } from "./attributes";
import { freshName, isNumbered } from "./names";
import { intrinsicOf } from "./print";
import { scalarSize } from "./signatures";

/** What a rule leaves open, beyond its types. */
export interface Choices {
  readonly constants: ReadonlyMap<string, Value>;
  /** Writes out the canonical `minnum` and `maxnum`, which are not LLVM's. */
  readonly isCanonical?: boolean;
  /** The register to return; by default the root. */
  readonly observed?: string;
}

const literal = (value: number, type: Type): Value => ({ kind: "integer", value: BigInt(value), type });

const bitCounts: Readonly<Record<string, string>> = {
  countLeadingZeros: "llvm.ctlz",
  countTrailingZeros: "llvm.cttz",
  countPopulation: "llvm.ctpop",
};

/** One side of an `.opt` rule as a function that LLVM can read: typed, with every constant expression an instruction. */
export function lowerSide(rule: Rule, side: Func, typing: Typing, choices: Choices): Func {
  const [{ label, instructions: written }] = side.blocks;
  const taken = new Set([label, ...side.parameters.map(({ name }) => name), ...written.map(({ result }) => result)]);
  const renamed = new Map<string, string>();
  /** A defined constant is computed once. */
  const computed = new Map<Operation, Value>();
  const code: Instruction[] = [];
  const resolve = (type: Type): Type => resolveType(type, typing);

  const fresh = (stem: string): string => freshName(stem, taken);

  /** LLVM wants numbered registers in order, and keeps blocks and registers in one space of names. */
  function nameFor(name: string, isSymbol = false): string {
    if (!isSymbol && !isNumbered(name) && name !== label) return name;
    const key = isSymbol ? `$${name}` : name;
    if (!renamed.has(key)) renamed.set(key, fresh(isSymbol ? name : `v${name}`));
    return renamed.get(key)!;
  }

  function emit(operation: Operation, result?: string): Value {
    const name = result ?? (operation.type.kind === "void" ? undefined : fresh("t"));
    code.push({ ...operation, result: name });
    return { kind: "register", name: name ?? "", type: operation.type };
  }

  function lowerValue(value: Value): Value {
    const type = resolve(value.type);
    if (value.kind === "register") return { kind: "register", name: nameFor(value.name), type };
    if (value.kind === "expression") {
      if (!computed.has(value.operation)) computed.set(value.operation, lowerOperation(value.operation));
      return computed.get(value.operation)!;
    }
    if (value.kind === "symbol") {
      const given = choices.constants.get(value.name);
      return given ? lowerValue(given) : { kind: "register", name: nameFor(value.name, true), type };
    }
    if (value.kind === "splat") return lowerSplat(lowerValue(value.element), type);
    if (value.kind !== "aggregate") return { ...value, type };
    const elements = value.elements.map(lowerValue);
    const known = elements.map((each): Value =>
      each.kind === "register" ? { kind: "poison", type: each.type } : each,
    );
    return elements.reduce((whole, each, index) => (each.kind === "register" ? insert(whole, each, index) : whole), {
      kind: "aggregate",
      elements: known,
      type,
    });
  }

  const step = (op: string, type: Type, ...operands: Value[]): Operation => ({
    op,
    flags: [],
    type,
    operands,
    at: side.at,
  });
  const i32: Type = { kind: "integer", width: 32 };

  function insert(whole: Value, part: Value, index: number): Value {
    if (whole.type.kind === "vector") return emit(step("insertelement", whole.type, whole, part, literal(index, i32)));
    return emit({ ...step("insertvalue", whole.type, whole, part), indices: [index] });
  }

  function lowerSplat(element: Value, type: Type): Value {
    if (element.kind !== "register" || type.kind !== "vector") return { kind: "splat", element, type };
    const poison: Value = { kind: "poison", type };
    return emit(
      step("shufflevector", type, insert(poison, element, 0), poison, {
        kind: "zero",
        type: { ...type, element: i32 },
      }),
    );
  }

  function resize(value: Value, type: Type): Operation {
    const growth = scalarSize(type) - scalarSize(value.type);
    return step(growth > 0 ? "zext" : growth < 0 ? "trunc" : "bitcast", type, value);
  }

  function lowerOperation(operation: Operation, result?: string): Value {
    const { op, predicate, elementType } = operation;
    const type = resolve(operation.type);
    if (op === "width" || op === "fpMantissaWidth") {
      const scalar = scalarOf(resolve(operation.operands[0].type));
      return literal(op === "width" ? scalarSize(scalar) : (scalar as FloatType).format.fraction + 1, type);
    }
    const operands = operation.operands.map(lowerValue);
    const { syntax, optOnly } = instructions[op];
    if (syntax === "function" || optOnly) return emit(spellOut(op, type, operands), result);
    const flags = intrinsicOf(op) && !holdsFloats(type) ? [] : operation.flags;
    if (rule.predicates.some(({ name }) => name === predicate))
      unsupported(`LLVM IR needs a predicate for ${op}`, operation.at);
    const lowered = { ...operation, type, operands, flags, elementType: elementType && resolve(elementType) };
    if (choices.isCanonical && /^llvm\.vector\.reduce\.fm(in|ax)$/.test(op))
      unsupported(`LLVM IR has no canonical ${op}`, operation.at);
    if (!choices.isCanonical || !/^llvm\.m(in|ax)num$/.test(op)) return emit(lowered, result);
    return emit(step("llvm.canonicalize", type, emit({ ...lowered, op: op.replace("num", "imumnum") })), result);
  }

  function spellOut(op: string, type: Type, [a, b]: readonly Value[]): Operation {
    if (op === "copy" && (type.kind === "struct" || type.kind === "array"))
      return step("select", type, literal(1, boolean), a, a);
    if (op === "copy" || op === "ZExtOrTrunc") return resize(a, type);
    if (op === "abs") return step("llvm.abs", type, a, literal(0, boolean));
    if (op === "min" || op === "max") return step(`llvm.s${op}`, type, a, b);
    if (op === "log2") {
      const zeros = emit(step("llvm.ctlz", a.type, a, literal(1, boolean)));
      return resize(emit(step("sub", a.type, literal(scalarSize(a.type) - 1, a.type), zeros)), type);
    }
    const count = bitCounts[op] ?? unsupported(`LLVM IR cannot express ${op}`, side.at);
    return resize(emit(step(count, a.type, ...(op === "countPopulation" ? [a] : [a, literal(0, boolean)]))), type);
  }

  const parameters: Parameter[] = [
    ...side.parameters.map((each) => ({ ...each, name: nameFor(each.name), type: resolve(each.type) })),
    ...rule.symbols
      .filter(({ name }) => !choices.constants.has(name))
      .map(({ name, type }) => ({ name: nameFor(name, true), type: resolve(type), attributes: { noundef: true } })),
  ];
  for (const instruction of written) lowerOperation(instruction, instruction.result && nameFor(instruction.result));
  if (code.at(-1)?.op !== "ret") {
    const observed = choices.observed ?? rule.observed.at(-1);
    const root =
      side.returnType.kind === "void" && !choices.observed
        ? undefined
        : written.find(({ result }) => result === observed);
    emit(step("ret", voidType, ...(root ? [lowerValue({ kind: "register", name: observed!, type: root.type })] : [])));
  }
  return {
    ...side,
    parameters,
    returnType: code.at(-1)!.operands[0]?.type ?? voidType,
    blocks: [{ label, instructions: code }],
  };
}
