// Random functions for the optimizer.
import type { Random } from "../../src/smt/random";

export const families = [
  "integers",
  "floats",
  "vectors",
  "branches",
  "calls",
  "memory",
  "objects",
  "pointers",
] as const;
export type Family = (typeof families)[number];

export const declarations = `target triple = "x86_64-unknown-linux-gnu"
@g = global i32 0
@h = global ptr null
@table = constant [4 x i8] c"\\01\\02\\04\\00"
declare i8 @effect(i8)
declare i8 @pure(i8) memory(none) willreturn nounwind
declare i8 @reads(ptr) memory(read) willreturn nounwind
declare void @writes(ptr captures(none)) memory(argmem: readwrite)
declare void @keeps(ptr)
declare void @copies(ptr byval(i16))
declare ptr @finds(ptr)
declare noalias ptr @malloc(i64) allockind("alloc,uninitialized") allocsize(0) "alloc-family"="malloc"
declare noalias ptr @calloc(i64, i64) allockind("alloc,zeroed") allocsize(0,1) "alloc-family"="malloc"
declare void @free(ptr allocptr captures(none)) allockind("free") "alloc-family"="malloc"
declare i64 @strlen(ptr)
declare i32 @memcmp(ptr, ptr, i64)
`;

export const integerPredicates = "eq ne ult ule ugt uge slt sle sgt sge".split(" ");
export const floatPredicates = "oeq one olt ole ogt oge ord uno ueq une ult ule ugt uge".split(" ");
export const halves = "0000 8000 3C00 BC00 4000 3800 7C00 FC00 7E00 0001 7BFF".split(" ").map((bits) => `0xH${bits}`);

const flagsByOperation: [RegExp, string[]][] = [
  [/^(add|sub|mul|shl|trunc)$/, ["nsw", "nuw"]],
  [/^([su]div|[la]shr)$/, ["exact"]],
  [/^or$/, ["disjoint"]],
  [/^(zext|uitofp)$/, ["nneg"]],
  [/^icmp$/, ["samesign"]],
  [/^f(add|sub|mul|div|neg|cmp)$/, ["nnan", "ninf", "nsz"]],
  [/^getelementptr$/, ["inbounds", "nuw"]],
];
export const flagsOf = (op: string): string[] => flagsByOperation.find(([pattern]) => pattern.test(op))?.[1] ?? [];

/** Writes a body line by line, and knows the values that the next line may use. */
class Writer {
  readonly lines: string[] = [];
  private count = 0;

  constructor(
    readonly random: Random,
    public values: [type: string, name: string][],
  ) {}

  choose(words: string): string {
    return this.random.pick(words.split(" "));
  }

  flagged(ops: string): string {
    const op = this.choose(ops);
    return [op, ...flagsOf(op).filter(() => this.random.below(4) === 0)].join(" ");
  }

  literal(type: string): string {
    const [, length, element] = /^<(\d+) x (\w+)>$/.exec(type) ?? [];
    if (this.random.below(40) === 0) return this.choose("undef poison");
    if (element && this.random.below(2)) return `splat (${element} ${this.literal(element)})`;
    if (element) return `<${Array.from({ length: Number(length) }, () => `${element} ${this.literal(element)}`)}>`;
    if (type === "half") return this.random.pick(halves);
    return this.choose({ i1: "true false", ptr: "@g @g @table" }[type] ?? "0 1 1 -1 2 3 4 7 -2 -8");
  }

  /** Mostly a recent register, so that the instructions form chains. */
  value(type: string, literals = 4): string {
    const names = this.values.filter(([each]) => each === type).map(([, name]) => name);
    if (names.length === 0 || this.random.below(16) < literals) return this.literal(type);
    return this.random.below(2) ? names.at(-1)! : this.random.pick(names);
  }

  typed(type: string, literals = 1): string {
    return `${type} ${this.value(type, literals)}`;
  }

  pair(type: string): string {
    return `${this.typed(type, 0)}, ${this.value(type, 7)}`;
  }

  fresh(): string {
    return `v${this.count++}`;
  }

  add(type: string, text: string): void {
    const name = `%${this.fresh()}`;
    this.lines.push(type === "void" ? text : `${name} = ${text}`);
    this.values = [...this.values, [type, name]];
  }
}

type Step = (w: Writer) => void;

const intrinsic = (w: Writer, type: string, names: string, count: number, rest = ""): void => {
  const operands = Array.from({ length: count }, (_, i) => w.typed(type, i * 5));
  w.add(type, `call ${type} @llvm.${w.choose(names)}(${operands.join(", ")}${rest})`);
};

