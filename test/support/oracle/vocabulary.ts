import type { Dice } from "./environment";
import { fromNumber, infinity, quietBit, signBit } from "./numbers";
import {
  int,
  literal,
  none,
  pointer,
  scalarsOf,
  small,
  tiny,
  tinyBits,
  vector,
  type Instruction,
  type Lane,
  type Operand,
  type Type,
} from "./program";

/** What one kind of generated rule is made of. */
export interface Theme {
  readonly types: readonly Type[];
  /** One literal in this many is undef or poison. Zero for none. */
  readonly oddLiterals: number;
  /** One instruction in this many is a `freeze`, on top of the usual share. */
  readonly freezes?: number;
  /** Mostly zeros, NaNs and the operations that pick or show their signs. */
  readonly signs?: boolean;
  readonly calls?: boolean;
  /** Its calls are all of this kind of callee, and every other instruction is one. */
  readonly callee?: "pure" | "sure";
  readonly memory?: boolean;
  /** With a global, the heap, lifetimes, and callees that are limited to some memory. */
  readonly objects?: boolean;
  /** Its one integer type may be left open, so it has no casts. */
  readonly generic?: boolean;
  readonly symbols?: boolean;
}

const words = (text: string): string[] => text.split(" ");
const intrinsics = (text: string): string[] => words(text).map((name) => `llvm.${name}`);

/** Operations that can stand in each other's place. */
export const families = {
  integer: [
    ...words("add add sub sub mul and and or or xor xor shl lshr ashr udiv sdiv urem srem"),
    ...intrinsics("umin umax smin smax uadd.sat ssub.sat usub.sat sadd.sat"),
  ],
  counting: intrinsics("ctpop bitreverse"),
  funnel: intrinsics("fshl fshr"),
  extension: words("zext sext"),
  float: [
    ...words("fadd fadd fsub fsub fmul fmul fdiv frem"),
    ...intrinsics("copysign minnum maxnum minimum maximum minimumnum maximumnum"),
  ],
  floatUnary: ["fneg", "fneg", ...intrinsics("fabs fabs canonicalize sqrt floor ceil trunc round rint")],
  toFloat: words("sitofp uitofp"),
  fromFloat: words("fptosi fptoui"),
  lifetime: intrinsics("lifetime.start lifetime.end"),
  copying: intrinsics("memcpy memmove"),
  reduction: intrinsics("add mul and or xor umax smin").map((name) => name.replace(".", ".vector.reduce.")),
};

export const predicates = {
  icmp: words("eq ne ugt uge ult ule sgt sge slt sle"),
  fcmp: words("oeq ogt oge olt ole one ord uno ueq ugt uge ult ule une"),
};

const wraps = ["nuw", "nsw"];
const integerFlags: Record<string, string[]> = {
  ...{ add: wraps, sub: wraps, mul: wraps, shl: wraps, trunc: wraps },
  ...{ udiv: ["exact"], sdiv: ["exact"], lshr: ["exact"], ashr: ["exact"] },
  ...{ or: ["disjoint"], icmp: ["samesign"], zext: ["nneg"], uitofp: ["nneg"], load: ["noundef"] },
  getelementptr: ["inbounds", "nusw", "nuw"],
};

export function flagsFor({ op, type }: Instruction): string[] {
  if (op === "call") return ["noundef"];
  if (op in integerFlags) return integerFlags[op];
  const isFloat = op === "fcmp" || (type.exponent && !/^(freeze|copy|bitcast|sitofp|.*element|shuffle.*)$/.test(op));
  return isFloat ? ["nnan", "ninf", "nsz"] : [];
}

export const sameType = (a: Type, b: Type): boolean => a.name === b.name && a.lanes === b.lanes;

export const make = (op: string, type: Type, args: Operand[], more: Partial<Instruction> = {}): Instruction => ({
  op,
  type,
  args,
  flags: [],
  ...more,
});

/** Makes random operands and instructions from the values in scope. */
export class Maker {
  constructor(
    readonly dice: Dice,
    readonly theme: Theme,
  ) {}

