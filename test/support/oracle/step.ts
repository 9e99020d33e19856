import { floatLane } from "./floats";
import { integerLane } from "./integers";
import {
  combinations,
  everyValue,
  scalarsOf,
  vector,
  type Instruction,
  type Lane,
  type Platform,
  type Type,
} from "./program";
import { ruleFunctionLane, ruleFunctions, synonyms } from "./rule-functions";
import { x86 } from "./x86";

/** One reading of a value, flattened to its scalars. */
export type Tuple = readonly Lane[];

export const distinct = (tuples: readonly Tuple[]): readonly Tuple[] =>
  tuples.length < 2 ? tuples : [...new Map(tuples.map((tuple) => [tuple.join(), tuple])).values()];

function scalarResults(instruction: Instruction, lanes: Tuple, platform: Platform): readonly Tuple[] {
  const { op, args, type } = instruction;
  let results: (Lane | Tuple)[];
  if (op === "select" || op === "phi") {
    const chosen = op === "phi" ? lanes[0] : lanes[0] === null ? null : lanes[lanes[0] ? 1 : 2];
    results = type.exponent ? floatLane({ ...instruction, args: [{ type }] }, [chosen], platform) : [chosen];
  } else if (op === "freeze") results = lanes[0] === null ? everyValue(type.width) : [lanes[0]];
  else if (op in ruleFunctions) results = ruleFunctionLane(instruction, lanes);
  else if (type.exponent || args[0].type.exponent) results = floatLane(instruction, lanes, platform);
  else results = integerLane(instruction, lanes);
  return distinct(results.map((each) => (Array.isArray(each) ? each : [each])));
}

function laneByLane(instruction: Instruction, operands: readonly Tuple[], platform: Platform): Tuple[] {
  const count = Math.max(...operands.map((operand) => operand.length));
  const options = Array.from({ length: count }, (_, i) =>
    scalarResults(
      instruction,
      operands.map((operand) => operand[operand.length > 1 ? i : 0]),
      platform,
    ),
  );
  if (count === 1) return options[0] as Tuple[];
  return combinations(options).map((lanes) => lanes[0].flatMap((_, field) => lanes.map((lane) => lane[field])));
}

/** Little-endian. */
export function bitcast(from: Type, to: Type, lanes: Tuple): Tuple {
  const whole = lanes.reduceRight((sum: bigint, lane) => (sum << BigInt(from.width)) + (lane ?? 0n), 0n);
  return scalarsOf(to).map(({ width }, i) => {
    const overlapped = lanes.slice(Math.floor((i * width) / from.width), Math.ceil(((i + 1) * width) / from.width));
    return overlapped.includes(null) ? null : BigInt.asUintN(width, whole >> BigInt(i * width));
  });
}

const reducers: Record<string, string> = {
  fmin: "llvm.minnum",
  fmax: "llvm.maxnum",
  fminimum: "llvm.minimum",
  fmaximum: "llvm.maximum",
  reduce_fmin: "fmin",
  reduce_fmax: "fmax",
};

function reduce(instruction: Instruction, operands: readonly Tuple[], platform: Platform): readonly Tuple[] {
  const name = instruction.op.split(".").at(-1)!;
  const scalar = { type: vector(undefined, instruction.type) };
  const binary = { ...instruction, op: reducers[name] ?? name, args: [scalar, scalar] };
  const combined = ([first, ...rest]: Tuple): readonly Tuple[] =>
    rest.reduce(
      (totals: readonly Tuple[], lane) =>
        distinct(totals.flatMap(([total]) => scalarResults(binary, [total, lane], platform))),
      [[first]],
    );
  // Only a sum or product of floats has a fixed order. For three lanes, these are all the others.
  const lanes = operands.flat();
  return /^f(add|mul)/.test(name)
    ? combined(lanes)
    : lanes.flatMap((_, i) => combined([...lanes.slice(i), ...lanes.slice(0, i)]));
}

/** Every result that an instruction without effects may give, for one reading of its operands. */
export function outcomes(instruction: Instruction, operands: readonly Tuple[], platform: Platform): readonly Tuple[] {
  const { op, type, args, index } = instruction;
  const [a, b, c] = operands;
  const fieldStart = (): number => args[0].type.fields!.slice(0, index).flatMap(scalarsOf).length;
  const spliced = (start: number): Tuple[] => [a.toSpliced(start, b.length, ...b)];
  switch (op) {
    case "copy":
      return [a];
    case "bitcast":
      return [bitcast(args[0].type, type, a)];
    case "extractelement":
      return [[b[0] === null ? null : (a[Number(b[0])] ?? null)]];
    case "insertelement":
      return c[0] === null || c[0] >= a.length ? [a.map(() => null)] : spliced(Number(c[0]));
    case "shufflevector":
      return [c.map((lane) => (lane === null ? null : [...a, ...b][Number(lane)]))];
    case "extractvalue":
      return [a.slice(fieldStart()).slice(0, scalarsOf(type).length)];
    case "insertvalue":
      return spliced(fieldStart());
    case "llvm.vector.reverse":
      return [a.toReversed()];
    case "llvm.vector.extract":
      return [a.slice(Number(b[0])).slice(0, type.lanes)];
    case "llvm.vector.insert":
      return spliced(Number(c[0]));
    case "llvm.stepvector":
      return [scalarsOf(type).map((_, i) => BigInt(i))];
  }
  if (op.includes("reduce")) return reduce(instruction, operands, platform);
  if (op.startsWith("llvm.x86.")) return [x86(instruction, operands)];
  const renamed = op in synonyms ? { ...instruction, op: synonyms[op][type.exponent ? 1 : 0] } : instruction;
  return laneByLane(renamed, operands, platform);
}
