import { clamp, fits, signed, wrap } from "./integers";
import * as n from "./numbers";
import { combinations, everyValue, noOpinion, type Instruction, type Lane, type Platform, type Type } from "./program";

const away = (x: number): number => Math.sign(x) * Math.round(Math.abs(x));
const even = (x: number): number => (Math.abs(x % 1) === 0.5 ? 2 * away(x / 2) : away(x));

const arithmetic: Record<string, (...operands: number[]) => number> = {
  fadd: (a, b) => a + b,
  fsub: (a, b) => a - b,
  fmul: (a, b) => a * b,
  fdiv: (a, b) => a / b,
  frem: (a, b) => a % b,
  fma: (a, b, c) => a * b + c,
  ldexp: (a, b) => a * 2 ** Math.max(-200, Math.min(200, b)),
  sqrt: Math.sqrt,
  floor: Math.floor,
  ceil: Math.ceil,
  trunc: Math.trunc,
  round: away,
  roundeven: even,
  rint: even,
  nearbyint: even,
  fpext: (a) => a,
  fptrunc: (a) => a,
  sitofp: (a) => a,
  uitofp: (a) => a,
};

const bitwise = ["fneg", "fabs", "copysign", "arithmetic.fence", "is.fpclass", "select", "phi"];
const extreme = /^(?:(min|max)(imum|imumnum|num)|f(min|max))$/;

function flushed(type: Type, bits: bigint, mode: string): bigint {
  if (mode === "ieee" || !n.isSubnormal(type, bits)) return bits;
  return mode === "preserve-sign" ? bits & n.signBit(type) : 0n;
}

/** The NaNs that an operation may give. */
function nans(type: Type, from: Type, operands: readonly bigint[], platform: Platform): bigint[] {
  const quiet = n.quietBit(type);
  const fractions = platform.anyPayload ? everyValue(n.fractionWidth(type) - 1).map((each) => quiet + each) : [quiet];
  for (const operand of operands.filter((each) => n.isNan(from, each))) {
    const fraction = ((operand % (2n * n.quietBit(from))) * quiet) / n.quietBit(from);
    fractions.push(fraction | quiet);
    if (fraction !== 0n) fractions.push(fraction);
  }
  return fractions.flatMap((each) => [n.infinity(type) + each, n.signBit(type) + n.infinity(type) + each]);
}

function canonical(type: Type, bits: bigint, platform: Platform): bigint[] {
  if (!n.isNan(type, bits)) return [flushed(type, flushed(type, bits, platform.flushInput), platform.flushOutput)];
  const quieted = (platform.singleNan ? n.infinity(type) : n.magnitude(type, bits)) | n.quietBit(type);
  return [quieted, quieted + n.signBit(type)];
}

function minOrMax(op: string, type: Type, flags: readonly string[], [a, b]: bigint[], platform: Platform): bigint[] {
  const [, first, kind = "num", second] = op.match(extreme)!;
  const isCanonical = kind === "num" && !second && platform.minnum === "canonical";
  const asNan = nans(type, type, [a, b], platform).flatMap((each) =>
    isCanonical ? canonical(type, each, platform) : [each],
  );
  const numbers = [a, b].filter((each) => !n.isNan(type, each));
  if (numbers.length === 0 || (numbers.length === 1 && kind === "imum")) return asNan;
  const mayBeNan = kind === "num" && !isCanonical && [a, b].some((each) => n.isSignaling(type, each));
  const values = numbers.map((each) => n.toNumber(type, each));
  const isTie = flags.includes("nsz") && values.every((each) => each === 0);
  const best = isTie ? numbers : [n.fromNumber(type, Math[(first ?? second) as "min" | "max"](...values))];
  const results = best.flatMap((each) => [...(isCanonical ? [] : [each]), flushed(type, each, platform.flushOutput)]);
  return mayBeNan ? [...results, ...asNan] : results;
}

function toInteger(op: string, x: number, width: number): Lane[] {
  const isSigned = !op.includes("ui");
  const whole = op.endsWith("round") ? away(x) : op.endsWith("rint") ? even(x) : Math.trunc(x);
  const value = Number.isNaN(x) ? 0n : BigInt(Math.max(-1e30, Math.min(1e30, whole)));
  if (op.endsWith(".sat")) return [wrap(clamp(value, width, isSigned), width)];
  if (!Number.isNaN(x) && fits(value, width, isSigned)) return [wrap(value, width)];
  return op[0] === "l" ? everyValue(width) : [null];
}