  private lane(type: Type): Lane | "undef" {
    const { dice, theme } = this;
    if (theme.oddLiterals && dice.oneIn(theme.oddLiterals)) return dice.oneIn(4) ? null : "undef";
    if (type.exponent) {
      const nan = infinity(type) + dice.pick([1n, quietBit(type), quietBit(type) + 1n]);
      if (theme.signs) return dice.pick([0n, signBit(type), nan]);
      return dice.oneIn(10)
        ? nan
        : fromNumber(type, dice.pick([0, -0, 0, -0, 1, 1, -1, 2, 0.5, 3, 1 / 0, -1 / 0, 0.1]));
    }
    const telling = theme.generic ? [0, 1, -1] : [0, 1, -1, 2, dice.below(2 ** type.width)];
    return BigInt.asUintN(type.width, BigInt(dice.pick(telling)));
  }

  constant(type: Type): Operand {
    if (type === pointer) return this.theme.objects ? { type, name: "@g" } : literal(type, 0n);
    if (this.theme.symbols && sameType(type, this.theme.types[0]) && this.dice.oneIn(2))
      return { type, name: this.dice.pick(["C1", "C1", "C2"]) };
    return { type, lanes: scalarsOf(type).map((scalar) => this.lane(scalar)) };
  }

  /** Recent values are likelier, so that most instructions matter. */
  operand(type: Type, scope: readonly Operand[], constantOdds = 5): Operand {
    const found = scope.filter((each) => sameType(each.type, type));
    if (found.length === 0 || ((type !== pointer || this.theme.objects) && this.dice.oneIn(constantOdds)))
      return this.constant(type);
    return this.dice.oneIn(2) ? found.at(-1)! : this.dice.pick(found);
  }

  instruction(scope: readonly Operand[], type = this.dice.pick(this.theme.types)): Instruction {
    const { dice, theme } = this;
    let made: Instruction;
    if (theme.objects && dice.oneIn(3)) made = this.onObject(scope);
    else if (theme.memory && !dice.oneIn(4)) made = this.access(scope);
    else if (theme.calls && dice.oneIn(theme.callee ? 2 : 3)) made = this.call(scope, type);
    else made = this.computation(scope, type);
    return { ...made, flags: [...new Set([...made.flags, ...flagsFor(made).filter(() => dice.oneIn(5))])] };
  }

  private call(scope: readonly Operand[], type: Type): Instruction {
    const kind = this.dice.pick(
      type === pointer ? ["any", "sure"] : this.theme.callee ? [this.theme.callee] : ["any", "sure", "pure"],
    );
    const result = type === pointer || (kind !== "pure" && this.dice.oneIn(2)) ? none : type;
    const more = { detail: `${kind}.${result.name}.${type.name}` };
    return make("call", result, [this.operand(type, scope)], more);
  }

  /** A lifetime marker may be given something that is no `alloca`, which makes the program ill-formed. */
  private onObject(scope: readonly Operand[]): Instruction {
    const address = this.operand(pointer, scope);
    const call = (kind: string, type: Type): Instruction =>
      make("call", type, [address], { detail: `${kind}.${type.name}.ptr` });
    const local = scope.find(({ name }) => name === "%v0") ?? address;
    return this.dice.pick([
      make("malloc", pointer, [literal(int(8), 2n)]),
      make("free", none, [address]),
      make(this.dice.pick(families.lifetime), none, [local]),
      call("reads", int(8)),
      call("reads", int(8)),
      call("peeks", int(8)),
      call(this.dice.pick(["borrows", "borrows", "frees", "sure"]), none),
    ]);
  }

  private access(scope: readonly Operand[]): Instruction {
    const { dice } = this;
    const byte = int(8);
    const type = dice.oneIn(4) ? dice.pick([int(16), vector(2, byte), pointer]) : byte;
    const address = (): Operand => this.operand(pointer, scope);
    const index = dice.oneIn(8) ? 2 : 1;
    const size = literal(byte, BigInt(1 + dice.below(2)));
    const isVolatile = literal(int(1), 0n);
    const step = dice.oneIn(4) ? this.operand(byte, scope) : literal(byte, dice.pick([0n, 1n, 1n, 1n, 2n, 255n]));
    return dice.pick([
      ...Array(4).fill(() => make("load", type, [address()], { index })),
      ...Array(5).fill(() => make("store", none, [this.operand(type, scope, 3), address()], { index })),
      ...Array(3).fill(() => make("getelementptr", pointer, [address(), step], { element: type })),
      () => make("icmp", int(1), [address(), address()], { detail: dice.pick(["eq", "ne", "eq", "ult", "sge"]) }),
      () => make("select", pointer, [this.operand(int(1), scope), address(), address()]),
      () => make(dice.pick(families.copying), none, [address(), address(), size, isVolatile]),
      () => make("llvm.memset", none, [address(), this.operand(byte, scope, 2), size, isVolatile]),
      () => (this.theme.calls ? this.call(scope, pointer) : make("ptrtoint", byte, [address()])),
    ])();
  }

