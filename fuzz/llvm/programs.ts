// Small programs for the entries that no signature describes: memory, control flow, aggregates and the data layout.
import { bitSize, boolean, float, integer, typeName, type Type } from "../../src/ir/types";
import type { Random } from "../../src/smt/random";
import { randomInteger, randomScalar, type Shape } from "./shapes";
import { membersOf, vector } from "./values";

const [i8, i32, i64] = [8, 32, 64].map(integer);
const bytes = vector(16, i8);

export const program = (covers: string, result: Type, operands: Type[], body: string, layout?: string): Shape => ({
  covers: covers.split(", "),
  result,
  operands,
  body: body.replaceAll(" | ", "\n"),
  layout,
});

const eitherEnd = (random: Random) => random.pick([undefined, "E"]);

/** A type that fills this many bits. */
function typeOfSize(random: Random, size: number, laneWidths = [1, 2, 4, 8, 16, 32]): Type {
  const floats = (["half", "float", "double", "fp128"] as const).map(float);
  const scalars = [integer(size), ...laneWidths.map(integer), ...floats].filter((each) => size % bitSize(each) === 0);
  const scalar = random.pick(scalars);
  return bitSize(scalar) === size ? scalar : vector(size / bitSize(scalar), scalar);
}

function randomAggregate(random: Random, depth: number): Type {
  const member = () => randomAggregate(random, depth - 1);
  const kind = random.below(depth > 0 ? 8 : 4);
  if (kind < 2) return randomScalar(random);
  if (kind === 2) return vector(1 + random.below(5), randomScalar(random));
  if (kind === 3) return { kind: "pointer", space: random.below(2) };
  if (kind === 4) return { kind: "array", length: random.below(4), element: member() };
  return { kind: "struct", fields: Array.from({ length: random.below(4) }, member), packed: kind === 5 };
}

const layouts = [
  "e",
  "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128",
  "e-m:e-p:32:32-i128:128-f64:32:64-f80:32-n8:16:32-S128",
  "E-m:e-i1:8:16-i8:8:16-i64:64-f128:64-v128:64-a:8:16-n32:64",
  "e-p:16:8-p1:32:16-i16:8-i32:8-i64:8-f32:8-f64:8-n8-a:8",
  "e-p:64:64:64:32-p1:128:128:128:64-i24:64-v16:16-v24:32-v48:64-v96:128-a:32",
];

function offsetInLayout(random: Random): Shape {
  const outer: Type = { kind: "struct", fields: [i8, randomAggregate(random, 3), i8], packed: false };
  const path = [];
  for (let type: Type = outer; type.kind !== "vector" && membersOf(type).length > 0 && random.below(5) > 0;) {
    const index = random.below(membersOf(type).length);
    path.push(`, i32 ${index}`);
    type = membersOf(type)[index];
  }
  const body = `%p = getelementptr ${typeName(outer)}, ptr null, i8 %a0${path.join("")} | %r = ptrtoint ptr %p to i64`;
  return program("getelementptr, ptrtoint", i64, [i8], body, random.pick(layouts));
}

/** Runs the steps on a buffer `%m` that holds `%a0`, and gives the buffer back. `%at` points into its first half. */
export const inBuffer = (random: Random, covers: string, operands: Type[], steps: string, result?: Type): Shape =>
  program(
    `alloca, load, store, ${covers}`,
    result ?? bytes,
    [bytes, ...operands],
    `%m = alloca [16 x i8], align 16 | store <16 x i8> %a0, ptr %m | %at = getelementptr i8, ptr %m, i64 ${random.below(8)} | ` +
      (result ? steps : `${steps} | %r = load <16 x i8>, ptr %m`),
    eitherEnd(random),
  );

function storeThenLoad(random: Random): Shape {
  const [stored, loaded] = [0, 1].map(() => typeOfSize(random, random.pick([8, 16, 24, 32, 64]), [8, 16]));
  const steps = `store ${typeName(stored)} %a1, ptr %at, align 1 | %q = getelementptr i8, ptr %m, i64 ${random.below(8)}`;
  return inBuffer(random, "load", [stored], `${steps} | %r = load ${typeName(loaded)}, ptr %q, align 1`, loaded);
}

const bulk = (name: string) => (random: Random) => {
  const from = `%from = getelementptr i8, ptr %m, i64 ${name === "memmove" ? random.below(8) : 12}`;
  const [what, length] = name.startsWith("memset") ? ["i8 %a1", 8] : ["ptr %from", 4];
  const steps = `${from} | call void @llvm.${name}(ptr %at, ${what}, i64 ${random.below(length + 1)}, i1 false)`;
  return inBuffer(random, `llvm.${name}`, [i8], steps);
};

const masked = (name: string) => (random: Random) => {
  const lanes = vector(4, integer(16));
  const offsets = [0, 1, 2, 3].map(() => `i64 ${random.below(8)}`);
  const pointer = ["load", "store"].includes(name) ? "ptr align 1 %at" : "<4 x ptr> align 1 %each";
  const each = `%each = getelementptr i8, ptr %at, <4 x i64> <${offsets.join(", ")}>`;
  const reads = ["load", "gather"].includes(name);
  const call = reads
    ? `%r = call <4 x i16> @llvm.masked.${name}(${pointer}, <4 x i1> %a2, <4 x i16> %a1)`
    : `call void @llvm.masked.${name}(<4 x i16> %a1, ${pointer}, <4 x i1> %a2)`;
  return inBuffer(
    random,
    `llvm.masked.${name}`,
    [lanes, vector(4, boolean)],
    `${each} | ${call}`,
    reads ? lanes : undefined,
  );
};