function holds(predicate: string, x: number, y: number): boolean {
  if (predicate === "true" || predicate === "false") return predicate === "true";
  if (Number.isNaN(x) || Number.isNaN(y)) return predicate[0] === "u";
  const relations = { eq: x === y, ne: x !== y, gt: x > y, ge: x >= y, lt: x < y, le: x <= y, rd: true, no: false };
  return relations[predicate.slice(1) as "eq"];
}

/** For operands whose zero signs are settled and whose subnormals are flushed. */
function results(op: string, instruction: Instruction, lanes: bigint[], platform: Platform): Lane[] | Lane[][] {
  const { args, flags } = instruction;
  const [type, from] = [instruction.type.fields?.[0] ?? instruction.type, args[0].type];
  const [a, b, c] = lanes;
  const values = lanes.map((bits, i) => {
    if (args[i].type.exponent) return n.toNumber(args[i].type, bits);
    return Number(op === "uitofp" ? bits : signed(bits, args[i].type.width));
  });
  const [x, y, z] = values;
  const floats = lanes.filter((_, i) => args[i].type.exponent);
  const rounded = (value: number): bigint[] => {
    if (Number.isNaN(value)) return nans(type, from, floats, platform);
    const bits = n.fromNumber(type, value);
    return [bits, flushed(type, bits, platform.flushOutput)];
  };
  if (extreme.test(op)) return minOrMax(op, type, flags, lanes, platform);
  if (/^(fpto|l.*r[oi])/.test(op)) return toInteger(op, x, type.width);
  switch (op) {
    case "fneg":
      return [a ^ n.signBit(type)];
    case "fabs":
      return [n.magnitude(type, a)];
    case "copysign":
      return [n.magnitude(type, a) | (b & n.signBit(type))];
    case "arithmetic.fence":
    case "select":
    case "phi":
      return [a];
    case "is.fpclass":
      return [(b >> BigInt(n.classOf(from, a))) & 1n];
    case "fcmp":
      return [BigInt(holds(instruction.detail!, x, y))];
    case "canonicalize":
      return canonical(type, a, platform);
    case "fmuladd": {
      const products = results("fmul", instruction, [a, b], platform) as bigint[];
      const sums = products.flatMap(
        (each) =>
          floatLane(
            { ...instruction, op: "fadd", flags: flags.filter((flag) => flag === "nsz") },
            [each, c],
            platform,
          ) as Lane[],
      );
      return [...rounded(x * y + z), ...(sums as bigint[])];
    }
    case "amdgcn.fmed3":
      if (values.some(Number.isNaN)) throw noOpinion;
      // The hardware drops the first operand that equals the largest, so it does not order the zeros.
      return rounded(Math.max(...values.toSpliced(values.indexOf(Math.max(...values)), 1)));
    case "frexp": {
      const { width } = instruction.type.fields![1];
      if (!Number.isFinite(x)) return combinations([[...new Set(rounded(x))], everyValue(width)]);
      const power = x === 0 ? 0 : Math.floor(Math.log2(Math.abs(x))) + 1;
      return rounded(x / 2 ** power).map((each) => [each, wrap(BigInt(power), width)]);
    }
  }
  return op === "uitofp" && flags.includes("nneg") && signed(a, from.width) < 0n
    ? [null]
    : rounded(arithmetic[op](...values));
}

/** The results that one lane may have. A pair stands for a struct. Of a select or phi, it is given the chosen value. */
export function floatLane(instruction: Instruction, lanes: readonly Lane[], platform: Platform): Lane[] | Lane[][] {
  const { flags, args, type } = instruction;
  const op = instruction.op.replace("llvm.", "");
  const poison = type.fields ? [null, null] : null;
  const isBanned = (of: Type, bits: Lane): boolean =>
    bits === null ||
    (!!of.exponent &&
      ((flags.includes("nnan") && n.isNan(of, bits)) ||
        (flags.includes("ninf") && n.magnitude(of, bits) === n.infinity(of))));
  if (lanes.some((bits, i) => isBanned(args[i].type, bits))) return [poison] as Lane[];

  const readings = (lanes as bigint[]).map((written, i) => {
    const of = args[i].type;
    if (!of.exponent) return [written];
    const bits = bitwise.includes(op) || op === "canonicalize" ? written : flushed(of, written, platform.flushInput);
    const isFree = flags.includes("nsz") && !extreme.test(op) && n.magnitude(of, bits) === 0n;
    return isFree ? [0n, n.signBit(of)] : [bits];
  });
  return combinations(readings)
    .flatMap((operands): (Lane | Lane[])[] => results(op, instruction, operands, platform))
    .map((each) =>
      isBanned(type.fields?.[0] ?? type, Array.isArray(each) ? each[0] : each) ? poison : each,
    ) as Lane[];
}