const integerSteps = (type: string, bool: string): Step[] => [
  ...new Array(4).fill((w: Writer) =>
    w.add(type, `${w.flagged("add sub mul shl lshr ashr and or xor")} ${w.pair(type)}`),
  ),
  (w) => w.add(type, `${w.flagged("udiv sdiv urem srem and xor")} ${w.pair(type)}`),
  (w) => w.add(bool, `${w.flagged("icmp")} ${w.random.pick(integerPredicates)} ${w.pair(type)}`),
  (w) => w.add(type, `select ${w.typed(bool, 0)}, ${w.typed(type, 4)}, ${w.typed(type, 4)}`),
  (w) => w.add(type, `${w.flagged("zext sext")} ${w.typed(bool, 0)} to ${type}`),
  (w) => intrinsic(w, type, "smin smax umin umax uadd.sat usub.sat sadd.sat ssub.sat", 2),
  (w) => intrinsic(w, type, "abs ctlz cttz", 1, `, i1 ${w.choose("true false")}`),
  (w) => (w.random.below(2) ? intrinsic(w, type, "fshl fshr", 3) : w.add(type, `freeze ${w.typed(type)}`)),
];
const integers = integerSteps("i8", "i1");

const floats: Step[] = [
  (w) => w.add("half", `${w.flagged("fadd fsub fmul fdiv")} ${w.pair("half")}`),
  (w) => w.add("half", `${w.flagged("fneg")} ${w.typed("half")}`),
  (w) => w.add("i1", `${w.flagged("fcmp")} ${w.random.pick(floatPredicates)} ${w.pair("half")}`),
  (w) =>
    w.add(
      "half",
      `select ${w.choose("nnan nsz ninf   ")} ${w.typed("i1", 0)}, ${w.typed("half", 4)}, ${w.typed("half", 4)}`,
    ),
  (w) => intrinsic(w, "half", "fabs fabs floor trunc rint", 1),
  (w) => intrinsic(w, "half", "copysign minimum maximum minnum maxnum", 2),
  (w) => w.add("half", `${w.flagged("sitofp uitofp")} ${w.typed("i8")} to half`),
  (w) => w.add("i8", `${w.choose("fptosi fptoui")} ${w.typed("half")} to i8`),
  (w) => w.add("i1", `call i1 @llvm.is.fpclass(${w.typed("half")}, i32 ${w.random.below(1024)})`),
];

const [lanes, mask] = ["<2 x i4>", "<2 x i1>"];
const vectors: Step[] = [
  ...integerSteps(lanes, mask).slice(2),
  ...new Array(2).fill((w: Writer) => {
    const picks = [0, 1].map(() => `i32 ${w.choose("0 1 2 3 0 1 poison")}`);
    w.add(lanes, `shufflevector ${w.typed(lanes)}, ${w.typed(lanes, 6)}, <2 x i32> <${picks}>`);
  }),
  (w) => w.add("i4", `extractelement ${w.typed(lanes)}, ${w.typed("i8", 8)}`),
  (w) => w.add(lanes, `insertelement ${w.typed(lanes)}, ${w.typed("i4")}, i8 ${w.choose("0 1 %x")}`),
  (w) => w.add("i8", `bitcast ${w.typed(lanes)} to i8`),
  (w) => w.add(lanes, `bitcast ${w.typed("i8")} to ${lanes}`),
  (w) => w.add("i4", `call i4 @llvm.vector.reduce.${w.choose("add and xor umax smin")}(${w.typed(lanes)})`),
];

const assume: Step = (w) => w.add("void", `call void @llvm.assume(${w.typed("i1", 0)})`);

const calls: Step[] = [
  ...new Array(3).fill((w: Writer) => w.add("i8", `call i8 @${w.choose("effect pure pure")}(${w.typed("i8")})`)),
  (w) => w.add("i8", `call ${w.random.pick(["noundef", "range(i8 0, 4)"])} i8 @pure(i8 noundef ${w.value("i8")})`),
  assume,
];

const sized = (w: Writer) => w.choose("i8 i8 i16");
const memory: Step[] = [
  ...new Array(3).fill((w: Writer, type = sized(w)) => w.add(type, `load ${type}, ${w.typed("ptr", 2)}, align 1`)),
  ...new Array(3).fill((w: Writer) => w.add("void", `store ${w.typed(sized(w), 4)}, ${w.typed("ptr", 2)}, align 1`)),
  (w) => w.add("ptr", `${w.flagged("getelementptr")} i8, ${w.typed("ptr", 2)}, i8 ${w.choose("1 1 2 -1 %x")}`),
  (w) => w.add("ptr", `select ${w.typed("i1", 0)}, ${w.typed("ptr")}, ${w.typed("ptr", 4)}`),
  (w) => w.add("i1", `icmp ${w.choose("eq ne ult")} ${w.pair("ptr")}`),
  (w) => w.add("i8", `${w.flagged("trunc")} ${w.typed("i16")} to i8`),
  (w) => w.add("i8", `call i8 @reads(${w.typed("ptr")})`),
  (w) => w.add("void", `call void @${w.choose("writes keeps")}(${w.typed("ptr")})`),
  (w) =>
    w.add("void", `call void @llvm.memset(${w.typed("ptr")}, ${w.typed("i8", 8)}, i64 ${w.choose("0 1 2 3")}, i1 0)`),
  (w) =>
    w.add(
      "void",
      `call void @llvm.${w.choose("memcpy memmove")}(${w.typed("ptr")}, ${w.typed("ptr", 4)}, i64 3, i1 0)`,
    ),
];

