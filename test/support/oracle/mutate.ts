import { fromNumber } from "./numbers";
import { int, literal, none, pointer, type Block, type Instruction, type Operand, type Side } from "./program";
import { families, flagsFor, make, predicates, sameType, type Maker } from "./vocabulary";

export const resultOf = ({ name, type }: Instruction): Operand => ({ name, type });
export const resultsOf = (body: readonly Instruction[]): Operand[] => body.filter(({ name }) => name).map(resultOf);

const isControl = ({ op }: Instruction): boolean => /^(phi|br|switch|ret|unreachable)$/.test(op);
const uses = (user: Instruction, { name }: Instruction): boolean => !!name && user.args.some((a) => a.name === name);
const swapped = { gt: "lt", lt: "gt", ge: "le", le: "ge" };

/** Which operands may be any value of their type. */
function freeOperands({ op, args }: Instruction): number[] {
  if (/^(malloc|llvm\.lifetime)/.test(op)) return [];
  const count = op === "switch" ? 1 : /^(shufflevector|llvm\.mem)/.test(op) ? 2 : args.length;
  return args.slice(0, count).map((_, i) => i);
}

/** Makes small changes of the kind that an optimizer makes. Some are right and some only look it. */
export class Mutator {
  private names = 0;

  constructor(
    private readonly maker: Maker,
    private readonly inputs: readonly Operand[],
  ) {}

  named(instruction: Instruction): Instruction {
    return instruction.type === none ? instruction : { ...instruction, name: `%v${this.names++}` };
  }

  /** Instructions whose last result equals the value, give or take undef, poison, zero signs and NaNs. */
  private disguise(x: Operand, scope: readonly Operand[]): Instruction[] {
    const { maker } = this;
    const { type } = x;
    const number = (value: number): Operand =>
      literal(type, type.exponent ? fromNumber(type, value) : BigInt.asUintN(type.width, BigInt(value)));
    const y = maker.operand(type, scope);
    const once = (op: string, ...args: Operand[]): Instruction[] => [this.named(make(op, type, args))];
    const twice = (first: string, second: string, ...rest: Operand[]): Instruction[] => {
      const [inner] = once(first, x, ...rest);
      return [inner, ...once(second, resultOf(inner), ...rest)];
    };
    const common = [() => once("select", maker.operand(int(1), scope), x, x), () => once("freeze", x)];
    const ofPointers = [() => [this.named(make("getelementptr", type, [x, literal(int(8), 0n)], { element: int(8) }))]];
    const ofFloats = [
      () => once("fmul", x, number(1)),
      () => once("fadd", x, number(-0)),
      () => once("fsub", x, number(0)),
      () => once("llvm.copysign", x, x),
      () => once("llvm.canonicalize", x),
      () => once("llvm.minnum", x, x),
      () => twice("fneg", "fneg"),
    ];
    const ofIntegers = [
      () => once("freeze", x),
      () => once("and", x, x),
      () => once("or", x, x),
      () => once("llvm.umax", x, x),
      () => once("add", x, number(0)),
      () => once("mul", x, number(1)),
      () => twice("add", "sub", y),
      () => twice("xor", "xor", y),
      () => twice("xor", "xor", number(-1)),
    ];
    return maker.dice.pick([...common, ...(type === pointer ? ofPointers : type.exponent ? ofFloats : ofIntegers)])();
  }

  /** What may stand in the instruction's place, or nothing if the chosen change does not apply. */
  private variant(own: Instruction, scope: readonly Operand[]): Instruction[] | undefined {
    const { maker } = this;
    const { dice } = maker;
    const { op, args, flags, detail } = own;
    const index = dice.pick(freeOperands(own));
    const withOperand = (operand: Operand): Instruction => ({ ...own, args: args.with(index, operand) });
    const change = dice.pick([
      "flag",
      "flag",
      "swap",
      "op",
      "operand",
      "disguise",
      "disguise",
      "disguise",
      "again",
      "new",
    ]);
    if (change === "flag") {
      const flag = dice.pick(flagsFor(own));
      return flag
        ? [{ ...own, flags: flags.includes(flag) ? flags.filter((f) => f !== flag) : [...flags, flag] }]
        : undefined;
    }
    if (op === "phi") return undefined;
    if (change === "new") return [this.named(maker.instruction(scope)), own];
    if (change === "again") return isControl(own) ? undefined : [this.named(own), own];
    if (change === "swap") {
      if (args.length !== 2 || isControl(own) || !sameType(args[0].type, args[1].type)) return undefined;
      const mirrored = detail?.replace(/[gl][te]$/, (relation) => swapped[relation as "gt"]);
      return [{ ...own, args: args.toReversed(), detail: mirrored }];
    }
    if (change === "op") {
      if (op === "icmp" || op === "fcmp") return [{ ...own, detail: dice.pick(predicates[op]) }];
      const family = Object.values(families).find((each) => each.includes(op));
      return family && [{ ...own, op: dice.pick(family), flags: [] }];
    }
    if (index === undefined) return undefined;
    if (change === "operand") return [withOperand(maker.operand(args[index].type, scope, 3))];
    const steps = this.disguise(args[index], scope);
    return [...steps, withOperand(resultOf(steps.at(-1)!))];
  }

  private attempt(side: Side): Side | undefined {
    const { dice } = this.maker;
    const b = dice.below(side.blocks.length);
    const { body } = side.blocks[b];
    const i = dice.below(body.length);
    const own = body[i];
    const scope = [...this.inputs, ...resultsOf(b > 0 ? side.blocks[0].body : []), ...resultsOf(body.slice(0, i))];
    const withBody = (blocks: readonly Block[], at: number, changed: readonly Instruction[]): Block[] =>
      blocks.with(at, { ...blocks[at], body: changed });
    const edited = (changed: readonly Instruction[]): Side => ({ ...side, blocks: withBody(side.blocks, b, changed) });

    const change = dice.pick([
      "variant",
      "variant",
      "variant",
      "variant",
      "remove",
      "remove",
      "sink",
      "hoist",
      "noundef",
    ]);
    if (change === "variant") {
      const variant = this.variant(own, scope);
      return variant && edited(body.toSpliced(i, 1, ...variant));
    }
    if (change === "noundef") {
      const name = dice.pick(["ret", ...this.inputs.map((input) => input.name!)]);
      const noundef = side.noundef.includes(name) ? side.noundef.filter((n) => n !== name) : [...side.noundef, name];
      return dice.oneIn(3) ? { ...side, noundef } : undefined;
    }
    if (isControl(own)) return undefined;
    if (change === "sink") {
      const next = body[i + 1];
      return isControl(next) || uses(next, own) ? undefined : edited(body.toSpliced(i, 2, next, own));
    }
    if (change === "hoist") {
      if (b === 0 || body.slice(0, i).some((each) => uses(own, each))) return undefined;
      const entry = side.blocks[0].body;
      return { ...side, blocks: withBody(edited(body.toSpliced(i, 1)).blocks, 0, entry.toSpliced(-1, 0, own)) };
    }
    const heir = this.maker.operand(own.type, dice.oneIn(3) ? scope : [...scope, ...own.args, ...own.args], 4);
    const blocks = edited(body.toSpliced(i, 1)).blocks.map((block) => ({
      ...block,
      body: block.body.map((each) => ({
        ...each,
        args: each.args.map((a) => (own.name && a.name === own.name ? heir : a)),
      })),
    }));
    return { ...side, blocks };
  }

  mutate(side: Side): Side {
    for (;;) {
      const changed = this.attempt(side);
      if (changed) return changed;
    }
  }
}
