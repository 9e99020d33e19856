import { isFiniteBits, signBit } from "../../smt/float/arithmetic";
import type { Expression } from "./algebra";
import type { Node } from "./graph";
import type { Ratio } from "./ratio";

type Spelling = (a: Expression, b: Expression, c: Expression) => Expression;

const fused: Spelling = (a, b, c) => ({ op: "add", args: [{ op: "mul", args: [a, b] }, c] });
const power =
  (base: string): Spelling =>
  (a) => ({ op: "exp", base, args: [a] });

/** The operations that have a meaning in algebra. */
const spellings: Readonly<Record<string, Spelling>> = {
  fadd: (a, b) => ({ op: "add", args: [a, b] }),
  fsub: (a, b) => ({ op: "add", args: [a, { op: "neg", args: [b] }] }),
  fmul: (a, b) => ({ op: "mul", args: [a, b] }),
  fdiv: (a, b) => ({ op: "div", args: [a, b] }),
  fneg: (a) => ({ op: "neg", args: [a] }),
  "llvm.fabs": (a) => ({ op: "abs", args: [a] }),
  "llvm.sqrt": (a) => ({ op: "sqrt", args: [a] }),
  "llvm.fma": fused,
  "llvm.fmuladd": fused,
  "llvm.exp": power("e"),
  "llvm.exp2": power("2"),
  "llvm.exp10": power("10"),
};

export const isAlgebraic = (node: Node): boolean => Object.hasOwn(spellings, node.op);

/** Such an instruction is exact, so it needs no licence. */
export const onlySetsSign = (node: Node): boolean => node.op === "llvm.fabs" || !!node.negates;

/** The `fabs` that settles the sign of a value, if only negations come after it. */
export function finalFabs(node: Node): Node | undefined {
  let last = node;
  while (last.negates) last = last.negates;
  return last.op === "llvm.fabs" ? last : undefined;
}

/** Whether even a NaN has a known sign. Subtracting it from -0.0 would lose that. */
export const fixesSign = ({ op, args }: Node): boolean => op === "llvm.fabs" || (op === "fneg" && fixesSign(args[0]));

const largestTree = 128;

/** An expression of one side as a tree, in which a register that is used twice appears twice. */
export class Region {
  /** The operations, those that only set a sign aside. */
  readonly operations: Node[] = [];
  /** Each use of a value from outside the region, in order. */
  readonly reads: Node[] = [];
  readonly literals: Node[] = [];
  private size = 0;

  private constructor(
    private readonly root: Node,
    private readonly stopsAt: (node: Node) => boolean,
  ) {}

  /** Undefined if it is too large, or holds an operation or a literal that algebra does not know. */
  static of(root: Node, stopsAt: (node: Node) => boolean): Region | undefined {
    const region = new Region(root, stopsAt);
    return region.survey(root) ? region : undefined;
  }

  private survey(node: Node): boolean {
    if (++this.size > largestTree) return false;
    if (node.bits) {
      this.literals.push(node);
      return node.bits.every((bits) => isFiniteBits(node.format!, bits));
    }
    if (this.stopsAt(node)) {
      this.reads.push(node);
      return true;
    }
    if (!onlySetsSign(node)) this.operations.push(node);
    return isAlgebraic(node) && node.args.every((arg) => this.survey(arg));
  }

  /** The callbacks are given the position in `reads` and in `literals`. */
  expression(unknown: (index: number) => string, number: (index: number) => Ratio, lane: number): Expression {
    let [reads, literals] = [0, 0];
    const spell = (node: Node): Expression => {
      if (node.bits)
        return { op: "number", value: number(literals++), negative: bitsIn(node, lane) >= signBit(node.format!) };
      if (this.stopsAt(node)) return { op: "unknown", name: unknown(reads++) };
      const [a, b, c] = node.args.map(spell);
      return spellings[node.op](a, b, c);
    };
    return spell(this.root);
  }
}

export const bitsIn = ({ bits }: Node, lane: number): bigint => bits![bits!.length > 1 ? lane : 0];