  private computation(scope: readonly Operand[], type: Type): Instruction {
    const { dice, theme } = this;
    const of = (each: Type, odds?: number): Operand => this.operand(each, scope, odds);
    const [bit, scalar] = [vector(type.lanes, int(1)), vector(undefined, type)];
    const other = dice.pick(theme.types);
    const roll = dice.below(20);
    if (theme.signs && type.exponent && roll > 6) {
      const unary = dice.oneIn(3);
      const op = dice.pick(
        unary ? words("fneg llvm.fabs llvm.canonicalize") : words("fadd fmul llvm.copysign llvm.minnum"),
      );
      return make(op, type, unary ? [of(type)] : [of(type), of(type, 3)], { flags: dice.oneIn(2) ? ["nsz"] : [] });
    }
    if (roll < 2 || (theme.freezes && dice.oneIn(theme.freezes))) return make("freeze", type, [of(type)]);
    if (roll < 4) return make("select", type, [of(dice.oneIn(2) ? int(1) : bit, 12), of(type), of(type)]);
    if (roll < 6 || (type.width === 1 && roll < 12 && !type.lanes)) {
      const op = other.exponent ? "fcmp" : "icmp";
      return make(op, vector(other.lanes, int(1)), [of(other, 20), of(other, 3)], {
        detail: dice.pick(predicates[op]),
      });
    }
    if (roll < 11 && type.lanes) {
      const index = dice.oneIn(3) ? of(scalar.exponent ? int(1) : scalar) : literal(int(2), BigInt(dice.below(2)));
      const lanes = scalarsOf(type).map(() => (dice.oneIn(8) ? null : BigInt(dice.below(2 * type.lanes!))));
      return dice.pick([
        make("extractelement", scalar, [of(type), index]),
        make("insertelement", type, [of(type), of(scalar), index]),
        make("shufflevector", type, [of(type), of(type), { type: vector(type.lanes, int(32)), lanes }]),
        type.exponent ? make("fneg", type, [of(type)]) : make(dice.pick(families.reduction), scalar, [of(type)]),
      ]);
    }
    const cast = roll < 14 && !theme.generic && !sameType(type, other) && this.cast(other, type);
    if (cast) return make(cast, type, [of(other, 20)]);
    if (type.exponent) {
      if (dice.oneIn(3)) return make(dice.pick(families.floatUnary), type, [of(type, 20)]);
      return make(dice.pick(families.float), type, [of(type, 10), of(type, 3)]);
    }
    if (roll === 14) return make(dice.pick(families.counting), type, [of(type, 20)]);
    if (roll === 15) return make(dice.pick(families.funnel), type, [of(type), of(type), of(type, 2)]);
    if (roll === 16 && dice.oneIn(2) && !theme.generic) return make("llvm.assume", none, [of(int(1), 20)]);
    return make(dice.pick(families.integer), type, [of(type, 10), of(type, 3)]);
  }

  private cast(from: Type, to: Type): string | undefined {
    const size = ({ width, lanes = 1 }: Type): number => width * lanes;
    if (size(from) === size(to)) return "bitcast";
    if (from.lanes !== to.lanes || [from, to].includes(tinyBits)) return undefined;
    if (from.exponent && to.exponent) return from === tiny && to === small ? "fpext" : "fptrunc";
    if (from.exponent || to.exponent) return this.dice.pick(to.exponent ? families.toFloat : families.fromFloat);
    return from.width < to.width ? this.dice.pick(families.extension) : "trunc";
  }
}
