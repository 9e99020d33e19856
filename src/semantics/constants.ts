import type { FloatLiteral, Value } from "../ir/code";
import { unsupported } from "../ir/position";
import { scalarOf, type Type } from "../ir/types";
import { encode } from "../smt/float/exact";
import { defaultNaNBits, infinityBits, quietBit, widthOf, type FloatFormat } from "../smt/float/format";
import { topBit } from "../smt/bits";
import type { Term } from "../smt/term";
import type { Lane } from "./values";
import type { World } from "./world";

export function floatLiteralBits(literal: FloatLiteral, format: FloatFormat): bigint {
  const { negative } = literal;
  if (!("special" in literal))
    return encode(format, { negative, significand: literal.numerator, exponent: 0 }, literal.denominator);
  const infinity = infinityBits(format);
  const magnitude = { inf: infinity, nan: defaultNaNBits(format), snan: infinity | (quietBit(format) >> 1n) }[
    literal.special
  ];
  return negative ? magnitude | topBit(widthOf(format)) : magnitude;
}

type Literal = Extract<Value, { kind: "integer" | "float" | "encoding" }>;

function scalarBits(world: World, literal: Literal, scalar: Type): Term {
  const { t } = world;
  if (scalar.kind !== "float") {
    return literal.kind === "integer"
      ? t.constant(literal.value, world.widthOf(scalar))
      : unsupported("a float literal here");
  }
  const f = t.float(scalar.format);
  if (literal.kind === "integer") return f.integer(literal.value);
  return f.bits(literal.kind === "encoding" ? literal.bits : floatLiteralBits(literal.literal, scalar.format));
}

/** A scalar literal, in every lane of its type. */
export function literalLanes(world: World, literal: Literal, type: Type): Lane[] {
  const lane = { bits: scalarBits(world, literal, scalarOf(type)), poison: world.t.false };
  return world.scalars(type).map(() => lane);
}

/** A symbolic constant is never undef or poison. */
export function symbolLanes(world: World, name: string, type: Type): Lane[] {
  return world.scalars(type).map((scalar, lane) => ({
    bits: world.unknown(`${name} ${lane}`, world.widthOf(scalar)),
    poison: world.t.false,
  }));
}
