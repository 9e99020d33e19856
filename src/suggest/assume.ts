import type { Func, Instruction, Value } from "../ir/code";
import { unsupported } from "../ir/position";
import type { Condition, Rule } from "../ir/rule";
import { boolean, integer, scalarOf, voidType, type IntegerType, type Type } from "../ir/types";
import { instructionsOf } from "../ir/walk";
import { maskOfClasses } from "../rules/ll/attributes";
import { lowerSide } from "../rules/ll/lower";
import { topBit } from "../smt/bits";
import { floatClasses } from "../smt/float/format";
import { inputsOf, insertAfter, mapOperands, mapValue, namer, register, resultsOf, uses } from "./rewriting";
import { applied, booleanLike, compared, conjunctsOf, literal, mapTests } from "./values";

type Spelling = (a: Value, b: Value) => Value;

const against = (predicate: string, a: Value, number: bigint | number): Value =>
  compared(predicate, a, literal(number, a.type));
const plus = (a: Value, number: number): Value => applied("add", [a, literal(number, a.type)]);
const negation = (a: Value): Value => applied("xor", [a, literal(1, a.type)]);
const isLowMaskOrZero = (a: Value): Value => against("eq", applied("and", [plus(a, 1), a]), 0);

const fits =
  (op: string): Spelling =>
  (a, b) => {
    const flag = booleanLike(a.type);
    const pair = applied(`llvm.${op}.with.overflow`, [a, b], { kind: "struct", fields: [a.type, flag], packed: false });
    return negation(applied("extractvalue", [pair], flag, { indices: [1] }));
  };

const shiftsBack =
  (op: string): Spelling =>
  (a, b) =>
    compared("eq", applied(op, [applied("shl", [a, b]), b]), a);

const allButNegativeZero = floatClasses.filter((each) => each !== "nzero");

/** How LLVM IR usually says each predicate. Nothing rests on these: what is written with them is checked anew. */
const spellings: Readonly<Record<string, Spelling>> = {
  isPowerOf2: (a) => against("eq", applied("llvm.ctpop", [a]), 1),
  isPowerOf2OrZero: (a) => against("ule", applied("llvm.ctpop", [a]), 1),
  isSignBit: (a) => against("eq", a, topBit((scalarOf(a.type) as IntegerType).width)),
  isMask: (a) => applied("and", [isLowMaskOrZero(a), against("ne", a, 0)]),
  isShiftedMask: (a) => applied("and", [isLowMaskOrZero(applied("or", [plus(a, -1), a])), against("ne", a, 0)]),
  isKnownNonNegative: (a) => against("sgt", a, -1),
  isKnownNegative: (a) => against("slt", a, 0),
  isKnownNonZero: (a) => against("ne", a, 0),
  MaskedValueIsZero: (a, mask) => against("eq", applied("and", [a, mask]), 0),
  WillNotOverflowSignedAdd: fits("sadd"),
  WillNotOverflowUnsignedAdd: fits("uadd"),
  WillNotOverflowSignedSub: fits("ssub"),
  WillNotOverflowUnsignedSub: (a, b) => compared("uge", a, b),
  WillNotOverflowSignedMul: fits("smul"),
  WillNotOverflowUnsignedMul: fits("umul"),
  WillNotOverflowSignedShl: shiftsBack("ashr"),
  WillNotOverflowUnsignedShl: shiftsBack("lshr"),
  computeKnownOneBits: (a) => a,
  computeKnownZeroBits: (a) => applied("xor", [a, literal(-1, a.type)]),
  isKnownNeverNaN: (a) => compared("ord", a, { kind: "zero", type: a.type }, "fcmp"),
  CannotBeNegativeZero: (a) =>
    applied("llvm.is.fpclass", [a, literal(maskOfClasses(allButNegativeZero), integer(32))], booleanLike(a.type)),
};

