import { divide, isFiniteBits, magnitudeOf, signBit } from "../../smt/float/arithmetic";
import { encodeInteger } from "../../smt/float/exact";
import type { Graph, Keys, Node } from "./graph";
import type { Step } from "./step";

/** What an instruction may be rewritten to, as a key, and the instructions that this uses up. */
interface Candidate {
  readonly key: number;
  readonly involved: readonly Node[];
  /** The keys of what it computes on the way. An operand that is written alike may have other flags. */
  readonly made: readonly number[];
}

function reciprocalKey(keys: Keys, b: Node): number[] {
  const format = b.format!;
  const one = encodeInteger(format, 1n);
  const written = keys.operation("fdiv", [keys.literal(format, [one]), b.key]);
  const folded = b.bits?.map((bits) => divide(format, one, bits));
  const isNumber = (bits: bigint): boolean => isFiniteBits(format, bits) && magnitudeOf(format, bits) !== 0n;
  return folded?.every(isNumber) ? [written, keys.literal(format, folded)] : [written];
}

/** `a / b` and `a * (1 / b)`, and `a / (b / c)` and `a * (c / b)`, in either direction. */
function* reciprocals(keys: Keys, node: Node): Generator<Candidate> {
  const make = (op: string, ...args: number[]): number => keys.operation(op, args);
  if (node.op === "fdiv") {
    const [a, b] = node.args;
    for (const key of reciprocalKey(keys, b))
      yield { key: make("fmul", a.key, key), involved: [node], made: b.bits ? [] : [key] };
  }
  const orders = node.op === "fmul" ? [node.args, node.args.toReversed()] : node.op === "fdiv" ? [node.args] : [];
  for (const [a, quotient] of orders) {
    if (quotient.op !== "fdiv") continue;
    const [top, bottom] = quotient.args;
    const other = node.op === "fmul" ? "fdiv" : "fmul";
    const involved = [node, quotient];
    if (top.bits?.every((bits) => bits === encodeInteger(top.format!, 1n)))
      yield { key: make(other, a.key, bottom.key), involved, made: [] };
    const flipped = make("fdiv", bottom.key, top.key);
    yield { key: make(other, a.key, flipped), involved, made: [flipped] };
  }
}

function negationKey(keys: Keys, a: Node): number {
  if (a.bits)
    return keys.literal(
      a.format!,
      a.bits.map((bits) => bits ^ signBit(a.format!)),
    );
  return a.negates?.key ?? keys.operation("fneg", [a.key]);
}

/** A sum or difference with a product as one operand, as one fused operation. */
function* contractions(keys: Keys, node: Node): Generator<Candidate> {
  if (node.op !== "fadd" && node.op !== "fsub") return;
  for (const side of [0, 1]) {
    const [operand, other] = [node.args[side], node.args[1 - side]];
    const product = operand.negates ?? operand;
    if (product.op !== "fmul") continue;
    const subtracts = node.op === "fsub";
    const isNegated = (subtracts && side === 1) !== (product !== operand);
    const negatedAddend = subtracts && side === 0 ? [other] : [];
    for (const op of ["llvm.fma", "llvm.fmuladd"]) {
      for (const [first, second] of isNegated ? [product.args, product.args.toReversed()] : [product.args]) {
        const factor = isNegated ? negationKey(keys, first) : first.key;
        const addend = negatedAddend.length > 0 ? negationKey(keys, other) : other.key;
        const made = [...(isNegated ? [first] : []), ...negatedAddend]
          .filter(({ bits, negates }) => !bits && !negates)
          .map((each) => negationKey(keys, each));
        yield { key: keys.operation(op, [factor, second.key, addend]), involved: [node, product], made };
      }
    }
  }
}

/** The steps that `arcp` and `contract` allow by themselves. Each reads every operand once, as the source does. */
export function* localSteps(source: Node, targets: Graph): Generator<Step> {
  for (const [flag, candidates] of Object.entries({ arcp: reciprocals, contract: contractions })) {
    for (const { key, involved, made } of candidates(targets.keys, source)) {
      const target = targets.byKey.get(key);
      if (!target) continue;
      const operands = involved.flatMap(({ args }) => args).filter((arg) => !involved.includes(arg.negates ?? arg));
      // Values that are only written alike, such as two calls, must not be taken for one.
      const all = operands.flatMap((arg) => [arg, arg.negates ?? arg]);
      const leaves = new Map(all.map((arg) => [arg.key, arg]));
      if (!made.some((key) => leaves.has(key)) && all.every((arg) => arg.bits || leaves.get(arg.key) === arg))
        yield { source, target, leaves, involved, needs: { [flag]: involved } };
    }
  }
}