/** Loads, stores and calls, which show what the steps beside them did. */
const accesses = [0, 3, 4, 6, 10, 11].map((i) => memory[i]);

const objects: Step[] = [
  (w) => w.add("ptr", `call ptr @${w.random.pick(["malloc(i64 2)", "malloc(i64 4)", "calloc(i64 1, i64 4)"])}`),
  (w) => w.add("void", `call void @free(${w.typed("ptr", 0)})`),
  (w) => w.add("void", `call void @llvm.lifetime.${w.choose("start end")}(ptr %slot)`),
  (w) => w.add("void", `call void @copies(ptr byval(i16) ${w.value("ptr", 1)})`),
  (w) => w.add("void", `store ${w.typed("ptr", 0)}, ptr @h`),
  (w) => w.add("i1", `icmp eq ${w.typed("ptr", 0)}, null`),
  memory[13],
];

const pointers: Step[] = [
  (w) => w.add("void", `store ${w.typed("ptr")}, ptr ${w.choose("@h %slot %p0")}`),
  (w) => w.add("ptr", `load ptr, ptr ${w.choose("@h %slot %p0")}`),
  (w) => w.add("ptr", `call ptr @finds(${w.typed("ptr")})`),
  (w) => w.add("i64", `ptrtoint ${w.typed("ptr")} to i64`),
  (w) => w.add("ptr", `inttoptr ${w.typed("i64", 0)} to ptr`),
  (w) => w.add("i64", `call i64 @strlen(${w.typed("ptr", 6)})`),
  (w) => w.add("i32", `call i32 @memcmp(${w.typed("ptr")}, ${w.typed("ptr", 6)}, i64 ${w.choose("0 1 2")})`),
  memory[7],
  memory[8],
];

function steps(w: Writer, choices: Step[], count: number): void {
  for (let i = 0; i < count; i++) w.random.pick(choices)(w);
}

function diamond(w: Writer, choices: Step[]): void {
  const [end, ...arms] = [w.fresh(), w.fresh(), w.fresh()];
  const outer = w.values;
  w.lines.push(`br ${w.typed("i1", 0)}, label %${arms[0]}, label %${arms[1]}`);
  const incoming = arms.map((arm) => {
    w.lines.push(`${arm}:`);
    steps(w, choices, w.random.below(3));
    w.lines.push(`br label %${end}`);
    const value = w.value("i8");
    w.values = outer;
    return `[${value}, %${arm}]`;
  });
  w.lines.push(`${end}:`);
  w.add("i8", `phi i8 ${incoming.join(", ")}`);
}

const plans: Record<Family, { parameters: string[]; steps: Step[]; branches?: boolean }> = {
  integers: { parameters: ["i8"], steps: integers },
  floats: { parameters: ["half", "half"], steps: floats },
  vectors: { parameters: [lanes, lanes, mask], steps: vectors },
  branches: { parameters: ["i8"], steps: [...integers, assume], branches: true },
  calls: { parameters: ["i8"], steps: [...calls, ...calls, ...integers], branches: true },
  memory: { parameters: ["ptr", "ptr"], steps: [...memory, ...integers.slice(3, 7)], branches: true },
  objects: { parameters: ["ptr", "ptr"], steps: [...objects, ...accesses], branches: true },
  pointers: { parameters: ["ptr", "ptr"], steps: [...pointers, ...accesses], branches: true },
};

export function randomFunction(random: Random, family: Family, name: string): string {
  const plan = plans[family];
  const named = plan.parameters.map((type, i): [string, string] => [type, `%p${i}`]);
  const w = new Writer(random, [["i1", "%c"], ["i8", "%x"], ...named]);
  const attributeFor = (type: string) =>
    w.choose(type === "ptr" ? "noalias dereferenceable(4) nonnull noundef  " : "noundef ");
  const parameters = w.values.map(([type, each]) => `${type} ${attributeFor(type)} ${each}`);
  if (plan.parameters.includes("ptr")) {
    w.lines.push("%slot = alloca i64", ...(random.below(8) ? ["store i64 258, ptr %slot"] : []));
    w.values.splice(random.below(w.values.length + 1), 0, ["ptr", "%slot"]);
  }
  steps(w, plan.steps, 1 + random.below(3));
  if (plan.branches && (family === "branches" || random.below(3) === 0)) diamond(w, plan.steps);
  steps(w, plan.steps, 1 + random.below(3));
  const [type, result] = w.values.findLast(([each]) => each !== "void" && each !== "ptr")!;
  return `define ${type} @${name}(${parameters.join(", ")}) {\n${w.lines.join("\n")}\nret ${type} ${result}\n}\n`;
}