function bitcast(random: Random): Shape {
  const size = random.pick([8, 12, 16, 32, 64, 128]);
  const [from, to] = [0, 1].map(() => typeOfSize(random, size));
  return program("bitcast", to, [from], `%r = bitcast ${typeName(from)} %a0 to ${typeName(to)}`, eitherEnd(random));
}

function shuffle(random: Random): Shape {
  const scalar = randomScalar(random);
  const [from, mask] = [vector(3, scalar), [0, 1, 2, 3].map(() => `i32 ${random.below(6)}`)];
  const body = `%r = shufflevector ${typeName(from)} %a0, ${typeName(from)} %a1, <4 x i32> <${mask.join(", ")}>`;
  return program("shufflevector", vector(4, scalar), [from, from], body);
}

function subvectors(random: Random): Shape {
  const [whole, part] = [6, 2].map((length) => vector(length, i8));
  const body = `%v = call <6 x i8> @llvm.vector.insert(<6 x i8> %a0, <2 x i8> %a1, i64 ${2 * random.below(3)})
    %r = call <3 x i8> @llvm.vector.extract(<6 x i8> %v, i64 ${3 * random.below(2)})`;
  return program("llvm.vector.insert, llvm.vector.extract", vector(3, i8), [whole, part], body);
}

function members(random: Random): Shape {
  const pair: Type = { kind: "array", length: 2, element: randomInteger(random) };
  const whole: Type = { kind: "struct", fields: [i8, { kind: "array", length: 2, element: pair }], packed: false };
  const path = `1, ${random.below(2)}, ${random.below(2)}`;
  const body = `%v = insertvalue ${typeName(whole)} %a0, ${typeName(pair.element)} %a1, ${path}
    %r = extractvalue ${typeName(whole)} %v, 1, ${random.below(2)}`;
  return program("insertvalue, extractvalue", pair, [whole, pair.element], body);
}

const branches = () =>
  program(
    "br, switch, phi, ret, unreachable, llvm.assume, llvm.donothing",
    i32,
    [integer(2), boolean, i32],
    `switch i2 %a0, label %never [i2 0, label %zero i2 1, label %some i2 2, label %some i2 3, label %end]
    never: | unreachable | zero: | call void @llvm.donothing() | br i1 %a1, label %some, label %end
    some: | %small = icmp ne i2 %a0, 3 | call void @llvm.assume(i1 %small) | br label %end
    end: | %r = phi i32 [1, %0], [2, %zero], [%a2, %some]`,
  );

const addresses = (random: Random) =>
  program(
    "inttoptr, llvm.ptrmask, ptrtoaddr",
    i64,
    [i32, i64],
    `%p = inttoptr i32 %a0 to ptr | %q = call ptr @llvm.ptrmask(ptr %p, i64 %a1) | %r = ${random.pick(["ptrtoaddr", "ptrtoint"])} ptr %q to i64`,
  );

const withinObject = (flag: string) => (random: Random) =>
  inBuffer(
    random,
    `getelementptr ${flag}`,
    [],
    `%q = getelementptr ${flag} i16, ptr %at, i8 ${random.below(4)} | %r = load i8, ptr %q`,
    i8,
  );

const lifetime = (random: Random) =>
  inBuffer(
    random,
    "llvm.lifetime.start, llvm.lifetime.end",
    [i8],
    `%s = alloca i8 | call void @llvm.lifetime.start(ptr %s) | store i8 %a1, ptr %s | %v = load i8, ptr %s
    call void @llvm.lifetime.end(ptr %s) | store i8 %v, ptr %at`,
  );

const launder = (name: string) => (random: Random) =>
  inBuffer(random, name, [], `%q = call ptr @${name}(ptr %at) | %r = load i8, ptr %q`, i8);

const objectSize = (random: Random) =>
  inBuffer(
    random,
    "llvm.objectsize",
    [],
    `%r = call i32 @llvm.objectsize(ptr %at, i1 ${random.below(2)}, i1 0, i1 0)`,
    i32,
  );

const hints = () =>
  program(
    "llvm.expect.with.probability, llvm.annotation",
    i32,
    [i32],
    `%v = call i32 @llvm.expect.with.probability(i32 %a0, i32 1, double 0.5)
    %r = call i32 @llvm.annotation(i32 %v, ptr null, ptr null, i32 1)`,
  );

export const programs: ((random: Random) => Shape)[] = [
  ...new Array(12).fill([offsetInLayout, storeThenLoad, bitcast]).flat(),
  ...["memset", "memset.inline", "memcpy", "memcpy.inline", "memmove"].map(bulk),
  ...["load", "store", "gather", "scatter"].map(masked),
  ...["inbounds", "nusw", "nuw"].map(withinObject),
  shuffle,
  subvectors,
  members,
  branches,
  addresses,
  lifetime,
  objectSize,
  hints,
  ...["llvm.launder.invariant.group", "llvm.strip.invariant.group"].map(launder),
];
