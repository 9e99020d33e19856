import type { Expression } from "./algebra";

// Algebra knows one zero. To see where the two zeros part ways, each unknown is run through the kinds of
// number, with 1 standing for any positive one, and each operation gives every kind that exact arithmetic can.

const finiteKinds = [0, -0, 1, -1];
const mostUnknowns = 6;

const kindOf = (value: number): number => (Number.isFinite(value) ? Math.sign(value) : value);

function outcomes(op: Exclude<Expression["op"], "unknown" | "number">, a: number, b: number): number[] {
  if (op === "add") return Math.abs(a) === 1 && b === -a ? [1, -1, 0] : [kindOf(a + b)];
  if (op === "mul" || op === "div") return [op === "mul" ? a * b : a / b];
  return [kindOf(op === "neg" ? -a : Math[op](a))];
}

function possible(e: Expression, given: ReadonlyMap<string, number>): number[] {
  if (e.op === "unknown") return [given.get(e.name)!];
  if (e.op === "number") return [e.value.sign || (e.negative ? -0 : 0)];
  const [first, second = [0]] = e.args.map((arg) => possible(arg, given));
  const all = first.flatMap((a) => second.flatMap((b) => outcomes(e.op, a, b)));
  return all.filter((kind, i) => all.findIndex((other) => Object.is(other, kind)) === i);
}

const partsOf = (e: Expression): Expression[] => [e, ...("args" in e ? e.args.flatMap(partsOf) : [])];

/** The operands at which -infinity gives no infinity, so that a flip would not show in the result. Under a root, it takes a sum to flip one. */
function hidingPlaces(e: Expression): Expression[] {
  return partsOf(e).flatMap((part) =>
    part.op === "exp" || (part.op === "sqrt" && partsOf(part).some(({ op }) => op === "add")) ? part.args : [],
  );
}

/** For expressions that are equal as algebra: whether one may give a zero or an infinity with the other's sign flipped. */
export function mayFlipZero(source: Expression, target: Expression): boolean {
  const parts = [source, target].flatMap(partsOf);
  const names = [...new Set(parts.flatMap((e) => (e.op === "unknown" ? [e.name] : [])))];
  if (names.length > mostUnknowns) return !["add", "mul"].some((op) => usesOnly(source, op) && usesOnly(target, op));
  const hidden = [source, target].flatMap(hidingPlaces);
  // Only these turn an infinity into a zero.
  const kinds = parts.some(({ op }) => op === "div" || op === "exp")
    ? [...finiteKinds, Infinity, -Infinity]
    : finiteKinds;
  for (let pattern = 0; pattern < kinds.length ** names.length; pattern++) {
    const given = new Map(
      names.map((name, i) => [name, kinds[Math.floor(pattern / kinds.length ** i) % kinds.length]]),
    );
    if (
      [...given.values()].every(Number.isFinite) &&
      hidden.some((operand) => possible(operand, given).includes(-Infinity))
    )
      return true;
    const signed = possible(source, given).filter((kind) => kind === 0 || Math.abs(kind) === Infinity);
    if (signed.length > 0 && possible(target, given).some((kind) => signed.some((other) => Object.is(kind, -other))))
      return true;
  }
  return false;
}

/** A sum of unknowns is -0 only if they all are, and a product has the product of their signs, however they are grouped. */
function usesOnly(e: Expression, op: string): boolean {
  return e.op === "unknown" || (e.op === op && "args" in e && e.args.every((arg) => usesOnly(arg, op)));
}
