import { Random } from "../../src/smt/random";
import type { BitOp, Term } from "../../src/smt/term";
import type { Terms } from "../../src/smt/terms";
import { binaryOps, predicateOps, unaryOps } from "./random-terms";

/**
 * A seeded condition on two variables of each width. One seed gives the same shape in every builder and at
 * all widths. With `finite`, it uses only what a finite machine computes exactly.
 */
export function randomCondition(t: Terms, widths: readonly number[], seed: number, finite: boolean, depth = 2) {
  const random = new Random(seed);
  const variables = widths.map((width, i) => [t.variable(`x${i}`, width), t.variable(`y${i}`, width)]);
  const flag = t.variable("flag", 1);
  const literal = (type: number) => t.constant(BigInt(random.pick([0, 1, -1, 2, 3, -2, 5, -3, 6])), widths[type]);
  const top = (type: number) => t.sub(t.widthValue(widths[type], widths[type]), t.one(widths[type]));
  const anyType = () => random.below(widths.length);

  function word(type: number, depth: number): Term {
    const width = widths[type];
    if (depth === 0) {
      const kind = random.below(finite ? 9 : 11);
      if (kind < 6) return random.pick(variables[type]);
      if (kind < 8) return literal(type);
      if (kind === 8) return t.signedMin(width);
      return kind === 9 ? top(type) : t.widthValue(random.pick(widths), width);
    }
    const operand = () => word(type, random.below(depth));
    const shift = (): BitOp => random.pick(["shl", "lshr", "ashr"]);
    const kind = random.below(finite ? 10 : 16);
    if (kind === 0) return t.ite(condition(depth - 1), operand(), operand());
    if (kind === 1) return t.resize(word(anyType(), depth - 1), width, random.below(2) === 0);
    if (kind === 2) return t.make(shift(), width, [operand(), random.below(2) ? top(type) : t.one(width)]);
    if (kind === 3) return t.make(random.pick(["mul", "mul", "udiv", "srem"]), width, [operand(), literal(type)]);
    if (kind === 4) return random.below(2) ? t.not(operand()) : t.resize(condition(0), width, random.below(2) === 0);
    if (kind < 10) return t.make(random.pick(["and", "or", "xor", "add", "sub"]), width, [operand(), operand()]);
    if (kind === 10) return t.make(random.pick(unaryOps), width, [operand()]);
    return t.make(kind < 14 ? shift() : random.pick(binaryOps), width, [word(type, depth - 1), operand()]);
  }

  function condition(depth: number): Term {
    const type = anyType();
    const kind = random.below(12);
    if (kind === 0) return flag;
    if (kind === 1) return t.resize(word(type, depth), 1);
    if (kind === 2) return t.make(random.pick(["eq", "ult", "slt"]), 1, [literal(type), top(type)]);
    const op = kind < 6 ? "eq" : random.pick(predicateOps);
    const test = t.make(op, 1, [word(type, depth), finite && op.endsWith("mulo") ? literal(type) : word(type, depth)]);
    return random.below(3) === 0 ? t.not(test) : test;
  }

  const formula = t.all([condition(depth), condition(depth), t.xor(condition(depth), condition(0))]);
  return { formula, variables: [...variables.flat(), flag] };
}
