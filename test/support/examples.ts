import { topBit } from "../../src/smt/bits";
import { decode, encode } from "../../src/smt/float/exact";
import { roundings, type FloatFormat } from "../../src/smt/float/format";
import type { FloatTerms } from "../../src/smt/float/terms";
import type { BitOp, FloatOp, Term } from "../../src/smt/term";
import { Terms } from "../../src/smt/terms";
import { predicateOps } from "./random-terms";

/**
 * Reads the examples that rewrites and lemmas carry, as terms kept exactly as written.
 *
 * - `x y z u v` have the scope's width, `p q r` one bit, `a b c` the format `f`, and `d e` the format `g`.
 * - `true`, `false`, and, as wide as the operand beside them, integers, `min` and `max`.
 * - `(extract LOW WIDTH x)`, `(zext MORE x)`, `(sext MORE x)`, and any other operation by its name.
 * - `(f.add a 1.0)` calls a method of `FloatTerms`. Its arguments may also be `inf`, `-inf`, `nan`, a format, a rounding,
 *   `signed`, `unsigned`, `width` (the scope's), and integer terms.
 */
export interface Scope {
  width: number;
  f: FloatFormat;
  g: FloatFormat;
  /** Gives another value to a literal, or another size to a slice. */
  vary?: (text: string, width: number, value: bigint, kind: "integer" | "float" | "size") => bigint;
}

type Expression = string | Expression[];

function parse(text: string): Expression {
  return JSON.parse(
    text
      .replace(/[^\s()]+/g, '"$&"')
      .replace(/\s+/g, ",")
      .replaceAll("(", "[")
      .replaceAll(")", "]"),
  );
}

export class IllFormed extends Error {}

const isInteger = (e: Expression): e is string => typeof e === "string" && /^(-?\d+|min|max)$/.test(e);
const isFloat = (e: Expression): e is string => typeof e === "string" && /^(-?\d+\.\d+|-?inf|nan)$/.test(e);

/** A builder that rewrites as usual, except while it reads an example. */
export class ExampleTerms extends Terms {
  private verbatim = false;
  private readonly named = new Map<string, Term>();

  constructor(private readonly scope: Scope) {
    super();
  }

  override make(op: BitOp | FloatOp, width: number, args: readonly Term[], param = 0, mode = 0): Term {
    return this.verbatim ? this.intern(op, width, args, param, mode) : super.make(op, width, args, param, mode);
  }

  /** Throws `IllFormed` if the example makes no sense in this scope. */
  read(text: string): Term {
    return this.asWritten(() => this.term(parse(text), this.scope.width));
  }

  asWritten(build: () => Term): Term {
    this.verbatim = true;
    try {
      return build();
    } finally {
      this.verbatim = false;
    }
  }

  private varied(text: string, width: number, value: bigint, kind: "integer" | "float" | "size"): bigint {
    return this.scope.vary?.(text, width, value, kind) ?? value;
  }

  private term(e: Expression, width: number, floats?: FloatTerms): Term {
    if (isFloat(e)) return floats!.bits(this.varied(e, floats!.width, floatBits(floats!, e), "float"));
    if (isInteger(e)) {
      const value = e === "min" ? topBit(width) : e === "max" ? topBit(width) - 1n : BigInt(e);
      return this.constant(this.varied(e, width, value, "integer"), width);
    }
    if (typeof e === "string") return e === "true" || e === "false" ? this.boolean(e === "true") : this.input(e);
    const [op, ...operands] = e as [string, ...Expression[]];
    if (op.includes(".")) return this.floatOperation(op, operands);
    if (op === "extract" || op === "zext" || op === "sext") return this.slice(op, operands);
    const built = operands.map((each) => (isInteger(each) ? undefined : this.term(each, width, floats)));
    const common = (op === "concat" ? undefined : built.slice(op === "ite" ? 1 : 0).find(Boolean)?.width) ?? width;
    const args = built.map((each, i) => each ?? this.term(operands[i], common));
    if (op === "concat") return this.concat(args[0], args[1]);
    if (args.some((arg, i) => arg.width !== (op === "ite" && i === 0 ? 1 : common))) throw new IllFormed();
    return this.make(op as BitOp, (predicateOps as readonly string[]).includes(op) ? 1 : common, args);
  }

  private input(name: string): Term {
    const { width, f, g } = this.scope;
    const format = "abc".includes(name) ? f : "de".includes(name) && g;
    const size = format ? this.float(format).width : "pqr".includes(name) ? 1 : width;
    if (!/^[a-ep-ru-z]$/.test(name)) throw new Error(`Unknown name ${name}`);
    if (!this.named.has(name)) this.named.set(name, this.variable(name, size));
    return this.named.get(name)!;
  }

  private slice(op: "extract" | "zext" | "sext", operands: Expression[]): Term {
    const operand = this.term(operands.at(-1)!, this.scope.width);
    const sizes = (operands.slice(0, -1) as string[]).map((text, i) =>
      Number(this.varied(`${op} ${i} ${text}`, operand.width, BigInt(text), "size")),
    );
    const size = sizes.at(-1)!;
    if (size === 0) throw new IllFormed();
    if (op !== "extract") return this.make(op, operand.width + size, [operand]);
    if (sizes[0] + size > operand.width || size === operand.width) throw new IllFormed();
    return this.make(op, size, [operand], sizes[0]);
  }

  private floatOperation(op: string, operands: Expression[]): Term {
    const { f, g, width } = this.scope;
    const words: Record<string, unknown> = { f, g, width, signed: true, unsigned: false };
    const builder = this.float(op[0] === "f" ? f : g);
    const literals = op.endsWith("convert") ? this.float(words[operands[1] as string] as FloatFormat) : builder;
    const args = operands.map((each) => {
      if (typeof each !== "string" || isFloat(each)) return this.term(each, width, literals);
      return words[each] ?? roundings.find((rounding) => rounding === each) ?? this.term(each, width);
    });
    return (builder[op.slice(2) as "add"] as (...args: unknown[]) => Term).apply(builder, args);
  }
}

function floatBits(builder: FloatTerms, text: string): bigint {
  const sign = text[0] === "-" ? topBit(builder.width) : 0n;
  if (text === "nan") return builder.defaultNaN().value;
  if (text.endsWith("inf")) return sign | builder.infinity().value;
  const [double] = new BigUint64Array(Float64Array.of(Number(text)).buffer);
  return encode(builder.format, decode({ exponent: 11, fraction: 52 }, double));
}

/** Where the examples are meant to fire and decline. */
export const writtenScope: Scope = { width: 8, f: { exponent: 5, fraction: 10 }, g: { exponent: 8, fraction: 23 } };
