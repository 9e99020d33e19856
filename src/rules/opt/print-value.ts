import type { FloatLiteral, Operation, Value } from "../../ir/code";
import type { Condition } from "../../ir/rule";
import { isOpen, resolveType, scalarOf, typeName, type FloatType, type Type, type Typing } from "../../ir/types";
import { allOnes, topBit } from "../../smt/bits";
import { classify, decode } from "../../smt/float/exact";
import { defaultNaNBits, widthOf } from "../../smt/float/format";
import { hexText } from "../float-bits";
import { comparisonLevel, precedences, prefixLevel } from "./syntax";
import { everyLane, flagTests, floatMeanings, infixOperators, spelling } from "./vocabulary";

export interface Style {
  readonly typing: Typing;
  /** Write the type of each argument and element, for `printOptRule` to keep those that are needed. */
  readonly typesInside?: boolean;
  /** The values to show as defined constants. */
  readonly defined?: ReadonlyMap<Value, string>;
  /** How to show a register's name. */
  readonly rename?: (name: string) => string;
}

export const sigilled = (sigil: string, name: string): string =>
  /^[\w.$']+$/.test(name) ? sigil + name : `${sigil}"${name}"`;

/** The type's name, unless it is open and so cannot be written. */
export function writtenType(type: Type, { typing }: Style): string | undefined {
  const resolved = resolveType(type, typing);
  return isOpen(resolved) ? undefined : typeName(resolved);
}

export function typedValue(value: Value, style: Style): string {
  const type = writtenType(value.type, style);
  return type === undefined ? valueText(value, style) : `${type} ${valueText(value, style)}`;
}

/** In parentheses if its operator binds less tightly than `level`. */
export function valueText(value: Value, style: Style, level = comparisonLevel + 1): string {
  const definedAs = style.defined?.get(value);
  if (definedAs !== undefined) return definedAs;
  const type = resolveType(value.type, style.typing);
  const scalar = scalarOf(type);
  switch (value.kind) {
    case "register":
      return sigilled("%", style.rename?.(value.name) ?? value.name);
    case "global":
      return sigilled("@", value.name);
    case "symbol":
      return value.name;
    case "integer": {
      // An open type that is `i1` in this typing keeps the number as it was written.
      const own = scalarOf(value.type);
      return own.kind === "integer" && own.width === 1 ? String(value.value !== 0n) : String(value.value);
    }
    case "float":
      return floatText(value.literal);
    case "encoding":
      return encodingText(value.bits, scalar as FloatType);
    case "undef":
    case "poison":
      return value.kind;
    case "zero":
      return type.kind === "pointer" ? "null" : "zeroinitializer";
    case "splat":
      return `splat(${typedValue(value.element, style)})`;
    case "aggregate": {
      const [open, close] = type.kind === "vector" ? "<>" : type.kind === "array" ? "[]" : "{}";
      return open + value.elements.map((element) => typedValue(element, style)).join(", ") + close;
    }
    case "expression":
      return operationText(value.operation, style, level);
  }
}

const isLiteral = ({ kind }: Value): boolean => kind === "integer" || kind === "float" || kind === "encoding";
const isInteger = (value: Value, number: bigint): boolean => value.kind === "integer" && value.value === number;

function operationText({ op, predicate, flags, operands }: Operation, style: Style, level: number): string {
  const [left, right] = operands;
  const meaning = predicate === undefined ? op : `${op} ${predicate}`;
  const operator = Object.keys(infixOperators).find((key) => infixOperators[key].includes(meaning));
  if (flags.length > 0 || (operator === undefined && op !== "fneg")) {
    const name = [...floatMeanings].find(([, key]) => key === op)?.[0] ?? spelling(op, "expression");
    const printed = operands.map((operand) => (style.typesInside ? typedValue : valueText)(operand, style));
    return `${[name, ...flags, ...(predicate ? [predicate] : [])].join(" ")}(${printed.join(", ")})`;
  }
  const prefixed = (sign: string, operand: Value): string => {
    const text = valueText(operand, style, prefixLevel);
    return sign === "-" && (isLiteral(operand) || text.startsWith("-")) ? `-(${text})` : sign + text;
  };
  if (operator === undefined) return prefixed("-", left);
  if (op === "sub" && isInteger(left, 0n)) return prefixed("-", right);
  if (op === "xor" && isInteger(right, -1n)) return prefixed("~", left);
  const own = precedences.get(operator)!;
  // Shifts and bitwise operators get parentheses around any other operator, since few know how tightly they bind.
  const isObscure = own > comparisonLevel && own < precedences.get("+")!;
  const isSame = left.kind === "expression" && left.operation.op === op;
  const inner = own === comparisonLevel ? precedences.get("<<")! : isObscure ? prefixLevel : own + 1;
  const leftLevel = own !== comparisonLevel && (isSame || !isObscure) ? own : inner;
  const text = `${valueText(left, style, leftLevel)} ${operator} ${valueText(right, style, inner)}`;
  return own < level ? `(${text})` : text;
}

function floatText(literal: FloatLiteral): string {
  const sign = literal.negative ? "-" : "";
  if ("special" in literal) return sign + literal.special;
  const { numerator, denominator } = literal;
  // Enough places for any denominator that is a product of twos and fives.
  const places = denominator.toString(2).length;
  const digits = ((numerator * 10n ** BigInt(places)) / denominator).toString().padStart(places + 1, "0");
  let end = digits.length;
  while (end > digits.length - places + 1 && digits[end - 1] === "0") end--;
  return `${sign}${digits.slice(0, -places)}.${digits.slice(digits.length - places, end)}`;
}

/** As a decimal if that is exact and short, and otherwise as bits. */
function encodingText(bits: bigint, type: FloatType): string {
  const { format } = type;
  const width = widthOf(format);
  const negative = bits >= topBit(width);
  const kind = classify(format, bits);
  if (kind.endsWith("inf")) return floatText({ negative, special: "inf" });
  if ((bits & allOnes(width - 1)) === defaultNaNBits(format)) return floatText({ negative, special: "nan" });
  if (!kind.endsWith("nan")) {
    const { significand, exponent } = decode(format, bits);
    const [up, down] = [exponent, -exponent].map((shift) => BigInt(significand === 0n ? 0 : Math.max(shift, 0)));
    const decimal = floatText({ negative, numerator: significand << up, denominator: 1n << down });
    if (decimal.length <= 14) return decimal;
  }
  return hexText(bits, type);
}

const testedValue = (value: Value): Value =>
  value.kind === "expression" && value.operation.op === everyLane ? value.operation.operands[0] : value;

export function conditionText(condition: Condition, style: Style): string {
  const enclosed = (part: Condition, isNeeded: boolean): string =>
    isNeeded ? `(${conditionText(part, style)})` : conditionText(part, style);
  switch (condition.kind) {
    case "and":
    case "or":
      return condition.parts
        .map((part) => enclosed(part, "parts" in part))
        .join(condition.kind === "and" ? " && " : " || ");
    case "not": {
      const { part } = condition;
      const tested = part.kind === "test" ? testedValue(part.value) : undefined;
      const isComparison = tested?.kind === "expression" && tested.operation.predicate !== undefined;
      return `!${enclosed(part, "parts" in part || isComparison)}`;
    }
    case "test":
      return valueText(testedValue(condition.value), style, comparisonLevel);
    case "flag":
      return `${[...flagTests].find(([, flag]) => flag === condition.flag)?.[0]}(${sigilled("%", condition.register)})`;
  }
}
