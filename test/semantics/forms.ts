import { instructions } from "../../src/semantics/instructions";
import { int, literal, small, struct, tiny, tinyBits, vector } from "../support/oracle/program";
import { ruleFunctions, synonyms } from "../support/oracle/rule-functions";

/** An operand is a literal, or else a type for which an input is made. */
export function form(op, type, operands, more = {}) {
  const sigil = op in ruleFunctions || op in synonyms ? "C" : "%x";
  const args = operands.map((each, i) => (each.type ? each : { type: each, name: sigil + i }));
  return { op, type, flags: [], args, ...more };
}

const names = (text) => text.split(" ");
const intrinsics = (text) => names(text).map((name) => `llvm.${name}`);
const bothSigns = (text) => names(text).flatMap((name) => [`llvm.s${name}`, `llvm.u${name}`]);
const uniform = (ops, type, count) => ops.map((op) => form(op, type, Array(count).fill(type)));
const matching = (pattern) => Object.keys(instructions).filter((op) => pattern.test(op));
const i32 = (value) => literal(int(32), BigInt(value));
const upTo = (count) => Array.from({ length: count }, (_, i) => i);

/** `of` makes a scalar type into the type to use. */
export function integerForms(width, of = (type) => type) {
  const [type, bit] = [of(int(width)), of(int(1))];
  const others = [1, 2, 3, 4, 5].map((each) => of(int(each)));
  const [narrower, wider] = [others.slice(0, width - 1), others.slice(width)];
  return [
    ...uniform(names("add sub mul udiv sdiv urem srem shl lshr ashr and or xor"), type, 2),
    ...uniform(bothSigns("min max add.sat sub.sat shl.sat"), type, 2),
    ...uniform(["freeze", "copy", ...intrinsics("ctpop bitreverse")], type, 1),
    ...uniform(intrinsics("fshl fshr"), type, 3),
    ...names("eq ne ugt uge ult ule sgt sge slt sle").map((detail) => form("icmp", bit, [type, type], { detail })),
    ...bothSigns("add.with.overflow sub.with.overflow mul.with.overflow").map((op) =>
      form(op, struct(type, bit), [type, type]),
    ),
    ...bothSigns("mul.fix mul.fix.sat div.fix div.fix.sat").flatMap((op) =>
      upTo(op.includes(".u") ? width + 1 : width).map((scale) => form(op, type, [type, type, i32(scale)])),
    ),
    ...bothSigns("cmp").flatMap((op) => others.slice(1, 3).map((result) => form(op, result, [type, type]))),
    ...intrinsics("abs ctlz cttz").flatMap((op) => [0n, 1n].map((b) => form(op, type, [type, literal(int(1), b)]))),
    ...narrower.map((to) => form("trunc", to, [type])),
    ...wider.flatMap((to) => [form("zext", to, [type]), form("sext", to, [type])]),
    ...others.map((to) => form("ZExtOrTrunc", to, [type])),
    form("select", type, [bit, type, type]),
    form("llvm.expect", type, [type, literal(type, 1n)]),
  ];
}

export const extremes = [...intrinsics("minimum maximum minimumnum maximumnum minnum maxnum"), "fmin", "fmax"];

export function floatForms(scalar, of = (type) => type) {
  const [type, bit] = [of(scalar), of(int(1))];
  const integers = [1, 2, 4].map((each) => of(int(each)));
  const unary = "fabs canonicalize arithmetic.fence sqrt floor ceil trunc round roundeven rint nearbyint";
  const toInteger = ["fptoui", "fptosi", ...intrinsics("fptoui.sat fptosi.sat lround llround lrint llrint")];
  const predicates = "false oeq ogt oge olt ole one ord uno ueq ugt uge ult ule une true";
  return [
    ...uniform([...names("fadd fsub fmul fdiv frem llvm.copysign"), ...extremes], type, 2),
    ...uniform(["fneg", "freeze", ...intrinsics(unary)], type, 1),
    ...uniform(intrinsics("fma fmuladd amdgcn.fmed3"), type, 3),
    ...names(predicates).map((detail) => form("fcmp", bit, [type, type], { detail })),
    ...[...upTo(10).map((i) => 2 ** i), 0, 3, 612, 1023].map((mask) => form("llvm.is.fpclass", bit, [type, i32(mask)])),
    ...integers.flatMap((each) => toInteger.map((op) => form(op, each, [type]))),
    ...[...integers, of(int(6))].flatMap((each) => [form("sitofp", type, [each]), form("uitofp", type, [each])]),
    form("llvm.ldexp", type, [type, integers[2]]),
    form("llvm.frexp", struct(type, integers[2]), [type]),
    form("select", type, [bit, type, type]),
    scalar === tiny ? form("fpext", of(small), [type]) : form("fptrunc", of(tiny), [type]),
  ];
}