function signBits(a: Value, type: Type): Value {
  const signs = applied("ashr", [a, literal((scalarOf(a.type) as IntegerType).width - 1, a.type)]);
  return applied("countLeadingZeros", [applied("xor", [a, signs])], type);
}

function spelled(value: Value): Value | undefined {
  if (value.kind === "expression" && value.operation.op === "ComputeNumSignBits")
    return signBits(value.operation.operands[0], value.type);
  if (value.kind !== "expression" || !Object.hasOwn(spellings, value.operation.op)) return undefined;
  const [a, b] = value.operation.operands.map((operand) => mapValue(operand, spelled));
  return spellings[value.operation.op](a, b);
}

/** The condition as one `i1` of LLVM's own operations. Its types must not be open. */
export function asExpression(condition: Condition): Value {
  if (condition.kind === "flag") return unsupported("LLVM IR cannot ask about a flag");
  if (condition.kind === "test") {
    const value = mapValue(condition.value, spelled);
    return value.type.kind === "vector" ? applied("llvm.vector.reduce.and", [value], boolean) : value;
  }
  if (condition.kind === "not") {
    const part = asExpression(condition.part);
    const isEquality = part.kind === "expression" && part.operation.predicate === "eq";
    return isEquality ? { ...part, operation: { ...part.operation, predicate: "ne" } } : negation(part);
  }
  const stop = literal(condition.kind === "or" ? 1 : 0, boolean);
  return condition.parts
    .map(asExpression)
    .reduce((a, b) => applied("select", condition.kind === "or" ? [a, stop, b] : [a, b, stop], boolean));
}

/** The source with an `llvm.assume` of each part of the condition, as early as its registers allow. */
export function withAssumptions(rule: Rule, condition: Condition): Func {
  const { source } = rule;
  const known = [...inputsOf(source), ...resultsOf(instructionsOf(source))];
  const assumptions = conjunctsOf(condition).map((part): Instruction => {
    return { op: "llvm.assume", flags: [], type: voidType, operands: [asExpression(part)], at: { ...source.at } };
  });
  const lowered = lowerSide(
    { ...rule, symbols: [], observed: [] },
    {
      ...source,
      returnType: voidType,
      parameters: known.map((each) => ({ ...each, attributes: {} })),
      blocks: [{ label: source.blocks[0].label, instructions: assumptions }],
    },
    [],
    { constants: new Map() },
  );
  const fresh = namer(rule);
  const names = new Map(lowered.parameters.map(({ name }, i) => [name, known[i].name]));
  const code = instructionsOf(lowered)
    .slice(0, -1)
    .map((each) => {
      const renamed = mapOperands(each, (of) =>
        of.kind === "register" ? register(names.get(of.name)!, of.type) : undefined,
      );
      if (each.result === undefined) return renamed;
      names.set(each.result, fresh("pre"));
      return { ...renamed, result: names.get(each.result) };
    });
  const last = resultsOf(instructionsOf(source)).findLast(({ name }) => code.some((each) => uses(each, name)));
  return insertAfter(source, last?.name, code);
}

/** How a proof in LLVM IR says "for all constants": as `noundef` parameters, with the precondition assumed. */
export function withSymbolsAsParameters(rule: Rule): Rule {
  if (rule.symbols.length === 0) return rule;
  const [source, target] = [rule.source, rule.target].map((side) =>
    lowerSide(rule, side, [], { constants: new Map() }),
  );
  const lowered = { ...rule, source, target, symbols: [], precondition: undefined };
  const parameters = inputsOf(source).slice(rule.source.parameters.length);
  const asParameter = (value: Value): Value | undefined =>
    value.kind === "symbol" ? parameters[rule.symbols.findIndex(({ name }) => name === value.name)] : undefined;
  const assumed = rule.precondition && mapTests(rule.precondition, (value) => mapValue(value, asParameter));
  return assumed ? { ...lowered, source: withAssumptions(lowered, assumed) } : lowered;
}
