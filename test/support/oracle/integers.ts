import { undefinedBehaviour, type Instruction, type Lane } from "./program";

export const signed = (bits: bigint, width: number): bigint => BigInt.asIntN(width, bits);
export const wrap = (value: bigint, width: number): bigint => BigInt.asUintN(width, value);
export const digits = (bits: bigint, width: number): string => bits.toString(2).padStart(width, "0");
const fromDigits = (text: string): bigint => BigInt(`0b${text}`);

export function clamp(value: bigint, width: number, isSigned: boolean): bigint {
  const low = isSigned ? -(2n ** BigInt(width - 1)) : 0n;
  const high = low + 2n ** BigInt(width) - 1n;
  return value < low ? low : value > high ? high : value;
}

export const fits = (value: bigint, width: number, isSigned: boolean): boolean =>
  clamp(value, width, isSigned) === value;

/** On numbers of any size. */
export const exactly: Record<string, (a: bigint, b: bigint) => bigint> = {
  add: (a, b) => a + b,
  sub: (a, b) => a - b,
  mul: (a, b) => a * b,
  shl: (a, b) => a * 2n ** b,
  min: (a, b) => (a < b ? a : b),
  max: (a, b) => (a > b ? a : b),
  cmp: (a, b) => (a < b ? -1n : a > b ? 1n : 0n),
};

function compare(predicate: string, a: bigint, b: bigint, width: number): boolean {
  const [x, y] = predicate[0] === "s" ? [signed(a, width), signed(b, width)] : [a, b];
  return { eq: x === y, ne: x !== y, gt: x > y, ge: x >= y, lt: x < y, le: x <= y }[predicate.slice(-2)]!;
}

function fixedPoint(op: string, x: bigint, y: bigint, scale: bigint, width: number): Lane[] {
  const isSigned = op[0] === "s";
  const [top, bottom] = op.includes("mul") ? [x * y, 2n ** scale] : [x * 2n ** scale, y];
  const near = top / bottom;
  const rounded = top % bottom === 0n ? [near] : [near, near + (top * bottom < 0n ? -1n : 1n)];
  if (!op.endsWith(".sat") && rounded.some((each) => !fits(each, width, isSigned))) throw undefinedBehaviour;
  return rounded.map((each) => wrap(clamp(each, width, isSigned), width));
}

/** The results that one lane may have. A pair stands for a struct. */
export function integerLane(instruction: Instruction, lanes: readonly Lane[]): Lane[] | Lane[][] {
  const { flags, type } = instruction;
  const op = instruction.op.replace("llvm.", "");
  const { width } = instruction.args[0].type;
  if (/^[su](div|rem)/.test(op) && !lanes[1]) throw undefinedBehaviour;
  // A poison dividend may be the minimum.
  if (/^s(div|rem)$/.test(op) && signed(lanes[1]!, width) === -1n)
    if (lanes[0] === null || !fits(-signed(lanes[0], width), width, true)) throw undefinedBehaviour;
  if (lanes.includes(null)) return type.fields ? [[null, null]] : [null];

  const [a, b = 0n, c] = lanes as bigint[];
  const [sa, sb] = [signed(a, width), signed(b, width)];
  const unless = (isPoison: boolean, value: bigint | number | boolean): Lane[] => [
    isPoison ? null : wrap(BigInt(value), type.width),
  ];
  const just = (value: bigint | number | boolean): Lane[] => unless(false, value);
  const has = (flag: string): boolean => flags.includes(flag);
  const isShift = /sh[lr]/.test(op) && op[0] !== "f";
  if (isShift && b >= width) return [null];
  const [x, y] = op[0] === "s" ? [sa, isShift ? b : sb] : [a, b];

  switch (op) {
    case "add":
    case "sub":
    case "mul":
    case "shl": {
      const [asUnsigned, asSigned] = [exactly[op](a, b), exactly[op](sa, isShift ? b : sb)];
      return unless(
        (has("nuw") && !fits(asUnsigned, width, false)) || (has("nsw") && !fits(asSigned, width, true)),
        asUnsigned,
      );
    }
    case "udiv":
    case "sdiv":
      return unless(has("exact") && x % y !== 0n, x / y);
    case "urem":
    case "srem":
      return just(x % y);
    case "lshr":
    case "ashr":
      return unless(has("exact") && a % 2n ** b !== 0n, (op === "ashr" ? sa : a) >> b);
    case "and":
      return just(a & b);
    case "or":
      return unless(has("disjoint") && (a & b) !== 0n, a | b);
    case "xor":
      return just(a ^ b);
    case "icmp":
      return unless(has("samesign") && sa < 0n !== sb < 0n, compare(instruction.detail!, a, b, width));
    case "trunc":
      return unless((has("nuw") && !fits(a, type.width, false)) || (has("nsw") && !fits(sa, type.width, true)), a);
    case "zext":
    case "ZExtOrTrunc":
      return unless(has("nneg") && sa < 0n, a);
    case "sext":
      return just(sa);
    case "abs":
      return unless(b === 1n && !fits(-sa, width, true), sa < 0n ? -sa : sa);
    case "ctpop":
      return just(digits(a, width).replaceAll("0", "").length);
    case "ctlz":
    case "cttz":
      return unless(b === 1n && a === 0n, digits(a, width).match(op === "ctlz" ? /^0*/ : /0*$/)![0].length);
    case "bswap":
    case "bitreverse": {
      const pieces = digits(a, width).match(op === "bswap" ? /.{8}/g : /./g)!;
      return just(fromDigits(pieces.reverse().join("")));
    }
    case "fshl":
    case "fshr": {
      const amount = Number(c) % width;
      const start = op === "fshl" ? amount : width - amount;
      return just(fromDigits((digits(a, width) + digits(b, width)).slice(start, start + width)));
    }
    case "expect":
    case "expect.with.probability":
      return just(a);
  }
  if (op.includes(".fix")) return fixedPoint(op, x, y, c, width);
  const value = exactly[op.slice(1, 4)](x, y);
  if (op.endsWith(".overflow")) return [[wrap(value, width), BigInt(!fits(value, width, op[0] === "s"))]];
  return just(op.endsWith(".sat") ? clamp(value, width, op[0] === "s") : value);
}