export function vectorForms() {
  const [scalar, index] = [int(3), int(3)];
  const [two, three, four] = [2, 3, 4].map((lanes) => vector(lanes, scalar));
  const [floats, pair] = [vector(3, tiny), struct(two, int(2), scalar)];
  const mask = (...lanes) => ({ type: vector(lanes.length, int(32)), lanes });
  const probability = literal({ name: "double", width: 64, exponent: 11 }, 0n);
  return [
    form("extractelement", scalar, [three, index]),
    form("extractelement", scalar, [three, int(1)]),
    form("insertelement", three, [three, scalar, index]),
    form("insertelement", three, [three, scalar, int(1)]),
    form("shufflevector", four, [three, three, mask(5n, null, 0n, 3n)]),
    form("shufflevector", two, [three, three, mask(2n, 2n)]),
    form("select", two, [int(1), two, two]),
    ...pair.fields.flatMap((field, i) => [
      form("extractvalue", field, [pair], { index: i }),
      form("insertvalue", pair, [pair, field], { index: i }),
    ]),
    form("llvm.vector.reverse", three, [three]),
    ...[0n, 2n].flatMap((start) => [
      form("llvm.vector.extract", two, [four, literal(int(64), start)]),
      form("llvm.vector.insert", four, [four, two, literal(int(64), start)]),
    ]),
    form("llvm.stepvector", vector(3, int(8)), []),
    ...matching(/reduce\.[^f]/).flatMap((op) => [form(op, scalar, [three]), form(op, scalar, [vector(1, scalar)])]),
    ...matching(/reduce\.f(add|mul)/).map((op) => form(op, tiny, [tiny, vector(2, tiny)])),
    ...matching(/reduce.fm(in|ax)/).map((op) => form(op, tiny, [floats])),
    ...[int(6), vector(3, int(2)), vector(6, int(1))].flatMap((type) => [
      form("bitcast", type, [two]),
      form("bitcast", two, [type]),
    ]),
    form("bitcast", tiny, [tinyBits]),
    form("bitcast", tinyBits, [tiny]),
    ...[16, 48].map((width) => form("llvm.bswap", int(width), [int(width)])),
    form("llvm.expect.with.probability", scalar, [scalar, literal(scalar, 1n), probability]),
  ];
}

export function x86Forms() {
  return matching(/^llvm\.x86\./).map((op) => {
    const size = op.includes("avx512") ? 512 : op.includes("avx2") ? 256 : 128;
    const filled = (width, bits = size) => vector(bits / width, int(width));
    const [, , , name, suffix] = op.split(".");
    if (name.startsWith("pmadd")) {
      const width = op.includes("ub") ? 8 : 16;
      return form(op, filled(2 * width), [filled(width), filled(width)]);
    }
    const width = { b: 8, w: 16, sw: 16, d: 32, q: 64 }[suffix];
    const second = /^ps(ll|r)/.test(name) ? (name.endsWith("i") ? int(32) : filled(width, 128)) : filled(width);
    return form(op, filled(width), [filled(width), second]);
  });
}

export function ruleFunctionForms() {
  const onFloats = /^(fp|Cannot|isKnownNeverNaN)/;
  const binary = /^(Will|Masked|fpsame|fpIdentical|min|max)/;
  return [...Object.keys(ruleFunctions), ...Object.keys(synonyms)].flatMap((op) => {
    const types = onFloats.test(op) ? [tiny] : [1, 2, 3, 4].map(int);
    if (synonyms[op]?.[1] || op === "width") types.push(tiny);
    return types.map((type) => {
      const result = op in synonyms ? type : /^log2|idth$/.test(op) ? int(5) : int(1);
      return form(op, result, binary.test(op) ? [type, type] : [type]);
    });
  });
}
